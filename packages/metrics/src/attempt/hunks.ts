import type { Change } from '@ralph/core';
import { linesOf } from './changes.js';

/** Lines from `first` to `last`, counted from 1. Where there are none, `first` follows the gap and `last` precedes it. */
export interface Span {
  first: number;
  last: number;
}

export type Side = 'before' | 'after';

/** A run of changed lines. */
export type Hunk = Record<Side, Span>;

const known = new WeakMap<Change, Hunk[]>();

/** Git's hunks, as spans. */
export function hunksOf(change: Change): Hunk[] {
  const hunks = known.get(change) ?? spansOf(change);
  known.set(change, hunks);
  return hunks;
}

export function hunksIn(change: Change, { first, last }: Span, side: Side = 'after'): Hunk[] {
  return hunksOf(change).filter((hunk) => hunk[side].first <= last && first <= hunk[side].last);
}

/** Where a line of either side is in the attempt's text. All the lines of a hunk are at its start. */
export function anchorOf(change: Change, side: Side, line: number): number {
  const hunk = hunksOf(change).findLast((it) => it[side].first <= line);
  if (!hunk) return line;
  return line <= hunk[side].last ? hunk.after.first : hunk.after.last + line - hunk[side].last;
}

function spansOf({ before, after, hunks }: Change): Hunk[] {
  const span = ({ start, lines }: Change['hunks'][number][Side]): Span => ({
    first: start,
    last: start + lines.length - 1,
  });
  if (hunks.length > 0) return hunks.map((hunk) => ({ before: span(hunk.before), after: span(hunk.after) }));
  // Git cannot split a file in UTF-16 into lines, so all of it is one hunk.
  const [old, now] = [linesOf(before), linesOf(after)];
  if (old.join('\n').trimEnd() === now.join('\n').trimEnd()) return [];
  return [{ before: span({ start: 1, lines: old }), after: span({ start: 1, lines: now }) }];
}
