import type { IterationEvent, Outcome, RalphEvent, WaitEvent } from '@ralph/core';
import { oneLine, some } from '@ralph/core/base';
import { describeFinding } from '@ralph/core/internal';
import { bar, clock, duration, spending } from './figures.js';
import type { Line, Style } from './terminal.js';

const OUTCOME_STYLES: Record<Outcome, Style> = { kept: 'green', salvaged: 'green', pending: 'cyan', rejected: 'red' };

/** With less room than this, an iteration's description gets a line of its own. */
const SHORTEST_GIST = 30;
/** Time, tokens and cost. */
const EFFORT_WIDTHS = [8, 15, 7];
const INDENT = '     ';

/** The line that an event leaves in the terminal's scrollback, if any. */
export function describeEvent(event: RalphEvent, columns?: number): Line | undefined {
  switch (event.type) {
    case 'start': {
      const agents = event.agents.map((name) => oneLine(name, 40)).join(', then ');
      return ['Starting at ', ['bold', String(event.value)], ` on ${event.branch}${agents && `, with ${agents}`}`];
    }
    case 'iteration':
      return describeIteration(event, columns);
    case 'wait':
      return [['yellow', describeWait(event, Date.parse(event.time))], `: ${oneLine(event.detail)}`];
    case 'parked':
      return [INDENT, ['yellow', 'parked'], `    ${oneLine(describeFinding(event.finding))}`];
    case 'notice':
      return [event.level === 'warning' ? ['yellow', 'warning:'] : ['dim', 'note:'], ` ${event.message}`];
    default:
      return undefined;
  }
}

/** Every worker reports the same usage limit, and only the first report is printed. */
export function isRepeat(event: RalphEvent, earlier: readonly RalphEvent[]): boolean {
  const last = event.type === 'wait' ? earlier.findLast((each) => each.type === 'wait') : undefined;
  return event.type === 'wait' && last?.until === event.until && last.agent === event.agent;
}

export function describeIteration(event: IterationEvent, columns = 0): Line {
  const { iteration, outcome, durationMs, usage } = event;
  const parts = [duration(durationMs), ...spending(usage)];
  const number = `${String(iteration).padStart(3)}  `;
  const word = outcome.padEnd(8);
  const change = `  ${changeOf(event).padEnd(10)}`;
  const effort = parts.map((part, at) => part.padStart(EFFORT_WIDTHS[at] ?? 0)).join('');
  const head: Line = [number, [OUTCOME_STYLES[outcome], word], change];
  const room = columns - (number + word + change).length;
  const rest = columns > 0 ? room - effort.length - 2 : 120;
  if (rest >= SHORTEST_GIST) return [...head, ['dim', effort], `  ${shortDescription(event, rest)}`];
  const fitted = effort.length <= room ? effort : oneLine(parts.join(' '), Math.max(room, 1));
  return [...head, ['dim', fitted], `\n${INDENT}${shortDescription(event, Math.max(columns - INDENT.length, 1))}`];
}

export function describeWait({ agent, reason, until }: WaitEvent, now: number): string {
  const left = clock(Date.parse(until) - now + 999);
  if (reason === 'transient') return `Trying ${oneLine(agent, 40)} again in ${left}`;
  const far = Date.parse(until) - now > 12 * 3_600_000;
  const time = new Date(until).toLocaleString('en-GB', { timeStyle: 'short', dateStyle: far ? 'medium' : undefined });
  return `Waiting ${left} (until ${time}) for the usage limit of ${oneLine(agent, 40)}`;
}

export function changeOf({ before, after }: IterationEvent, arrow = '->'): string {
  return `${before} ${arrow} ${after ?? '?'}`;
}

/** Why an attempt was rejected, or else what it did. */
export function shortDescription(
  { outcome, reason, detail, summary, objections }: IterationEvent,
  length: number,
): string {
  if (reason) return oneLine(detail ? `${reason}: ${detail}` : reason, length);
  const dropped = outcome === 'salvaged' ? [...new Set(objections.map(({ file }) => file))] : [];
  return oneLine(dropped.length > 0 ? `${summary} (without ${some(dropped, 2).join(', ')})` : summary, length);
}

export function progressBar(share: number, width: number): Line {
  const [filled, empty] = bar(share, width);
  return [
    ['green', filled],
    ['dim', empty],
  ];
}
