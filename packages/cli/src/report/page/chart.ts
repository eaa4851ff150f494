import type { IterationEvent } from '@ralph/core';
import { plural } from '@ralph/core/base';
import { type History, valueAfter } from '../../account/account.js';
import { changeOf, shortDescription } from '../../text/lines.js';
import { type Html, html } from './html.js';

/** An attempt that made things far worse is drawn at this height, so that it does not flatten the rest. */
const HEADROOM = 1.3;
const MANY = 120;

const MARKS = {
  kept: html`<circle r="4"/>`,
  pending: html`<circle r="3.5"/>`,
  rejected: html`<path d="M-4-4 4 4M4-4-4 4"/>`,
};

/** Positions are percentages, so the chart takes any width while its text and marks keep their size. */
export function burnDown({ start, value, iterations }: History): Html {
  const values = [start.value, ...iterations.map(valueAfter)];
  const bottom = Math.min(start.target, value);
  const highest = iterations.reduce((most, { after }) => Math.max(most, after ?? most), start.value);
  const span = Math.min(highest - bottom, (start.value - bottom) * HEADROOM) || 1;
  const x = (at: number): number => round((100 * at) / iterations.length);
  const y = (level: number): number => round(100 - 100 * Math.min(Math.max((level - bottom) / span, 0), 1));
  const line = `M0 ${y(start.value)}${values.map((level, at) => `H${x(at)}V${y(level)}`).join('')}`;
  const grid = ticks(bottom, bottom + span, values.every(Number.isInteger)).map(
    (level) =>
      html`<line x2="100%" y1="${y(level)}%" y2="${y(level)}%"/><text x="-10" y="${y(level)}%" dy=".35em" text-anchor="end">${compact(level)}</text>`,
  );
  // The axis counts verdicts: with several workers, iterations are not judged in the order of their numbers.
  const labels = ticks(0, iterations.length, true).map(
    (at) => html`<text x="${x(at)}%" y="100%" dy="22" text-anchor="middle">${at}</text>`,
  );
  const marks = iterations.map(
    (event, at) =>
      html`<a href="#iteration-${event.iteration}" tabindex="-1"><title>Iteration ${event.iteration}, ${event.outcome}, ${changeOf(event, '→')}: ${shortDescription(event, 100)}</title><svg x="${x(at + 1)}%" y="${y(event.after ?? event.before)}%">${mark(kindOf(event))}</svg></a>`,
  );
  const kinds = (['kept', 'pending', 'rejected'] as const).filter((kind) =>
    iterations.some((event) => kindOf(event) === kind),
  );
  const label = `The value went from ${start.value} to ${value} in ${plural(iterations.length, 'iteration')}. Each is listed below.`;
  return html`<figure class="card">
<svg class="chart${iterations.length > MANY && ' crowded'}" role="img" aria-label="${label}">
<g class="axes">${grid}${labels}</g>
<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="area" d="${line}V100H0Z"/><path class="line" d="${line}"/></svg>
${marks}
</svg>
<figcaption><span>The branch's value, by iterations judged</span>${kinds.map((kind) => html`<span><svg viewBox="-6 -6 12 12" aria-hidden="true">${mark(kind)}</svg> ${kind}</span>`)}</figcaption>
</figure>`;
}

function kindOf({ outcome }: IterationEvent): keyof typeof MARKS {
  return outcome === 'salvaged' ? 'kept' : outcome;
}

function mark(kind: keyof typeof MARKS): Html {
  return html`<g class="mark ${kind}">${MARKS[kind]}</g>`;
}

/** About five round numbers within a range. */
function ticks(low: number, high: number, whole: boolean): number[] {
  const rough = (high - low) / 5;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(unit * ([1, 2, 5].find((factor) => unit * factor >= rough) ?? 10), whole ? 1 : 0);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

function compact(level: number): string {
  return level.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 4 });
}

function round(percent: number): number {
  return Math.round(percent * 100) / 100;
}
