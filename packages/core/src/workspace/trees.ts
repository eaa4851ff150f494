import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyIndex, remove } from '../base/files.js';
import type { Git } from './git.js';
import { withPorts } from './renames.js';
import type { Repository } from './repository.js';

export const GITLINK = '160000';
const ABSENT = '000000';

/** One side of a changed file. The path is relative to the repository's root. */
export interface Entry {
  path: string;
  mode: string;
  id: string;
}

/** An added file has no `before`, a deleted one no `after`, and a renamed one two paths. */
export interface Difference {
  before?: Entry;
  after?: Entry;
}

export async function diffTrees(git: Git, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  const fields = await git.list(['diff-tree', '-r', '-z', '-M', '--no-abbrev', '--ignore-submodules=none', from, to]);
  const differences: Difference[] = [];
  for (let at = 0; at < fields.length; ) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = (fields[at++] ?? '').slice(1).split(' ');
    const oldPath = fields[at++] ?? '';
    const newPath = status.startsWith('R') ? (fields[at++] ?? '') : oldPath;
    differences.push({
      ...(oldMode !== ABSENT && { before: { path: oldPath, mode: oldMode, id: oldId } }),
      ...(newMode !== ABSENT && { after: { path: newPath, mode: newMode, id: newId } }),
    });
  }
  return withPorts(differences);
}

/** Like `diffTrees`, but a rename is a deletion and an addition. */
export async function changesByPath(git: Git, from: string, to: string): Promise<Map<string, Difference>> {
  const changes = new Map<string, Difference>();
  for (const { before, after } of await diffTrees(git, from, to)) {
    if (before) changes.set(before.path, { ...changes.get(before.path), before });
    if (after) changes.set(after.path, { ...changes.get(after.path), after });
  }
  return changes;
}

export function pathsOf(differences: readonly Difference[]): string[] {
  return [...new Set(differences.flatMap(({ before, after }) => [before?.path ?? [], after?.path ?? []].flat()))];
}

/** The content of each object, by its name (an id, or `commit:path`). Missing ones are left out. */
export async function readBlobs(git: Git, names: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (names.length === 0) return blobs;
  const output = await git.bytes(['cat-file', '--batch'], `${names.join('\n')}\n`);
  let at = 0;
  for (const name of names) {
    const start = output.indexOf(10, at) + 1;
    const size = /^\w+ \w+ (\d+)\n/.exec(output.toString('latin1', at, start))?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    if (size !== undefined) blobs.set(name, output.subarray(start, at - 1));
  }
  return blobs;
}

/** A file that is yet to be stored. */
export interface Content extends Omit<Entry, 'id'> {
  bytes: string | Uint8Array;
}

/** Stores the files as they are, and gives the differences that put them in a tree. One process takes thousands. */
export async function storeFiles({ git, store }: Repository, files: readonly Content[]): Promise<Difference[]> {
  if (files.length === 0) return [];
  const folder = join(store, `blobs-${randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  try {
    for (const [at, { bytes }] of files.entries()) writeFileSync(join(folder, `${at}`), bytes);
    // Git reads a quoted line as C does, so the folder's name may hold anything.
    const names = files.map((_, at) => `${JSON.stringify(join(folder, `${at}`))}\n`).join('');
    const ids = (await git.text(['hash-object', '-w', '--no-filters', '--stdin-paths'], names)).split(/\r?\n/);
    return files.map(({ path, mode }, at) => ({ after: { path, mode, id: ids[at] ?? '' } }));
  } finally {
    remove(folder);
  }
}

/** `tree` with each difference undone. */
export function undo(repository: Repository, tree: string, differences: readonly Difference[]): Promise<string> {
  return apply(
    repository,
    tree,
    differences.map(({ before, after }) => ({ before: after, after: before })),
  );
}

/** `tree` with each difference made, whatever the tree held at those paths. */
export function apply(repository: Repository, tree: string, differences: readonly Difference[]): Promise<string> {
  const removed = differences.flatMap(({ before }) => (before ? `0 ${'0'.repeat(tree.length)}\t${before.path}\0` : []));
  const added = differences.flatMap(({ after }) => (after ? `${after.mode} ${after.id}\t${after.path}\0` : []));
  return withIndex(repository, async (git) => {
    await git.text(['read-tree', tree]);
    await git.text(['update-index', '--replace', '-z', '--index-info'], [...removed, ...added].join(''));
    return git.text(['write-tree']);
  });
}

/** The user's files as they are on disk, unignored new ones too. Their own index is only read. */
export function snapshotCheckout(repository: Repository, forced: readonly string[] = []): Promise<string> {
  return withIndex(repository, async (git, index) => {
    const own = join(repository.gitDir, 'index');
    if (existsSync(own)) copyIndex(own, index);
    // Git would store a nested repository or worktree as a submodule that nobody can fetch, or refuse it.
    const nested = (await git.list(['ls-files', '--others', '--exclude-standard', '-z'])).filter((path) =>
      path.endsWith('/'),
    );
    const exclusions = nested.map((path) => `:(exclude,literal)${path}`);
    await git.with({ env: { GIT_LITERAL_PATHSPECS: '0' } }).text(['add', '--all', '--', ...exclusions]);
    if (forced.length > 0) await git.text(['add', '--force', '--', ...forced]);
    return git.text(['write-tree']);
  });
}

/** `tree` with these files as they are in the user's checkout, even if git ignores them. */
export function withFiles(repository: Repository, tree: string, paths: readonly string[]): Promise<string> {
  return withIndex(repository, async (git) => {
    await git.text(['read-tree', tree]);
    await git.text(['update-index', '--add', '--replace', '-z', '--stdin'], paths.map((path) => `${path}\0`).join(''));
    return git.text(['write-tree']);
  });
}

export async function withIndex<T>(repository: Repository, use: (git: Git, index: string) => Promise<T>): Promise<T> {
  mkdirSync(repository.store, { recursive: true });
  const index = join(repository.store, `index-${randomUUID()}`);
  try {
    return await use(repository.git.with({ env: { GIT_INDEX_FILE: index }, config: ['core.splitIndex=false'] }), index);
  } finally {
    remove(index);
  }
}
