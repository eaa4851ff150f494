import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { isInside, pathFrom } from '../base/files.js';
import type { Change, Objection } from '../goal/guard.js';
import type { Context } from '../process/command.js';
import { cloneEnvironment, findPrograms, programEndings, searchFolders } from '../process/environment.js';

type Folders = Pick<Context, 'cwd' | 'root'>;

/** Package managers put each such folder, from a package's own upwards, first on the PATH. */
const INSTALLED_PROGRAM = /(^|\/)node_modules\/\.bin(\/|$)/i;
/** Files that are nothing but programs. A `.js` file is one too for cmd.exe, but mostly a module. */
const WINDOWS_PROGRAM = /\.(com|exe|bat|cmd)$/i;
const INSTEAD =
  'Give the file another name or folder. If it must be there, say so: the user can free it with --allow-edit.';

/**
 * Objects to files that would run in place of another program. Any script may call that program, unseen, so it makes no
 * difference whether a command names it. `place` holds the attempt.
 */
export function shadows(changes: readonly Change[], place: Folders): Objection[] {
  const written = changes.filter(({ after }) => after !== undefined);
  const added = new Set(
    written.flatMap(({ path, oldPath, before }) =>
      before === undefined || path !== oldPath ? resolve(place.cwd, path) : [],
    ),
  );
  return written.flatMap(({ path }) => {
    const object = (reason: string): Objection => ({ file: path, reason, instead: INSTEAD });
    if (INSTALLED_PROGRAM.test(path)) return object('Commands look for their programs in this folder first.');
    const file = resolve(place.cwd, path);
    const hidden = added.has(file) && namesakesOf(file, place).find((other) => !added.has(other));
    if (!hidden) return [];
    return object(
      `This file would run in place of ${isInside(place.root, hidden) ? pathFrom(place.cwd, hidden) : hidden}.`,
    );
  });
}

/** The programs that answer to the same name as a file. None, unless a search for that name can come upon the file. */
function namesakesOf(file: string, { cwd, root }: Folders): string[] {
  const folder = dirname(file);
  if (process.platform !== 'win32') {
    // A PATH may hold folders such as `.` and `bin`.
    const env = cloneEnvironment({ checkout: root, root, cwd });
    const found = searchFolders(env, cwd).includes(folder) ? findPrograms(basename(file), env, cwd) : [];
    return found[0] === file ? found : [];
  }
  // cmd.exe looks in its working folder before the PATH, and a script may enter any folder.
  const ending = extname(file);
  const isWorkingFolder = folder === cwd || folder === root || existsSync(join(folder, 'package.json'));
  const env = cloneEnvironment({ checkout: root, root, cwd: folder });
  if (!WINDOWS_PROGRAM.test(file) && !(isWorkingFolder && programEndings(env).includes(ending.toLowerCase())))
    return [];
  const name = basename(file, ending);
  const beside = findPrograms(`./${name}`, env, folder).filter((other) => WINDOWS_PROGRAM.test(other));
  const onPath = [folder, cwd].flatMap((from) =>
    findPrograms(name, cloneEnvironment({ checkout: root, root, cwd: from }), from),
  );
  return [...(WINDOWS_PROGRAM.test(file) ? beside : []), ...onPath].filter(
    (other) => other.toLowerCase() !== file.toLowerCase(),
  );
}
