import {
  type BranchState,
  branchKey,
  Committer,
  formatStored,
  mergeMemory,
  parseState,
  readState,
  resolveCommit,
  writeState,
} from '@ralph/core/internal';
import { withoutSecrets } from './credentials.js';
import type { Remote } from './remote.js';

const FILE = 'state.json';

/**
 * A branch's memory and parked findings on the remote: a chain of commits with one file, so that no push needs force.
 * The local ref of the same name is the last commit that was fetched or pushed.
 */
export function stateRef(name: string): string {
  return `refs/ralph/state/${branchKey(name)}`;
}

/** Takes in what other clones have added, and gives the remote's last state commit. */
export async function fetchState(remote: Remote, name: string): Promise<string | undefined> {
  const { repository } = remote;
  const ref = stateRef(name);
  const [stateCommit, known] = await Promise.all([
    remote.list([ref]).then((refs) => refs.get(ref)),
    resolveCommit(repository, ref),
  ]);
  if (!stateCommit || stateCommit === known) return stateCommit;
  await remote.fetch(ref);
  const stateAt = async (commit: string | undefined): Promise<BranchState> =>
    parseState(
      commit && (await repository.git.maybe(['cat-file', 'blob', `${commit}:${FILE}`])),
      `${ref} on ${remote.name}`,
    );
  const [theirs, common] = await Promise.all([stateAt(stateCommit), stateAt(known)]);
  const ours = readState(repository, name);
  const memory = mergeMemory(common.memory, theirs.memory, ours.memory);
  writeState(repository, name, { ...theirs, run: ours.run, memory });
  await repository.git.text(['update-ref', ref, stateCommit]);
  return stateCommit;
}

/** A commit of today's state on top of `parent`, or undefined if the state has not changed. */
export async function nextStateCommit(
  { repository }: Remote,
  name: string,
  parent?: string,
): Promise<string | undefined> {
  const { git } = repository;
  // A run's id means nothing in another clone.
  const state = formatStored({ ...readState(repository, name), run: '' });
  const safe = JSON.stringify(
    JSON.parse(state),
    (_, value: unknown) => (typeof value === 'string' ? withoutSecrets(value) : value),
    2,
  );
  const blob = await git.text(['hash-object', '-w', '--stdin'], `${safe}\n`);
  const tree = await git.text(['mktree'], `100644 blob ${blob}\t${FILE}\n`);
  if (parent && tree === (await git.text(['rev-parse', `${parent}^{tree}`]))) return undefined;
  const committer = await Committer.open(git, () => {});
  return (await committer.unsigned(tree, parent ? [parent] : [], `ralph: state of ${name}\n`)).commit;
}

/** For a command that pushes once, after `fetchState`. */
export async function pushState(remote: Remote, name: string): Promise<void> {
  const ref = stateRef(name);
  const stateCommit = await nextStateCommit(remote, name, await resolveCommit(remote.repository, ref));
  if (!stateCommit) return;
  await remote.push(stateCommit, ref);
  await remote.repository.git.text(['update-ref', ref, stateCommit]);
}
