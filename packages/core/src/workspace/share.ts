import { execFile } from 'node:child_process';
import { constants, lstatSync, type Stats } from 'node:fs';
import { chmod, copyFile, readFile, rename, rm, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readableEntries } from '../base/files.js';

/** Bytes on disk, and how many of them are held in common with another copy. */
export interface DiskUse {
  bytes: number;
  shared: number;
}

export interface Sharing {
  /** The top of the clone. */
  root: string;
  /** The tops of checkouts and clones that may have the same files at the same paths. */
  others: readonly string[];
  /** A path on the clone's file system that nothing else uses. */
  spare: string;
  signal: AbortSignal;
}

/** Smaller files are nearly all of a `node_modules` by number, and little of it by size. */
const LEAST_BYTES = 16_384;
/** Most file systems cannot do it at all, and one failure may be the file's. */
const MOST_FAILURES = 3;

/** Makes a file of its own of each hard link under these paths. An edit to one would show wherever else it is linked. */
export async function separateHardLinks(
  paths: readonly string[],
  { root, spare, signal }: Omit<Sharing, 'others'>,
): Promise<void> {
  for (const [path, stats] of paths.flatMap((each) => entriesAt(root, each))) {
    if (!stats.isFile() || stats.nlink === 1) continue;
    signal.throwIfAborted();
    await copyFile(join(root, path), spare, constants.COPYFILE_FICLONE);
    await utimes(spare, stats.atime, stats.mtime);
    await rename(spare, join(root, path));
  }
}

/**
 * Has each file under these paths share its blocks with an equal file elsewhere, where the file system has
 * copy-on-write. The two stay separate files: unlike with a hard link, a write to one never shows in the other.
 */
export async function shareBlocks(paths: readonly string[], sharing: Sharing): Promise<DiskUse> {
  const use = { bytes: 0, shared: 0 };
  let failures = 0;
  for (const [path, stats] of paths.flatMap((each) => entriesAt(sharing.root, each))) {
    const bytes = stats.blocks * 512;
    use.bytes += bytes;
    if (!stats.isFile() || stats.size < LEAST_BYTES || failures >= MOST_FAILURES) continue;
    sharing.signal.throwIfAborted();
    try {
      if (await share(path, stats, sharing)) {
        use.shared += bytes;
        failures = 0;
      }
    } catch {
      // The file stays as it was installed, which costs only room.
      failures++;
    }
  }
  return use;
}

async function share(path: string, own: Stats, { root, others, spare }: Sharing): Promise<boolean> {
  const target = join(root, path);
  for (const source of others.map((other) => join(other, path))) {
    const stats = lstatSync(source, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size !== own.size || stats.dev !== own.dev) continue;
    try {
      await cloneFile(source, spare);
      // The copy is compared, not its source, which an agent or the user may be editing at this moment.
      if (!(await readFile(spare)).equals(await readFile(target))) continue;
      await chmod(spare, own.mode);
      await utimes(spare, own.atime, own.mtime);
      await rename(spare, target);
      return true;
    } finally {
      await rm(spare, { force: true });
    }
  }
  return false;
}

/** Node cannot clone a file on macOS, whose own `cp` can. */
async function cloneFile(source: string, target: string): Promise<void> {
  if (process.platform === 'darwin') await promisify(execFile)('/bin/cp', ['-c', source, target]);
  else await copyFile(source, target, constants.COPYFILE_FICLONE_FORCE);
}

/** Follows no link. */
function entriesAt(root: string, path: string): [string, Stats][] {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) return [];
  const children = stats.isDirectory() ? readableEntries(join(root, path)) : [];
  return [[path, stats], ...children.flatMap(({ name }) => entriesAt(root, join(path, name)))];
}
