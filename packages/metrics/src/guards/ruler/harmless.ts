import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Change, GuardContext } from '@ralph/core';
import { isInside, parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { isTestMaterial, stemOf } from '../../attempt/paths.js';
import { bulkSuppressionsIn, isListed } from '../../tools/index.js';
import { type Compiler, compilerFor } from '../../typescript/compiler.js';

const Versions = z.record(z.string(), z.string()).optional();
const Manifest = z.looseObject({
  dependencies: Versions,
  devDependencies: Versions,
  peerDependencies: Versions,
  optionalDependencies: Versions,
});

const Names = z.array(z.string()).optional();
const Tsconfig = z.looseObject({
  include: Names,
  files: Names,
  compilerOptions: z.looseObject({ types: Names }).optional(),
});

/** An alias or a local path could put anything under a trusted name. */
const FROM_ELSEWHERE = /^(?:npm|file|link|portal|patch|git\S*|https?):|^[./]/;

/** Whether an edit to the ruler is one that honest work needs, though the attempt reads worse without it. */
export async function isHarmless(change: Change, context: GuardContext): Promise<boolean> {
  const { path, oldPath, before, after, kind } = change;
  const name = posix.basename(path);
  // The suppressions guard sees to it that this file only shrinks.
  if (bulkSuppressionsIn(path)) return true;
  if (before === undefined || after === undefined || kind !== 'text') return false;
  // A test may be renamed along with its module, as long as it stays a test of the same kind.
  const endingOf = (it: string): string => posix.basename(it).replace(/^[^.]*/, '');
  const isAlongside = before !== after && isTestMaterial(oldPath) && endingOf(path) === endingOf(oldPath);
  if ((path === oldPath || isAlongside) && followsRenames(before, after, context.changes)) return true;
  if (path !== oldPath) return false;
  if (name === 'package.json') return changesOnlyLibraries(before, after, (from) => isVendored(from, path, context));
  return /^tsconfig.*\.json$/.test(name) && onlyTakesInMore(await compilerFor(context), before, after);
}

/** A project may take in more files and packages of types. The declarations in them are for the types guard to judge. */
function onlyTakesInMore(ts: Compiler, before: string, after: string): boolean {
  const [old, now] = [before, after].map((text) => {
    const config = Tsconfig.safeParse(ts.parseConfigFileTextToJson('tsconfig.json', text).config).data;
    if (!config) return undefined;
    const { include, files, compilerOptions = {}, ...rest } = config;
    const { types = [], ...options } = compilerOptions;
    return { lists: [include ?? (files ? [] : ['**/*']), files ?? [], types], rest, options };
  });
  if (!old || !now) return false;
  const checksJs = now.options.allowJs === true && now.options.checkJs === true;
  const expected = checksJs ? { ...old.options, allowJs: true, checkJs: true } : old.options;
  return (
    isDeepStrictEqual([old.rest, expected], [now.rest, now.options]) &&
    old.lists.every((list, at) => list.every((entry) => now.lists[at]?.includes(entry)))
  );
}

/** A package that the repository already held, and that the attempt leaves as it is. */
function isVendored(from: string, manifest: string, { cwd, root, changes }: GuardContext): boolean {
  const source = resolve(cwd, posix.dirname(manifest), from.replace(/^file:/, ''));
  const isEdited = changes.some(({ path }) => isInside(source, resolve(cwd, path)));
  return from.startsWith('file:') && isInside(root, source) && existsSync(source) && !isEdited;
}

function isMeasuringTool(name: string): boolean {
  return !name.startsWith('@types/') && isListed('packages', name);
}

function changesOnlyLibraries(before: string, after: string, isOwn: (from: string) => boolean): boolean {
  const isTrusted = (name: string, from: string): boolean =>
    !FROM_ELSEWHERE.test(from) || (!before.includes(JSON.stringify(name)) && isOwn(from));
  const [old, now] = [before, after].map((text) => {
    const manifest = Manifest.safeParse(parseJson(text)).data;
    if (!manifest) return undefined;
    const { dependencies, devDependencies, peerDependencies, optionalDependencies, ...rest } = manifest;
    const all = { ...peerDependencies, ...optionalDependencies, ...dependencies, ...devDependencies };
    const pinned = Object.entries(all).filter(([name, from]) => isMeasuringTool(name) || !isTrusted(name, from));
    return { rest, pinned: Object.fromEntries(pinned) };
  });
  return old !== undefined && isDeepStrictEqual(old, now);
}

/** The texts differ only in strings that name a source file, which the attempt renamed. */
function followsRenames(before: string, after: string, changes: readonly Change[]): boolean {
  const renames = changes.filter(({ path, oldPath }) => path !== oldPath && !isTestMaterial(oldPath));
  const [old = [], now = []] = [before, after].map((text) => text.split(/["']/));
  const names = (text: string, path: string): boolean =>
    text.includes('/') && [text, stemOf(text)].some((it) => posix.basename(it) === posix.basename(stemOf(path)));
  return (
    renames.length > 0 &&
    old.length === now.length &&
    old.every((part, at) => {
      const other = now[at] ?? '';
      return part === other || renames.some(({ oldPath, path }) => names(part, oldPath) && names(other, path));
    })
  );
}
