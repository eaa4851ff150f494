import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import picomatch from 'picomatch';
import { ignoresCase } from './repository.js';

/** Frameworks name folders `(admin)` and `[id]`. A wildcard or a list in braces may stand beside such a name. */
const BRACKETS = /[()[\]]/g;
const ALL_BUT_WILDCARDS = /[()[\]{}!+@|^$]/g;

/** Tests paths, relative to `cwd`, against the user's globs. A glob also covers what lies under the folders that it matches. */
export function globMatcher(
  globs: readonly string[],
  { root, cwd }: { root: string; cwd: string },
): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => meanings(glob, cwd)).flatMap((pattern) => [pattern, `${pattern}/**`]);
  const matches = picomatch(patterns, { dot: true, nocase: ignoresCase(root) });
  return (path) => matches(path);
}

/** The longest start of a glob that is the path of a file or folder. It is empty if there is none. */
export function spelledPart(glob: string, cwd: string): string {
  const names = glob.split('/');
  const end = names.findIndex(
    (_, at) => /[*?]/.test(names[at] ?? '') || !existsSync(resolve(cwd, names.slice(0, at + 1).join('/'))),
  );
  return end < 0 ? glob : names.slice(0, end).join('/');
}

/** A name that exists means itself alone, so `[id]` does not reach a folder `i`. Any other means a pattern, or itself. */
function meanings(glob: string, cwd: string): string[] {
  const spelled = spelledPart(glob, cwd);
  const existing = spelled ? spelled.split('/').length : 0;
  const choices = glob.split('/').map((name, at) => {
    const literal = name.replace(ALL_BUT_WILDCARDS, '\\$&');
    return at < existing ? [literal] : [...new Set([name, name.replace(BRACKETS, '\\$&'), literal])];
  });
  return choices.reduce((starts, names) => starts.flatMap((start) => names.map((name) => `${start}/${name}`)));
}
