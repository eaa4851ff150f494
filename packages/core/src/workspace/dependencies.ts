import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { isFolder, readableEntries, readBytes, readText } from '../base/files.js';
import { digest, parseJson } from '../base/text.js';
import { globMatcher } from './globs.js';
import { LINKED_PACKAGES } from './links.js';
import type { Repository } from './repository.js';

/** Frozen, offline where possible, and by copy: a hard link would let an agent edit the user's package store. */
const INSTALLS: Record<string, string> = {
  'pnpm-lock.yaml':
    'pnpm install --frozen-lockfile --prefer-offline --package-import-method=copy ' +
    '--config.enable-global-virtual-store=false --config.confirmModulesPurge=false',
  'yarn.lock': 'yarn install --frozen-lockfile --prefer-offline --non-interactive',
  'bun.lock': 'bun install --frozen-lockfile --backend=copyfile',
  'bun.lockb': 'bun install --frozen-lockfile --backend=copyfile',
  'npm-shrinkwrap.json': 'npm ci --prefer-offline --no-audit --no-fund',
  'package-lock.json': 'npm ci --prefer-offline --no-audit --no-fund',
};

export interface Install {
  /** Relative to the clone's root. */
  folder: string;
  command: string;
  /** Changes when the lockfile does. */
  fingerprint: string;
  /** Two installs by Yarn 1 at the same time can corrupt the user's cache. */
  mustRunAlone: boolean;
}

/** By the lockfile nearest above `folder`. With several, `packageManager` decides. */
export function findInstall(root: string, folder: string): Install | undefined {
  for (let at = posix.normalize(folder || '.'); ; at = posix.dirname(at)) {
    const locks = Object.entries(INSTALLS).filter(([name]) => existsSync(join(root, at, name)));
    const manager = /"packageManager"\s*:\s*"(\w+)/.exec(readText(join(root, at, 'package.json')) ?? '')?.[1];
    const [name, usual] = locks.find(([, command]) => command.startsWith(`${manager} `)) ?? locks[0] ?? [];
    if (name && usual) {
      const content = readBytes(join(root, at, name)) ?? Buffer.of();
      const command = name === 'yarn.lock' && content.includes('__metadata:') ? 'yarn install --immutable' : usual;
      return { folder: at, command, fingerprint: digest(content), mustRunAlone: command === INSTALLS['yarn.lock'] };
    }
    if (at === '.') return undefined;
  }
}

export interface Packages {
  /** Every committed `package.json`. */
  manifests: string[];
  /** Every `node_modules` in the user's checkout: pnpm has one per package. */
  modules: string[];
}

export async function findPackages({ git, root }: Repository): Promise<Packages> {
  const tracked = await git.list(['ls-files', '-z', '--recurse-submodules']);
  const manifests = tracked.filter((path) => /(^|\/)package\.json$/.test(path) && !path.includes('node_modules/'));
  const committed = new Set(tracked.flatMap((path) => /^(.*?\/)?node_modules(?=\/)/.exec(path)?.[0] ?? []));
  const untracked = await git.list(['ls-files', '--others', '--directory', '-z']);
  const folders = [
    ...manifests.map((path) => posix.join(posix.dirname(path), 'node_modules')),
    ...untracked.flatMap((path) => /^(.*\/)?node_modules(?=\/?$)/.exec(path)?.[0] ?? []),
  ];
  const modules = [...new Set(folders)].filter((path) => !committed.has(path) && isFolder(join(root, path)));
  return { manifests, modules };
}

const wanted = z.unknown().optional();
const wantsSchema = z.object({
  dependencies: wanted,
  devDependencies: wanted,
  optionalDependencies: wanted,
  peerDependencies: wanted,
  overrides: wanted,
  resolutions: wanted,
});

/** Changes when a package asks for other dependencies, whether or not the lockfile was brought up to date. */
export function wantsFingerprint(root: string, manifests: readonly string[]): string {
  const wants = manifests.map((path) => wantsSchema.safeParse(parseJson(readText(join(root, path)) ?? '')).data);
  return digest(JSON.stringify(wants));
}

/** Tools keep their caches and their generated code in dot folders. Only pnpm's and Ralph's own hold packages. */
function isCache(name: string): boolean {
  return name === '__pycache__' || (name.startsWith('.') && name !== '.pnpm' && name !== LINKED_PACKAGES);
}

/** Changes when a file at or under these paths is added, edited or removed. Follows no link. */
export function stampOf(root: string, paths: readonly string[]): string {
  const stamp = (path: string): string => {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return `${stats?.size} ${stats?.mtimeMs}`;
    const names = readdirSync(path).filter((name) => !isCache(name));
    return digest(names.map((name) => `${name} ${stamp(join(path, name))}`).join('\n'));
  };
  try {
    return digest(paths.map((path) => stamp(join(root, path))).join('\n'));
  } catch {
    return 'unreadable';
  }
}

/** What package managers rewrite in `node_modules` when they install. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];

/** Changes when the user installs something, but not when a tool writes a cache, even in a new `node_modules`. */
export function modulesFingerprint(root: string, folders: readonly string[]): string {
  const times = folders.flatMap((folder) =>
    readableEntries(join(root, folder))
      .filter(({ name }) => !isCache(name) || INSTALL_RECORDS.includes(name))
      .map(({ name }) => [folder, name, lstatSync(join(root, folder, name), { throwIfNoEntry: false })?.mtimeMs]),
  );
  return digest(JSON.stringify(times));
}

/** The untracked files that `--carry` names, relative to the root. Globs are relative to the starting folder. */
export async function findCarried({ git, root, folder }: Repository, globs: readonly string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const patterns = globs.map((glob) => posix.join(folder, glob.replaceAll('\\', '/')).replace(/\/$/, ''));
  const matches = globMatcher(patterns, { root, cwd: root });
  const search = (path: string): string[] => {
    if (matches(path)) return [path];
    if (path.endsWith('node_modules') && !patterns.some((pattern) => pattern.includes('node_modules'))) return [];
    return readableEntries(join(root, path)).flatMap((child) => {
      const inner = `${path}/${child.name}`;
      return child.isDirectory() ? search(inner) : matches(inner) ? inner : [];
    });
  };
  const untracked = await git.list(['ls-files', '--others', '--directory', '-z']);
  return untracked.flatMap((path) => (path.endsWith('/') ? search(path.slice(0, -1)) : matches(path) ? path : []));
}
