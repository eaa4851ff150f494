import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { remove } from '../../base/files.js';
import type { Adapter } from './adapter.js';

/** The sandbox can open only a folder that exists, and inside it the CLI could not create its own. */
export function stateOf(adapter: Adapter): string[] {
  const { folders, files = [] } = adapter.state(homedir());
  for (const folder of folders) {
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } catch {
      // With a read-only HOME, the CLI's own complaint says more than ours could.
    }
  }
  return [...folders, ...files];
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
