// Finds the commits with which people took Ralph's work back: `ralph drop`, or a revert made anywhere.
import { oneLine } from '../base/text.js';
import { takeOf } from '../workspace/branch.js';
import { RALPHS } from '../workspace/commits.js';
import { branchKey } from '../workspace/home.js';
import { type Repository, resolveCommit } from '../workspace/repository.js';
import { diffTrees } from '../workspace/trees.js';

export const DROP_TRAILER = 'Ralph-Drop';
const DROP = new RegExp(`^${DROP_TRAILER}: (\\w+)`, 'm');
const REVERT = /This reverts commit ([0-9a-f]{7,})(?: \(.*\))?(?:, reversing\s+changes made to [0-9a-f]+)?\.?/;
/** Far more than a repository gains between two runs. */
const SEARCHED_COMMITS = 2000;

export interface Undoing {
  kind: 'drop' | 'revert';
  commit: string;
  parent: string;
  author: string;
  reason: string;
  /** The commit that it names, which may be abbreviated or gone, and that one's subject if it is quoted. */
  target: string;
  subject: string | undefined;
}

/** Holds the last commit of a result branch that the remote has deleted. */
export function endedRef(name: string): string {
  return `refs/ralph/ended/${branchKey(name)}`;
}

/** A squash or a successor leaves the commits of these out of the history that a run starts from. */
export async function earlierTips({ git }: Repository, name: string): Promise<string[]> {
  const refs = await git.text(['for-each-ref', '--format=%(refname)', `refs/heads/${name}*`, endedRef(name)]);
  return refs.split('\n').filter((ref) => ref === endedRef(name) || takeOf(`refs/heads/${name}`, ref));
}

/** Of anyone's work, oldest first. */
export async function undoingsIn({ git }: Repository, revisions: readonly string[]): Promise<Undoing[]> {
  const format = '--format=%H %P%n%an%n%B';
  const entries = await git.list(['log', '-z', `-${SEARCHED_COMMITS}`, '--topo-order', format, ...revisions, '--']);
  return entries.toReversed().flatMap((entry): Undoing | [] => {
    const [ids = '', author = '', ...lines] = entry.split('\n');
    const [commit = '', parent, otherParent] = ids.split(' ');
    const message = lines.join('\n');
    // A squashed branch quotes the messages of all its commits, drops among them, but is no drop itself.
    if (!parent || otherParent || lines.some((line) => line.trimStart().startsWith(RALPHS))) return [];
    const common = { commit, parent, author, subject: /^Revert "(.*)"/.exec(message)?.[1] };
    const [dropped, reverted] = [DROP.exec(message)?.[1], REVERT.exec(message)?.[1]];
    if (dropped) return { ...common, kind: 'drop', target: dropped, reason: reasonOfDrop(message) };
    return reverted ? { ...common, kind: 'revert', target: reverted, reason: reasonOfRevert(message) } : [];
  });
}

function reasonOfDrop(message: string): string {
  return oneLine(/^Reason: (.*)/m.exec(message)?.[1] ?? '', 1000);
}

/** Git's own subject says nothing, unless the person has added nothing either. */
function reasonOfRevert(message: string): string {
  const words = message.replace(REVERT, '');
  return oneLine(words.replace(/^Revert ".*"$/m, ''), 1000) || oneLine(words, 1000);
}

/** Whether it names a commit of Ralph's, or a merge, squash or rebase of some. `tips` lead to Ralph's commits. */
export async function undoesRalphsWork(
  repository: Repository,
  { kind, target, subject }: Undoing,
  tips: readonly string[],
): Promise<boolean> {
  // Ralph's commits and pull requests start so by default, and a subject outlasts a rebase and a squash.
  if (kind === 'drop' || subject?.startsWith('ralph: ')) return true;
  const { git } = repository;
  const commit = await resolveCommit(repository, target);
  if (!commit || !(await resolveCommit(repository, `${commit}^`))) return false;
  const marked = ['log', `--grep=${RALPHS}`];
  if (await git.text([...marked, '-1', '--format=%H', `${commit}^..${commit}`, '--'])) return true;
  // A squash with a message of its own still has files exactly as Ralph wrote them.
  const history = await git.text([...marked, '--raw', '--no-abbrev', '--format=', ...tips, `^${commit}`, '--']);
  const written = new Set([...history.matchAll(/^:\d+ \d+ \w+ (\w+)/gm)].map(([, id]) => id));
  if (written.size === 0) return false;
  return (await diffTrees(git, `${commit}^`, commit)).some(({ after }) => written.has(after?.id));
}
