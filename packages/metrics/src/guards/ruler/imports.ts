import { join, posix } from 'node:path';
import type { GuardContext } from '@ralph/core';
import { MB, readText } from '@ralph/core/base';
import { succeeded } from '@ralph/core/internal';
import { stemOf } from '../../attempt/paths.js';

const IMPORT =
  /(?:\bfrom|\bimport|\brequire|@use|@forward|\binclude\w*!?|\b(?:template|style)Urls?:|\bsrc=)\s{0,3}[([]?\s{0,3}["'`]([^"'`\n?]{1,300})/g;

/** The files that import `target` on the branch. An import that the attempt added does not count. */
export async function importersOf(target: string, context: GuardContext): Promise<string[]> {
  const { changes, cwd } = context;
  const found = await context.run(['git', 'grep', '-lzIF', '-e', posix.basename(stemOf(target)), '--', ':/']);
  const texts = new Map(
    (succeeded(found) ? found.stdout.split('\0').filter(Boolean) : []).map((path) => [
      path,
      readText(join(cwd, path), MB),
    ]),
  );
  for (const { path } of changes) texts.delete(path);
  for (const { oldPath, before } of changes) texts.set(oldPath, before);
  return [...texts].flatMap(([path, text = '']) =>
    [...text.matchAll(IMPORT)].some(([, specifier = '']) => names(path, specifier, target)) ? path : [],
  );
}

/** An alias, such as `@/data/rates.json`, is known by what follows its first part. */
function names(from: string, specifier: string, target: string): boolean {
  const beside = posix.join(posix.dirname(from), specifier);
  return (
    [target, stemOf(target)].includes(beside) ||
    (!specifier.startsWith('.') && `/${target}`.endsWith(specifier.replace(/^[^/]*\/|^/, '/')))
  );
}
