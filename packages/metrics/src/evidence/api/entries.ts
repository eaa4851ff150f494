// Finds the sources that a package offers its callers.
import { posix } from 'node:path';
import { isInside, parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { compilerPath, type Disk } from '../../typescript/disk.js';
import type { Project } from '../../typescript/projects.js';

export interface Entry {
  /** As a caller imports it, after the package's name: `.` or `./utils`. */
  subpath: string;
  /** The source, as an absolute path. */
  file: string;
}

const path = z.string().optional().catch(undefined);
const Manifest = z.object({
  private: z.boolean().catch(false),
  exports: z.unknown().optional(),
  types: path,
  typings: path,
  module: path,
  main: path,
});

const ENDING = /(?:\.d)?\.[cm]?[jt]sx?$/;
const SOURCE_ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.d.ts', '.d.mts', '.d.cts', '.js', '.jsx', '.mjs', '.cjs'];
/** A bundler's folders are in no tsconfig, so up to this many are taken off a path, as from `dist/esm/index.js`. */
const MOST_OUTPUT_FOLDERS = 2;
/** A declaration file that lies anywhere else is taken to be written by hand. */
const OUTPUT_FOLDERS = ['dist', 'build', 'out', 'lib', 'es', 'esm', 'cjs'];

/** None for an application: it has no such fields, or it is private and has only the `main` that starts it. */
export function entriesOf(folder: string, disk: Disk, projects: readonly Project[]): Entry[] {
  const manifest = Manifest.safeParse(parseJson(disk.readFile(`${folder}/package.json`) ?? '')).data;
  if (!manifest) return [];
  const { exports, types, typings, module, main } = manifest;
  // `npm init` writes that `main` whether or not there is such a file.
  const isStale = main === 'index.js' && sourcesAt(`${folder}/index`, disk).length === 0;
  const offered = exports ?? types ?? typings ?? (manifest.private ? [] : [module, !isStale && main]);
  const entries = targetsIn(offered, '.').flatMap(({ subpath, target }) => {
    const found = placesOf(compilerPath(folder, target), folder, projects).map((stem) => sourcesAt(stem, disk));
    const sources = found.find((some) => some.length > 0) ?? [];
    return sources.map(({ file, star }) => ({ subpath: subpath.replace('*', () => star), file }));
  });
  return [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
}

/** Every condition counts, since each has its callers. */
function targetsIn(value: unknown, subpath: string): { subpath: string; target: string }[] {
  if (typeof value === 'string') return [{ subpath, target: value }];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => targetsIn(inner, key.startsWith('.') ? key : subpath));
}

/** Where the source of a target may be, with no ending and the likeliest first. A build may lie there too. */
function placesOf(target: string, folder: string, projects: readonly Project[]): string[] {
  const stem = target.replace(ENDING, '');
  const compiled = projects.flatMap(({ config, parsed: { options } }) => {
    const home = posix.dirname(config);
    const roots = options.rootDir ? [options.rootDir] : [`${home}/src`, home];
    return [options.declarationDir, options.outDir].flatMap((output) =>
      output && isInside(output, stem) ? roots.map((root) => posix.join(root, posix.relative(output, stem))) : [],
    );
  });
  const parts = posix.relative(folder, stem).split('/');
  const tails = parts.slice(0, MOST_OUTPUT_FOLDERS + 1).map((_, at) => parts.slice(at).join('/'));
  // A bundle is often named for its format, as in `index.esm.js`, or for the package.
  const names = [...tails, ...tails.map((tail) => tail.replace(/\.[^/]*$/, ''))];
  const guesses = ['src', 'source', 'lib'].flatMap((root) => names.map((name) => posix.join(folder, root, name)));
  const isSource = /(?<!\.d)\.[cm]?tsx?$/.test(target);
  if (isSource) return [stem];
  const isScript = ENDING.test(target) || !posix.extname(target);
  const last = [...names.map((name) => posix.join(folder, name)), `${folder}/src/index`];
  const mayBeWritten = /\.d\.[cm]?ts$/.test(target) && !parts.some((part) => OUTPUT_FOLDERS.includes(part));
  return isScript ? [...compiled, ...(mayBeWritten ? [stem] : []), ...guesses, ...last] : [];
}

/** A `*` stands for any part of a path, slashes included. */
function sourcesAt(stem: string, disk: Disk): { file: string; star: string }[] {
  const [start = '', end] = stem.split('*');
  if (end === undefined) {
    const names = [stem, `${stem}/index`].flatMap((name) => SOURCE_ENDINGS.map((ending) => name + ending));
    const file = names.find((name) => disk.fileExists(name));
    return file ? [{ file, star: '' }] : [];
  }
  const files = disk.readDirectory(posix.dirname(`${start}x`), SOURCE_ENDINGS, ['**/node_modules'], ['**/*']);
  return files.flatMap((file) => {
    const name = file.replace(ENDING, '');
    const fits = name.startsWith(start) && name.endsWith(end) && !/\.(?:test|spec)$/.test(name);
    return fits ? { file, star: name.slice(start.length, name.length - end.length) } : [];
  });
}
