import type { Change } from '@ralph/core';
import { diffArrays } from 'diff';
import { linesOf } from './changes.js';

/** Lines from `first` to `last`, counted from 1. Where there are none, `first` follows the gap and `last` precedes it. */
export interface Span {
  first: number;
  last: number;
}

export type Side = 'before' | 'after';

/** A run of changed lines. */
export type Hunk = Record<Side, Span>;

/** Comparing takes time with the square of this. A file that differs in more lines counts as one hunk. */
const MOST_CHANGED_LINES = 5000;

const known = new WeakMap<Change, Hunk[]>();

export function hunksOf(change: Change): Hunk[] {
  const hunks = known.get(change) ?? compare(linesOf(change.before), linesOf(change.after));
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

function compare(before: string[], after: string[]): Hunk[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ before: { first: 1, last: before.length }, after: { first: 1, last: after.length } }];
  const hunks: Hunk[] = [];
  let [old, now] = [1, 1];
  let start: [number, number] | undefined;
  for (const { added, removed, count } of [...parts, { added: false, removed: false, count: 0 }]) {
    if (added || removed) start ??= [old, now];
    else if (start) {
      hunks.push({ before: { first: start[0], last: old - 1 }, after: { first: start[1], last: now - 1 } });
      start = undefined;
    }
    if (!added) old += count;
    if (!removed) now += count;
  }
  return hunks;
}
