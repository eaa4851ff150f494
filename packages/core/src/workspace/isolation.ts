// Tools share things between folders: a store of packages, a build folder, a search path. Through any of them an
// agent's edit could reach the judge or the user, or the user's files could be measured in place of the attempt's.
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isFolder, isInside, pathFrom, readText, realPath } from '../base/files.js';
import { cloneEnvironment, type Environment } from '../process/environment.js';
import type { Clone } from './clone.js';
import { findInstall, type Install } from './dependencies.js';
import { pythonRedirect } from './python.js';

/** The judge's commands measure. Installs, and the work of agents and hooks, may have business with the checkout. */
export type Purpose = 'measure' | 'install' | 'work';

const UNSHARED: Environment = {
  // Not `clone-or-copy`, under which pnpm 10 makes hard links.
  pnpm_config_package_import_method: 'copy',
  pnpm_config_enable_global_virtual_store: 'false',
  UV_LINK_MODE: 'copy',
  // Without these, uv's environment and Python's bytecode lie in the clone.
  UV_PROJECT_ENVIRONMENT: undefined,
  PYTHONPYCACHEPREFIX: undefined,
};

/** pnpm 10 reads npm's variables, of which npm warns. So only pnpm's projects get them, and no metric does. */
const UNSHARED_PNPM_10: Environment = {
  npm_config_package_import_method: 'copy',
  npm_config_enable_global_virtual_store: 'false',
  // `pnpm-workspace.yaml` overrules the variable above. This one still keeps the "global" store in the clone.
  npm_config_virtual_store_dir: 'node_modules/.pnpm',
};

/** Where a language looks for code, as in `NODE_PATH` and `PERL5LIB`. */
const SEARCH_PATH = /.(PATH|LIB)$/i;
/** These belong to the user or to Ralph, even if they lead into the checkout. */
const PERSONAL = /^(PATH|HOME|USERPROFILE|SHELL|TE?MP(DIR)?|(XDG|RALPH|GIT)_.*)$/i;

/** The whole environment of a command in `cwd`, a folder of the clone. */
export function isolatedEnvironment(clone: Clone, checkout: string, purpose: Purpose, cwd = clone.cwd): Environment {
  const { root } = clone;
  const inherited = cloneEnvironment({ checkout, root, cwd });
  const moves = (name: string): boolean => !PERSONAL.test(name) && (purpose === 'measure' || SEARCH_PATH.test(name));
  const env = Object.fromEntries(
    Object.entries(inherited).map(([name, value]) => [
      name,
      value && moves(name) ? reaimed(value, checkout, root) : value,
    ]),
  );
  const install = findInstall(root, pathFrom(root, clone.cwd));
  mkdirSync(clone.outputs, { recursive: true });
  return {
    ...env,
    ...UNSHARED,
    ...(purpose !== 'measure' && install?.command.startsWith('pnpm ') && UNSHARED_PNPM_10),
    // Ralph separates the hard links that its own installs make, so those may use the user's store.
    ...(purpose !== 'install' && install && ownStore(clone, install, env)),
    ...cargoFolders(clone, env),
    // Its cache is keyed by content, and replays the paths of whichever checkout filled it.
    GOLANGCI_LINT_CACHE: join(clone.outputs, 'golangci-lint'),
    PYTHONPATH: [pythonRedirect(clone, checkout), env.PYTHONPATH].filter(Boolean).join(delimiter),
  };
}

/** A path, or a list of them, with the clone's counterpart in place of each that leads into the checkout. */
function reaimed(value: string, checkout: string, root: string): string {
  const counterpart = (path: string): string => {
    if (!isAbsolute(path) || !existsSync(path) || !isInside(checkout, realPath(path))) return path;
    const own = join(root, relative(checkout, realPath(path)));
    return existsSync(own) ? own : path;
  };
  return value.split(delimiter).map(counterpart).join(delimiter);
}

function ownStore(clone: Clone, { command, folder }: Install, env: Environment): Environment {
  if (command.startsWith('bun ')) return { BUN_INSTALL_CACHE_DIR: join(clone.outputs, 'bun') };
  return command === 'yarn install --immutable' ? yarnStore(clone, join(clone.root, folder), env) : {};
}

/** Yarn's `pnpm` linker always makes hard links, to a store in Yarn's global folder. Only the downloads stay shared. */
function yarnStore(clone: Clone, project: string, env: Environment): Environment {
  const linker =
    env.YARN_NODE_LINKER ??
    settingIn(
      [project, homedir()].map((at) => join(at, '.yarnrc.yml')),
      /^nodeLinker:\s*["']?([\w-]+)/m,
    )?.value;
  if (linker !== 'pnpm') return { YARN_NM_MODE: 'classic' };
  const own = join(clone.outputs, 'yarn');
  const downloads = join(yarnGlobalFolder(env), 'cache');
  mkdirSync(own, { recursive: true });
  if (isFolder(downloads) && !existsSync(join(own, 'cache'))) symlinkSync(downloads, join(own, 'cache'), 'junction');
  return { YARN_GLOBAL_FOLDER: own };
}

function yarnGlobalFolder({ YARN_GLOBAL_FOLDER, LOCALAPPDATA = '', XDG_DATA_HOME }: Environment): string {
  if (YARN_GLOBAL_FOLDER) return resolve(YARN_GLOBAL_FOLDER);
  if (process.platform === 'win32') return resolve(LOCALAPPDATA, 'Yarn', 'Berry');
  return XDG_DATA_HOME ? resolve(XDG_DATA_HOME, 'yarn', 'berry') : join(homedir(), '.yarn', 'berry');
}

/** Cargo takes two copies of a project for one if they build in the same folder. A folder in the clone stays as it is. */
function cargoFolders({ home, cwd, outputs }: Clone, env: Environment): Environment {
  const folders = [
    ...foldersUpFrom(cwd).map((folder) => join(folder, '.cargo')),
    env.CARGO_HOME || join(homedir(), '.cargo'),
  ];
  const configs = folders.flatMap((folder) => [join(folder, 'config'), join(folder, 'config.toml')]);
  const isShared = (key: string, variable: string | undefined): boolean => {
    if (variable) return !isInside(home, resolve(cwd, variable));
    const setting = settingIn(configs, new RegExp(`^[^#\\n]*\\b${key}\\s*=\\s*["'](.+?)["']`, 'm'));
    if (!setting) return false;
    return (
      setting.value.includes('{cargo-cache-home}') || !isInside(home, resolve(setting.file, '../..', setting.value))
    );
  };
  const own = join(outputs, 'cargo');
  return {
    ...(isShared('target-dir', env.CARGO_TARGET_DIR || env.CARGO_BUILD_TARGET_DIR) && { CARGO_TARGET_DIR: own }),
    ...(isShared('build-dir', env.CARGO_BUILD_BUILD_DIR) && { CARGO_BUILD_BUILD_DIR: own }),
  };
}

function foldersUpFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** From the first of these files that has it. */
function settingIn(files: readonly string[], pattern: RegExp): { file: string; value: string } | undefined {
  for (const file of files.filter(existsSync)) {
    const value = pattern.exec(readText(file) ?? '')?.[1];
    if (value) return { file, value };
  }
  return undefined;
}
