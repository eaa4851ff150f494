import { readChangeSet } from '../change/change-set.js';
import { hunkAt, movedTo, withoutHunks } from '../change/hunks.js';
import type { Change, Hunk } from '../goal/guard.js';
import type { Repository } from '../workspace/repository.js';
import { apply, type Difference } from '../workspace/trees.js';

/** The paths start at the root. */
export type TakenBack =
  { kind: 'tree'; tree: string } | { kind: 'overwritten'; by: string[] } | { kind: 'no-hunk' | 'already-back' };

/**
 * The tip's tree without what `commit` changed, or without only its hunk at a line of the tip. Unlike a merge, this is
 * not stopped by a later edit on the next line.
 */
export async function takeBack(
  repository: Repository,
  commit: string,
  tip: string,
  at?: { path: string; line: number },
): Promise<TakenBack> {
  const [own, since] = await Promise.all([
    readChangeSet(repository, `${commit}^`, commit),
    readChangeSet(repository, commit, tip),
  ]);
  const edits: Difference[] = [];
  const overwritten = new Set<string>();
  let isFound = false;
  for (const file of own) {
    const { before, after } = file.difference;
    const path = (after ?? before)?.path ?? '';
    const later = since.find(({ difference }) => (difference.before ?? difference.after)?.path === path);
    const now = later ?? { ...file, hunks: [] };
    const entry = now.difference.after;
    const moved = new Map(file.hunks.map((hunk) => [moveHunk(hunk, now), hunk]));
    const pointed = at && entry?.path === at.path ? hunkAt({ hunks: [...moved.keys()] }, at.line) : undefined;
    if (at && !pointed) continue;
    isFound = true;
    const isBack = (hunk: Hunk): boolean => now.hunks.some((each) => undoes(each, moved.get(hunk) ?? hunk));
    const unwanted = (pointed ? [pointed] : [...moved.keys()]).filter((hunk) => !isBack(hunk));
    const isRestored = later && entry?.id === before?.id && entry?.path === before?.path;
    if (isRestored || (unwanted.length === 0 && file.hunks.length > 0)) continue;
    const isWhole = unwanted.length === file.hunks.length;
    const clashes = now.hunks.filter((hunk) => unwanted.some((each) => overlaps(hunk, moved.get(each) ?? each)));
    const canUndo = (later || !isWhole) && entry && before && after && clashes.length === 0 && unwanted.length > 0;
    const rest = canUndo && (await withoutHunks(repository, entry, unwanted));
    if (!later && isWhole) edits.push({ before: after, after: before });
    else if (rest) edits.push({ after: rest });
    else
      for (const id of await authorsOf(repository, { commit, tip }, entry?.path ?? path, clashes)) overwritten.add(id);
  }
  if (overwritten.size > 0) return { kind: 'overwritten', by: [...overwritten] };
  if (edits.length > 0) return { kind: 'tree', tree: await apply(repository, tip, edits) };
  return { kind: isFound ? 'already-back' : 'no-hunk' };
}

function moveHunk({ before, after }: Hunk, later: Change): Hunk {
  return { before, after: { ...after, start: movedTo(later, after.start).first } };
}

/** Whether a later hunk put back just what an earlier one had replaced. */
function undoes(later: Hunk, earlier: Hunk): boolean {
  return (
    later.before.start === earlier.after.start &&
    later.before.lines.length === earlier.after.lines.length &&
    later.after.lines.join('') === earlier.before.lines.join('')
  );
}

/** Whether a later hunk changed the lines that an earlier one wrote, or those on both sides of its gap. */
function overlaps({ before: later }: Hunk, { after: earlier }: Hunk): boolean {
  return later.start < earlier.start + earlier.lines.length && earlier.start < later.start + later.lines.length;
}

/** The later commits that wrote these hunks or, where they left no line to blame, all that touched the file. */
async function authorsOf(
  repository: Repository,
  range: { commit: string; tip: string },
  path: string,
  hunks: readonly Hunk[],
): Promise<string[]> {
  const lines = hunks.flatMap(({ after }) => after.lines.map((_, at) => after.start + at));
  const blamed = await blame(repository, range, path, lines);
  if (blamed.length > 0) return blamed;
  const touching = ['rev-list', '--no-merges', `${range.commit}..${range.tip}`, '--', path];
  return (await repository.git.text(touching)).split('\n').filter(Boolean);
}

/** The commits after `commit` that last changed these lines of the tip. */
export async function blame(
  { git }: Repository,
  { commit, tip }: { commit: string; tip: string },
  path: string,
  lines: readonly number[],
): Promise<string[]> {
  if (lines.length === 0) return [];
  const [output = '', later] = await Promise.all([
    git.maybe(['blame', '--porcelain', '--ignore-revs-file=', `${commit}..${tip}`, '--', path]),
    git.text(['rev-list', `${commit}..${tip}`]),
  ]);
  const blamed = [...output.matchAll(/^([0-9a-f]{40,}) \d+ (\d+)/gm)];
  return [
    ...new Set(blamed.flatMap(([, id = '', line]) => (lines.includes(Number(line)) && later.includes(id) ? id : []))),
  ];
}
