import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside } from '../base/files.js';
import { oneLine } from '../base/text.js';
import { cacheOverlays, lendCaches } from './caches.js';
import { type Command, type CommandOptions, outputOf, succeeded } from './command.js';
import { type Environment, findProgram, searchFolders } from './environment.js';
import { existing, type Mount, mask, mountArguments } from './mounts.js';
import { NO_SOCKETS, openSockets, putBack } from './sockets.js';
import { spawnCommand } from './spawn.js';

export interface Bubblewrap {
  kind: 'works';
  /** Its full path. A clone's PATH begins with a folder in which an agent could put a program of that name. */
  program: string;
  hasOverlays: boolean;
}

export type BubblewrapTrial = Bubblewrap | { kind: 'unavailable'; reason: string; remedy: string };

export interface Sandbox {
  bubblewrap: Bubblewrap;
  /** Holds the sandbox's /tmp and its caches. */
  folder: string;
  writable: readonly string[];
  /** Must stay visible even if they lie under /tmp, /run or a hidden folder. */
  readable: readonly string[];
  /** Files and folders that look empty. */
  hidden: readonly string[];
  /** Files that are shown with another text. */
  rewritten: Readonly<Record<string, string>>;
}

const SYSTEM = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];
const LIMITS = ['--unshare-pid', '--unshare-ipc', '--die-with-parent', '--cap-drop', 'ALL'];

/** The same command under bubblewrap, and what to add to its environment `env`. */
export function confine(
  command: Command,
  env: Environment,
  sandbox: Sandbox,
  own: Pick<CommandOptions, 'writable' | 'revealed' | 'mounts'>,
): { command: string[]; env: Environment } {
  const { bubblewrap, folder } = sandbox;
  const scratch = join(folder, 'tmp');
  mkdirSync(scratch, { recursive: true });
  const readable = existing([...sandbox.readable, process.execPath, fileURLToPath(new URL('..', import.meta.url))]);
  const writable = existing([...sandbox.writable, ...(own.writable ?? [])]);
  const words = typeof command === 'string' ? command.split(/[\s'"]/) : command;
  const needed = [...readable, homedir(), ...searchFolders(env, '/'), ...words];
  const sockets = openSockets(process.env);
  const restored = putBack(needed, sockets);
  const caches = lendCaches(env, { folder: join(folder, 'caches'), writable, hasOverlays: bubblewrap.hasOverlays });

  const lies = (path: string, folders: readonly string[]): boolean => folders.some((each) => isInside(each, path));
  const isGone = (path: string): boolean =>
    lies(path, ['/tmp', '/run']) && !restored.some((mount) => isInside(mount.path, path));
  const open = [...writable, ...existing([...(own.revealed ?? []), ...(own.mounts ?? []).map(({ path }) => path)])];
  const hidden = existing(sandbox.hidden).filter((path) => !lies(path, open) && !isInside(path, homedir()));
  const closed = sockets.filter((path) => !lies(path, [...writable, ...hidden, ...open, '/dev']));
  const masks = join(folder, 'masks');
  const mounts: Mount[] = [
    { kind: 'write', path: '/tmp', source: scratch },
    ...existing(['/run']).map((path): Mount => ({ kind: 'empty', path })),
    ...restored,
    ...caches.mounts,
    ...[...hidden, ...closed].filter((path) => !isGone(path)).map((path) => mask(path, masks)),
    ...Object.entries(sandbox.rewritten).flatMap(([file, text]) =>
      existing([file]).map((path) => mask(path, masks, text)),
    ),
    ...readable.filter((path) => lies(path, hidden)).map((path): Mount => ({ kind: 'read', path })),
    ...writable.map((path): Mount => ({ kind: 'write', path })),
    ...(own.mounts ?? []),
  ];
  const program = typeof command === 'string' ? ['/bin/sh', '-c', command] : command;
  return {
    command: [bubblewrap.program, ...SYSTEM, ...mountArguments(mounts), ...LIMITS, '--', ...program],
    // A Ralph that is started in here is confined already.
    env: { ...caches.env, ...NO_SOCKETS, RALPH_SANDBOX: 'off' },
  };
}

/** Tries the sandbox for real, since an installed bubblewrap may still be forbidden to work. */
export async function tryBubblewrap(): Promise<BubblewrapTrial> {
  const unavailable = (reason: string, remedy: string): BubblewrapTrial => ({ kind: 'unavailable', reason, remedy });
  if (process.platform !== 'linux')
    return unavailable('bubblewrap needs Linux', 'Run Ralph in a container; see docs/agents.md.');
  const program = findProgram('bwrap');
  if (!program) return unavailable('bubblewrap (bwrap) is not installed', 'Try `apt-get install bubblewrap`.');
  const start = (mounts: readonly Mount[]): ReturnType<typeof spawnCommand> =>
    spawnCommand([program, ...SYSTEM, ...mountArguments(mounts), ...LIMITS, '/bin/sh', '-c', ''], {
      cwd: '/',
      env: process.env,
      timeoutMs: 20_000,
      keep: 'tail',
    });
  // Overlays need bubblewrap 0.11, and a file system that takes them.
  const overlays = cacheOverlays(process.env);
  if (overlays.length > 0 && succeeded(await start(overlays))) return { kind: 'works', program, hasOverlays: true };
  const result = await start([]);
  if (succeeded(result)) return { kind: 'works', program, hasOverlays: false };
  return unavailable(
    `bubblewrap could not start (${oneLine(outputOf(result), 200)})`,
    'Ubuntu 24.04 forbids it to ordinary users: give bwrap an AppArmor profile, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. A container forbids it too, but confines the agent by itself.',
  );
}
