import { oneLine } from '@ralph/core/base';
import type { Repository, RunRecord } from '@ralph/core/internal';
import { type Account, readAccount } from '../../account/account.js';
import { readPatches, shownCommit } from '../../account/patches.js';
import { reviewOf } from '../../account/review.js';
import { describeBranch, suggestions } from '../../account/wording.js';
import { cost, duration, tokens } from '../../text/figures.js';
import { burnDown } from './chart.js';
import { Html, html } from './html.js';
import { iterationList } from './iterations.js';
import { reviewSections } from './review.js';
import { STYLE } from './style.js';

/** The patches share this many characters, so that a long run's page still opens at once. */
const ALL_PATCHES = 3_000_000;
const PATCH = { least: 2000, most: 200_000 };
/** The page has no script and loads nothing. This enforces it, should any text get past the escaping. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One self-contained page. */
export async function htmlReport(repository: Repository, record: RunRecord): Promise<string> {
  const account = await readAccount(repository, record);
  const { start, status, value, iterations, unjudged } = account;
  const review = reviewOf(account);
  const commits = [
    ...[...iterations, ...unjudged].flatMap((event) => shownCommit(event) ?? []),
    ...review.risky.map(({ hash }) => hash),
  ];
  const share = Math.min(Math.max(Math.floor(ALL_PATCHES / commits.length), PATCH.least), PATCH.most);
  const patches = await readPatches(repository, commits, share);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${start.value} → ${value}, ${status} · ${start.branch}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<main>
${header(account)}
${iterations.length > 0 && burnDown(account)}
${reviewSections(account, review, patches)}
${whatNext(account)}
${iterationList(account, patches)}
</main>
${footer(account)}
</body>
</html>
`.markup;
}

function header(account: Account): Html {
  const { start, status, value, detail, iterations, durationMs, usage } = account;
  const figures = {
    Iterations: iterations.length,
    Kept: iterations.filter(({ commit }) => commit).length,
    Rejected: iterations.filter(({ outcome }) => outcome === 'rejected').length,
    Time: duration(durationMs),
    Tokens: tokens(usage),
    Cost: cost(usage),
  };
  return html`<header>
<p class="goal">${start.metrics.map((name, at) => html`${at > 0 && ' + '}<code>${oneLine(name)}</code>`)}${start.target !== 0 && `, to reach ${start.target}`}</p>
<h1>${start.value} <span class="arrow">→</span> ${value} <span class="status ${status}">${status}</span></h1>
<p class="detail">${detail}</p>
<p><code>${start.branch}</code> ${describeBranch(account)}</p>
<dl class="figures">${Object.entries(figures).map(([name, figure]) => figure !== undefined && html`<div><dt>${name}</dt><dd>${figure}</dd></div>`)}</dl>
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
  return html`<footer>Ralph run ${start.run}, started ${started}.${list('Agents', start.agents)}${list('Checks', start.checks)}</footer>`;
}
