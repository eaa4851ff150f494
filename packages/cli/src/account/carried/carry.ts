// For a tip that has no kept review: a run under way or cut short, a fresh clone, or the journal of an older release.
import { digest } from '@ralph/core/base';
import { isTrialResult, type Repository } from '@ralph/core/internal';
import type { Changes } from '../commits.js';
import { type DiffLine, type FileDiff, textsOf } from '../hunks.js';
import { marksOf, type TrackedEvidence } from '../marks.js';
import { readDiffs } from '../patches.js';
import { follow } from './follow.js';

/** The commits from a base to a tip, each with its parents. Parents come before their children. */
async function readGraph({ git }: Repository, base: string, tip: string): Promise<Map<string, string[]>> {
  const lines = await git.text(['rev-list', '--parents', '--topo-order', '--reverse', tip, `^${base}`, '--']);
  const entries = lines.split('\n').map((line) => line.split(' '));
  return new Map(entries.flatMap(([commit, ...parents]) => (commit ? [[commit, parents]] : [])));
}

/** Hands each commit's marks on to one of its children, and so from commit to commit up to the tip. */
export async function carriedMarks(
  repository: Repository,
  { base, tip, commits, folder }: Changes,
): Promise<TrackedEvidence[]> {
  const graph = await readGraph(repository, base, tip);
  const edges = [...graph].flatMap(([commit, parents]) =>
    // A parent outside the graph has no marks, and merging it is no work of the branch's.
    (parents.length > 1 ? parents.filter((parent) => graph.has(parent)) : [parents[0] ?? '']).map((parent) => ({
      commit,
      parent,
    })),
  );
  const patches = await readDiffs(
    repository,
    edges.map(({ commit, parent }) => `${commit} ${parent}`.trim()),
    ['-U0'],
  );
  const byHash = new Map(commits.map((commit) => [commit.hash, commit]));
  const held = new Map<string, TrackedEvidence[]>();
  const made = new Set<string>();
  for (const [at, { commit: hash, parent }] of edges.entries()) {
    const diffs = patches[at] ?? [];
    const commit = byHash.get(hash);
    const own = commit ? marksOf(commit, diffs, folder) : [];
    const inherited = carried(held.get(parent) ?? [], diffs, commit && own);
    // Taking back all that a commit did to a file leaves nothing new there to read.
    const undone = new Set(diffs.filter((diff) => made.has(editOf(diff, 'added', 'removed'))).map(({ path }) => path));
    const fresh = own.filter(({ isForFile, path }) => !(isForFile && undone.has(path)));
    for (const diff of commit && undone.size === 0 ? diffs : []) made.add(editOf(diff, 'removed', 'added'));
    held.delete(parent);
    held.set(hash, [...(held.get(hash) ?? []), ...inherited, ...fresh]);
  }
  return held.get(tip) ?? [];
}

function editOf({ path, hunks }: FileDiff, from: DiffLine['kind'], to: DiffLine['kind']): string {
  return digest(JSON.stringify([path, hunks.map((hunk) => [textsOf(hunk, from), textsOf(hunk, to)])]));
}

/** `own` are the marks of the commit that made these diffs. A merge has none. */
function carried(
  marks: readonly TrackedEvidence[],
  diffs: readonly FileDiff[],
  own: readonly TrackedEvidence[] | undefined,
): TrackedEvidence[] {
  const byOldPath = new Map(diffs.map((diff) => [diff.oldPath, diff]));
  const mayDiffer = new Set(
    own?.filter((each) => isTrialResult(each) && each.kind !== 'agrees').map(({ path }) => path),
  );
  return marks.flatMap((mark) => {
    const diff = byOldPath.get(mark.path);
    if (!diff) return mark;
    // A rewrite that runs the same keeps an earlier change of behaviour, so it keeps the evidence for that too.
    const keepsBehaviour = own !== undefined && isTrialResult(mark) && !mayDiffer.has(diff.path);
    // An edit on the line of an added finding is most likely its fix.
    const survives = keepsBehaviour ? 'rewrite' : mark.kind === 'added' ? 'reformat' : 'addition';
    const position = follow({ ...mark, survives }, diff, diffs);
    return position ? { ...mark, ...position } : [];
  });
}
