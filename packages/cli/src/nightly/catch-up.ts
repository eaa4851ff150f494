import { RalphError } from '@ralph/core';
import {
  branchKey,
  isAncestor,
  latestTake,
  moveBranch,
  type Repository,
  requireNothingPrivate,
  resolveCommit,
  successorName,
  takeOf,
} from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import type { Remote } from './remote.js';

const HEADS = 'refs/heads/';

/**
 * Fast-forwards the newest of a branch and its successors to what the remote has, and gives its name. With `fresh` the
 * run will leave that branch behind, so it may differ from the remote's.
 */
export async function catchUp(remote: Remote, name: string, { fresh = false } = {}): Promise<string> {
  const { repository } = remote;
  const [theirs, ours] = await Promise.all([latestOnRemote(remote, name), latestTake(repository, name)]);
  const take = Math.max(theirs?.take ?? 1, ours?.take ?? 1);
  const branch = successorName(name, take);
  if (theirs?.take !== take) return branch;

  const local = ours?.take === take ? ours.tip : undefined;
  await remote.fetch(HEADS + branch);
  if (await lacksHistory(repository, theirs.tip)) await remote.fetch(HEADS + branch, { unshallow: true });
  if (!local || (await isAncestor(repository, local, theirs.tip))) {
    if (local !== theirs.tip) await moveBranch(repository, branch, local, theirs.tip);
  } else if (!(await mayFastForward(remote, branch, theirs.tip, local))) {
    if (fresh) return branch;
    throw divergence(remote, branch);
  }
  await rememberPushed(remote, branch, theirs.tip);
  return branch;
}

/** Never by force. With `ifThere`, a branch that the remote lacks, as after a merge, is not brought back. */
export async function pushOnce(remote: Remote, branch: string, commit: string, ifThere = false): Promise<void> {
  const theirs = (await remote.list([HEADS + branch])).get(HEADS + branch);
  if (!theirs && ifThere) return;
  if (theirs && !(await mayFastForward(remote, branch, theirs, commit))) throw divergence(remote, branch);
  if (theirs !== commit) {
    await requireNothingPrivate(remote.repository, commit, theirs);
    await remote.pushLargeFiles(commit);
    await remote.push(commit, HEADS + branch);
  }
  await rememberPushed(remote, branch, commit);
}

/** Git would also let a push bring back commits that someone took off the remote on purpose. */
async function mayFastForward(remote: Remote, branch: string, theirs: string, ours: string): Promise<boolean> {
  const { repository } = remote;
  if (!(await isAncestor(repository, theirs, ours))) return false;
  const pushed = await resolveCommit(repository, pushedRef(remote, branch));
  const wasRewound = pushed && pushed !== theirs && (await isAncestor(repository, theirs, pushed));
  return !(wasRewound && (await isAncestor(repository, pushed, ours)));
}

async function rememberPushed(remote: Remote, branch: string, commit: string): Promise<void> {
  await remote.repository.git.text(['update-ref', pushedRef(remote, branch), commit]);
}

function divergence({ name }: Remote, branch: string): RalphError {
  return new RalphError(
    'branch-moved',
    `Someone else changed ${branch} on ${name}, so it has diverged from the branch here, and Ralph will not overwrite either.\n` +
      `To keep both, merge ${name}'s into the local branch. To go on from ${name}'s, rename or delete the local one. --fresh starts a successor.`,
  );
}

/** Holds the commit of a branch that the remote was last known to have. */
export function pushedRef({ name }: Remote, branch: string): string {
  return `refs/ralph/pushed/${branchKey(`${name} ${branch}`)}`;
}

export async function latestOnRemote(remote: Remote, name: string): Promise<{ take: number; tip: string } | undefined> {
  const [top] = name.split('/');
  const listed = [...(await remote.list([`${HEADS}${top}*`]))];
  const branches = listed.flatMap(([ref, tip]) =>
    ref.startsWith(HEADS) ? { branch: ref.slice(HEADS.length), tip } : [],
  );
  const clash = branches.find(({ branch }) => branch.startsWith(`${name}/`) || name.startsWith(`${branch}/`));
  if (clash) {
    throw badInput(
      `${remote.name} has a branch ${clash.branch}, and git cannot have ${name} beside it. Choose another name with --branch.`,
    );
  }
  return branches
    .flatMap(({ branch, tip }) => {
      const take = takeOf(name, branch);
      return take ? { take, tip } : [];
    })
    .sort((a, b) => b.take - a.take)[0];
}

/** In a shallow clone, a history that ends without meeting HEAD's hides what the two have in common. */
async function lacksHistory({ git }: Repository, tip: string): Promise<boolean> {
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) !== 'true') return false;
  return (await git.text(['rev-list', '--max-parents=0', tip, '^HEAD', '--'])) !== '';
}
