import type { ChangedFile } from '../change/change-set.js';
import { hunkAt, movedTo, withoutHunks } from '../change/hunks.js';
import type { Change, Hunk } from '../goal/guard.js';
import type { Revision } from '../workspace/commits.js';
import type { Repository } from '../workspace/repository.js';
import { apply, type Difference } from '../workspace/trees.js';
import { readFineChanges, type Spot } from './spots.js';

/** `tree` is unchanged if all was back already. `found` are the spots at which the commit changed something. */
export type TakenBack = { kind: 'tree'; tree: string; found: Set<Spot> } | { kind: 'overwritten'; by: string[] };

/**
 * `tip.tree` without what `commit` changed, or without only its hunks at these spots. Unlike a merge, this is not
 * stopped by a later edit on the next line.
 */
export async function takeBack(
  repository: Repository,
  commit: string,
  tip: Revision,
  spots?: readonly Spot[],
): Promise<TakenBack> {
  const [own, since] = await Promise.all([
    readFineChanges(repository, `${commit}^`, commit),
    readFineChanges(repository, commit, tip.tree),
  ]);
  const edits: Difference[] = [];
  const overwritten = new Set<string>();
  const found = new Set<Spot>();
  for (const file of own) {
    const { before, after } = file.difference;
    const path = (after ?? before)?.path ?? '';
    const later = since.find(({ difference }) => (difference.before ?? difference.after)?.path === path);
    const now = later ?? { ...file, hunks: [] };
    const entry = now.difference.after;
    const moved = new Map(file.hunks.map((hunk) => [moveHunk(hunk, now), hunk]));
    const here = spots?.filter((spot) => spot.path === (entry?.path ?? path));
    const pointed = here && pointedAt(here, file, [...moved.keys()]);
    if (pointed?.size === 0) continue;
    for (const spot of pointed?.keys() ?? []) found.add(spot);
    const chosen = new Set(pointed ? [...pointed.values()].flat() : moved.keys());
    const isBack = (hunk: Hunk): boolean => now.hunks.some((each) => undoes(each, moved.get(hunk) ?? hunk));
    const unwanted = [...moved.keys()].filter((hunk) => chosen.has(hunk) && !isBack(hunk));
    const isRestored = later && entry?.id === before?.id && (entry?.path === before?.path || spots);
    if (isRestored || (unwanted.length === 0 && file.hunks.length > 0)) continue;
    const isWhole = unwanted.length === file.hunks.length;
    const clashes = now.hunks.filter((hunk) => unwanted.some((each) => overlaps(hunk, moved.get(each) ?? each)));
    const canUndo = (later || !isWhole) && entry && before && after && clashes.length === 0 && unwanted.length > 0;
    const rest = canUndo && (await withoutHunks(repository, entry, unwanted));
    if (!later && isWhole) edits.push({ before: after, after: before });
    else if (rest) edits.push({ after: rest });
    // A file that has no lines, and that was only renamed since, goes back under its new name.
    else if (isWhole && before && entry && entry.id === after?.id)
      edits.push({ after: { ...before, path: entry.path } });
    else {
      const range = { commit, tip: tip.commit };
      for (const id of await authorsOf(repository, range, entry?.path ?? path, clashes)) overwritten.add(id);
    }
  }
  if (overwritten.size > 0) return { kind: 'overwritten', by: [...overwritten] };
  return { kind: 'tree', tree: edits.length > 0 ? await apply(repository, tip.tree, edits) : tip.tree, found };
}

/** The hunks that each spot means. In a file that has no lines, such as one in UTF-16, any spot means all of it. */
function pointedAt(spots: readonly Spot[], file: ChangedFile, hunks: Hunk[]): Map<Spot, Hunk[]> {
  const { before, after } = file.difference;
  const hasNoLines = hunks.length === 0 && before?.id !== after?.id;
  const pointed = new Map<Spot, Hunk[]>();
  for (const spot of spots) {
    const hunk = hunkAt({ hunks }, spot.line);
    if (spot.line === 0 || hasNoLines) pointed.set(spot, hunks);
    // A removal next to the line is meant only if the line has no change of its own.
    else if (hunk && (hunk.after.lines.length > 0 || spot.name !== undefined)) pointed.set(spot, [hunk]);
  }
  return pointed;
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
