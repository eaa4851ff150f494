import { countWhile } from '../base/lookup.js';
import type { Change, Hunk } from '../goal/guard.js';
import type { Repository } from '../workspace/repository.js';
import { apply, type Difference, type Entry } from '../workspace/trees.js';
import { type ChangedFile, linesOf } from './change-set.js';

type Hunks = Pick<Change, 'hunks'>;

/** The hunk that holds a line of the new text or, failing that, one that removed the lines next to it. */
export function hunkAt({ hunks }: Hunks, line: number): Hunk | undefined {
  const next = countWhile(hunks, ({ after }) => after.start <= line);
  const near = hunks.slice(Math.max(next - 2, 0), next + 1);
  return (
    near.find(({ after }) => line >= after.start && line < after.start + after.lines.length) ??
    near.find(({ after }) => after.lines.length === 0 && (line === after.start || line === after.start - 1))
  );
}

/** Where a line of the old text is in the new: one line, or all the lines that replaced it. */
export function movedTo({ hunks }: Hunks, line: number): { first: number; last: number } {
  const hunk = hunks[countWhile(hunks, ({ before }) => before.start <= line) - 1];
  if (!hunk) return { first: line, last: line };
  const beyond = line - hunk.before.start - hunk.before.lines.length;
  const end = hunk.after.start + hunk.after.lines.length;
  return beyond < 0 ? { first: hunk.after.start, last: end - 1 } : { first: end + beyond, last: end + beyond };
}

/** `tree` with these hunks undone. A file that loses all its hunks goes back whole, with its name and mode. */
export async function undoHunks(
  repository: Repository,
  tree: string,
  unwanted: ReadonlyMap<ChangedFile, ReadonlySet<Hunk>>,
): Promise<string> {
  const edits: Difference[] = [];
  for (const [{ difference, hunks }, own] of unwanted) {
    const { before, after } = difference;
    const some = hunks.filter((hunk) => own.has(hunk));
    const rest = after && some.length < hunks.length && (await withoutHunks(repository, after, some));
    edits.push(rest ? { after: rest } : { before: after, after: before });
  }
  return apply(repository, tree, edits);
}

/** A file with these hunks undone, which are in its order. Undefined if the file has no lines. */
export async function withoutHunks(
  { git }: Repository,
  entry: Entry,
  hunks: readonly Hunk[],
): Promise<Entry | undefined> {
  const lines = linesOf(entry, await git.bytes(['cat-file', 'blob', entry.id]));
  if (!lines) return undefined;
  // Hunks overlook line endings, so the old lines may end otherwise than the file now does, or its last line not at all.
  const endings = new Set(lines.flatMap((line) => /\r?\n$/.exec(line)?.[0] ?? []));
  const [ending = '\n'] = endings;
  const adapted = (line: string): string => (endings.size === 1 ? line.replace(/\r?\n$/, ending) : line);
  const pieces: (readonly string[])[] = [];
  let next = 0;
  for (const { before, after } of hunks) {
    pieces.push(lines.slice(next, after.start - 1), before.lines.map(adapted));
    next = after.start - 1 + after.lines.length;
  }
  const text = [...pieces, lines.slice(next)]
    .flat()
    .map((line, at, all) => (line.endsWith('\n') || at === all.length - 1 ? line : line + ending))
    .join('');
  return { ...entry, id: await git.text(['hash-object', '-w', '--stdin'], Buffer.from(text, 'latin1')) };
}
