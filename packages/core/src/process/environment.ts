import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isInside } from '../base/files.js';

export type Environment = Record<string, string | undefined>;

/** Inside a git hook these aim every git command, whatever its folder, at the user's checkout. */
const GIT_LOCATION =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|GRAFT_FILE|SHALLOW_FILE|CONFIG|QUARANTINE_PATH|AUTHOR_DATE|COMMITTER_DATE|\w+_PATHSPECS)$/i;
/** Under `npm run` these describe the user's checkout. */
const SCRIPT_LOCATION = /^(npm_(package|lifecycle)_.*|npm_config_local_prefix|INIT_CWD|PNPM_SCRIPT_SRC_DIR|OLDPWD)$/i;
/** Tools change their output when they see these. */
const OUTPUT_SWITCH =
  /^(GITHUB_ACTIONS|GITLAB_CI|TEAMCITY_VERSION|TF_BUILD|FORCE_COLOR|CLICOLOR_FORCE|CLAUDECODE|CLAUDE_CODE(_ENTRYPOINT)?|AI_AGENT|AGENT|CURSOR_AGENT|GEMINI_CLI|OPENCODE|COPILOT_CLI|CODEX_(SANDBOX.*|THREAD_ID|CI)|PI_CODING_AGENT|REPL_ID|NODE_TEST_CONTEXT)$/i;

function without(env: Environment, pattern: RegExp): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !pattern.test(name)));
}

export function gitEnvironment(env: Environment = process.env): Environment {
  return without(env, GIT_LOCATION);
}

export function toolEnvironment(env: Environment): Environment {
  return { ...without(env, OUTPUT_SWITCH), NO_COLOR: '1' };
}

/** The environment of a command in `cwd`, a folder of the clone `root`, with no way back to the user's `checkout`. */
export function cloneEnvironment(
  { checkout, root, cwd }: { checkout: string; root: string; cwd: string },
  env: Environment = process.env,
): Environment {
  const name = pathVariable(env);
  const inherited = (env[name] ?? '').split(delimiter).map((folder) => {
    if (!isAbsolute(folder) || !isInside(checkout, folder)) return folder;
    const own = join(root, relative(checkout, folder));
    // A Python environment serves from the checkout, unless `--setup` or `--carry` gave the clone one.
    return folder.endsWith('.bin') || existsSync(join(own, '..', 'pyvenv.cfg')) ? own : folder;
  });
  // As in a package script, the project's own tools come first.
  const own = [...new Set([cwd, root])].map((folder) => join(folder, 'node_modules', '.bin'));
  return {
    ...without(gitEnvironment(env), SCRIPT_LOCATION),
    [name]: [...own, ...inherited].join(delimiter),
    // OpenCode believes PWD rather than its real folder.
    PWD: cwd,
    // If `.git` gets deleted, git must not find some other repository further up.
    GIT_CEILING_DIRECTORIES: dirname(root),
  };
}

/** Windows spells it `Path`, and a copy of the environment is no longer blind to case. */
function pathVariable(env: Environment): string {
  return Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
}

/** Where a program would be found, `.cmd` shims included. */
export function findProgram(
  program: string,
  env: Environment = process.env,
  cwd = process.cwd(),
  platform = process.platform,
): string | undefined {
  return placesFor(program, env, cwd, platform).find(isProgram);
}

/** Every program of that name, in the order of the search. */
export function findPrograms(program: string, env: Environment, cwd: string): string[] {
  return placesFor(program, env, cwd, process.platform).filter(isProgram);
}

export function searchFolders(env: Environment, cwd: string): string[] {
  const entries = (env[pathVariable(env)] ?? '').split(delimiter);
  // To a POSIX shell an empty entry is the working folder. Windows passes over it, and allows quotes around one.
  return (process.platform === 'win32' ? entries.filter(Boolean) : entries).map((folder) =>
    resolve(cwd, folder.replace(/^"(.*)"$/, '$1')),
  );
}

/** What Windows adds to the name of a program. */
export function programEndings(env: Environment): string[] {
  return (env.PATHEXT ?? '.com;.exe;.bat;.cmd').toLowerCase().split(';').filter(Boolean);
}

function placesFor(program: string, env: Environment, cwd: string, platform: NodeJS.Platform): string[] {
  const folders = /[\\/]/.test(program) ? [cwd] : searchFolders(env, cwd);
  const endings = platform === 'win32' ? [...programEndings(env), ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, program + ending)));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
