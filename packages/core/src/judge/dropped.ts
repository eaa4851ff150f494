import { digest } from '../base/text.js';
import type { ChangedFile, ChangeSet } from '../change/change-set.js';
import type { Lines, Objection } from '../goal/guard.js';
import type { Drop } from '../journal/state.js';

type DroppedChange = Drop['changes'][number];

/** What a commit that takes work back has taken back. */
export function droppedChanges(undoing: ChangeSet): DroppedChange[] {
  return undoing.flatMap((file) => editsOf(file).map(({ from, to }) => ({ file: file.path, from: to, to: from })));
}

/** An objection to each hunk that makes a dropped change again, whatever its layout and whatever else it does. */
export function repeatsOfDrops(files: ChangeSet, drops: readonly Drop[]): Objection[] {
  if (drops.length === 0) return [];
  return files.flatMap((file) => {
    const paths = [file.path, file.oldPath];
    return editsOf(file).flatMap(({ line, ...made }): Objection[] => {
      const drop = drops.find(({ changes }) =>
        changes.some((each) => paths.includes(each.file) && repeats(made, each)),
      );
      const reason = `A reviewer took this very change back, saying "${drop?.reason}".`;
      return drop ? [{ file: file.path, line, reason, instead: 'Leave it, or find another fix.' }] : [];
    });
  });
}

/** A file that has no lines for git, such as one in UTF-16, counts as one line. */
function editsOf({ difference, hunks }: ChangedFile): (Omit<DroppedChange, 'file'> & { line?: number })[] {
  const [from = [], to = []] = [difference.before, difference.after].map((side) => (side ? [side.id] : []));
  if (hunks.length === 0) return from[0] === to[0] ? [] : [{ from, to }];
  return hunks.map(({ before, after }) => ({ from: linesOf(before), to: linesOf(after), line: after.start }));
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
