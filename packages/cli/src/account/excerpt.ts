import type { DiffLine, FileDiff } from './hunks.js';

/** New lines on each side of a place. */
const AROUND = 2;
/** For each run of changed lines. */
const MOST_REMOVED = 5;

/** The few lines of a diff that show what changed at `line`. */
export function excerptAt(diff: FileDiff | undefined, line: number): DiffLine[] {
  const isNear = (each: DiffLine): boolean => Math.abs(each.line - line) <= AROUND;
  const lines = diff?.hunks.findLast(({ newStart }) => newStart <= Math.max(line, 1))?.lines ?? [];
  return runsOf(lines).flatMap(({ removed, kept }) => {
    const near = kept.filter(isNear);
    const [first] = near;
    if (!first && !removed.some(isNear)) return [];
    // Of a long replacement, the old lines that stood about where the shown ones stand.
    const offset = first?.kind === 'added' ? kept.indexOf(first) : 0;
    const start = Math.max(Math.min(offset, removed.length - MOST_REMOVED), 0);
    const isReplaced = first?.kind === 'added' || removed.some(isNear);
    return [...(isReplaced ? removed.slice(start, start + MOST_REMOVED) : []), ...near];
  });
}

/** Each run of added or of unchanged lines, with the removed lines just before it. */
function runsOf(lines: readonly DiffLine[]): { removed: DiffLine[]; kept: DiffLine[] }[] {
  const runs: { removed: DiffLine[]; kept: DiffLine[] }[] = [];
  for (const [at, line] of lines.entries()) {
    const previous = lines[at - 1]?.kind;
    if (previous !== line.kind && previous !== 'removed') runs.push({ removed: [], kept: [] });
    runs.at(-1)?.[line.kind === 'removed' ? 'removed' : 'kept'].push(line);
  }
  return runs;
}
