import {
  type BranchState,
  branchKey,
  Committer,
  formatStored,
  isParkedBy,
  mergeMemory,
  parseState,
  type Repository,
  readState,
  resolveCommit,
  successorName,
  writeState,
} from '@ralph/core/internal';
import { pushedRef } from './catch-up.js';
import { withoutSecrets } from './credentials.js';
import type { Remote } from './remote.js';

const FILE = 'state.json';
/** Names the last commit of the branch that was pushed. It is also a parent, so it outlasts the branch. */
const TIP_TRAILER = 'Ralph-Tip';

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
      commit && ((await repository.git.maybe(['cat-file', 'blob', `${commit}:${FILE}`])) ?? ''),
      `${ref} on ${remote.name}`,
      `run \`git push ${remote.name} :${ref}\``,
    );
  const [theirs, common] = await Promise.all([stateAt(stateCommit), stateAt(known)]);
  const ours = readState(repository, name);
  const memory = mergeMemory(common.memory, theirs.memory, ours.memory);
  // A drop that was made here and not pushed yet may have no commit left to show it.
  const shared = new Set([theirs, common].flatMap(({ drops = [] }) => drops.map(({ commit }) => commit)));
  const own = (ours.drops ?? []).filter(({ commit }) => !shared.has(commit));
  const parked = ours.parked.filter(
    (entry) => own.some((drop) => isParkedBy(drop, entry)) && !theirs.parked.some(({ id }) => id === entry.id),
  );
  const withOwn = own.length > 0 && { drops: [...(theirs.drops ?? []), ...own], parked: [...theirs.parked, ...parked] };
  writeState(repository, name, { ...theirs, ...withOwn, run: ours.run, memory });
  await repository.git.text(['update-ref', ref, stateCommit]);
  return stateCommit;
}

/** A commit of today's state on top of `parent`, or undefined if the state has not changed. */
export async function nextStateCommit(remote: Remote, name: string, parent?: string): Promise<string | undefined> {
  const { repository } = remote;
  const { git } = repository;
  // A run's id means nothing in another clone.
  const state = { ...readState(repository, name), run: '' };
  const safe = JSON.stringify(
    JSON.parse(formatStored(state)),
    (_, value: unknown) => (typeof value === 'string' ? withoutSecrets(value) : value),
    2,
  );
  const blob = await git.text(['hash-object', '-w', '--stdin'], `${safe}\n`);
  const tree = await git.text(['mktree'], `100644 blob ${blob}\t${FILE}\n`);
  const known = parent && (await pushedTip(repository, parent));
  const tip = (await resolveCommit(repository, pushedRef(remote, successorName(name, state.take ?? 1)))) ?? known;
  if (parent && tip === known && tree === (await git.text(['rev-parse', `${parent}^{tree}`]))) return undefined;
  const committer = await Committer.open(git, () => {});
  const parents = [parent, tip === known ? undefined : tip].flatMap((commit) => commit || []);
  const message = `ralph: state of ${name}\n${tip ? `\n${TIP_TRAILER}: ${tip}\n` : ''}`;
  return (await committer.unsigned(tree, parents, message)).commit;
}

/** Where the branch was on the remote when a state commit was made. */
export async function pushedTip({ git }: Repository, stateCommit: string): Promise<string | undefined> {
  const format = `--format=%(trailers:key=${TIP_TRAILER},valueonly)`;
  return /^[\da-f]{40,}$/m.exec(await git.text(['log', '-1', format, stateCommit, '--']))?.[0];
}

/** For a command that pushes once, after `fetchState`. */
export async function pushState(remote: Remote, name: string): Promise<void> {
  const ref = stateRef(name);
  const stateCommit = await nextStateCommit(remote, name, await resolveCommit(remote.repository, ref));
  if (!stateCommit) return;
  await remote.push(stateCommit, ref);
  await remote.repository.git.text(['update-ref', ref, stateCommit]);
}
