// A CLI must write its state, but a hook, plugin or setting left there would run at the user's next start of it. So
// under bubblewrap it works on a copy, and only a renewed login is taken back.
import { cpSync, existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isFolder, listFolder, realPath, remove } from '../../base/files.js';
import { MB } from '../../base/limits.js';
import { existing, type Mount } from '../../process/mounts.js';
import type { Adapter, State } from './adapter.js';
import { Login } from './login.js';

/** What the CLIs record of the user's own sessions. A call starts without it. */
const HISTORY =
  /^\.?(projects|sessions?([-_].*)?|archived_sessions|(file-|command-)?history.*|todos|logs?|debug|tmp|backups|ide|locks|storage|(shell[-_])?snapshots?)$|\.(db|sqlite|lock)(-\w+)?$/;
/** A larger file or folder, such as one of plugins, is lent read-only instead. */
const MOST_COPIED = { entries: 300, bytes: 20 * MB };
/** Other workers and the user's own sessions need a renewed login soon, since the old one no longer works. */
const SYNC_MS = 500;

export interface LentState {
  mounts: Mount[];
  /** To be called once the CLI has ended. */
  close(): void;
}

/** Copies the CLI's state into `folder`. */
export function lendState({ folders, files = [], login, shared }: State, folder: string): LentState {
  remove(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  createState(folders);
  const logins: Login[] = [];
  const mounts = [...folders, ...files].flatMap((given, at) =>
    existing([given]).flatMap((path): Mount[] => {
      if (given === shared) return share(path);
      const source = join(folder, String(at));
      if (!isFolder(path)) {
        cpSync(path, source);
        return [{ kind: 'write', path, source }];
      }
      const names = (login?.files ?? []).filter((name) => existsSync(join(path, name)));
      const lent = copyFolder(path, source, names);
      logins.push(...names.map((name) => new Login(join(path, name), join(source, name), login?.orders)));
      return [{ kind: 'write', path, source }, ...lent];
    }),
  );
  const sync = (): void => {
    for (const each of logins) each.sync();
  };
  const timer = setInterval(sync, SYNC_MS).unref();
  return {
    mounts,
    close() {
      clearInterval(timer);
      sync();
      remove(folder);
    },
  };
}

/** The sandbox can mount only on a folder that exists, and inside it the CLI could not create its own. */
export function createState(folders: readonly string[]): string[] {
  for (const folder of folders) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } catch {
      // With a read-only HOME, the CLI's own complaint says more than ours could.
    }
  }
  return existing(folders);
}

/** Returns the mounts for what is not copied. */
function copyFolder(from: string, to: string, except: readonly string[]): Mount[] {
  mkdirSync(to);
  return listFolder(from)
    .filter((name) => !HISTORY.test(name) && !except.includes(name))
    .flatMap((name): Mount[] => {
      const path = join(from, name);
      try {
        if (isSmall(path)) {
          cpSync(path, join(to, name), { recursive: true, verbatimSymlinks: true });
          return [];
        }
      } catch {
        // It holds a socket, or a session of the user's changes it just now.
      }
      return existsSync(path) && !statSync(path).isSocket() ? [{ kind: 'read', path: realPath(path) }] : [];
    });
}

function isSmall(top: string): boolean {
  const paths = [top];
  let bytes = 0;
  for (const path of paths) {
    const stats = lstatSync(path);
    bytes += stats.size;
    if (stats.isDirectory()) paths.push(...listFolder(path).map((name) => join(path, name)));
    if (paths.length > MOST_COPIED.entries || bytes > MOST_COPIED.bytes) return false;
  }
  return true;
}

/** Only the database stays open. SQLite makes and removes files beside it, so the folder must be the real one. */
function share(folder: string): Mount[] {
  const others = existing(listFolder(folder).flatMap((name) => (/\.db(-\w+)?$/.test(name) ? [] : join(folder, name))));
  return [
    { kind: 'write', path: folder },
    ...others.map((path): Mount => ({ kind: isFolder(path) ? 'empty' : 'read', path })),
  ];
}

/** Returns the way to remove a memory that the coming call starts. One that is there already may be the user's own. */
export function watchMemory(adapter: Adapter, cwd: string): () => void {
  const before = adapter.memory?.(homedir(), cwd);
  const existed = before !== undefined && existsSync(before);
  return () => {
    const folder = adapter.memory?.(homedir(), cwd);
    if (folder && !existed) remove(folder);
  };
}
