import { decodeText, encodingOf } from '../base/text.js';
import type { Change, Hunk, Lines } from '../goal/guard.js';
import { fromFolder, type Repository } from '../workspace/repository.js';
import { type Difference, diffTrees, type Entry, GITLINK, readBlobs } from '../workspace/trees.js';

/** A change as guards see it, with git's own account of it. */
export interface ChangedFile extends Change {
  difference: Difference;
}

/** Every file that differs between two trees. Guards, evidence and salvage all work from the same one. */
export type ChangeSet = readonly ChangedFile[];

const SYMLINK = '120000';
const HEADER = /^(?:index (\w+\.\.\w+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)/;

/** An editor may convert a file's line endings as it saves, and that must not make the whole file one hunk. */
const HUNKS = ['-U0', '--inter-hunk-context=0', '--ignore-cr-at-eol', '--text', '--full-index'];
const DIFF = ['diff-tree', '-r', '-M', ...HUNKS];
const DIFF_BLOBS = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', ...HUNKS];

export async function readChangeSet(repository: Repository, from: string, to: string): Promise<ChangeSet> {
  if (from === to) return [];
  const { git } = repository;
  const [differences, patch] = await Promise.all([diffTrees(git, from, to), git.bytes([...DIFF, from, to])]);
  const entries = differences.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = await readBlobs(git, [...new Set(entries.flatMap(({ mode, id }) => (mode === GITLINK ? [] : id)))]);
  const headers = headersByBlobs(patch.toString('latin1'));
  // The patch lacks the renames that git did not see.
  for (const { before, after } of differences) {
    if (!before || !after || before.path === after.path || before.id === after.id) continue;
    if (headers.has(`${before.id}..${after.id}`) || before.mode === GITLINK) continue;
    const own = await git.bytes([...DIFF_BLOBS, before.id, after.id]);
    for (const [key, found] of headersByBlobs(own.toString('latin1'))) headers.set(key, found);
  }

  const isBinary = (entry: Entry): boolean => entry.mode === GITLINK || isMostlyBinary(bytesOf(entry));
  const bytesOf = (entry: Entry): Buffer => blobs.get(entry.id) ?? Buffer.of();
  const textOf = (entry: Entry | undefined): string | undefined =>
    entry && (isBinary(entry) ? '' : decodeText(bytesOf(entry)));
  const hunksOf = ({ before, after }: Difference): Hunk[] => {
    const [old, now] = [before, after].map((entry) => (entry ? linesOf(entry, bytesOf(entry)) : []));
    const own = headers.get([before, after].map((entry) => entry?.id ?? '').join('..')) ?? [];
    if (!old || !now) return [];
    if (own.length === 0 && !(before && after) && old.length + now.length > 0)
      return [{ before: { start: 1, lines: old }, after: { start: 1, lines: now } }];
    return own.map(([, , oldStart, oldCount, start, count]) => ({
      before: slice(old, oldStart, oldCount),
      after: slice(now, start, count),
    }));
  };
  return differences.map((difference) => {
    const { before, after } = difference;
    const now = after ?? before;
    return {
      path: fromFolder(repository, now?.path ?? ''),
      oldPath: fromFolder(repository, (before ?? after)?.path ?? ''),
      before: textOf(before),
      after: textOf(after),
      kind: now?.mode === SYMLINK ? 'link' : now && isBinary(now) ? 'binary' : 'text',
      hunks: hunksOf(difference),
      difference,
    };
  });
}

/** A file's lines as git splits them. A link, a submodule and a file in UTF-16 have none. */
export function linesOf({ mode }: Entry, bytes: Buffer): string[] | undefined {
  if (!mode.startsWith('100') || encodingOf(bytes) !== 'utf-8') return undefined;
  return bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Git calls a file binary for one NUL byte. Compilers do not, so that alone must not hide a file from the guards. */
function isMostlyBinary(bytes: Buffer): boolean {
  const start = bytes.subarray(0, 8000);
  return encodingOf(bytes) === 'utf-8' && start.includes(0) && start.toString().split('\ufffd').length > 20;
}

/** The key is the ids of the two blobs, which git never quotes as it does paths. An absent side has no id. */
function headersByBlobs(patch: string): Map<string, RegExpExecArray[]> {
  const headers = new Map<string, RegExpExecArray[]>();
  let current: RegExpExecArray[] = [];
  for (const line of patch.split('\n')) {
    const match = HEADER.exec(line);
    if (match?.[1]) headers.set(match[1].replace(/\b0+\b/, ''), (current = []));
    else if (match) current.push(match);
  }
  return headers;
}

function slice(lines: readonly string[], first = '', count = '1'): Lines {
  const start = Number(first) + Number(count === '0');
  return { start, lines: lines.slice(start - 1, start - 1 + Number(count)) };
}
