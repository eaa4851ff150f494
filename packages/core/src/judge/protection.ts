import { posix, resolve, win32 } from 'node:path';
import { pathFrom, realPathFrom } from '../base/files.js';
import type { ChangeSet } from '../change/change-set.js';
import type { Settings } from '../context/settings.js';
import type { Objection } from '../goal/guard.js';
import { globMatcher, spelledPart } from '../workspace/globs.js';
import type { Repository } from '../workspace/repository.js';
import { GITLINK } from '../workspace/trees.js';
import { hookEdits, isAutomation } from './automation.js';

const OWN_FILE = /(^|\/)\.ralph\/(config(\.toml)?|current|ratchet\.txt|prompt\.md)$/i;
const AUTOMATION = "CI workflows, git hooks and agents' settings are protected, unless the user passes --allow-edit.";

type Checkout = Pick<Repository, 'root' | 'cwd'>;

/**
 * As in .gitignore, a bare name matches anywhere. A glob means the files that it would open in the checkout: through
 * links, and in any case where the file system ignores case.
 */
export function matcher(globs: readonly string[], { root, cwd }: Checkout): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const given = globs.map((glob) => glob.trim().replaceAll('\\', '/').replace(/\/$/, '').normalize());
  const patterns = given.map((glob) => (glob.includes('/') ? posix.normalize(glob) : `**/${glob}`));
  const matches = globMatcher(patterns, { root, cwd });
  // The start of a glob is a path, which may lead somewhere else than it says.
  const aliases = given.flatMap((glob) => {
    const base = posix.normalize(spelledPart(glob, cwd));
    const real = realPathFrom(cwd, base).normalize();
    return base === '.' || base === real ? [] : { base, real: real && `${real}/` };
  });
  return (written) => {
    // macOS takes the two spellings of an accented letter for the same.
    const path = written.normalize();
    const others = aliases.flatMap(({ base, real }) =>
      `${path}/`.startsWith(real) ? posix.join(base, path.slice(real.length)) : [],
    );
    return [path, ...others].some((each) => matches(each));
  };
}

/** Whether no attempt may edit the file at a path, which is relative to the working folder. */
export function protection(
  checkout: Checkout & Pick<Repository, 'folder'>,
  settings: Settings,
): (path: string) => boolean {
  const { cwd, folder } = checkout;
  const spellings = (file: string | undefined): string[] =>
    file ? [pathFrom(cwd, resolve(cwd, file)), realPathFrom(cwd, file)] : [];
  const own = [settings.plan, settings.prompt].flatMap(spellings);
  const inputs = settings.metric.flatMap((metric) => metric.inputs ?? []).flatMap(spellings);
  const [isListed, isFree] = [matcher(settings.protect, checkout), matcher(settings.allowEdit, checkout)];
  const isGuarded = (path: string): boolean =>
    isListed(path) || (settings.protectAutomation && isAutomation(posix.join(folder, path)));
  return (path) =>
    !inputs.includes(path) && (own.includes(path) || OWN_FILE.test(path) || (isGuarded(path) && !isFree(path)));
}

/** What no attempt may do, whichever guards are on. */
export async function forbidden(repository: Repository, settings: Settings, changes: ChangeSet): Promise<Objection[]> {
  const isProtected = protection(repository, settings);
  const isFree = matcher(settings.allowEdit, repository);
  const editsHooks = settings.protectAutomation ? await hookEdits(repository) : () => false;
  return changes.flatMap((change): Objection[] => {
    const { path, oldPath, kind, after, difference } = change;
    const object = (reason: string): Objection[] => [{ file: path, reason, instead: 'Leave it as it was.' }];
    const locked = [path, oldPath].find(isProtected);
    if (locked)
      return object(isAutomation(posix.join(repository.folder, locked)) ? AUTOMATION : 'This file is protected.');
    if (editsHooks(change) && !isFree(path)) return object(AUTOMATION);
    if ([difference.before?.mode, difference.after?.mode].includes(GITLINK))
      return object('A submodule may not be added, moved or removed.');
    if (kind !== 'link' || after === undefined) return [];
    const target = posix.join(posix.dirname(difference.after?.path ?? ''), after);
    const leaves = win32.isAbsolute(after) || target === '..' || target.startsWith('../');
    return leaves ? object('This link leads out of the repository, so another checkout would read differently.') : [];
  });
}
