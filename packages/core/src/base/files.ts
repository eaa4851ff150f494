import {
  chmodSync,
  copyFileSync,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isDenied, isFullDisk, systemCode } from './errors.js';
import { patiently, removeOnWindows } from './held.js';
import { decodeText } from './text.js';

const ABSENT = new Set<unknown>(['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);
const TRIAL_BYTES = 64 * 1024;

/** Undefined where there is no regular file of at most `maxBytes`. A named pipe would block for ever. */
export function readBytes(path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxBytes ? patiently(() => readFileSync(path)) : undefined;
  } catch (error) {
    if (ABSENT.has(systemCode(error))) return undefined;
    throw error;
  }
}

export function readText(path: string, maxBytes?: number): string | undefined {
  const bytes = readBytes(path, maxBytes);
  return bytes && decodeText(bytes);
}

/** A reader, or a run after a kill, sees the old content or the new, never half. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.draft`;
  try {
    writeFileSync(draft, content);
    patiently(() => renameSync(draft, path));
  } catch (error) {
    remove(draft);
    throw error;
  }
}

/** Throws if the disk is full. A trial, since the system's figures know nothing of quotas or of root's reserve. */
export function requireRoom(folder: string): void {
  const trial = join(folder, `room-${process.pid}`);
  try {
    writeFileSync(trial, Buffer.alloc(TRIAL_BYTES));
  } catch (error) {
    if (isFullDisk(error)) throw error;
  } finally {
    remove(trial);
  }
}

/** Removes links and junctions themselves, never what they lead to. */
export function remove(path: string | Buffer): void {
  if (process.platform === 'win32') return void removeOnWindows(path.toString());
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(path, options);
  } catch {
    makeWritable(path);
    rmSync(path, options);
  }
}

/** Some tools, such as Go, leave folders that not even their owner may change. Follows no link. */
export function makeWritable(path: string | Buffer): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isSymbolicLink()) return;
  const needed = stats.isDirectory() ? 0o700 : 0o400;
  if ((stats.mode & needed) !== needed) chmodSync(path, stats.mode | needed);
  if (!stats.isDirectory()) return;
  for (const name of readdirSync(path, 'buffer'))
    makeWritable(Buffer.concat([Buffer.from(path), Buffer.from(sep), name]));
}

export function touch(path: string): void {
  utimesSync(path, new Date(), new Date());
}

/** Git trusts an entry only if it is older than the index, so a copy must not look newer than its source. */
export function copyIndex(from: string, to: string): void {
  const { atime, mtimeMs } = statSync(from);
  patiently(() => copyFileSync(from, to));
  utimesSync(to, atime, Math.floor(mtimeMs / 1000));
}

/** Follows links. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A relative path with forward slashes, the form of every path that Ralph stores or shows. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
}

/** Where a path leads, through links and in the case that the disk has. Its end need not exist. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** A path as git names it, however a person or a script spelled it. Both are relative to `folder`. */
export function realPathFrom(folder: string, path: string): string {
  return pathFrom(realPath(folder), realPath(resolve(folder, path)));
}

/** The names in a folder, or none if there is no such folder. */
export function listFolder(path: string): string[] {
  try {
    return readdirSync(path);
  } catch (error) {
    if (ABSENT.has(systemCode(error))) return [];
    throw error;
  }
}

/** None for a folder that the user may not read, such as a container's volume. Git passes over those too. */
export function readableEntries(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (isDenied(error)) return [];
    throw error;
  }
}
