import type { Change } from '@ralph/core';
import { linesOf } from './changes.js';
import type { Hunk } from './hunks.js';

/** The attempt's text with these hunks undone. They are in the order of the file. */
export function textWithout({ before, after }: Change, hunks: readonly Hunk[]): string {
  const [old, now] = [linesOf(before), linesOf(after)];
  const pieces = hunks.flatMap((hunk, at) => [
    now.slice(hunks[at - 1]?.after.last ?? 0, hunk.after.first - 1),
    old.slice(hunk.before.first - 1, hunk.before.last),
  ]);
  return [...pieces, now.slice(hunks.at(-1)?.after.last ?? 0)].flat().join('\n');
}
