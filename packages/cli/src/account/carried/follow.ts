import { type DiffLine, type FileDiff, type Hunk, textsOf } from '../hunks.js';

/** A line of a file, whose path starts at the repository's root. Line 0 stands for the whole file. */
export interface Position {
  path: string;
  line: number;
}

export interface Followed extends Position {
  /** What the line replaced when it was written. If one of these comes back, the change was reverted. */
  replaced: readonly string[];
  /** The most that may happen to its line without taking it away. */
  survives: 'reformat' | 'addition' | 'rewrite';
}

/** A formatter spreads a line over no more lines than this. */
const MOST_WRAPPED = 12;
/** A shorter line, such as `return x`, turns up in other files by chance. */
const FEWEST_TOKENS_TO_MOVE = 4;

/**
 * Where a line is after a commit, or undefined if the commit removed it. An edited line is still the same line if it
 * was only reformatted or added to, as by a type annotation. The diffs have no context lines.
 */
export function follow(from: Followed, diff: FileDiff, all: readonly FileDiff[]): Position | undefined {
  const { path } = diff;
  if (from.line === 0) return diff.isDeleted ? undefined : { path, line: 0 };
  let shift = 0;
  for (const hunk of diff.hunks) {
    if (from.line < hunk.oldStart) break;
    const removed = textsOf(hunk, 'removed');
    const text = removed[from.line - hunk.oldStart];
    if (text !== undefined) {
      const added = nearestFirst(hunk, from.line - hunk.oldStart, removed.length);
      const line = edited(text, from, added, hunk);
      const rewritten = from.survives === 'rewrite' && added[0] ? { path, line: added[0].line } : undefined;
      return line ? { path, line } : (moved(text, diff, all) ?? rewritten);
    }
    shift += hunk.lines.length - 2 * removed.length;
  }
  return diff.isDeleted ? undefined : { path, line: from.line + shift };
}

function nearestFirst({ lines, newStart }: Hunk, offset: number, removed: number): DiffLine[] {
  const added = lines.filter(({ kind }) => kind === 'added');
  const expected = newStart + (offset * added.length) / removed;
  return added.sort((a, b) => Math.abs(a.line - expected) - Math.abs(b.line - expected));
}

function edited(
  text: string,
  { replaced, survives }: Followed,
  added: readonly DiffLine[],
  hunk: Hunk,
): number | undefined {
  const wanted = tokensOf(text);
  const same = added.find((line) => isSame(tokensOf(line.text), wanted));
  if (same) return same.line;
  const isRevert = (tokens: string[]): boolean => replaced.some((old) => isSame(tokensOf(old), tokens));
  const texts = textsOf(hunk, 'added');
  return added.find(({ line, text: now }) => {
    const tokens = tokensOf(now);
    const wrapped = tokensOf(texts.slice(line - hunk.newStart, line - hunk.newStart + MOST_WRAPPED).join('\n'));
    const holdsIt =
      (survives !== 'reformat' && isSubsequence(wanted, tokens)) || isSame(wrapped.slice(0, wanted.length), wanted);
    return tokens.length > 0 && holdsIt && !isRevert(tokens);
  })?.line;
}

/** The same line, added somewhere else by the same commit. */
function moved(text: string, own: FileDiff, all: readonly FileDiff[]): Position | undefined {
  if (!/\w/.test(text)) return undefined;
  const diffs = tokensOf(text).length < FEWEST_TOKENS_TO_MOVE ? [own] : [own, ...all];
  const wanted = text.trim();
  for (const { path, hunks } of diffs) {
    for (const { lines } of hunks) {
      const found = lines.find((each) => each.kind === 'added' && each.text.trim() === wanted);
      if (found) return { path, line: found.line };
    }
  }
  return undefined;
}

/** Without what formatters add and remove: spaces, quotes, commas, semicolons and parentheses. */
function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|[^\s'"`,;()]/gu) ?? [];
}

function isSame(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && isSubsequence(a, b);
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((found, token) => found + Number(token === part[found]), 0) === part.length;
}
