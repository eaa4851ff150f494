// Git changes files too. What a pull, a rebase, a switch or an old stash brings is not the work of the agent that ran it.
import * as z from 'zod';
import { isAncestor, type Repository, resolveCommit } from '../../workspace/repository.js';

export const positionSchema = z.object({
  head: z.string().optional(),
  /** The newest entries of HEAD's reflog, by which this moment is found in it again. */
  reflog: z.array(z.string()),
  stashes: z.array(z.string()),
});

/** Where a checkout's history stood at some moment. */
export type Position = z.infer<typeof positionSchema>;

/** A change that was not the agent's, between two commits or trees. */
export interface Arrival {
  from: string;
  to: string;
  /** The agent's own commits that came along with it, newest first. */
  own?: string[];
}

/** One entry could recur, as when a branch is left and entered again within a second. */
const LANDMARK_ENTRIES = 5;
const MOST_ENTRIES = 5000;
/** Each costs a few git commands at every stop, and an agent that applies one takes a recent one. */
const MOST_STASHES = 5;
const OWN_COMMIT = /^commit( \((amend|initial)\))?:/;

export async function positionOf(repository: Repository): Promise<Position> {
  const [head, reflog, stashes] = await Promise.all([
    resolveCommit(repository, 'HEAD'),
    readReflog(repository, 'HEAD', LANDMARK_ENTRIES),
    readReflog(repository, 'refs/stash', MOST_STASHES),
  ]);
  return { head, reflog, stashes: stashes.map((entry) => parseEntry(entry).commit) };
}

/** Oldest first. Some of them may never have reached the files, such as a stash that nobody applied. */
export async function arrivalsSince(repository: Repository, start: Position): Promise<Arrival[]> {
  const [entries, head, merging] = await Promise.all([
    entriesSince(repository, start),
    resolveCommit(repository, 'HEAD'),
    resolveCommit(repository, 'MERGE_HEAD'),
  ]);
  const arrivals: Arrival[] = [];
  const made: string[] = [];
  const add = async (from: string | undefined, to: string | undefined): Promise<void> => {
    if (!to || from === to) return;
    const own: string[] = [];
    for (const commit of made)
      if ((await isAncestor(repository, commit, to)) && !(from && (await isAncestor(repository, commit, from))))
        own.unshift(commit);
    arrivals.push({ from: from ?? (await repository.git.text(['mktree'])), to, own });
  };
  const addMerge = async (ours: string, theirs: string): Promise<void> =>
    add(await repository.git.maybe(['merge-base', ours, theirs]), theirs);

  // All moves between two commits count as one. So a rebase brings the upstream's changes, and not the commits it replays.
  let [from, at] = [start.head, start.head];
  for (const { commit, action } of entries) {
    const isMerge = action.startsWith('commit (merge)');
    if (isMerge || OWN_COMMIT.test(action)) {
      await add(from, at);
      if (isMerge) await addMerge(`${commit}^1`, `${commit}^2`);
      else made.push(commit);
      from = commit;
    }
    at = commit;
  }
  await add(from, head);
  if (merging) await addMerge('HEAD', merging);
  for (const stash of start.stashes) {
    const [base, _index, untracked] = (await repository.git.maybe(['rev-parse', `${stash}^@`]))?.split('\n') ?? [];
    if (base) arrivals.push({ from: base, to: stash });
    await add(undefined, untracked);
  }
  return arrivals;
}

/** None if the reflog has lost that moment. Whatever moved HEAD since then counts as somebody else's. */
async function entriesSince(repository: Repository, { reflog }: Position): Promise<ReturnType<typeof parseEntry>[]> {
  const all = await readReflog(repository, 'HEAD', MOST_ENTRIES);
  const isLandmark = (_: string, at: number): boolean => reflog.every((entry, next) => all[at + next] === entry);
  const count = reflog.length > 0 ? Math.max(all.findIndex(isLandmark), 0) : all.length;
  return all.slice(0, count).reverse().map(parseEntry);
}

async function readReflog({ git }: Repository, ref: string, most: number): Promise<string[]> {
  const log = await git.maybe(['log', '--walk-reflogs', `-${most}`, '--date=unix', '--format=%H %gd %gs', ref, '--']);
  return log ? log.split('\n') : [];
}

function parseEntry(entry: string): { commit: string; action: string } {
  const [commit = '', _time, ...words] = entry.split(' ');
  return { commit, action: words.join(' ') };
}
