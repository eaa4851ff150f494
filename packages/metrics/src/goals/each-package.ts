// A workspace needs one command for each package. `cd packages/* && tsc` stands for them all, and so does
// `tsc -p packages/*/tsconfig.json`. No shell could run either with several matches.
import { join } from 'node:path';
import { listFolder, shellWord } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import { matches } from '../shell/packages.js';
import { isFile } from '../shell/places.js';

/** A command, cut around the name of its package's folder. `marker` is the file that such a folder has. */
interface Cut {
  start: string;
  parent: string;
  name: string;
  end: string;
  marker: string;
}

const FOLDER = /((?:[^\s'"$`]*[\\/])?)([^\s'"$`\\/]+)/.source;
const IN_FOLDER = new RegExp(`^(cd )${FOLDER}( && .+)$`);
const OF_PROJECT = new RegExp(String.raw`^(.*\btsc -p )${FOLDER}(/([\w.-]+\.json)(?: .*)?)$`);
const GLOB = /[*{]|!\(/;

function cut(line: string): Cut | undefined {
  const [, start, parent = '', name = '', end = '', marker = 'package.json'] =
    IN_FOLDER.exec(line) ?? OF_PROJECT.exec(line) ?? [];
  return start === undefined ? undefined : { start, parent, name, end, marker };
}

function namesIn({ parent, marker }: Cut, cwd: string): string[] {
  return listFolder(join(cwd, parent))
    .filter((name) => isFile(join(cwd, parent, name, marker)))
    .sort();
}

/** The commands that a line stands for. Most stand for themselves. */
export function forEachPackage(line: string, cwd: string): string[] {
  const parts = cut(line);
  if (!parts || !GLOB.test(parts.name)) return [line];
  const names = namesIn(parts, cwd).filter((name) => matches(name, parts.name));
  return names.length > 0 ? names.map((name) => parts.start + shellWord(parts.parent + name) + parts.end) : [line];
}

/** As few lines as stand for exactly these commands. */
export function folded(lines: readonly string[], cwd: string): string[] {
  const shapeOf = (line: string): string => JSON.stringify({ ...(cut(line) ?? { line }), name: '' });
  return [...groupBy(lines, shapeOf).values()].flatMap((group) => {
    const [first] = group.flatMap((line) => cut(line) ?? []);
    if (!first || group.length < 3) return group;
    const names = group.flatMap((line) => cut(line)?.name ?? []);
    const others = namesIn(first, cwd).filter((name) => !names.includes(name));
    const isExact = (line: string): boolean => forEachPackage(line, cwd).join('\n') === group.toSorted().join('\n');
    const globs = ['*', `!(${others.join('|')})`, `{${names.join(',')}}`].sort((a, b) => a.length - b.length);
    return globs.map((glob) => first.start + first.parent + glob + first.end).find(isExact) ?? group;
  });
}
