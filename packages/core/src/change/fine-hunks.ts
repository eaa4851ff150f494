import type { Hunk, Lines } from '../goal/guard.js';

const COMMENT = /^\s*(?:\/\/|\/\*|\*|#\s|--\s|<!--)/;

/**
 * Git joins edits on neighbouring lines into one hunk. Where every line was only added to, as by `!` or a type, or only
 * taken from, each is an edit of its own, together with any new comment above it. Any other hunk stays whole.
 */
export function finer(hunk: Hunk): Hunk[] {
  const [old, now] = [statementsOf(hunk.before), statementsOf(hunk.after)];
  if (old.length < 2 || old.length !== now.length) return [hunk];
  const pairs = old.flatMap((before, at) => (now[at] ? { before, after: now[at] } : []));
  return pairs.every(({ before, after }) => isExtended(before.lines.at(-1) ?? '', after.lines.at(-1) ?? ''))
    ? pairs
    : [hunk];
}

export function isComment(line: string): boolean {
  return COMMENT.test(line);
}

/** Each line of code, with the comments above it. */
function statementsOf({ start, lines }: Lines): Lines[] {
  const starts = lines.flatMap((_, at) => (at === 0 || !isComment(lines[at - 1] ?? '') ? at : []));
  return starts.map((from, at) => ({ start: start + from, lines: lines.slice(from, starts[at + 1]) }));
}

/** Whether one line holds all of the other's words and signs, and opens no more brackets than it. */
function isExtended(first: string, second: string): boolean {
  const [short = [], long = []] = [first, second]
    .map((line): string[] => line.match(/\w+|\S/g) ?? [])
    .sort((a, b) => a.length - b.length);
  const depth = (tokens: string[]): number =>
    tokens.reduce((sum, token) => sum + Number('([{'.includes(token)) - Number(')]}'.includes(token)), 0);
  const matched = long.reduce((found, token) => found + Number(token === short[found]), 0);
  return matched === short.length && depth(short) === depth(long);
}
