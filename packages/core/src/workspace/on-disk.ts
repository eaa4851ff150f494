import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listFolder } from '../base/files.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';
import { changesByPath, GITLINK, readBlobs, withFiles } from './trees.js';

/** The folders that lead to a path, outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** What is at a path as git sees it: a link on the way is not followed. */
export function entryAt(root: string, path: string): Stats | undefined {
  const look = (at: string): Stats | undefined => lstatSync(join(root, at), { throwIfNoEntry: false });
  return foldersOf(path).every((folder) => look(folder)?.isDirectory()) ? look(path) : undefined;
}

/** The paths at which the checkout has a file or a link, with just that spelling even where case does not count. */
export function filesAmong(root: string, paths: readonly string[]): string[] {
  const listings = new Map<string, Set<string>>();
  return paths.filter((path) => {
    if (entryAt(root, path)?.isDirectory() !== false) return false;
    const folder = dirname(join(root, path));
    const names = listings.get(folder) ?? new Set(listFolder(folder).map((name) => name.normalize()));
    listings.set(folder, names);
    return names.has(basename(path).normalize());
  });
}

/**
 * The paths at which the checkout is not as `tree` has it. The files themselves are read, since the index hides edits
 * to those that are ignored or marked as unchanged. What a sparse checkout leaves out is no difference.
 */
export async function differing(repository: Repository, tree: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const { git, root } = repository;
  const present = new Set(filesAmong(root, paths));
  const [found, listing, skipped] = await Promise.all([
    withFiles(repository, tree, [...present]).then((onDisk) => changesByPath(git, tree, onDisk)),
    git.list(['ls-tree', '-r', '-z', tree]),
    skippedPaths(git),
  ]);
  const held = new Set(listing.flatMap((line) => (line.startsWith(GITLINK) ? [] : line.slice(line.indexOf('\t') + 1))));
  // A file that was committed before today's line-ending rules hashes differently, though it has the very same bytes.
  const rehashed = [...found.values()].flatMap(({ before, after }) =>
    before?.mode.startsWith('100') && before.mode === after?.mode ? before : [],
  );
  const blobs = await readBlobs(git, [...new Set(rehashed.map(({ id }) => id))]);
  for (const { path, id } of rehashed) if (blobs.get(id)?.equals(readFileSync(join(root, path)))) found.delete(path);
  return paths.filter((path) => (present.has(path) ? found.has(path) : held.has(path) && !skipped.has(path)));
}

/** Those that git is told not to look for on disk, as in a sparse checkout. */
export async function skippedPaths(git: Git): Promise<Set<string>> {
  const entries = await git.list(['ls-files', '-t', '-z']);
  return new Set(entries.flatMap((entry) => (entry.startsWith('S') ? entry.slice(2) : [])));
}
