import { posix } from 'node:path';
import * as z from 'zod';
import { decodeText, encodingOf, parseJson } from '../base/text.js';
import type { Change } from '../goal/guard.js';
import type { Repository } from '../workspace/repository.js';
import { type Difference, type Entry, GITLINK, readBlobs } from '../workspace/trees.js';

const SYMLINK = '120000';

/** Git's paths start at the root; the user's, the tools' and the guards' start at the folder. */
export function fromFolder({ folder }: Repository, path: string): string {
  return folder ? posix.relative(`/${folder}`, `/${path}`) : path;
}

/** Each change, with the difference that it shows. */
export async function readChanges(
  repository: Repository,
  differences: readonly Difference[],
): Promise<Map<Change, Difference>> {
  const entries = differences.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = await readBlobs(repository.git, [
    ...new Set(entries.flatMap(({ mode, id }) => (mode === GITLINK ? [] : id))),
  ]);
  const isBinary = (entry: Entry | undefined): boolean => {
    const bytes = entry && blobs.get(entry.id);
    return entry?.mode === GITLINK || (bytes !== undefined && encodingOf(bytes) === 'utf-8' && isMostlyBinary(bytes));
  };
  const textOf = (entry: Entry | undefined): string | undefined =>
    entry && (isBinary(entry) ? '' : decodeText(blobs.get(entry.id) ?? Buffer.of()));
  return new Map(
    differences.map((difference) => {
      const { before, after } = difference;
      const now = after ?? before;
      const change: Change = {
        path: fromFolder(repository, now?.path ?? ''),
        oldPath: fromFolder(repository, (before ?? after)?.path ?? ''),
        before: textOf(before),
        after: textOf(after),
        kind: now?.mode === SYMLINK ? 'link' : isBinary(now) ? 'binary' : 'text',
      };
      return [change, difference];
    }),
  );
}

/** Git calls a file binary for one NUL byte. Compilers do not, so that alone must not hide a file from the guards. */
function isMostlyBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0) && bytes.toString('utf8', 0, 8000).split('\ufffd').length > 20;
}

const names = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({
  dependencies: names,
  devDependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
});

export function addedDependencies(changes: readonly Change[]): string[] {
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
