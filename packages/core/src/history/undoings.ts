// Finds the commits with which people took Ralph's work back: `ralph drop`, or a revert made anywhere.
import { takeOf } from '../workspace/branch.js';
import { branchKey } from '../workspace/home.js';
import { type Repository, resolveCommit } from '../workspace/repository.js';
import { diffTrees } from '../workspace/trees.js';
import { readLog } from './log.js';
import { METRIC_TRAILER, readSubject, readUndoing, type UndoingMessage } from './message.js';

/** A repository gains far fewer commits than this between two runs. */
const SEARCHED_COMMITS = 2000;

export interface Undoing extends UndoingMessage {
  commit: string;
  parent: string;
  author: string;
}

/** Holds the last commit of a result branch that the remote has deleted. */
export function endedRef(name: string): string {
  return `refs/ralph/ended/${branchKey(name)}`;
}

/** The refs of every take of a result branch. After a squash or a successor, only they lead to its old commits. */
export async function earlierTips({ git }: Repository, name: string): Promise<string[]> {
  const refs = await git.text(['for-each-ref', '--format=%(refname)', `refs/heads/${name}*`, endedRef(name)]);
  return refs.split('\n').filter((ref) => ref === endedRef(name) || takeOf(`refs/heads/${name}`, ref));
}

/** All drop and revert commits in these revisions, oldest first. */
export async function undoingsIn({ git }: Repository, revisions: readonly string[]): Promise<Undoing[]> {
  const log = await readLog(git, [`-${SEARCHED_COMMITS}`, '--topo-order', ...revisions]);
  return log.toReversed().flatMap(({ commit, parents: [parent, otherParent], author, message }) => {
    const undoing = readUndoing(message);
    return undoing && parent && !otherParent ? { ...undoing, commit, parent, author } : [];
  });
}

/** Whether the undoing names a commit of Ralph's, or a merge, squash or rebase of some. `tips` lead to Ralph's commits. */
export async function undoesRalphsWork(
  repository: Repository,
  { kind, target, subject }: Undoing,
  tips: readonly string[],
): Promise<boolean> {
  // Ralph's commits and pull requests start so by default, and a subject outlasts a rebase and a squash.
  if (kind === 'drop' || readSubject(subject ?? '')) return true;
  const { git } = repository;
  const commit = await resolveCommit(repository, target);
  if (!commit || !(await resolveCommit(repository, `${commit}^`))) return false;
  const marked = ['log', `--grep=${METRIC_TRAILER}`];
  if (await git.text([...marked, '-1', '--format=%H', `${commit}^..${commit}`, '--'])) return true;
  // A squash with a message of its own still has files exactly as Ralph wrote them.
  const history = await git.text([...marked, '--raw', '--no-abbrev', '--format=', ...tips, `^${commit}`, '--']);
  const written = new Set([...history.matchAll(/^:\d+ \d+ \w+ (\w+)/gm)].map(([, id]) => id));
  if (written.size === 0) return false;
  return (await diffTrees(git, `${commit}^`, commit)).some(({ after }) => written.has(after?.id));
}
