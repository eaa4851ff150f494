import { oneLine } from '@ralph/core/base';
import type { Repository } from '@ralph/core/internal';
import type { Account } from '../../account/account.js';
import { readPatches, shownCommit } from '../../account/patches.js';
import { describeBranch, suggestions } from '../../account/wording.js';
import { cost, duration, tokens } from '../../text/figures.js';
import { burnDown } from './chart.js';
import { page } from './document.js';
import { type Html, html } from './html.js';
import { iterationList } from './iterations.js';
import { reviewSection } from './review.js';

/** The patches share what the review leaves of this many characters, so that the page stays under a megabyte. */
const PAGE_CHARACTERS = 850_000;
/** A row of the iterations takes about this many characters, and markup makes a patch this much longer. */
const ROW_CHARACTERS = 2000;
const MARKUP = 1.8;
const PATCH = { least: 1000, most: 200_000 };

/** What needs a person comes first. */
export async function htmlReport(repository: Repository, account: Account): Promise<string> {
  const { start, status, value, iterations, unjudged } = account;
  const review = reviewSection(account.review, account);
  const commits = [...iterations, ...unjudged].flatMap((event) => shownCommit(event) ?? []);
  const room = PAGE_CHARACTERS - (review ? review.markup.length : 0) - iterations.length * ROW_CHARACTERS;
  const share = Math.min(Math.max(Math.floor(room / MARKUP / commits.length), PATCH.least), PATCH.most);
  const patches = await readPatches(repository, commits, share);
  const main = [
    header(account),
    review,
    whatNext(account),
    iterations.length > 0 && html`<section><h2>Progress</h2>${figures(account)}${burnDown(account)}</section>`,
    iterationList(account, patches),
  ];
  return page(`${start.value} → ${value}, ${status} · ${start.branch}`, main, footer(account));
}

function figures({ iterations, durationMs, usage }: Account): Html {
  const all = {
    Iterations: iterations.length,
    Kept: iterations.filter(({ commit }) => commit).length,
    Rejected: iterations.filter(({ outcome }) => outcome === 'rejected').length,
    Time: duration(durationMs),
    Tokens: tokens(usage),
    Cost: cost(usage),
  };
  return html`<dl class="figures">${Object.entries(all).map(([name, figure]) => figure !== undefined && html`<div><dt>${name}</dt><dd>${figure}</dd></div>`)}</dl>`;
}

function header(account: Account): Html {
  const { start, status, value, detail } = account;
  return html`<header>
<p class="goal">${start.metrics.map((name, at) => html`${at > 0 && ' + '}<code>${oneLine(name)}</code>`)}${start.target !== 0 && `, to reach ${start.target}`}</p>
<h1>${start.value} <span class="arrow">→</span> ${value} <span class="status ${status}">${status}</span></h1>
<p class="detail">${detail}</p>
<p><code>${start.branch}</code> ${describeBranch(account)}</p>
</header>`;
}

function whatNext(account: Account): Html | false {
  const steps = suggestions(account)
    .filter(({ command }) => !command.startsWith('ralph report'))
    .map(({ command, why }) => html`<li><code>${command}</code> <span class="muted">${why}</span></li>`);
  return steps.length > 0 && html`<section><h2>Next</h2><ul class="card rows steps">${steps}</ul></section>`;
}

function footer({ start }: Account): Html {
  const list = (title: string, names: string[]): Html | false =>
    names.length > 0 &&
    html` ${title}: ${names.map((name, at) => html`${at > 0 && ', '}<code>${oneLine(name)}</code>`)}.`;
  const started = `${start.time.slice(0, 16).replace('T', ' ')} UTC`;
  return html`Ralph run ${start.run}, started ${started}.${list('Agents', start.agents)}${list('Checks', start.checks)}`;
}
