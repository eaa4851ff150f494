// Files change places by renames alone: the old ones go aside, and the new ones, written beforehand, come in. So nothing
// is overwritten, and each step can be taken back, even on a full disk or by a later process.
import { createHash } from 'node:crypto';
import { cpSync, lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, renameSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { systemCode } from '../base/errors.js';
import { remove } from '../base/files.js';
import { patiently } from '../base/held.js';
import { entryAt, foldersOf } from '../workspace/on-disk.js';

export const swapSchema = z.object({
  /** Files, and then the folders that they leave empty where a file is to go. */
  leaving: z.array(z.string()),
  /** Outermost first. */
  folders: z.array(z.string()),
  arriving: z.array(z.object({ path: z.string(), digest: z.string() })),
});

export type Swap = z.infer<typeof swapSchema>;

export interface SwapFolders {
  root: string;
  /** Holds the new files, under their paths. */
  incoming: string;
  /** Takes the old ones. */
  aside: string;
}

/** A clash names what stands where a new file or one of its folders belongs, and is not among those that leave. */
export function planSwap(
  { root, incoming }: SwapFolders,
  { leaving, arriving, folders }: Record<keyof Swap, readonly string[]>,
): { kind: 'swap'; swap: Swap } | { kind: 'clash'; paths: string[] } {
  const identity = (path: string): string => {
    // Where case does not count, a file that leaves also answers to other spellings.
    const { ino, dev } = lstatSync(join(root, path), { bigint: true });
    return `${dev} ${ino} ${path.normalize().toLowerCase()}`;
  };
  const gone = new Set(leaving.map(identity));
  const staying = (path: string): string[] => {
    const stats = entryAt(root, path);
    if (stats?.isDirectory()) return readdirSync(join(root, path)).flatMap((name) => staying(`${path}/${name}`));
    return stats && !gone.has(identity(path)) ? [path] : [];
  };
  const isFolder = (path: string): boolean => entryAt(root, path)?.isDirectory() === true;
  const needed = new Set([...arriving.flatMap(foldersOf), ...folders.flatMap((path) => foldersOf(`${path}/`))]);
  const missing = [...needed].filter((path) => !isFolder(path));
  const paths = [...missing, ...arriving].flatMap(staying);
  if (paths.length > 0) return { kind: 'clash', paths };
  return {
    kind: 'swap',
    swap: {
      leaving: [...leaving, ...arriving.filter(isFolder)],
      folders: missing,
      arriving: arriving.map((path) => ({ path, digest: digestOf(join(incoming, path)) })),
    },
  };
}

export function doSwap({ root, incoming, aside }: SwapFolders, { leaving, folders, arriving }: Swap): void {
  mkdirSync(aside, { recursive: true });
  for (const [at, path] of leaving.entries()) move(join(root, path), join(aside, String(at)));
  for (const path of folders) mkdirSync(join(root, path));
  for (const { path } of arriving) move(join(incoming, path), join(root, path));
}

/** Takes back however much of a swap was done. A file that the user has written since stays as it is. */
export function undoSwap({ root, incoming, aside }: SwapFolders, { leaving, folders, arriving }: Swap): void {
  for (const { path, digest } of arriving) {
    const hasArrived = !entryAt(incoming, path) && entryAt(root, path)?.isDirectory() === false;
    if (hasArrived && digestOf(join(root, path)) === digest) move(join(root, path), join(incoming, path));
  }
  for (const path of folders.toReversed()) removeIfEmpty(join(root, path));
  for (const [at, path] of [...leaving.entries()].reverse()) {
    const isFree = !entryAt(root, path) && foldersOf(path).every((each) => entryAt(root, each)?.isDirectory() ?? true);
    if (isFree && entryAt(aside, String(at))) move(join(aside, String(at)), join(root, path));
  }
}

/** As git does, but for the folder that the user stands in. */
export function removeEmptied(root: string, { leaving }: Swap, cwd: string): void {
  const folders = [...new Set(leaving.flatMap(foldersOf))].filter((path) => entryAt(root, path)?.isDirectory());
  for (const path of folders.sort().reverse()) if (join(root, path) !== cwd) removeIfEmpty(join(root, path));
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something, or is gone already.
  }
}

function move(from: string, to: string): void {
  if (lstatSync(to, { throwIfNoEntry: false })) throw new Error(`${to} is in the way.`);
  mkdirSync(dirname(to), { recursive: true });
  try {
    patiently(() => renameSync(from, to));
  } catch (error) {
    // A linked worktree may lie on another disk than its git folder.
    if (systemCode(error) !== 'EXDEV') throw error;
    try {
      cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    } catch (failure) {
      remove(to);
      throw failure;
    }
    remove(from);
  }
}

function digestOf(path: string): string {
  const content = lstatSync(path).isSymbolicLink() ? readlinkSync(path) : readFileSync(path);
  return createHash('sha256').update(content).digest('hex');
}
