import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { readBytes, readText } from '../files.js';
import { digest } from '../text.js';
import type { Repository } from './repository.js';

/** Frozen, offline where possible, and by copy: a hard link would let an agent edit the user's package store. */
const INSTALLS: Record<string, string> = {
  'pnpm-lock.yaml':
    'pnpm install --frozen-lockfile --prefer-offline --package-import-method=clone-or-copy --config.confirmModulesPurge=false',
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
      return { folder: at, command, fingerprint: digest(content) };
    }
    if (at === '.') return undefined;
  }
}

/** Every `node_modules` of the user's project: pnpm has one per package. */
export async function findModuleFolders({ git, root }: Repository): Promise<string[]> {
  const tracked = await git.list(['ls-files', '-z', '--recurse-submodules']);
  const manifests = tracked.filter((path) => /(^|\/)package\.json$/.test(path) && !path.includes('node_modules/'));
  const committed = new Set(tracked.flatMap((path) => /^(.*?\/)?node_modules(?=\/)/.exec(path)?.[0] ?? []));
  const untracked = await git.list(['ls-files', '--others', '--directory', '-z']);
  const folders = [
    ...manifests.map((path) => posix.join(posix.dirname(path), 'node_modules')),
    ...untracked.flatMap((path) => /^(.*\/)?node_modules(?=\/?$)/.exec(path)?.[0] ?? []),
  ];
  return [...new Set(folders)].filter((path) => !committed.has(path) && existsSync(join(root, path)));
}

/** Changes when the user installs something. */
export function modulesFingerprint(root: string, folders: readonly string[]): string {
  const times = folders.flatMap((folder) =>
    ['.', '.package-lock.json', '.modules.yaml', '.yarn-integrity'].map(
      (name) => statSync(join(root, folder, name), { throwIfNoEntry: false })?.mtimeMs,
    ),
  );
  return digest(JSON.stringify([folders, times]));
}

/** The untracked files that `--carry` names, relative to the root. Globs are relative to the starting folder. */
export async function findCarried({ git, root, folder }: Repository, globs: readonly string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const patterns = globs.map((glob) => posix.join(folder, glob.replaceAll('\\', '/')).replace(/\/$/, ''));
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
  const search = (path: string): string[] => {
    if (matches(path)) return [path];
    if (path.endsWith('node_modules') && !patterns.some((pattern) => pattern.includes('node_modules'))) return [];
    return readdirSync(join(root, path), { withFileTypes: true }).flatMap((child) => {
      const inner = `${path}/${child.name}`;
      return child.isDirectory() ? search(inner) : matches(inner) ? inner : [];
    });
  };
  const untracked = await git.list(['ls-files', '--others', '--directory', '-z']);
  return untracked.flatMap((path) => (path.endsWith('/') ? search(path.slice(0, -1)) : matches(path) ? path : []));
}
