import { posix } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../base/text.js';
import type { Change } from '../goal/guard.js';

const names = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
});

/** The packages that these changes add to a package.json. */
export function addedPackages(changes: readonly Change[]): string[] {
  const listed = (text = ''): string[] =>
    Object.values(manifestSchema.safeParse(parseJson(text)).data ?? {}).flatMap(Object.keys);
  const added = changes
    .filter(({ path }) => posix.basename(path) === 'package.json')
    .flatMap(({ before, after }) => {
      const old = new Set(listed(before));
      return listed(after).filter((name) => !old.has(name));
    });
  return [...new Set(added)];
}
