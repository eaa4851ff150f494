import { statSync } from 'node:fs';
import { extname, resolve, sep } from 'node:path';
import { isInside, pathFrom } from '@ralph/core/base';
import type TS from 'typescript';
import { matches } from '../shell/packages.js';
import type { Compiler } from './compiler.js';

/** Text to use instead of what is on disk, by absolute path. `undefined` hides a file. */
export type Overrides = ReadonlyMap<string, string | undefined>;

export type Disk = TS.ParseConfigHost & Required<Pick<TS.ModuleResolutionHost, 'directoryExists'>>;

/** A file written this soon before it was read could change again and keep its time stamp. */
const RACY_MS = 2000;
const MOST_CHARACTERS = 100_000_000;

const texts = new Map<string, { stamp: string; text: string }>();
let characters = 0;

/** The compiler's form of a path: absolute, with forward slashes. */
export function compilerPath(...parts: string[]): string {
  return resolve(...parts).replaceAll(sep, '/');
}

/** The files as the compiler should see them. Only those that changed are read again. */
export function diskWith(ts: Compiler, overrides: Overrides = new Map()): Disk {
  const given = new Map([...overrides].map(([path, text]) => [compilerPath(path), text?.replace(/^\uFEFF/, '')]));
  const unwritten = [...given.keys()].filter((path) => given.get(path) !== undefined && !ts.sys.fileExists(path));
  const fileExists = (path: string): boolean =>
    given.has(path) ? given.get(path) !== undefined : ts.sys.fileExists(path);
  return {
    useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
    fileExists,
    readFile: (path) => (given.has(path) ? given.get(path) : readCached(ts, path)),
    directoryExists: (path) => ts.sys.directoryExists(path) || unwritten.some((file) => isInside(path, file)),
    readDirectory(folder, extensions, excludes = [], includes, depth) {
      const onDisk = ts.sys.readDirectory(folder, extensions, excludes, includes, depth);
      // The compiler matches its patterns only against the disk.
      const added = unwritten.filter(
        (path) =>
          extensions.includes(extname(path)) && isCovered(folder, includes, path) && !isCovered(folder, excludes, path),
      );
      return [...onDisk.filter((path) => !given.has(path) || fileExists(path)), ...added];
    },
  };
}

/** A pattern may name the file or a folder above it. One for `*.vue` also covers the stand-in `*.vue.ts`. */
function isCovered(folder: string, patterns: readonly string[], path: string): boolean {
  const globs = patterns.map((pattern) => pathFrom(folder, resolve(folder, pattern)));
  const covers = (glob: string): string[] => (glob === '' ? ['**'] : [glob, `${glob}/**`, `${glob}.ts`]);
  return globs.flatMap(covers).some((glob) => matches(pathFrom(folder, path), glob));
}

function readCached(ts: Compiler, path: string): string | undefined {
  if (!ts.sys.fileExists(path)) return undefined;
  const { ino, size, mtimeMs, ctimeMs } = statSync(path);
  const stamp = `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  const known = texts.get(path);
  if (known?.stamp === stamp) return known.text;
  const text = ts.sys.readFile(path);
  if (text === undefined || Date.now() - ctimeMs < RACY_MS) return text;
  characters += text.length - (known?.text.length ?? 0);
  if (characters > MOST_CHARACTERS) {
    texts.clear();
    characters = text.length;
  }
  texts.set(path, { stamp, text });
  return text;
}
