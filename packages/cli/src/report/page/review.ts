import type { Finding, Parked } from '@ralph/core';
import { excerpt, oneLine, plural } from '@ralph/core/base';
import type { Account } from '../../account/account.js';
import type { Review } from '../../account/review.js';
import { describeTry } from '../../account/wording.js';
import { place } from '../../text/figures.js';
import { groupList } from './groups.js';
import { type Content, type Html, html } from './html.js';

const SHOWN_AT_ONCE = 12;

/** The ranked places, and whatever else needs a person. An audit has only the first. */
export function reviewSection(
  review: Review,
  { parked = [], flaky = [], warnings = [] }: Partial<Pick<Account, 'parked' | 'flaky' | 'warnings'>>,
): Html | false {
  const { places, files, dependencies } = review;
  const groups = [
    (places.length > 0 || files > 0) && groupList(review),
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

function group(title: string, hint: string, rows: Html[]): Html | false {
  const count = rows.length;
  const items = (some: Content[]): Html[] => some.map((row) => html`<li>${row}</li>`);
  const [first, rest] = [rows.slice(0, SHOWN_AT_ONCE), rows.slice(SHOWN_AT_ONCE)];
  const more = html`<details class="more"><summary>${count - first.length} more</summary><ul class="rows">${items(rest)}</ul></details>`;
  return (
    count > 0 &&
    html`<h3>${title}</h3>${hint && html`<p class="muted">${hint}</p>`}<ul class="card rows">${items([...first, ...(rest.length > 0 ? [more] : [])])}</ul>`
  );
}

function findingRow(finding: Finding): Html {
  return html`<span class="what"><code class="place">${place(finding)}</code> ${oneLine(`${finding.code} ${finding.message}`, 400)}</span>`;
}

function parkedRow({ finding, tried }: Parked): Html {
  const tries = tried.map((each) => html`<li><b>${describeTry(each)}</b><pre>${excerpt(each.detail, 1000)}</pre></li>`);
  return html`<details><summary>${findingRow(finding)}<span class="muted">${plural(tried.length, 'attempt')}</span></summary><ol class="body tries">${tries}</ol></details>`;
}
