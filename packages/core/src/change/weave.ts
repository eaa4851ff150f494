// A three-way merge that always gives a result. Git's takes edits of neighbouring lines, and two additions at one
// place, for conflicts, and workers make many of both in the declarations that they share.
import { countWhile } from '../base/lookup.js';
import type { Hunk } from '../goal/guard.js';
import type { Repository } from '../workspace/repository.js';
import { apply, type Difference, pathsOf } from '../workspace/trees.js';
import { type ChangedFile, readChangeSet } from './change-set.js';
import { finer } from './fine-hunks.js';
import { withoutHunks } from './hunks.js';

export interface Woven {
  tree: string;
  /** The files that hold edits of both sides, each with the way back to the leading side's text. */
  mixed: Map<string, Difference>;
}

/** `leading`, with every edit from `base` to `yielding` that touches none of its own lines. All three are trees. */
export async function weave(repository: Repository, base: string, leading: string, yielding: string): Promise<Woven> {
  const [own, other] = await Promise.all([
    readChangeSet(repository, base, leading),
    readChangeSet(repository, base, yielding),
  ]);
  const byPath = new Map(own.flatMap((file) => pathsOf([file.difference]).map((path) => [path, file] as const)));
  const edits: Difference[] = [];
  const mixed = new Map<string, Difference>();
  for (const file of other) {
    const [rival, ...more] = new Set(pathsOf([file.difference]).flatMap((path) => byPath.get(path) ?? []));
    const both = rival && more.length === 0 ? await weaveFile(repository, rival, file) : undefined;
    if (!rival) edits.push(file.difference);
    if (!both) continue;
    edits.push(both);
    mixed.set(file.path, { before: both.after, after: both.before });
  }
  return { tree: await apply(repository, leading, edits), mixed };
}

/** The step from the leading side's file to one with both sides' edits. Undefined unless both edited one text. */
async function weaveFile(
  repository: Repository,
  leading: ChangedFile,
  yielding: ChangedFile,
): Promise<Difference | undefined> {
  const { before: base, after: own } = leading.difference;
  const { before: otherBase, after: other } = yielding.difference;
  if (!base || !own || !other || base.path !== otherBase?.path) return undefined;
  if (leading.kind !== 'text' || yielding.kind !== 'text') return undefined;
  // A change with no hunks, such as of line endings alone, would be lost.
  if (leading.hunks.length === 0 && own.id !== base.id) return undefined;
  const undoing = weaveHunks(leading.hunks, yielding.hunks).map(({ before, after }) => ({
    before: after,
    after: before,
  }));
  const entry = await withoutHunks(repository, base, undoing);
  const path = own.path === base.path ? other.path : own.path;
  return entry && { before: own, after: { ...own, path, id: entry.id } };
}

/** Both sides' hunks in the order of the text, without those of `yielding` that `leading` repeats or gets in the way of. */
function weaveHunks(leading: readonly Hunk[], yielding: readonly Hunk[]): Hunk[] {
  const own = leading.flatMap(finer);
  const isClear = (hunk: Hunk): boolean => {
    const from = countWhile(own, (it) => endOf(it) < hunk.before.start);
    const to = countWhile(own, (it) => it.before.start <= endOf(hunk));
    return own.slice(from, to).every((it) => goTogether(it, hunk));
  };
  return [...own, ...yielding.flatMap(finer).filter(isClear)].sort(
    (a, b) => a.before.start - b.before.start || endOf(a) - endOf(b),
  );
}

/** Two hunks that meet may both stay if they share no old line, unless they add the same text at the same place. */
function goTogether(one: Hunk, other: Hunk): boolean {
  const isRepeat = one.before.start === other.before.start && one.after.lines.join('') === other.after.lines.join('');
  return !isRepeat && (endOf(one) === other.before.start || endOf(other) === one.before.start);
}

function endOf({ before }: Hunk): number {
  return before.start + before.lines.length;
}
