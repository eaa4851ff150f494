import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { systemCode } from './errors.js';
import { decodeText } from './text.js';

const ABSENT = new Set<unknown>(['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

/** Undefined where there is no regular file of at most `maxBytes`. A named pipe would block for ever. */
export function readBytes(path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(path) : undefined;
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
  writeFileSync(draft, content);
  renameSync(draft, path);
}

/** Removes links and junctions themselves, never what they lead to. Retries outlast Windows' virus scanners. */
export function remove(path: string | Buffer): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Git trusts an entry only if it is older than the index, so a copy must not look newer than its source. */
export function copyIndex(from: string, to: string): void {
  const { atime, mtimeMs } = statSync(from);
  copyFileSync(from, to);
  utimesSync(to, atime, Math.floor(mtimeMs / 1000));
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A relative path with forward slashes, the form of every path that Ralph stores or shows. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/');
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
