// Package managers must write their caches, and what an agent's code puts into the user's own would run unconfined later.
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isInside, listFolder, readText } from '../base/files.js';
import { digest } from '../base/text.js';
import type { Environment } from './environment.js';
import { userNpmrc } from './key-stores.js';
import { existing, type Mount } from './mounts.js';

const PRIVATE = '/tmp/.cache';

/** These tools fetch quickly, so each clone starts a cache of its own. */
const MOVED: Environment = {
  TMPDIR: '/tmp',
  XDG_CACHE_HOME: PRIVATE,
  npm_config_cache: `${PRIVATE}/npm`,
  YARN_CACHE_FOLDER: `${PRIVATE}/yarn`,
  // Yarn 2 and later would otherwise load packages from its global folder, where they do not outlast the install.
  YARN_ENABLE_GLOBAL_CACHE: 'false',
  YARN_ENABLE_MIRROR: 'false',
  BUN_INSTALL_CACHE_DIR: `${PRIVATE}/bun`,
  GOCACHE: `${PRIVATE}/go-build`,
};

/** A folder of downloads that is read when the project runs, or that would be slow to fill again. */
interface Store {
  /** Names the folder, if it is not at its usual `path`. */
  variable?: string;
  path: string;
  /** The entries that the tool only reads, such as its settings. */
  keeps?: RegExp;
}

/** One that the command may write anyway, such as a folder of its clone, needs no care. */
function storesOf(env: Environment, writable: readonly string[] = []): Store[] {
  const home = homedir();
  const cache = env.XDG_CACHE_HOME || join(home, '.cache');
  const data = env.XDG_DATA_HOME || join(home, '.local', 'share');
  const settings = [userNpmrc(env), join(env.XDG_CONFIG_HOME || join(home, '.config'), 'pnpm', 'rc')];
  const pnpmStore = /^store-dir *= *(.*\S)/m.exec(settings.map((file) => readText(file)).join('\n'))?.[1] ?? '';
  const usual: Store[] = [
    // pnpm adds no package to a project that was installed from a store at another path.
    { variable: 'PNPM_HOME', path: join(data, 'pnpm'), keeps: /^(?!store$|\.tools$)/ },
    { path: pnpmStore.replace(/^~/, home) },
    { variable: 'CARGO_HOME', path: join(home, '.cargo'), keeps: /^(bin|env|config.*|credentials.*)$/ },
    { variable: 'GOMODCACHE', path: join(env.GOPATH?.split(':')[0] || join(home, 'go'), 'pkg', 'mod') },
    { variable: 'GRADLE_USER_HOME', path: join(home, '.gradle'), keeps: /^(gradle\.properties|init\..*)$/ },
    { variable: 'NUGET_PACKAGES', path: join(home, '.nuget', 'packages') },
    { variable: 'COREPACK_HOME', path: join(cache, 'node', 'corepack') },
    { variable: 'PLAYWRIGHT_BROWSERS_PATH', path: join(cache, 'ms-playwright'), keeps: /-\d+$/ },
    { variable: 'CYPRESS_CACHE_FOLDER', path: join(cache, 'Cypress'), keeps: /^\d/ },
    {
      variable: 'YARN_GLOBAL_FOLDER',
      path: join(env.XDG_DATA_HOME ? join(env.XDG_DATA_HOME, 'yarn') : join(home, '.yarn'), 'berry'),
      keeps: /^cache$/,
    },
    { path: join(home, '.m2'), keeps: /\.xml$/ },
  ];
  return (
    usual
      .map((store) => ({ ...store, path: (store.variable && env[store.variable]) || store.path }))
      // Playwright takes `0` to mean the project's own folder.
      .filter(({ path }) => path.startsWith('/') && !writable.some((folder) => isInside(folder, path)))
  );
}

export function cacheOverlays(env: Environment, writable: readonly string[] = []): Mount[] {
  return existing(storesOf(env, writable).map(({ path }) => path)).map((path) => ({ kind: 'overlay', path }));
}

/** Lets tools write their caches without touching the user's. Without overlays they download again, into `folder`. */
export function lendCaches(
  env: Environment,
  { folder, writable, hasOverlays }: { folder: string; writable: readonly string[]; hasOverlays: boolean },
): { env: Environment; mounts: Mount[] } {
  const stores = storesOf(env, writable);
  const places = stores.flatMap(({ variable, path }): [string, string][] =>
    variable ? [[variable, existsSync(path) ? path : join(PRIVATE, variable.toLowerCase())]] : [],
  );
  return {
    env: { ...MOVED, ...Object.fromEntries(places) },
    mounts: hasOverlays ? cacheOverlays(env, writable) : stores.flatMap((store) => standIn(store, folder)),
  };
}

function standIn({ path: given, keeps }: Store, folder: string): Mount[] {
  return existing([given]).flatMap((path): Mount[] => {
    const source = join(folder, digest(path, 8));
    mkdirSync(source, { recursive: true });
    const kept = listFolder(path).filter((name) => keeps?.test(name));
    return [{ kind: 'write', path, source }, ...kept.map((name): Mount => ({ kind: 'read', path: join(path, name) }))];
  });
}
