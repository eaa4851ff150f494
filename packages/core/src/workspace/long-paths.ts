import { RalphError } from '../base/errors.js';
import { plural } from '../base/text.js';
import type { Clone } from './clone.js';
import type { Repository } from './repository.js';

/** Windows starts no process in a longer folder, whatever its settings. */
const LONGEST_FOLDER = 258;
/** Node and git take longer paths, but cmd.exe and many compilers do not. */
const LONGEST_FILE = 259;

/** A clone lies deeper than most checkouts. Throws if Windows cannot work in it, and warns if some tools cannot. */
export async function checkPathLengths(
  { root, git }: Repository,
  clone: Pick<Clone, 'root' | 'cwd'>,
  warn: (message: string) => void,
): Promise<void> {
  if (process.platform !== 'win32') return;
  const remedy = (excess: number): string =>
    `Save ${plural(excess, 'character')} of ${clone.root}: set RALPH_HOME to a short folder such as C:\\r, and give a short --branch.`;
  if (clone.cwd.length > LONGEST_FOLDER) {
    const cause = `In a clone this folder's path has ${clone.cwd.length} characters, and Windows starts no program there.`;
    throw new RalphError('setup-failed', `${cause}\n${remedy(clone.cwd.length - LONGEST_FOLDER)}`);
  }
  const excessIn = (top: string, path: string): number => top.length + 1 + path.length - LONGEST_FILE;
  const [longest, ...others] = (await git.list(['ls-files', '-z']))
    .filter((path) => excessIn(clone.root, path) > 0 && excessIn(root, path) <= 0)
    .sort((a, b) => b.length - a.length);
  if (longest === undefined) return;
  warn(
    `In a clone, ${plural(others.length + 1, 'path')} will be too long for some Windows tools, such as ${longest}. ${remedy(excessIn(clone.root, longest))}`,
  );
}
