import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from './errors.js';

/** How Windows refuses a file that another process has open, and a folder whose last file is still open. */
const HELD = new Set<unknown>(['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY']);
const PATIENCE_MS = 5000;

/** On Windows, tries again for a while: a virus scanner or `ralph status` has a file open only for a moment. */
export function patiently<T>(action: () => T): T {
  for (let waited = 0, pause = 5; ; waited += pause, pause = Math.min(pause * 2, 100)) {
    try {
      return action();
    } catch (error) {
      if (process.platform !== 'win32' || !HELD.has(systemCode(error)) || waited >= PATIENCE_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/**
 * Not `rmSync`, which from Node 23 to 24.13 crashes or removes nothing where a path is not ASCII. A folder that a
 * process works in cannot be removed, so it stays, empty, and git does not see it. Returns whether all is gone.
 */
export function removeOnWindows(path: string): boolean {
  try {
    if (patiently(() => lstatSync(path)).isDirectory()) return removeFolder(path);
    patiently(() => unlinkSync(path));
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
  }
  return true;
}

function removeFolder(path: string): boolean {
  const gone = readdirSync(path).map((name) => removeOnWindows(join(path, name)));
  if (gone.includes(false)) return false;
  return patiently(() => {
    try {
      rmdirSync(path);
      return true;
    } catch (error) {
      // What keeps an empty folder busy is mostly a process that works in it, and waiting for that is no use.
      if (systemCode(error) === 'EBUSY') return false;
      throw error;
    }
  });
}
