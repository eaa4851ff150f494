// A read-only mount does not stop a program from connecting to a socket in it, and behind Docker's, the SSH agent's,
// the desktop bus or a terminal multiplexer's lie the user's full rights.
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside, listFolder } from '../base/files.js';
import type { Environment } from './environment.js';
import { existing, type Mount } from './mounts.js';

/** Bubblewrap mounts each one, which takes time. */
const MOST_TEMPORARY_ENTRIES = 100;
/** Programs insist on making these for themselves. */
const OWN_TEMPORARY = /^(\.cache|claude(-\d+)?|node-compile-cache)$/;

/** What ordinary work needs from /run: the names of hosts and users, the system's programs, and databases for tests. */
const KEPT_IN_RUN = [
  ...['systemd/resolve', 'systemd/userdb', 'resolvconf', 'nscd', 'avahi-daemon'],
  ...['current-system', 'opengl-driver', 'postgresql', 'mysqld', 'redis'],
].map((name) => join('/run', name));
const HARMLESS = [...KEPT_IN_RUN, '/var/lib/sss', '/var/lib/mysql', '/nix/var/nix/daemon-socket'];

/** Each names a socket, which a container may have been handed from outside. */
const SOCKET_VARIABLES = ['SSH_AUTH_SOCK', 'DOCKER_HOST', 'CONTAINER_HOST', 'DBUS_SESSION_BUS_ADDRESS'];

/** A program that is told of no socket does without, where one that finds it closed would fail. */
export const NO_SOCKETS: Environment = {
  SSH_AUTH_SOCK: undefined,
  DBUS_SESSION_BUS_ADDRESS: undefined,
  DISPLAY: undefined,
};

/** The sockets in the file system that lead to a program outside the sandbox. */
export function openSockets(env: Environment): string[] {
  const listed = readFileSync('/proc/net/unix', 'utf8').match(/(?<= \d+ )\/.*/g) ?? [];
  const named = SOCKET_VARIABLES.map((name) => /\/[^/,;][^,;]*/.exec(env[name] ?? '')?.[0]);
  return existing([...new Set([...listed, ...named])]).filter(
    (path) =>
      statSync(path, { throwIfNoEntry: false })?.isSocket() && !HARMLESS.some((folder) => isInside(folder, path)),
  );
}

/** Sockets come and go in /tmp and /run, so both are replaced. This puts back, read-only, what work may need of them. */
export function putBack(needed: readonly string[], sockets: readonly string[]): Mount[] {
  const inRun = needed
    .filter((path) => path.startsWith('/run/'))
    // Version managers put a link to a whole installation there, and its programs reach out of `bin`.
    .map((path) => (basename(path) === 'bin' ? dirname(path) : path));
  const names = [...KEPT_IN_RUN, ...existing(['/etc/resolv.conf']).filter((path) => path.startsWith('/run/'))];
  return [...temporaryEntries(needed, sockets), ...names, ...inRun].map((path) => ({ kind: 'read', path }));
}

function temporaryEntries(needed: readonly string[], sockets: readonly string[]): string[] {
  return listFolder('/tmp')
    .filter((name) => !OWN_TEMPORARY.test(name))
    .map((name) => join('/tmp', name))
    .flatMap((path) => {
      const holds = (other: string): boolean => other === path || other.startsWith(`${path}/`);
      if (needed.some(holds)) return [{ path, rank: Infinity }];
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isDirectory() && !sockets.some(holds) ? [{ path, rank: stats.mtimeMs }] : [];
    })
    .sort((a, b) => Number(b.rank > a.rank) - Number(b.rank < a.rank))
    .slice(0, MOST_TEMPORARY_ENTRIES)
    .map(({ path }) => path);
}
