import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { remove } from '../../base/files.js';
import type { Repository } from '../../workspace/repository.js';
import { apply, changesByPath, type Difference, type Entry, GITLINK } from '../../workspace/trees.js';
import type { Arrival } from './arrivals.js';

type Version = Entry | undefined;

/**
 * `base` with other people's changes made in it, so that only the agent's lie between it and `now`. A file takes a change
 * only if that brings it closer to `now`: `git reset --soft`, for one, moves HEAD and leaves the files alone.
 */
export async function absorb(
  repository: Repository,
  base: string,
  now: string,
  arrivals: readonly Arrival[],
): Promise<string> {
  let tree = base;
  for (const { from, to, own = [] } of arrivals) {
    const [open, brought] = await Promise.all([
      changesByPath(repository.git, tree, now),
      changesByPath(repository.git, from, to),
    ]);
    const edits: Difference[] = [];
    for (const [path, change] of brought) {
      const gap = open.get(path);
      if (!gap) continue;
      const merged = await merges(repository, gap.before, change);
      const versions = [gap.before, ...(merged.length > 0 ? merged : [change.after])];
      edits.push({ before: gap.before, after: await closest(repository, versions, gap.after) });
    }
    if (edits.length > 0) tree = await apply(repository, tree, edits);
    for (const commit of own) tree = await without(repository, tree, commit);
  }
  return tree;
}

async function without(repository: Repository, tree: string, commit: string): Promise<string> {
  const { git } = repository;
  const parent = (await git.maybe(['rev-parse', '--verify', '--quiet', `${commit}^`])) ?? (await git.text(['mktree']));
  const since = await changesByPath(git, commit, tree);
  const edits: Difference[] = [];
  for (const [path, undoing] of await changesByPath(git, commit, parent)) {
    const later = since.get(path);
    if (!later) edits.push(undoing);
    else edits.push({ before: later.after, after: (await merges(repository, later.after, undoing))[0] ?? later.after });
  }
  return apply(repository, tree, edits);
}

/** `ours` with a change made in it, once for each way to settle conflicts. The first favours the change. None if there is no text to merge. */
async function merges({ git, store }: Repository, ours: Version, { before, after }: Difference): Promise<Entry[]> {
  if (!ours || !after || ours.id === before?.id || [ours, before, after].some((each) => each?.mode === GITLINK))
    return [];
  mkdirSync(store, { recursive: true });
  const folder = mkdtempSync(join(store, 'merge-'));
  try {
    const files = await Promise.all(
      [ours, before, after].map(async (version, at) => {
        writeFileSync(join(folder, `${at}`), version ? await git.bytes(['cat-file', 'blob', version.id]) : '');
        return join(folder, `${at}`);
      }),
    );
    const results = ['--theirs', '--ours', '--union'].map(async (way): Promise<Entry[]> => {
      // Git refuses binary files.
      const { ok, stdout } = await git.try(['merge-file', '--stdout', way, ...files]);
      return ok ? [{ ...after, id: await git.text(['hash-object', '-w', '--stdin'], stdout) }] : [];
    });
    return (await Promise.all(results)).flat();
  } finally {
    remove(folder);
  }
}

/** By the number of lines that differ. The first wins a tie. */
async function closest({ git }: Repository, versions: readonly Version[], wanted: Version): Promise<Version> {
  if (versions.some((each) => each?.id === wanted?.id)) return wanted;
  const empty = await git.text(['hash-object', '-w', '--stdin'], '');
  const distances = await Promise.all(
    versions.map(async (each) => {
      const counts = await git.maybe(['diff', '--numstat', '--no-ext-diff', each?.id ?? empty, wanted?.id ?? empty]);
      const [, added = 0, removed = 0] = /^(\d+)\t(\d+)/.exec(counts ?? '') ?? [];
      return Number(added) + Number(removed);
    }),
  );
  return versions[distances.indexOf(Math.min(...distances))];
}
