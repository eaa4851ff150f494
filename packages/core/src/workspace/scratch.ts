import { existsSync, mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { copyIndex, remove } from '../base/files.js';
import { some } from '../base/text.js';
import { type Repository, readSettings, unmergedPaths } from './repository.js';
import { withIndex } from './trees.js';

/** The repository, except that git writes all new objects and indexes to a temporary folder, which is gone afterwards. */
export async function withScratch<T>(repository: Repository, use: (scratch: Repository) => Promise<T>): Promise<T> {
  const store = mkdtempSync(join(tmpdir(), 'ralph-'));
  try {
    return await use(scratchIn(repository, store));
  } finally {
    remove(store);
  }
}

/** The same, in a folder that the caller keeps. */
export function scratchIn(repository: Repository, store: string): Repository {
  const env = {
    GIT_OBJECT_DIRECTORY: join(store, 'objects'),
    // Git reads a quoted path as one entry, even if it holds the list's separator.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: `"${join(repository.commonDir, 'objects').replace(/["\\]/g, '\\$&')}"`,
  };
  mkdirSync(env.GIT_OBJECT_DIRECTORY, { recursive: true });
  return { ...repository, store, git: repository.git.with({ env, config: ['core.fsync=none'] }) };
}

/** The repository with its filters off. A filter is a command, and may be one of the project's scripts. */
export async function withoutFilters(repository: Repository): Promise<Repository> {
  const keys = [...(await readSettings(repository)).keys()].filter((key) => key.startsWith('filter.'));
  const config = keys.map((key) => `${key}=${key.endsWith('.required') ? 'false' : ''}`);
  return { ...repository, git: repository.git.with({ config }) };
}

/** The tree that `git commit` would store. */
export function stagedTree(repository: Repository): Promise<string> {
  return withIndex(repository, async (git, index) => {
    // For `git commit -a` and `git commit FILE`, git hands its hooks an index other than the usual one.
    const own = resolve(repository.root, process.env.GIT_INDEX_FILE || join(repository.gitDir, 'index'));
    if (existsSync(own)) copyIndex(own, index);
    const unmerged = await unmergedPaths({ ...repository, git });
    if (unmerged.length === 0) return git.text(['write-tree']);
    const files = some(unmerged, 3).join(', ');
    throw new RalphError('dirty-checkout', `The index has conflicts in ${files}. Resolve them, and \`git add\` each.`);
  });
}
