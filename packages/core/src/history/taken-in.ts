// What a result branch holds of the user's side. Their history does not show all of it: uncommitted work was never
// there, and a commit may have been reset or amended away since.
import { type Committer, RALPHS, type Revision } from '../workspace/commits.js';
import { differing } from '../workspace/on-disk.js';
import { currentBranch, type Repository, treeOf } from '../workspace/repository.js';
import { apply, changesByPath, diffTrees } from '../workspace/trees.js';

export const SNAPSHOT_TRAILER = 'Ralph-Snapshot: true';
export const MERGE_SUBJECT = 'ralph: merge the base';
/** A rebase may bring thousands of commits. Rewritten ones are among the newest, of all or of those in the same files. */
const COMPARED_COMMITS = 200;

/** The user's side: their commit, with any uncommitted work that the run takes in on top. */
export interface Base extends Revision {
  head: string;
}

export interface TakenIn {
  /** The user's side as the branch last took it in. */
  base: Base;
  /** The checkout has stood on `base.head`, and no longer holds it. */
  isRewritten: boolean;
}

export async function snapshotOf(committer: Committer, head: string, tree: string, what: string): Promise<Base> {
  return { head, ...(await committer.commit(tree, [head], `ralph: start from ${what}\n\n${SNAPSHOT_TRAILER}\n`)) };
}

/**
 * Undefined if the user's history tells all that there is to know. `bases` lists the commits that earlier runs on the
 * result branch began at: the reflog knows nothing of another branch, or of one that was deleted and made anew.
 */
export async function lastTakenIn(
  repository: Repository,
  { tip, head, bases }: { tip: string; head: string; bases: () => readonly string[] },
): Promise<TakenIn | undefined> {
  const [commits, former] = await Promise.all([commitsBeyond(repository, tip, head), formerTips(repository)]);
  const unexplained = [...commits.values()].filter(({ id, isUsers }) => isUsers && !former.has(id));
  const begunAt = new Set(unexplained.length > 0 ? bases() : []);
  for (const { id } of unexplained) if (begunAt.has(id)) former.add(id);
  let at = commits.get(tip);
  while (at && !at.isSnapshot && !former.has(at.id)) {
    const [first = '', second = ''] = at.parents;
    at = commits.get(at.subject === MERGE_SUBJECT ? second : first);
    if (at?.id === second) break;
  }
  if (!at) return undefined;
  const own = (at.isSnapshot && !former.has(at.id) && at.parents[0]) || at.id;
  return {
    base: { head: own, commit: at.id, tree: await treeOf(repository, at.id) },
    isRewritten: former.has(own) && commits.has(own),
  };
}

async function commitsBeyond({ git }: Repository, tip: string, head: string) {
  const entries = await git.list(['log', '-z', '--format=%H %P%n%B', tip, `^${head}`, '--']);
  return new Map(
    entries.map((entry) => {
      const [ids = '', subject = '', ...body] = entry.split('\n');
      const [id = '', ...parents] = ids.split(' ');
      const isSnapshot = body.includes(SNAPSHOT_TRAILER);
      const isUsers = !isSnapshot && subject !== MERGE_SUBJECT && !body.some((line) => line.startsWith(RALPHS));
      return [id, { id, parents, subject, isSnapshot, isUsers }];
    }),
  );
}

/** Where the user's branch has stood, as far as its reflog goes. */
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
