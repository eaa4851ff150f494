import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFullDisk, messageOf } from '../base/errors.js';
import { listFolder, remove, touch } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import { liveRuns, lock } from '../journal/lock.js';
import { findRun, listRuns, runFolder } from '../journal/runs.js';
import { Clone, scratchOf } from '../workspace/clone.js';
import { Committer } from '../workspace/commits.js';
import { readTemplate } from '../workspace/git-folder.js';
import { clonesFolder } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';
import { flightPath, recoverAttempts } from './in-flight.js';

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
  /** What became of the edits that killed runs had left unsaved. */
  notes: string[];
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
  const notes: string[] = [];
  const saved = new Set<string>();
  const keys = listFolder(clonesFolder(repository));
  // Saving takes room, which removing the other clones makes.
  const isUnsaved = (key: string): number => Number(holdsUnsaved(join(clonesFolder(repository), key)));
  for (const key of keys.toSorted((a, b) => isUnsaved(a) - isUnsaved(b)))
    clones += Number(await removeUnlessLive(repository, key, { notes, saved }));

  const last = all ? undefined : findRun(repository)?.start.run;
  const old = runs.filter((run) => run !== last && !live.includes(run));
  for (const run of old) remove(runFolder(repository, run));
  // Last, since git needs room even to delete.
  const attempts = refs.filter((ref) => !live.includes(ref.split('/')[3] ?? '') && !saved.has(ref));
  await repository.git.text(['update-ref', '--stdin'], attempts.map((ref) => `delete ${ref}\n`).join(''));
  return { clones, runs: old.length, attempts: attempts.length, live, notes };
}

function holdsUnsaved(folder: string): boolean {
  return listFolder(folder).some((name) => existsSync(flightPath(join(folder, name))));
}

interface Rescue {
  notes: string[];
  /** The refs that hold rescued edits. */
  saved: Set<string>;
}

/** Saves a killed run's edits, as the next run would. False if that fails, so that the clones must stay. */
async function rescue(repository: Repository, folder: string, { notes, saved }: Rescue): Promise<boolean> {
  const inform = (note: string): void => void notes.push(note);
  try {
    const [committer, template] = await Promise.all([Committer.open(repository.git, inform), readTemplate(repository)]);
    const clone = (name: string): Clone => new Clone(repository, template, join(folder, name));
    const { refs } = await recoverAttempts({ repository, committer, folder, clone, distrust() {}, logger: { inform } });
    for (const ref of refs) saved.add(ref);
    return true;
  } catch (error) {
    inform(`${folder} stays, since it holds a killed run's edits that could not be saved. ${messageOf(error)}`);
    return false;
  }
}

/** Clones that hold unsaved edits are removed only after a rescue. */
async function removeUnlessLive(repository: Repository, key: string, rescuing?: Rescue): Promise<boolean> {
  const folder = join(clonesFolder(repository), key);
  const locking = await lock(repository, key, 'clean').catch((error: unknown) => {
    // This is the way to get room, so it must work without any. No other run can take the lock then, either.
    if (!isFullDisk(error)) throw error;
    return undefined;
  });
  if (locking ? locking.kind === 'busy' : liveRuns(repository, [key]).length > 0) return false;
  try {
    if (holdsUnsaved(folder) && !(rescuing && (await rescue(repository, folder, rescuing)))) return false;
    remove(folder);
    return true;
  } finally {
    if (locking?.kind === 'held') locking.release();
  }
}
