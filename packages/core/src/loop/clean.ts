import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFullDisk } from '../base/errors.js';
import { listFolder, remove, touch } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import { liveRuns, lock } from '../journal/lock.js';
import { findRun, listRuns, runFolder } from '../journal/runs.js';
import { scratchOf } from '../workspace/clone.js';
import { clonesFolder } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';
import { flightPath } from './in-flight.js';

/** How many other unfinished branches keep their clones for a quick next start. */
const IDLE_BRANCHES = 1;
/** Nothing else would remove the clones of a repository that was moved or deleted. */
const FORGOTTEN_MS = 30 * 86_400_000;

/** After a run. Clones that hold a killed run's unsaved edits stay until a run or `clean` sees to them. */
export async function retireClones(context: RunContext, finished: boolean): Promise<void> {
  const { repository, folder, settings } = context;
  await context.stopPreparing();
  putAway(folder);
  if (!settings.later) {
    if (finished) remove(folder);
    return removeIdle(repository, folder);
  }
  // Removing an application's packages can take minutes. By then the lock is free, and another run may hold it.
  settings.later(async () => {
    if (finished && !holdsUnsaved(folder)) await removeUnlessLive(repository, basename(folder));
    await removeIdle(repository, folder);
  });
}

/** The clones of other branches than that of `folder`, and of forgotten repositories. */
async function removeIdle(repository: Repository, folder: string): Promise<void> {
  const parent = clonesFolder(repository);
  const others = listFolder(parent)
    .filter((key) => join(parent, key) !== folder && !holdsUnsaved(join(parent, key)))
    .map((key) => ({ key, used: lastUsed(join(parent, key)) }))
    .sort((a, b) => b.used - a.used);
  for (const { key } of others.slice(IDLE_BRANCHES)) await removeUnlessLive(repository, key);
  for (const name of listFolder(dirname(parent))) removeIfForgotten(join(dirname(parent), name));
}

/** What was handed to the agents is not redacted, so it goes. */
function putAway(folder: string): void {
  if (!holdsUnsaved(folder)) for (const name of listFolder(folder)) remove(scratchOf(join(folder, name)));
  touch(folder);
}

function removeIfForgotten(clones: string): void {
  const branches = listFolder(clones).map((key) => join(clones, key));
  const isOld = (folder: string): boolean => Date.now() - lastUsed(folder) > FORGOTTEN_MS;
  if ([clones, ...branches].every(isOld) && !branches.some(holdsUnsaved)) remove(clones);
}

function lastUsed(folder: string): number {
  return statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
}

export interface Cleaned {
  clones: number;
  runs: number;
  attempts: number;
  /** The runs that were left alone because they are going on. */
  live: string[];
}

/** Removes clones, attempts and journals, but for the last run's journal unless `all`. Never a branch or a live run. */
export async function clean(repository: Repository, { all }: { all: boolean }): Promise<Cleaned> {
  // Listed before the locks are read, so that a run that starts meanwhile is in neither list or in both.
  const runs = listRuns(repository);
  const refs = (await repository.git.text(['for-each-ref', '--format=%(refname)', 'refs/ralph/attempts']))
    .split('\n')
    .filter(Boolean);
  const live = liveRuns(repository);
  let clones = 0;
  for (const key of listFolder(clonesFolder(repository))) clones += Number(await removeUnlessLive(repository, key));

  const last = all ? undefined : findRun(repository)?.start.run;
  const old = runs.filter((run) => run !== last && !live.includes(run));
  for (const run of old) remove(runFolder(repository, run));
  // Last, since git needs room even to delete.
  const attempts = refs.filter((ref) => !live.includes(ref.split('/')[3] ?? ''));
  await repository.git.text(['update-ref', '--stdin'], attempts.map((ref) => `delete ${ref}\n`).join(''));
  return { clones, runs: old.length, attempts: attempts.length, live };
}

function holdsUnsaved(folder: string): boolean {
  return listFolder(folder).some((name) => existsSync(flightPath(join(folder, name))));
}

async function removeUnlessLive(repository: Repository, key: string): Promise<boolean> {
  const locking = await lock(repository, key, 'clean').catch((error: unknown) => {
    // This is the way to get room, so it must work without any. No other run can take the lock then, either.
    if (!isFullDisk(error)) throw error;
    return undefined;
  });
  if (locking ? locking.kind === 'busy' : liveRuns(repository, [key]).length > 0) return false;
  try {
    remove(join(clonesFolder(repository), key));
    return true;
  } finally {
    if (locking?.kind === 'held') locking.release();
  }
}
