import type { IterationEvent, Outcome } from '@ralph/core';
import { excerpt, oneLine } from '@ralph/core/base';
import type { History, Unjudged } from '../../account/account.js';
import { type Fact, factsOf } from '../../account/facts.js';
import { type Patches, shownCommit } from '../../account/patches.js';
import { describeUnjudged } from '../../account/wording.js';
import { cost, duration, tokens } from '../../text/figures.js';
import { changeOf, shortDescription } from '../../text/lines.js';
import { type Html, html } from './html.js';
import { patchView } from './patch-view.js';

export const OUTCOMES: readonly Outcome[] = ['kept', 'salvaged', 'pending', 'rejected'];

const MOST_VALUES = 12;

export function iterationList(history: History, patches: Patches): Html | false {
  const rows = [
    ...history.iterations.map((event) => judgedRow(event, patches)),
    ...history.unjudged.map((attempt) => unjudgedRow(attempt, history, patches)),
  ];
  return (
    rows.length > 0 &&
    html`<section id="iterations"><h2>Iterations</h2>${filter(history, rows.length)}<ul class="card rows">${rows}</ul></section>`
  );
}

/** Radio buttons and a style rule, so that the page needs no script. */
function filter({ iterations }: History, total: number): Html | false {
  const choice = (name: string, count: number): Html | false =>
    count > 0 &&
    html`<label><input type="radio" name="show" value="${name}"${name === 'all' && ' checked'}> ${name} <span class="muted">${count}</span></label>`;
  const choices = OUTCOMES.map((name) => choice(name, iterations.filter(({ outcome }) => outcome === name).length));
  return (
    choices.filter(Boolean).length > 1 &&
    html`<div class="filter" role="radiogroup" aria-label="Show iterations">${choice('all', total)}${choices}</div>`
  );
}

/** The id is inside the `details`, so that following a link to it opens the row. */
function judgedRow(event: IterationEvent, patches: Patches): Html {
  const { iteration, outcome, durationMs, usage } = event;
  const count = tokens(usage);
  const effort = [duration(durationMs), count && `${count} tokens`, cost(usage)].filter(Boolean).join(' · ');
  const commit = shownCommit(event);
  return html`<li data-outcome="${outcome}"><details><summary><span class="number">${iteration}</span><span class="outcome ${outcome}">${outcome}</span><span class="change">${changeOf(event, '→')}</span><span class="what">${shortDescription(event, 140)}</span><span class="muted">${effort}</span></summary>
<div class="body" id="iteration-${iteration}">${factList(factsOf(event).flatMap((fact) => shortened(fact, iteration)))}${commit && patchView(commit, patches)}</div></details></li>
`;
}

function unjudgedRow(attempt: Unjudged, history: History, patches: Patches): Html {
  const { iteration, task, agent, commit } = attempt;
  return html`<li data-outcome="none"><details><summary><span class="number">${iteration}</span><span class="outcome">${describeUnjudged(attempt, history)}</span><span class="what">${oneLine(task)}</span></summary>
<div class="body">${factList([{ name: 'Agent', values: [agent] }])}${commit && patchView(commit, patches)}</div></details></li>
`;
}

/** The review has the places as they are now, so a row leaves out those of its own time. */
function shortened({ name, values }: Fact, iteration: number): Fact[] {
  if (['Evidence', 'Assertions', 'Escapes'].includes(name)) return [];
  const shown = values.slice(0, MOST_VALUES).map((value) => excerpt(value, 2000));
  const rest = values.length > MOST_VALUES ? [`ralph log --iteration ${iteration} lists all ${values.length}.`] : [];
  return [{ name, values: [...shown, ...rest] }];
}

function factList(facts: Fact[]): Html {
  return html`<dl class="facts">${facts.map(({ name, values }) => html`<dt>${name}</dt><dd>${values.join('\n')}</dd>`)}</dl>`;
}
