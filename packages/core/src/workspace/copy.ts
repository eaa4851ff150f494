import { constants, type Dirent, existsSync, realpathSync, statfsSync, statSync } from 'node:fs';
import { chmod, copyFile, mkdir, readFile, readlink, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { isFolder, isInside, readableEntries, remove } from '../base/files.js';
import { MB } from '../base/limits.js';

export interface Copy {
  /** The top of the user's checkout. */
  from: string;
  /** The top of the clone. */
  to: string;
  signal: AbortSignal;
}

const AT_ONCE = 64;

/**
 * Copies files and folders into a clone. Never links them: through a link an agent's edit or install reaches the
 * user's files, and a workspace link would have the metric read the user's code instead of the attempt's.
 */
export async function copyPaths(paths: readonly string[], copy: Copy): Promise<void> {
  const entries = paths.flatMap((path) => walk(copy.from, path));
  requireSpace(
    copy.to,
    entries.reduce((bytes, { size }) => bytes + size, 0),
  );
  for (const path of paths) remove(join(copy.to, path));
  for (const folder of new Set(entries.map(({ path, kind }) => (kind === 'folder' ? path : dirname(path))))) {
    await mkdir(join(copy.to, folder), { recursive: true });
  }
  for (let at = 0; at < entries.length; at += AT_ONCE) {
    copy.signal.throwIfAborted();
    await Promise.all(entries.slice(at, at + AT_ONCE).map((entry) => copyEntry(entry, copy)));
  }
}

export function requireSpace(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize >= bytes) return;
  throw new RalphError(
    'no-space',
    `A clone's dependencies need about ${Math.ceil(bytes / MB)} MB, but ${folder} has ${Math.floor((bavail * bsize) / MB)} MB free.\n` +
      'Free some space (`ralph clean` removes old clones) or point RALPH_HOME at a larger disk.',
  );
}

interface Entry {
  path: string;
  kind: 'folder' | 'file' | 'link';
  size: number;
}

/** `path` itself is followed if it is a link: a linked `node_modules` must become a real one. */
function walk(root: string, path: string, found: Entry[] = [], listed?: Dirent): Entry[] {
  const absolute = join(root, path);
  const stats = listed?.isSymbolicLink() ? undefined : statSync(absolute, { throwIfNoEntry: false });
  if (listed?.isSymbolicLink()) found.push({ path, kind: 'link', size: 0 });
  else if (stats?.isFile()) found.push({ path, kind: 'file', size: stats.size });
  else if (stats?.isDirectory()) {
    found.push({ path, kind: 'folder', size: 0 });
    for (const child of readableEntries(absolute)) walk(root, join(path, child.name), found, child);
  }
  return found;
}

async function copyEntry({ path, kind, size }: Entry, { from, to }: Copy): Promise<void> {
  const [source, target] = [join(from, path), join(to, path)];
  if (kind === 'link') {
    await link(target, reaim(resolve(dirname(source), await readlink(source)), from, to), to, isFolder(source));
  } else if (kind === 'file') {
    await copyFile(source, target, constants.COPYFILE_FICLONE);
    if (basename(dirname(path)) === '.bin' && size < 20_000) await reaimShim(target, from, to);
  }
}

/** Makes a link at `path`, relative if `aim` is inside `root`. */
export function link(path: string, aim: string, root: string, toFolder: boolean): Promise<void> {
  // Windows lets anyone make a junction, but only to an absolute path.
  if (process.platform === 'win32' && toFolder) return symlink(aim, path, 'junction');
  return symlink(isInside(root, aim) ? relative(dirname(path), aim) || '.' : aim, path);
}

/** The clone's counterpart of a path in the checkout, even one that gets there through another link. */
function reaim(path: string, from: string, to: string): string {
  const real = isInside(from, path) || !existsSync(path) ? path : realpathSync.native(path);
  return isInside(from, real) ? join(to, relative(from, real)) : path;
}

/** pnpm's shims hold an absolute NODE_PATH. */
async function reaimShim(path: string, from: string, to: string): Promise<void> {
  const text = await readFile(path, 'utf8');
  if (!text.includes(from)) return;
  await chmod(path, 0o755);
  await writeFile(
    path,
    text.replaceAll(from, () => to),
  );
}
