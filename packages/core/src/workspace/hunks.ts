import { encodingOf } from '../base/text.js';
import type { Repository } from './repository.js';
import { apply, type Difference, diffTrees, type Entry, readBlobs } from './trees.js';

/** Lines of one side of a hunk. `start` counts from 1; with no lines, it is the line that follows the gap. */
export interface Lines {
  start: number;
  /** With their endings, in Latin-1, which carries any bytes unharmed. */
  lines: readonly string[];
}

/** A run of changed lines, as in `git diff -U0`. */
export interface Hunk {
  before: Lines;
  after: Lines;
}

export interface FilePatch {
  difference: Difference;
  /** None where the file is not text that git can split into lines. */
  hunks: readonly Hunk[];
  /** The file's lines after the change. */
  lines: readonly string[];
}

const HEADER = /^(?:index (\w+\.\.\w+)|@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)/;

/** Every changed file between two trees, with its hunks. */
export async function readPatch({ git }: Repository, from: string, to: string): Promise<FilePatch[]> {
  const [differences, patch] = await Promise.all([
    diffTrees(git, from, to),
    git.bytes(['diff-tree', '-r', '-M', '-U0', '--inter-hunk-context=0', '--text', '--full-index', from, to]),
  ]);
  const entries = differences.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = await readBlobs(git, [...new Set(entries.flatMap(({ mode, id }) => (isFile(mode) ? id : [])))]);
  const headers = headersByBlobs(patch.toString('latin1'));
  const absent = '0'.repeat(to.length);
  return differences.map((difference) => {
    const sides = [difference.before, difference.after];
    const [old, now] = sides.map((entry) => (entry ? linesOf(blobs.get(entry.id)) : []));
    if (!old || !now) return { difference, hunks: [], lines: [] };
    const own = headers.get(sides.map((entry) => entry?.id ?? absent).join('..')) ?? [];
    const hunks = own.map(([, , oldStart, oldCount, start, count]) => ({
      before: slice(old, oldStart, oldCount),
      after: slice(now, start, count),
    }));
    return { difference, hunks, lines: now };
  });
}

function isFile(mode: string): boolean {
  return mode.startsWith('100');
}

function linesOf(bytes: Buffer | undefined): string[] | undefined {
  if (!bytes || encodingOf(bytes) !== 'utf-8') return undefined;
  return bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** By the ids of the two blobs, which git never quotes as it does paths. */
function headersByBlobs(patch: string): Map<string, RegExpExecArray[]> {
  const headers = new Map<string, RegExpExecArray[]>();
  let current: RegExpExecArray[] = [];
  for (const line of patch.split('\n')) {
    const match = HEADER.exec(line);
    if (match?.[1]) headers.set(match[1], (current = []));
    else if (match) current.push(match);
  }
  return headers;
}

function slice(lines: readonly string[], first = '', count = '1'): Lines {
  const start = Number(first) + Number(count === '0');
  return { start, lines: lines.slice(start - 1, start - 1 + Number(count)) };
}

/** The hunk that holds a line of the new text or, failing that, one that removed the lines next to it. */
export function hunkAt({ hunks }: FilePatch, line: number): Hunk | undefined {
  return (
    hunks.find(({ after }) => line >= after.start && line < after.start + after.lines.length) ??
    hunks.find(({ after }) => after.lines.length === 0 && (line === after.start || line === after.start - 1))
  );
}

/** Where a line of the old text is in the new: one line, or all the lines that replaced it. */
export function movedTo({ hunks }: FilePatch, line: number): { first: number; last: number } {
  const hunk = hunks.findLast(({ before }) => before.start <= line);
  if (!hunk) return { first: line, last: line };
  const beyond = line - hunk.before.start - hunk.before.lines.length;
  const end = hunk.after.start + hunk.after.lines.length;
  return beyond < 0 ? { first: hunk.after.start, last: end - 1 } : { first: end + beyond, last: end + beyond };
}

/** `tree` with these hunks undone. A file that loses all its hunks goes back whole, with its name and mode. */
export async function undoHunks(
  repository: Repository,
  tree: string,
  unwanted: ReadonlyMap<FilePatch, ReadonlySet<Hunk>>,
): Promise<string> {
  const edits: Difference[] = [];
  for (const [{ difference, hunks, lines }, own] of unwanted) {
    if (!difference.after || own.size === hunks.length) {
      edits.push({ before: difference.after, after: difference.before });
      continue;
    }
    edits.push({
      after: await withoutHunks(
        repository,
        difference.after,
        lines,
        hunks.filter((hunk) => own.has(hunk)),
      ),
    });
  }
  return apply(repository, tree, edits);
}

/** A file that has these `lines`, with these hunks undone. They are in the order of the file. */
export async function withoutHunks(
  { git }: Repository,
  entry: Entry,
  lines: readonly string[],
  hunks: readonly Hunk[],
): Promise<Entry> {
  const text = hunks.reduceRight(
    (rest, { before, after }) => rest.toSpliced(after.start - 1, after.lines.length, before.lines.join('')),
    lines,
  );
  return { ...entry, id: await git.text(['hash-object', '-w', '--stdin'], Buffer.from(text.join(''), 'latin1')) };
}
