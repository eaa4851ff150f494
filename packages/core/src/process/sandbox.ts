import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { RalphError } from '../base/errors.js';
import { isInside } from '../base/files.js';
import { excerpt, indent } from '../base/text.js';
import { type Command, outputOf, succeeded } from './command.js';
import type { Environment } from './environment.js';
import { spawnCommand } from './spawn.js';

/** bubblewrap mounts each one, which takes time. */
const MOST_TEMPORARY_ENTRIES = 100;

export interface Confinement {
  /** Stands in for /tmp, and holds the package managers' caches. */
  scratch: string;
  writable: readonly string[];
  /** Must stay visible even if they lie under /tmp. */
  readable: readonly string[];
}

/** The same command under bubblewrap: it sees every file, and can write only where it is told. */
export function confine(command: Command, { scratch, writable, readable }: Confinement): string[] {
  mkdirSync(scratch, { recursive: true });
  return [
    'bwrap',
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--bind', scratch, '/tmp'],
    ...temporaryEntries([...readable, ...(typeof command === 'string' ? command.split(/[\s'"]/) : command)]).flatMap(
      (path) => ['--ro-bind-try', path, path],
    ),
    // bubblewrap cannot mount on a link, and dotfile managers make links of the agents' folders.
    ...writable.filter(existsSync).flatMap((path) => ['--bind-try', realpathSync(path), realpathSync(path)]),
    ...['--unshare-pid', '--die-with-parent', '--cap-drop', 'ALL', '--'],
    ...(typeof command === 'string' ? ['/bin/sh', '-c', command] : command),
  ];
}

/** `npx` and `pnpm dlx` must write a cache, and the user's own must not be open to an agent's code. */
export const CONFINED_ENVIRONMENT: Environment = {
  TMPDIR: '/tmp',
  XDG_CACHE_HOME: '/tmp/.cache',
  npm_config_cache: '/tmp/.cache/npm',
  YARN_CACHE_FOLDER: '/tmp/.cache/yarn',
  PNPM_HOME: '/tmp/.cache/pnpm-home',
};

/** Many tools insist on writing to /tmp, so it is replaced; the folders in it are put back, read-only. */
function temporaryEntries(needed: readonly string[]): string[] {
  return readdirSync('/tmp')
    .filter((name) => !/^(\.cache|claude(-\d+)?|node-compile-cache)$/.test(name))
    .map((name) => join('/tmp', name))
    .flatMap((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (needed.some((other) => other.startsWith('/') && isInside(path, other))) return [{ path, rank: Infinity }];
      return stats?.isDirectory() ? [{ path, rank: stats.mtimeMs }] : [];
    })
    .sort((a, b) => Number(b.rank > a.rank) - Number(b.rank < a.rank))
    .slice(0, MOST_TEMPORARY_ENTRIES)
    .map(({ path }) => path);
}

/** Tries the sandbox for real, since an installed bubblewrap may still be forbidden to work. */
export async function requireSandbox(): Promise<void> {
  const fail = (cause: string): never => {
    throw new RalphError('sandbox-unavailable', `The sandbox is not available: ${cause}`);
  };
  if (process.platform !== 'linux') fail('it needs Linux. Run Ralph in a container instead; see docs/agents.md.');
  const trial = ['bwrap', '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--unshare-pid', 'true'];
  const result = await spawnCommand(trial, { cwd: '/', env: process.env, timeoutMs: 20_000, keep: 'tail' });
  if (result.ending === 'missing') fail('bubblewrap (bwrap) is not installed. Try `apt-get install bubblewrap`.');
  if (succeeded(result)) return;
  fail(
    `bubblewrap could not start.\n${indent(excerpt(outputOf(result), 600))}\n` +
      'Ubuntu 24.04 forbids it to ordinary users: give bwrap an AppArmor profile, or run ' +
      '`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Inside a container, drop --sandbox.',
  );
}
