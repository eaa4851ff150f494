import { posix, resolve, win32 } from 'node:path';
import picomatch from 'picomatch';
import { pathFrom } from '../base/files.js';
import type { Settings } from '../context/settings.js';
import type { Change, Objection } from '../goal/guard.js';
import type { Repository } from '../workspace/repository.js';
import { type Difference, GITLINK } from '../workspace/trees.js';

const OWN_FILE = /(^|\/)\.ralph\/(config(\.toml)?|current|ratchet\.txt|prompt\.md)$/i;

/** A glob also covers what lies under the folders that it matches. As in .gitignore, a bare name matches anywhere. */
export function matcher(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const given = glob.trim().replaceAll('\\', '/').replace(/\/$/, '');
    const pattern = given.includes('/') ? posix.normalize(given) : `**/${given}`;
    return [pattern, `${pattern}/**`];
  });
  const matches = picomatch(patterns, { dot: true });
  return (path) => matches(path);
}

/** Whether no attempt may edit the file at a path, which is relative to the working folder. */
export function protection(repository: Repository, settings: Settings): (path: string) => boolean {
  const own = [settings.plan, settings.prompt].flatMap((file) =>
    file ? pathFrom(repository.cwd, resolve(repository.cwd, file)) : [],
  );
  const inputs = settings.metric
    .flatMap((metric) => metric.inputs ?? [])
    .map((file) => pathFrom(repository.cwd, resolve(repository.cwd, file)));
  const [isListed, isFree] = [matcher(settings.protect), matcher(settings.allowEdit)];
  return (path) =>
    !inputs.includes(path) && (own.includes(path) || OWN_FILE.test(path) || (isListed(path) && !isFree(path)));
}

/** What no attempt may do, whichever guards are on. */
export function forbidden(
  repository: Repository,
  settings: Settings,
  changes: ReadonlyMap<Change, Difference>,
): Objection[] {
  const isProtected = protection(repository, settings);
  return [...changes].flatMap(([{ path, oldPath, kind, after }, difference]): Objection[] => {
    const object = (reason: string): Objection[] => [{ file: path, reason, instead: 'Leave it as it was.' }];
    if (isProtected(path) || isProtected(oldPath)) return object('This file is protected.');
    if ([difference.before?.mode, difference.after?.mode].includes(GITLINK))
      return object('A submodule may not be added, moved or removed.');
    if (kind !== 'link' || after === undefined) return [];
    const target = posix.join(posix.dirname(difference.after?.path ?? ''), after);
    const leaves = win32.isAbsolute(after) || target === '..' || target.startsWith('../');
    return leaves ? object('This link leads out of the repository, so another checkout would read differently.') : [];
  });
}
