import { type ChangeSet, readChangeSet } from '../change/change-set.js';
import { finer, isComment } from '../change/fine-hunks.js';
import { hunkAt, movedTo } from '../change/hunks.js';
import type { Repository } from '../workspace/repository.js';

/** A line whose changes are to be taken back. The path starts at the root, and line 0 stands for the whole file. */
export interface Spot {
  path: string;
  line: number;
  /** How the user named it. It is unset once a change is found there, and for a line that may well have none. */
  name?: string | undefined;
}

/** A column, as tools print one, is passed over. */
const LINES = /^(.+?):(\d+(?:,\d+)*)(?::\d+)?$/s;

/** Reads `FILE:LINE`, `FILE:LINE,LINE` or `./FILE`. Undefined for any other word, which may name a commit. */
export function parsePlace(word: string): { file: string; lines: number[] } | undefined {
  const [, file, lines] = LINES.exec(word) ?? [];
  if (file && lines) return { file, lines: lines.split(',').map(Number) };
  return /^\.\.?[/\\]/.test(word) ? { file: word, lines: [0] } : undefined;
}

/** With the smallest hunks that can be taken back alone. */
export async function readFineChanges(repository: Repository, from: string, to: string): Promise<ChangeSet> {
  return (await readChangeSet(repository, from, to)).map((file) => ({ ...file, hunks: file.hunks.flatMap(finer) }));
}

/** Where these spots are after some changes. A line that was removed is left out. */
export function moveSpots(spots: readonly Spot[], changes: ChangeSet): Spot[] {
  const byPath = new Map(changes.map((file) => [file.difference.before?.path, file]));
  return spots.flatMap((spot) => {
    const file = byPath.get(spot.path);
    if (!file) return spot;
    const path = file.difference.after?.path ?? spot.path;
    const { first, last } = spot.line === 0 ? { first: 0, last: 0 } : movedTo(file, spot.line);
    return range(first, last).map((line) => ({ ...spot, path, line }));
  });
}

/**
 * Adds the code that a `BUG:` note speaks of: the line below it or, if that did not change, the rest of its statement.
 * Taking back the note alone would hide the bug and keep its assertion. `changes` are those of the whole branch.
 */
export function withNotedCode(spots: readonly Spot[], changes: ChangeSet): Spot[] {
  const byPath = new Map(changes.map((file) => [file.difference.after?.path, file]));
  return spots.flatMap((spot) => {
    const file = byPath.get(spot.path);
    const lines = file?.after?.split('\n') ?? [];
    const note = lines[spot.line - 1] ?? '';
    if (!file || !isComment(note) || !note.includes('BUG:')) return spot;
    const first = lines.findIndex((text, at) => at >= spot.line && text.trim() !== '' && !isComment(text));
    if (first < 0) return spot;
    const indent = lines[first]?.search(/\S/) ?? 0;
    const goesOn = (text: string): boolean => !text.trim() || text.search(/\S/) > indent || /^\s*[)\]}]/.test(text);
    const end = lines.findIndex((text, at) => at > first && (!goesOn(text) || text.slice(0, indent).trim() !== ''));
    const isChanged = (hunkAt(file, first + 1)?.after.lines.length ?? 0) > 0;
    const last = isChanged ? first + 1 : end < 0 ? lines.length : end;
    return [spot, ...range(first + 1, last).map((line) => ({ path: spot.path, line }))];
  });
}

function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, at) => first + at);
}
