import type { Finding, Parked } from '@ralph/core';
import { excerpt, oneLine, plural } from '@ralph/core/base';
import type { Account } from '../../account/account.js';
import type { Commit, Remark } from '../../account/commits.js';
import type { Patches } from '../../account/patches.js';
import { type Review, tagsOf, UNCHANGED } from '../../account/review.js';
import { describeTry } from '../../account/wording.js';
import { place, shortHash } from '../../text/figures.js';
import { type Content, type Html, html } from './html.js';
import { patchView } from './patch-view.js';

const SHOWN_AT_ONCE = 12;
const MOST_LISTED = 1000;

export function reviewSections(account: Account, review: Review, patches: Patches): Html | false {
  const { parked, flaky, warnings } = account;
  const { isCompared, verdict, risky, assertions, assertionCount, escapes, dependencies } = review;
  const commits = risky.map((commit) => commitRow(commit, review, patches));
  const groups = [
    isCompared && risky.length === 0 && html`<h3>${verdict}</h3><p class="muted">${UNCHANGED}</p>`,
    group(
      verdict,
      isCompared
        ? 'What is listed here changes the JavaScript that runs, or could not be compared.'
        : 'Ralph could not compare their behaviour.',
      commits,
    ),
    group(
      `${plural(assertionCount, 'assertion')} added`,
      'The compiler takes each on trust.',
      assertions.map(remarkRow),
      assertionCount,
    ),
    group(
      `${plural(escapes.length, 'escape')} let through`,
      'Each with the reason that the agent wrote.',
      escapes.map(remarkRow),
    ),
    group(
      'New dependencies',
      '',
      dependencies.map((name) => html`<code>${name}</code>`),
    ),
    group(`${plural(parked.length, 'finding')} parked`, 'Open one to see what was tried.', parked.map(parkedRow)),
    group(
      `${plural(flaky.length, 'flaky test')} set aside`,
      'They differed between two readings, and do not count.',
      flaky.map(findingRow),
    ),
    group(
      'Warnings',
      '',
      warnings.map((warning) => html`<span class="detail">${excerpt(warning, 1500)}</span>`),
    ),
  ];
  return groups.some(Boolean) && html`<section id="review"><h2>For your review</h2>${groups}</section>`;
}

function group(title: string, hint: string, rows: Html[], count = rows.length): Html | false {
  const items = (some: Content[]): Html[] => some.map((row) => html`<li>${row}</li>`);
  const listed = rows.slice(0, MOST_LISTED);
  const unlisted = count > listed.length ? [`… and ${count - listed.length} more`] : [];
  const [first, rest] = [listed.slice(0, SHOWN_AT_ONCE), listed.slice(SHOWN_AT_ONCE)];
  const more = html`<details class="more"><summary>${count - first.length} more</summary><ul class="rows">${items([...rest, ...unlisted])}</ul></details>`;
  return (
    count > 0 &&
    html`<h3>${title}</h3>${hint && html`<p class="muted">${hint}</p>`}<ul class="card rows">${items([...first, ...(rest.length > 0 ? [more] : unlisted)])}</ul>`
  );
}

function commitRow(commit: Commit, review: Review, patches: Patches): Html {
  const { hash, summary } = commit;
  return html`<details><summary><code class="place">${shortHash(hash)}</code><span class="what">${oneLine(summary)}</span><span class="muted">${tagsOf(commit, review)}</span></summary><div class="body">${patchView(hash, patches)}</div></details>`;
}

function remarkRow(remark: Remark): Html {
  return html`<code class="hash muted">${shortHash(remark.hash)}</code><code class="place">${remark.place}</code> <code>${oneLine(remark.text, 400)}</code>`;
}

function findingRow(finding: Finding): Html {
  return html`<span class="what"><code class="place">${place(finding)}</code> ${oneLine(`${finding.code} ${finding.message}`, 400)}</span>`;
}

function parkedRow({ finding, tried }: Parked): Html {
  const tries = tried.map((each) => html`<li><b>${describeTry(each)}</b><pre>${excerpt(each.detail, 1000)}</pre></li>`);
  return html`<details><summary>${findingRow(finding)}<span class="muted">${plural(tried.length, 'attempt')}</span></summary><ol class="body tries">${tries}</ol></details>`;
}
