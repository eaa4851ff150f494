// What people did to a result branch that has since been merged and deleted. A drop or a revert there still counts.
import { deletedRef, endedRef, partPrefix, readState, resolveCommit, successorName } from '@ralph/core/internal';
import { latestOnRemote } from './catch-up.js';
import { listPullRequests } from './gh.js';
import type { Remote } from './remote.js';
import { withRetries } from './retries.js';
import { pushedTip, stateRef } from './shared-state.js';

/** To be called once the branch and its state are fetched. */
export async function fetchEnded(remote: Remote, name: string, hasPullRequests: boolean): Promise<void> {
  const { repository, signal } = remote;
  const { git } = repository;
  const take = readState(repository, name).take ?? 1;
  const stateCommit = await resolveCommit(repository, stateRef(name));
  if (!stateCommit || ((await withRetries(signal, () => latestOnRemote(remote, name)))?.take ?? 0) >= take) return;
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) === 'true')
    await withRetries(signal, () => remote.fetch(stateRef(name), { unshallow: true }));
  const head = hasPullRequests && (await fetchPullRequest(remote, successorName(name, take)));
  if (head) {
    await git.text(['update-ref', endedRef(name), head]);
    return;
  }
  // The parts of a split are merged one by one, so a squash of one says nothing of the others.
  if ((await withRetries(signal, () => remote.list([`refs/heads/${partPrefix(name)}*`]))).size > 0) return;
  const tip = await pushedTip(repository, stateCommit);
  if (tip) await git.text(['update-ref', deletedRef(name), tip]);
}

/** Gives the last commit of the branch's newest closed pull request, which GitHub keeps after a squash. */
async function fetchPullRequest(remote: Remote, branch: string): Promise<string | undefined> {
  const { signal } = remote;
  const closed = await withRetries(signal, () => listPullRequests(remote, branch, 'closed'));
  if (closed.length === 0) return undefined;
  const ref = `refs/pull/${Math.max(...closed.map(({ number }) => number))}/head`;
  const commit = (await withRetries(signal, () => remote.list([ref]))).get(ref);
  if (commit) await withRetries(signal, () => remote.fetch(ref));
  return commit;
}
