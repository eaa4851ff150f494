// What a result branch holds of the user's side. Their history does not show all of it: uncommitted work was never
// there, and a commit may have been reset or amended away since.

import { type Committer, type Revision } from '../workspace/commits.js';
import { differing } from '../workspace/on-disk.js';
import { currentBranch, type Repository, treeOf } from '../workspace/repository.js';
import { apply, changesByPath, diffTrees } from '../workspace/trees.js';
import { readLog } from './log.js';
import { kindOf, snapshotMessage } from './message.js';

/** A rebase may bring thousands of commits. Rewritten ones are among the newest, of all or of those in the same files. */
const COMPARED_COMMITS = 200;

/** The user's side: their commit, with any uncommitted work that the run takes in on top. */
export interface Base extends Revision {
  head: string;
}

export interface TakenIn {
  /** The user's side as the branch last took it in. */
  base: Base;
  /** The user reset, amended or rebased `base.head` away. */
  isRewritten: boolean;
}

export async function snapshotOf(committer: Committer, head: string, tree: string, what: string): Promise<Base> {
  return { head, ...(await committer.commit(tree, [head], snapshotMessage(what))) };
}

/**
 * Finds the user's side as the result branch last took it in. Undefined if that is simply an ancestor of `head`.
 * `bases` lists the commits that earlier runs began at, since the reflog knows nothing of another branch, or of one
 * that was deleted and made anew.
 */
export async function lastTakenIn(
  repository: Repository,
  { tip, head, bases }: { tip: string; head: string; bases: () => readonly string[] },
): Promise<TakenIn | undefined> {
  const [log, former] = await Promise.all([readLog(repository.git, [tip, `^${head}`]), formerTips(repository)]);
  const commits = new Map(
    log.map(({ commit, parents, message }) => [commit, { id: commit, parents, kind: kindOf(message) }]),
  );
  const unexplained = [...commits.values()].filter(
    ({ id, kind }) => (kind === 'other' || kind === 'drop') && !former.has(id),
  );
  const begunAt = new Set(unexplained.length > 0 ? bases() : []);
  for (const { id } of unexplained) if (begunAt.has(id)) former.add(id);
  let at = commits.get(tip);
  while (at && at.kind !== 'snapshot' && !former.has(at.id)) {
    const [first = '', second = ''] = at.parents;
    at = commits.get(at.kind === 'merge' ? second : first);
    if (at?.id === second) break;
  }
  if (!at) return undefined;
  const own = (at.kind === 'snapshot' && !former.has(at.id) && at.parents[0]) || at.id;
  return {
    base: { head: own, commit: at.id, tree: await treeOf(repository, at.id) },
    isRewritten: former.has(own) && commits.has(own),
  };
}

/** Every commit that the user's branch has pointed at, as far back as its reflog goes. */
async function formerTips(repository: Repository): Promise<Set<string>> {
  const branch = await currentBranch(repository);
  const log = branch && (await repository.git.maybe(['rev-list', '--walk-reflogs', `refs/heads/${branch}`, '--']));
  return new Set(log ? log.split('\n') : []);
}

/** Whether the commits that only `old` has add a line that those of `head` never do, such as a key that was squashed away. */
export async function addsWhatIsGone({ git }: Repository, old: string, head: string): Promise<boolean> {
  const log = ['log', '--format=', '--no-renames', '--full-history', `-${COMPARED_COMMITS}`];
  const patches = [...log, '--unified=0', '--no-ext-diff', '--no-textconv', '--no-color', '--stdin'];
  const added = async (range: string, paths: readonly string[] = []): Promise<string[]> =>
    (await git.text(patches, [range, '--', ...paths, ''].join('\n'))).match(/^(\+(?!\+\+ )|Binary files ).*/gm) ?? [];
  const [gone, come] = [`${head}..${old}`, `${old}..${head}`];
  const paths = new Set(await git.list([...log, '--name-only', '-z', gone, '--']));
  const [before, newest, inPlace] = await Promise.all([added(gone), added(come), added(come, [...paths])]);
  const kept = new Set([...newest, ...inPlace]);
  return before.some((line) => !kept.has(line));
}

/** Work that an earlier run took in stays in for as long as it is in the checkout, even if this run was not told to take it. */
export async function withEarlierWork(
  { repository, committer }: { repository: Repository; committer: Committer },
  base: Base,
  earlier: Base,
): Promise<Base> {
  const { git } = repository;
  const [work, since] = await Promise.all([
    changesByPath(git, earlier.head, earlier.commit),
    changesByPath(git, earlier.head, base.commit),
  ]);
  const leftOut = [...work.keys()].filter((path) => !since.has(path));
  const standing = (await differing(repository, base.tree, leftOut)).flatMap((path) => work.get(path) ?? []);
  if (standing.length === 0) return base;
  return snapshotOf(committer, base.head, await apply(repository, base.tree, standing), 'uncommitted changes');
}

/** What both sides of a merge grew from: `fork`, with the uncommitted work that was taken in. */
export async function groundAt(
  { repository, committer }: { repository: Repository; committer: Committer },
  fork: string,
  earlier: Base | undefined,
): Promise<string> {
  if (!earlier || earlier.commit === earlier.head) return fork;
  if (earlier.head === fork) return earlier.commit;
  const tree = await apply(repository, fork, await diffTrees(repository.git, earlier.head, earlier.commit));
  return (await committer.unsigned(tree, [fork], 'ralph: common ground\n')).commit;
}
