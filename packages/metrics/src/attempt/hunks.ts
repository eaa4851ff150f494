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
  const hunks = hunksOf(change);
  const hunk = hunks[countWhile(hunks, (it) => it[side].first <= line) - 1];
  if (!hunk) return line;
  return line <= hunk[side].last ? hunk.after.first : hunk.after.last + line - hunk[side].last;
}

/** The first line of a span that is changed, or that follows lines which only the other side has. */
export function firstChangeIn(change: Change, { first, last }: Span, side: Side): number | undefined {
  const hunks = hunksOf(change);
  const found = hunks[countWhile(hunks, (it) => it[side].last < first)]?.[side];
  return found && found.first <= last ? Math.max(found.first, first) : undefined;
}

/** A binary search: `test` holds for the items up to some point, and for none after it. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && test(item)) low = middle + 1;
    else high = middle;
  }
  return low;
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
