// An edit of the checkout takes effect by one ref update. Until then a record says how to take it back, and from then
// on, how to finish it.
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { systemCode } from '../base/errors.js';
import { copyIndex, readText, remove, writeWhole } from '../base/files.js';
import { patiently } from '../base/held.js';
import { digest } from '../base/text.js';
import { lock } from '../journal/lock.js';
import { formatStored, parseStored } from '../journal/stored.js';
import type { Git } from '../workspace/git.js';
import { currentBranch, type Repository, resolveCommit } from '../workspace/repository.js';
import { doSwap, removeEmptied, type SwapFolders, swapSchema, undoSwap } from './swap.js';

const recordSchema = z.object({
  /** A branch's full name, or HEAD if that is detached. */
  ref: z.string(),
  from: z.string(),
  to: z.string(),
  /** Those whose entries in the index change. */
  paths: z.array(z.string()),
  swap: swapSchema,
});

export type EditRecord = z.infer<typeof recordSchema>;

/** Where an edit is made ready, inside the git folder. */
export interface Desk extends SwapFolders {
  folder: string;
  /** The index as it is to be. */
  index: string;
  record: string;
}

export type Refusal = { kind: 'refused'; why: string };

/** Tells Ralph's lock from git's own, which only the user may remove. */
const SIGNATURE = 'ralph\n';
/** An editor's `git status` holds the lock for a moment. */
const PATIENCE = { tries: 30, ms: 100 };

/** Keeps git and other Ralph commands out of the checkout meanwhile. */
export async function exclusively<T>(repository: Repository, use: (desk: Desk) => Promise<T>): Promise<T | Refusal> {
  const { gitDir, commonDir } = repository;
  const locking = await lock(repository, `checkout-${digest(gitDir.slice(commonDir.length), 8)}`, 'of another command');
  if (locking.kind === 'busy')
    return { kind: 'refused', why: `another Ralph command (process ${locking.holder.pid}) is editing the checkout.` };
  const desk = deskOf(repository);
  try {
    if (!(await lockIndex(repository))) {
      const why = `git is at work in this checkout. If it is not, remove ${indexLock(repository)}.`;
      return { kind: 'refused', why };
    }
    try {
      await recover(repository, desk);
      return await use(desk);
    } finally {
      // A record that is left could not be seen to, and the files beside it are needed to try again.
      if (!existsSync(desk.record)) remove(desk.folder);
      remove(indexLock(repository));
    }
  } finally {
    locking.release();
  }
}

/** Finishes or takes back an edit that a kill cut short. */
export async function recoverCheckout(repository: Repository): Promise<void> {
  if (existsSync(deskOf(repository).folder) || isOurs(indexLock(repository)))
    await exclusively(repository, async () => {});
}

/** Call it inside `exclusively`, with the new files and the new index on the desk. Throws with nothing changed. */
export async function carryOut(repository: Repository, desk: Desk, record: EditRecord, reason: string): Promise<void> {
  const { ref, from, to, swap } = record;
  writeWhole(desk.record, formatStored(record));
  try {
    doSwap(desk, swap);
    await repository.git.text(['update-ref', '--no-deref', '-m', reason, ref, to, from]);
  } catch (error) {
    undoSwap(desk, swap);
    remove(desk.record);
    throw error;
  }
  finish(repository, desk, record);
}

/** Puts on the desk the user's index, with these paths as `commit` has them. Returns git with that index. */
export async function draftIndex(
  { git, gitDir }: Repository,
  desk: Desk,
  commit: string,
  paths: readonly string[],
): Promise<Git> {
  const draft = git.with({ env: { GIT_INDEX_FILE: desk.index }, config: ['core.splitIndex=false'] });
  mkdirSync(desk.folder, { recursive: true });
  remove(`${desk.index}.lock`);
  if (existsSync(join(gitDir, 'index'))) copyIndex(join(gitDir, 'index'), desk.index);
  else await draft.text(['read-tree', commit]);
  if (paths.length > 0)
    await draft.text(['reset', '-q', '--pathspec-from-file=-', '--pathspec-file-nul', commit], paths.join('\0'));
  return draft;
}

export function refOf(branch: string | undefined): string {
  return branch === undefined ? 'HEAD' : `refs/heads/${branch}`;
}

function finish({ gitDir, cwd }: Repository, desk: Desk, { swap }: EditRecord): void {
  patiently(() => renameSync(desk.index, join(gitDir, 'index')));
  removeEmptied(desk.root, swap, cwd);
  remove(desk.record);
}

/** If the user has committed or switched since, they have made the checkout their own again, and it is left alone. */
async function recover(repository: Repository, desk: Desk): Promise<void> {
  const record = parseStored(readText(desk.record), recordSchema, desk.record);
  const isHere = record?.ref === refOf(await currentBranch(repository));
  const head = isHere && (await resolveCommit(repository, 'HEAD'));
  if (record && head === record.from) undoSwap(desk, record.swap);
  else if (record && head === record.to) {
    // Not the index that was made ready: the user may have removed the lock and staged more.
    await draftIndex(repository, desk, record.to, record.paths);
    finish(repository, desk, record);
  }
  remove(desk.record);
  remove(desk.folder);
}

function deskOf({ root, gitDir }: Repository): Desk {
  const folder = join(gitDir, 'ralph-edit');
  const within = (name: string): string => join(folder, name);
  return {
    root,
    folder,
    incoming: within('new'),
    aside: within('old'),
    index: within('index'),
    record: within('edit.json'),
  };
}

function indexLock({ gitDir }: Repository): string {
  return join(gitDir, 'index.lock');
}

function isOurs(path: string): boolean {
  return readText(path, SIGNATURE.length) === SIGNATURE;
}

/** No other Ralph command is editing, so a lock with Ralph's signature is a dead one's. */
async function lockIndex(repository: Repository): Promise<boolean> {
  const path = indexLock(repository);
  for (let tries = 0; tries < PATIENCE.tries; tries++) {
    if (isOurs(path)) return true;
    try {
      writeFileSync(path, SIGNATURE, { flag: 'wx' });
      return true;
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error;
    }
    await sleep(PATIENCE.ms);
  }
  return false;
}
