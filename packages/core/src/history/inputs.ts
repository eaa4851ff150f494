// Files that a metric takes from the user's checkout, such as a plan. Both the user and the result branch edit them,
// and only the metric knows how those edits go together.
import type { InputEdit, Metric } from '../goal/metric.js';
import { type Committer, type Revision } from '../workspace/commits.js';
import type { Repository } from '../workspace/repository.js';
import { apply, type Content, changesByPath, type Difference, readBlobs, storeFiles } from '../workspace/trees.js';
import { readLog } from './log.js';
import { kindOf, MERGE_SUBJECT } from './message.js';
import type { Base } from './taken-in.js';

export interface Input {
  /** From the root. */
  path: string;
  /** The absolute path by which the metric knows it, which may be a link. */
  source: string;
  reconcile: Metric['reconcile'];
}

/** Where a run that goes on from an earlier one is about to start. */
interface Resumption {
  /** The branch as the earlier run left it. */
  tip: string;
  user: Base;
  /** The two together. */
  revision: Revision;
}

/** Each input as the commit `user` has it, if the commit `tip` has another. With these on both sides, none conflicts. */
export async function usersInputs(
  repository: Repository,
  inputs: readonly Input[],
  tip: string,
  user: string,
): Promise<Difference[]> {
  const differences: Difference[] = [];
  for (const { path } of inputs) {
    const [ours, theirs] = await Promise.all([entryAt(repository, tip, path), entryAt(repository, user, path)]);
    if (theirs && ours?.id !== theirs.id) differences.push({ after: theirs });
  }
  return differences;
}

/** The starting point, with each input as its metric puts the user's version and the branch's edits together. */
export async function reconcileInputs(
  { repository, committer, inputs }: { repository: Repository; committer: Committer; inputs: readonly Input[] },
  resumption: Resumption,
): Promise<Revision> {
  const { git } = repository;
  const { tip, user, revision } = resumption;
  const written: Content[] = [];
  for (const { path, source, reconcile } of revision.commit === user.commit ? [] : inputs) {
    const entry = await entryAt(repository, user.commit, path);
    const blobs = await readBlobs(git, [`${user.commit}:${path}`, `${revision.commit}:${path}`]);
    const [theirs, merged = Buffer.alloc(0)] = [user, revision].map(({ commit }) => blobs.get(`${commit}:${path}`));
    if (!reconcile || !entry || !theirs) continue;
    const history = await historyOf(repository, path, resumption);
    const bytes = await reconcile({ path: source, user: theirs, merged, history });
    if (merged.equals(bytes)) continue;
    written.push({ ...entry, bytes });
  }
  if (written.length === 0) return revision;
  const differences = await storeFiles(repository, written);
  // A merge that was only just made is made anew, so that no commit of the branch holds the wrong version.
  const ours = revision.commit === tip ? tip : await git.text(['rev-parse', `${revision.commit}^`]);
  const tree = await apply(repository, revision.tree, differences);
  return committer.commit(tree, [ours, user.commit], `${MERGE_SUBJECT}\n`);
}

/** The edits to a file since the branch left the user's history, in the order in which the branch met them. */
async function historyOf(repository: Repository, path: string, { tip, user }: Resumption): Promise<InputEdit[]> {
  const { git } = repository;
  const { work, fork } = await branchWork(repository, tip, user.head);
  const changing = ['rev-list', '--topo-order', '--reverse', '--no-merges', '--full-history'];
  const lists = await Promise.all([
    fork ? git.text([...changing, tip, `^${fork}`, '--', path]) : '',
    git.text([...changing, user.commit, `^${tip}`, '--', path]),
  ]);
  const commits = lists.flatMap((list) => list.split('\n').filter(Boolean));
  const names = commits.flatMap((commit) => [`${commit}:${path}`, ...(work.has(commit) ? [`${commit}^:${path}`] : [])]);
  const blobs = await readBlobs(git, names);
  const at = (commit: string): Uint8Array => blobs.get(`${commit}:${path}`) ?? new Uint8Array();
  const edits: InputEdit[] = [];
  const landed: string[] = [];
  for (const commit of commits) {
    if (work.has(commit)) {
      landed.push(commit);
      edits.push({ side: 'branch', before: at(`${commit}^`), after: at(commit) });
    } else {
      const squashed = await squashedBy(repository, commit, landed, path);
      edits.push({ side: 'user', after: at(commit), squashed: squashed === undefined ? undefined : at(squashed) });
    }
  }
  return edits;
}

/** The last of the `landed` commits that one of the user's took over: git's message for a squash names it, or its files show it. */
async function squashedBy(
  { git }: Repository,
  commit: string,
  landed: readonly string[],
  input: string,
): Promise<string | undefined> {
  const last = landed.at(-1);
  if (!last) return undefined;
  const [message, written, differing] = await Promise.all([
    git.text(['log', '-1', '--format=%B', commit, '--']),
    git.list(['diff-tree', '--stdin', '--no-commit-id', '-r', '-z', '--name-only'], `${landed.join('\n')}\n`),
    changesByPath(git, last, commit),
  ]);
  const others = written.filter((path) => path !== input);
  if (others.length > 0 && !others.some((path) => differing.has(path))) return last;
  return landed.findLast((each) => message.includes(`\ncommit ${each}`));
}

/**
 * The commits that Ralph landed and the user has not merged, with those that people put on top of them, such as a drop.
 * Any other commit is the user's, even one that they have since thrown away.
 */
async function branchWork(
  { git }: Repository,
  tip: string,
  head: string,
): Promise<{ work: Set<string>; fork: string | undefined }> {
  const log = await readLog(git, ['--topo-order', '--reverse', tip, `^${head}`]);
  const work = new Set<string>();
  let fork: string | undefined;
  for (const { commit, parents, message } of log) {
    if (kindOf(message) !== 'judged' && !parents.some((parent) => work.has(parent))) continue;
    fork ??= parents[0];
    work.add(commit);
  }
  return { work, fork };
}

async function entryAt({ git }: Repository, commit: string, path: string): Promise<Difference['after']> {
  const [mode, type, id] = (await git.text(['ls-tree', '--full-tree', commit, '--', path])).split(/\s/);
  return mode && id && type === 'blob' ? { path, mode, id } : undefined;
}
