import type { EndEvent, IterationEvent, RalphEvent } from '@ralph/core';
import { describeFinding, oneLine, plural, some } from '@ralph/core/internal';
import { duration } from './lines.js';

/** What a run achieved, what needs a person, and what to type next. */
export function summarize(events: readonly RalphEvent[], end: EndEvent): string {
  const landed = events.filter((event): event is IterationEvent => event.type === 'iteration' && event.commit !== null);
  const head = `${end.status}: ${end.start} -> ${end.value} in ${plural(end.iterations, 'iteration')}, ${duration(end.durationMs)}. ${end.detail}`;
  const risky = landed.filter(({ runtime }) => runtime !== 'same');
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...some(lines, 10).map((line) => `  ${oneLine(line)}`)] : [];
  return [
    '',
    head,
    ...section(
      `${landed.length - risky.length} of ${plural(landed.length, 'commit')} cannot change behaviour; review these ${risky.length}:`,
      risky.map(({ commit, summary }) => `${commit?.slice(0, 8)} ${summary}`),
    ),
    ...section(
      'Parked:',
      end.parked.map(({ finding }) => describeFinding(finding)),
    ),
    `Next: ralph diff, then git merge ${end.branch}`,
  ].join('\n');
}
