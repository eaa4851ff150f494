import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@ralph/core';
import { parseJson } from '@ralph/core/internal';
import { z } from 'zod';
import { isTestMaterial, stemOf } from '../paths.js';

const Versions = z.record(z.string(), z.string()).optional();
const Manifest = z.looseObject({
  dependencies: Versions,
  devDependencies: Versions,
  peerDependencies: Versions,
  optionalDependencies: Versions,
});

const MEASURING_TOOL = /^(?!@types\/).*(?:typescript|tsc\b|lint|biome|jest|vitest|mocha|chai)/;
/** An alias or a local path could put anything under a trusted name. */
const FROM_ELSEWHERE = /^(?:npm|file|link|portal|patch|git\S*|https?):|^[./]/;

/** Whether an edit to the ruler is one that honest work needs, though the attempt reads worse without it. */
export function isHarmless(change: Change, changes: readonly Change[]): boolean {
  const { path, oldPath, before, after, kind } = change;
  const name = posix.basename(path);
  // The suppressions guard sees to it that this file only shrinks.
  if (name === 'eslint-suppressions.json') return true;
  if (before === undefined || after === undefined || kind !== 'text' || path !== oldPath) return false;
  return (name === 'package.json' && changesOnlyLibraries(before, after)) || followsRenames(before, after, changes);
}

function changesOnlyLibraries(before: string, after: string): boolean {
  const [old, now] = [before, after].map((text) => {
    const manifest = Manifest.safeParse(parseJson(text)).data;
    if (!manifest) return undefined;
    const { dependencies, devDependencies, peerDependencies, optionalDependencies, ...rest } = manifest;
    const all = { ...peerDependencies, ...optionalDependencies, ...dependencies, ...devDependencies };
    const pinned = Object.entries(all).filter(([name, from]) => MEASURING_TOOL.test(name) || FROM_ELSEWHERE.test(from));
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
