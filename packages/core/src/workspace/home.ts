import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix, resolve, win32 } from 'node:path';
import { messageOf, RalphError } from '../base/errors.js';
import { isInside, realPath, touch } from '../base/files.js';
import { digest, slug } from '../base/text.js';
import type { Environment } from '../process/environment.js';
import type { Repository } from './repository.js';

export function ralphHome(env: Environment = process.env, platform = process.platform, home = homedir()): string {
  if (env.RALPH_HOME) return resolve(env.RALPH_HOME);
  if (platform === 'win32') return win32.join(env.LOCALAPPDATA || win32.join(home, 'AppData', 'Local'), 'ralph');
  if (platform === 'darwin') return posix.join(home, 'Library', 'Caches', 'ralph');
  return posix.join(env.XDG_CACHE_HOME || posix.join(home, '.cache'), 'ralph');
}

/** The folder of all this repository's clones, with one folder in it per result branch. */
export function clonesFolder(repository: Repository): string {
  // Tools print real paths, and these must be recognised as lying in a clone.
  const home = realPath(ralphHome());
  if (isInside(repository.root, home) || isInside(repository.commonDir, home)) {
    throw new RalphError(
      'invalid-option',
      `Ralph's clones would lie inside the repository (${home}), where tools count them twice. Set RALPH_HOME to a folder outside it.`,
    );
  }
  return join(home, 'clones', digest(repository.commonDir, 10));
}

export function branchKey(branch: string): string {
  return `${slug(branch, 24)}-${digest(branch, 8)}`;
}

/** Also marks it as in use. */
export function createFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    touch(folder);
  } catch (cause) {
    const remedy = 'Set RALPH_HOME to a folder that you can write.';
    throw new RalphError('setup-failed', `Cannot create ${folder}: ${messageOf(cause)}\n${remedy}`, { cause });
  }
}
