// What people did to a result branch that has since been merged and deleted. A drop or a revert there still counts.
import { endedRef, latestTake, readState, resolveCommit, successorName } from '@ralph/core/internal';
import { listPullRequests } from './gh.js';
import type { Remote } from './remote.js';
import { withRetries } from './retries.js';
import { stateRef } from './shared-state.js';

/** To be called once the branch and its state are fetched. GitHub keeps a pull request's commits after a squash. */
export async function fetchEnded(remote: Remote, name: string, hasPullRequests: boolean): Promise<void> {
  const { repository, signal } = remote;
  const { git } = repository;
  const take = readState(repository, name).take ?? 1;
  const isThere = ((await latestTake(repository, name))?.take ?? 0) >= take;
  if (isThere || !(await resolveCommit(repository, stateRef(name)))) return;
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) === 'true')
    await withRetries(signal, () => remote.fetch(stateRef(name), { unshallow: true }));
  if (!hasPullRequests) return;
  const closed = await withRetries(signal, () => listPullRequests(remote, successorName(name, take), 'closed'));
  if (closed.length === 0) return;
  const ref = `refs/pull/${Math.max(...closed.map(({ number }) => number))}/head`;
  const commit = (await withRetries(signal, () => remote.list([ref]))).get(ref);
  if (!commit) return;
  await withRetries(signal, () => remote.fetch(ref));
  await git.text(['update-ref', endedRef(name), commit]);
}
