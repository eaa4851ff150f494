import type { Change } from '@ralph/core';
import { countWhile, remembered } from '@ralph/core/base';
import { linesOf } from './changes.js';

/** Lines from `first` to `last`, counted from 1. Where there are none, `first` follows the gap and `last` precedes it. */
export interface Span {
  first: number;
  last: number;
}

export type Side = 'before' | 'after';

/** A run of changed lines. */
export type Hunk = Record<Side, Span>;

/** Git's hunks, as spans. */
export const hunksOf = remembered(spansOf);

export function hunksIn(change: Change, { first, last }: Span, side: Side = 'after'): Hunk[] {
  const hunks = hunksOf(change);
  return hunks.slice(
    countWhile(hunks, (hunk) => hunk[side].last < first),
    countWhile(hunks, (hunk) => hunk[side].first <= last),
  );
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
