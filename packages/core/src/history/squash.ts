// A reviewer may take work back on the result branch, squash it and delete it, all before any run has seen their commit.
// What they took back is then what the branch had when it was last pushed, and the squash lacks.
import { type ChangeSet, readChangeSet } from '../change/change-set.js';
import { latestTake, moveBranch, requireNotCheckedOut, successorName } from '../workspace/branch.js';
import { branchKey } from '../workspace/home.js';
import { type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { apply, changesByPath, pathsOf } from '../workspace/trees.js';
import { type LogEntry, readLog } from './log.js';
import { dropMessage, METRIC_TRAILER, quotedUndoings } from './message.js';
import type { StartTools } from './start.js';
import { endedRef } from './undoings.js';

/** Of the commits that changed the branch's files since it forked, the squash is among this many newest. */
const SEARCHED_COMMITS = 100;

/** Holds the last pushed commit of a result branch that the remote has deleted, until a run has looked at it. */
export function deletedRef(name: string): string {
  return `refs/ralph/deleted/${branchKey(name)}`;
}

/** Writes the drop that a squash in `head` implies, as a commit on the deleted branch, where a run reads drops. */
export async function recoverSquashedDrops(tools: StartTools, name: string, head: string): Promise<void> {
  const { repository } = tools;
  const tip = await resolveCommit(repository, deletedRef(name));
  if (!tip) return;
  const drop = await impliedDrop(tools, tip, head);
  if (drop) {
    await repository.git.text(['update-ref', endedRef(name), drop]);
    // A clone that still has the branch would otherwise push the dropped work again.
    const own = await latestTake(repository, name);
    if (own?.tip === tip) {
      await requireNotCheckedOut(repository, successorName(name, own.take));
      await moveBranch(repository, successorName(name, own.take), tip, drop);
    }
  }
  await repository.git.text(['update-ref', '-d', deletedRef(name)]);
}

async function impliedDrop(
  { repository, clone, inputs }: StartTools,
  tip: string,
  head: string,
): Promise<string | undefined> {
  const { git } = repository;
  const fork = await git.maybe(['merge-base', tip, head]);
  if (!fork || fork === tip) return undefined;
  const work = await readChangeSet(repository, fork, tip);
  const squash = await findSquash(repository, work, `${fork}..${head}`);
  if (!squash) return undefined;
  const start = { commit: fork, tree: await treeOf(repository, fork) };
  const squashed = await clone.merge(`${squash.commit}^`, start, squash.commit, 'theirs');
  if (!squashed) return undefined;
  const differences = await changesByPath(git, tip, squashed);
  // A plan that the user never commits is not refused by being left out.
  for (const { path } of inputs) if (!differences.get(path)?.after) differences.delete(path);
  const lacking = pathsOf(work.map(({ difference }) => difference)).flatMap((path) => differences.get(path) ?? []);
  if (lacking.length === 0) return undefined;

  const reason = quotedUndoings(squash.message).join(' ') || 'It was left out when the branch was squashed.';
  const message = dropMessage(`what ${squash.commit.slice(0, 8)} left out`, reason, squash.commit);
  // With the squash's author and date, every clone makes the same commit, and so counts the drop once.
  const [who = '', email, date] = (await git.text(['log', '-1', '--format=%an%n%ae%n%aI', squash.commit, '--'])).split(
    '\n',
  );
  const env = Object.fromEntries(
    ['GIT_AUTHOR', 'GIT_COMMITTER'].flatMap((role) => [
      [`${role}_NAME`, who],
      [`${role}_EMAIL`, email],
      [`${role}_DATE`, date],
    ]),
  );
  return git.with({ env }).text(['commit-tree', await apply(repository, tip, lacking), '-p', tip], message);
}

/**
 * The one commit that brought the branch's work, if it shows that the rest was refused: it quotes a drop or a revert,
 * or it quotes nothing and has at least half of the work. Commits that were picked or rebased show no such thing.
 */
async function findSquash(repository: Repository, work: ChangeSet, range: string): Promise<LogEntry | undefined> {
  const written = new Set(editsOf(work));
  const paths = pathsOf(work.map(({ difference }) => difference));
  const listing = ['rev-list', `-${SEARCHED_COMMITS}`, '--no-merges', '--stdin'];
  const commits = await repository.git.text(listing, [range, '--', ...paths, ''].join('\n'));
  const bringing: { commit: string; held: number }[] = [];
  for (const commit of commits.split('\n').filter(Boolean)) {
    if (!(await resolveCommit(repository, `${commit}^`))) continue;
    const held = editsOf(await readChangeSet(repository, `${commit}^`, commit)).filter((edit) => written.has(edit));
    if (held.length > 0) bringing.push({ commit, held: held.length });
  }
  const [only, other] = bringing;
  const [entry] = only && !other ? await readLog(repository.git, ['-1', only.commit]) : [];
  if (!only || !entry) return undefined;
  const isWhole = !entry.message.includes(METRIC_TRAILER) && only.held * 2 >= written.size;
  return isWhole || quotedUndoings(entry.message).length > 0 ? entry : undefined;
}

/** Each line that is written or only removed, with its file. A revert may take back a part of a hunk. */
function editsOf(changes: ChangeSet): string[] {
  const edits = changes.flatMap(({ path, hunks, difference }) => {
    if (hunks.length === 0) return `${path}\0${difference.after?.id}`;
    const lines = hunks.flatMap(({ before, after }) =>
      after.lines.length > 0 ? after.lines : before.lines.map((line) => `\0${line}`),
    );
    return lines.filter((line) => /\w/.test(line)).map((line) => `${path}\0${line}`);
  });
  return [...new Set(edits)];
}
