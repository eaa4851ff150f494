import { existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { RalphError } from '@ralph/core';
import { digest, isInside, readBytes, systemCode } from '@ralph/core/base';
import { watch } from 'chokidar';

/** Long enough for an editor that saves in several steps, or several files. */
const QUIET_MS = 400;

/** A digest of each file's content, by absolute path. That of a missing file is empty. */
export type Contents = ReadonlyMap<string, string>;

export function contentsOf(paths: Iterable<string>): Contents {
  const digestOf = (bytes: Buffer | undefined): string => (bytes ? digest(bytes) : '');
  return new Map([...paths].map((path) => [path, digestOf(readBytes(path))]));
}

export function changedSince(seen: Contents): string[] {
  return [...contentsOf(seen.keys())].filter(([path, content]) => seen.get(path) !== content).map(([path]) => path);
}

/**
 * The files that differ from `seen`, once some do and writing has stopped; none if `signal` aborts. Events only say when
 * to look, so it does not matter how a file was saved, or whether that was before this call.
 */
export async function nextChange(
  seen: Contents,
  root: string,
  signal: AbortSignal,
  onIdle: () => void,
): Promise<string[]> {
  const files = [...seen.keys()].flatMap((path) => (existsSync(path) ? [path, realpathSync.native(path)] : [path]));
  // A watch on a file is lost when the file is replaced, and so is one on a folder.
  const ways = files.map((file) => wayTo(file, root));
  const wanted = new Set(ways.flat().map(slashed));
  const tops = new Set(ways.flatMap((way) => way.slice(-1)));
  const watcher = watch([...tops], {
    ignored: (path) => !wanted.has(slashed(path)),
    ignoreInitial: true,
    atomic: false,
  });
  let timer: NodeJS.Timeout | undefined;
  let stop = (): void => {};
  try {
    return await new Promise<string[]>((resolve, reject) => {
      let isIdle = false;
      const look = (): void => {
        const changed = changedSince(seen);
        if (changed.length > 0) return resolve(changed);
        if (!isIdle) onIdle();
        isIdle = true;
      };
      const lookSoon = (): void => {
        clearTimeout(timer);
        timer = setTimeout(() => void Promise.resolve().then(look).catch(reject), QUIET_MS);
      };
      stop = () => resolve([]);
      signal.addEventListener('abort', stop);
      if (signal.aborted) stop();
      watcher.on('ready', lookSoon).on('all', lookSoon);
      watcher.on('error', (cause) => reject(unwatchable(cause)));
    });
  } finally {
    signal.removeEventListener('abort', stop);
    await watcher.close();
    clearTimeout(timer);
  }
}

/** The file, then each folder above it up to `root`. Outside that, up to the nearest that exists. */
function wayTo(path: string, root: string): string[] {
  const folder = dirname(path);
  const isTop = isInside(root, folder) ? folder === root : existsSync(folder) || folder === path;
  return isTop ? [path, folder] : [path, ...wayTo(folder, root)];
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/');
}

function unwatchable(cause: unknown): RalphError {
  // The system says ENOSPC for that limit, which would read as a full disk.
  const why = systemCode(cause) === 'ENOSPC' ? 'its limit on watches is reached' : String(systemCode(cause) ?? cause);
  return new RalphError(
    'setup-failed',
    `The system cannot watch the files: ${why}. Set CHOKIDAR_USEPOLLING=1 to poll them instead.`,
    { cause },
  );
}
