import { digest } from '../base/text.js';
import type { Objection } from '../goal/guard.js';
import type { Drop } from '../journal/state.js';
import type { FilePatch, Lines } from '../workspace/hunks.js';
import type { Repository } from '../workspace/repository.js';
import { fromFolder } from './changes.js';

type DroppedChange = Drop['changes'][number];

/** What a commit that takes work back has taken back. */
export function droppedChanges(repository: Repository, undoing: readonly FilePatch[]): DroppedChange[] {
  return undoing.flatMap(({ difference, hunks }) => {
    const file = fromFolder(repository, (difference.after ?? difference.before)?.path ?? '');
    return hunks.map(({ before, after }) => ({ file, from: linesOf(after), to: linesOf(before) }));
  });
}

/** An objection to each hunk that makes a dropped change again, whatever its layout and whatever else it does. */
export function repeatsOfDrops(
  repository: Repository,
  patch: readonly FilePatch[],
  drops: readonly Drop[],
): Objection[] {
  return patch.flatMap(({ difference, hunks }) => {
    const paths = [difference.after, difference.before].flatMap((side) =>
      side ? fromFolder(repository, side.path) : [],
    );
    return hunks.flatMap(({ before, after }): Objection[] => {
      const made = { from: linesOf(before), to: linesOf(after) };
      const drop = drops.find(({ changes }) =>
        changes.some((each) => paths.includes(each.file) && repeats(made, each)),
      );
      const reason = `A reviewer took this very change back: ${drop?.reason}`;
      return drop
        ? [{ file: paths[0] ?? '', line: after.start, reason, instead: 'Leave it, or find another fix.' }]
        : [];
    });
  });
}

function repeats(made: Omit<DroppedChange, 'file'>, { from, to }: DroppedChange): boolean {
  const some = (lines: readonly string[], among: readonly string[]): boolean =>
    lines.some((line) => among.includes(line));
  const all = (lines: readonly string[], among: readonly string[]): boolean =>
    lines.every((line) => among.includes(line));
  if (from.length > 0 && to.length > 0) return some(from, made.from) && some(to, made.to);
  return to.length > 0 ? all(to, made.to) : from.length > 0 && made.to.length === 0 && all(from, made.from);
}

/** As digests, so that no code is stored. A line of only brackets is in too many hunks to tell one from another. */
function linesOf({ lines }: Lines): string[] {
  return lines.flatMap((line) => (/[\w\x80-\xff]/.test(line) ? digest(line.replace(/[ \t\r\n]/g, ''), 10) : []));
}
