import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Context } from '@ralph/core';
import { isInside, MB, pathFrom, readText } from '@ralph/core/base';
import type { Places } from '../contracts/format.js';
import type { Package } from './packages.js';

export interface Whereabouts extends Pick<Context, 'cwd' | 'root'> {
  /** The folders that the tool may have run in. */
  folders: readonly string[];
  members: readonly Package[];
  /** Called for a path that names a file in more than one of the folders. */
  onAmbiguous: (path: string) => void;
}

/** A path that needs no normalising, as nearly all do. */
const TIDY = /^(?![/.]|[A-Za-z]:|file:)(?!.*(?:\\|\/[./]))/;

export function createPlaces({ cwd, root, folders, members, onAmbiguous }: Whereabouts): Places {
  const [first = cwd] = folders;
  /** Where a path can lead, most likely first. */
  const candidates = (written: string, owner?: string): string[] => {
    const path = toPath(written);
    if (isAbsolute(path) && isInside(root, path)) return [path];
    if (isAbsolute(path) || /^[A-Za-z]:\//.test(path)) return [moved(path, root)];
    const within = (among: readonly string[]): string[] => [...new Set(among.map((folder) => join(folder, path)))];
    const found = within(folders).filter(isFile);
    if (found.length > 0) return found;
    // Vitest's projects, and scripts that we cannot read, run in folders that the command line does not show.
    const likely = members.toSorted((a, b) => Number(b.name === owner) - Number(a.name === owner));
    return [within([cwd, ...likely.map(({ folder }) => folder)]).find(isFile) ?? join(first, path)];
  };
  const isPlain = folders.length <= 1 && first === cwd && members.length === 0;
  const locate = (path: string, owner?: string): string => {
    if (path === '' || (isPlain && TIDY.test(path))) return path;
    const [found = path, rival] = candidates(path, owner);
    if (rival) onAmbiguous(path);
    return isAbsolute(found) ? pathFrom(cwd, found) : found;
  };
  const read = (path: string): string | undefined => {
    const found = candidates(path).find((each) => isInside(root, each) && isFile(each));
    return found && readText(found, MB);
  };
  return {
    locate: remembered(locate),
    isFile: remembered((path) => candidates(path).some(isFile)),
    read: remembered(read),
  };
}

/** For a tool whose paths start at its workspace or its config, which may lie above the folder that it runs in. */
export function fromAbove(path: string, places: Places): string {
  const guesses = Array.from({ length: 8 }, (_, up) => '../'.repeat(up) + path);
  return guesses.find((guess) => places.isFile(guess)) ?? path;
}

function toPath(written: string): string {
  try {
    return (written.startsWith('file:') ? fileURLToPath(written) : written).replaceAll('\\', '/');
  } catch {
    return written;
  }
}

/** A container, a link or a replayed log shows the repository at another place. */
function moved(path: string, root: string): string {
  const parts = path.split('/').slice(-40);
  // A file that really is there is only taken for ours if a folder's name matches too.
  const tails = parts.map((_, index) => parts.slice(index)).slice(1, isFile(path) ? -1 : undefined);
  return tails.map((tail) => join(root, ...tail)).find(isFile) ?? path;
}

/** Any text may be tried as a path, also one that the system refuses. */
export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}

function remembered<T>(compute: (path: string, owner?: string) => T): (path: string, owner?: string) => T {
  const known = new Map<string, T>();
  return (path, owner) => {
    const key = owner ? `${owner}\n${path}` : path;
    const value = known.get(key) ?? compute(path, owner);
    known.set(key, value);
    return value;
  };
}
