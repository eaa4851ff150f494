import { existsSync, mkdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isFolder, isInside, readableEntries, remove } from '../base/files.js';
import { type Copy, copyPaths, link } from './copy.js';

/** The folder in a clone's `node_modules` that holds the copies, each under its original's absolute path. */
export const LINKED_PACKAGES = '.linked';

/**
 * Replaces each link that leads from these `node_modules` folders out of the clone by a link to a copy. pnpm's global
 * store and `npm link` make such links, and through one an agent would edit the judge's package and the user's.
 */
export async function keepLinksInside(folders: readonly string[], { from, to, signal }: Copy): Promise<void> {
  const root = realpathSync.native(to);
  const paths = folders.map((folder) => join(root, folder));
  for (const path of paths.filter((each) => isFolder(each) && !isInside(root, realpathSync.native(each)))) {
    await copyFolder(realpathSync.native(path), path, signal);
  }
  const [first] = paths.filter(isFolder);
  if (!first) return;
  const copyOf = (real: string): string => join(first, LINKED_PACKAGES, real.replace(':', ''));
  const copied: string[] = [];
  const isCopied = (real: string): boolean => copied.some((folder) => isInside(folder, real));

  // Copies add their own links to the list. Links to files come last, as most lead through a linked folder.
  const links = paths.flatMap(linksIn).sort((a, b) => Number(isFolder(b)) - Number(isFolder(a)));
  for (const path of links) {
    if (!existsSync(path)) continue;
    const real = realpathSync.native(path);
    const toFolder = isFolder(real);
    // A program of the system is no package, and a folder that holds the clone cannot be copied into it.
    const isPackage = toFolder ? !isInside(real, root) : isCopied(real) || real.split(sep).includes('node_modules');
    if (isInside(root, real) || !isPackage) continue;
    const counterpart = join(root, relative(from, real));
    const hasCounterpart =
      isInside(from, real) && existsSync(counterpart) && isInside(root, realpathSync.native(counterpart));
    for (const folder of hasCounterpart ? [] : [...searchedFrom(real), real]) {
      if (isCopied(folder) || isInside(folder, root)) continue;
      await copyFolder(folder, copyOf(folder), signal);
      copied.push(folder);
      links.push(...linksIn(copyOf(folder)));
    }
    remove(path);
    await link(path, hasCounterpart ? counterpart : copyOf(real), root, toFolder);
  }
}

/** The `node_modules` folders in which a package at `path` looks for its own dependencies, outermost first. */
function searchedFrom(path: string): string[] {
  const parent = dirname(path);
  if (parent === path) return [];
  const modules = join(parent, 'node_modules');
  return [...searchedFrom(parent), ...(basename(parent) !== 'node_modules' && isFolder(modules) ? [modules] : [])];
}

async function copyFolder(from: string, to: string, signal: AbortSignal): Promise<void> {
  remove(to);
  mkdirSync(to, { recursive: true });
  const entries = readableEntries(from).filter(({ name }) => name !== '.git');
  // `copyPaths` follows the paths that it is given, and a package must stay beside the links to its dependencies.
  await copyPaths(
    entries.filter((entry) => !entry.isSymbolicLink()).map(({ name }) => name),
    { from, to, signal },
  );
  for (const { name } of entries.filter((entry) => entry.isSymbolicLink())) {
    await link(join(to, name), resolve(from, readlinkSync(join(from, name))), to, isFolder(join(from, name)));
  }
}

function linksIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readableEntries(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isSymbolicLink() ? path : entry.isDirectory() ? linksIn(path) : [];
  });
}
