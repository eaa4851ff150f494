import { countWhile } from '@ralph/core/base';
import type { Hunk, Side, Span } from '../../attempt/hunks.js';

export function holds({ first, last }: Span, line: number): boolean {
  return first <= line && line <= last;
}

/** Of two hunks that are equally close to a line, the one further down. */
export function nearestHunk(hunks: readonly Hunk[], side: Side, line: number): Hunk | undefined {
  const distance = ({ [side]: { first, last } }: Hunk): number =>
    line < first ? first - line : line <= last ? 0 : line - last + 0.5;
  const next = countWhile(hunks, (hunk) => hunk[side].first <= line);
  const near = hunks.slice(Math.max(next - 2, 0), next + 1);
  return near.reduce<Hunk | undefined>((best, it) => (best && distance(best) <= distance(it) ? best : it), undefined);
}

/** `wanted` if the hunk holds it, else the hunk's first line. For removed code that is the line after the gap. */
export function lineIn({ after }: Hunk, wanted = 0): number {
  return holds(after, wanted) ? wanted : after.first;
}

/** The changed line of the attempt that is closest to a line on either side. */
export function changedLineNear(hunks: readonly Hunk[], side: Side, line: number): number {
  const hunk = nearestHunk(hunks, side, line);
  return hunk ? lineIn(hunk, side === 'after' ? line : undefined) : line;
}
