import { plainText } from '@ralph/core/base';

/** What a box holds. Any mark but `x` and `-` is open, so that a mark we do not know never reads as done. */
export type Box = 'open' | 'done' | 'skipped';

/** Prettier escapes a star after the box, and Kiro may put a task's number right after it. */
const BOX = /^\[([^\]\n]\p{M}{0,2})\](\\?\*)?(?:\s+|(?<=\*)(?=\d))(\S.*)/su;
const BULLET = String.raw`(?:[-*+•–—]|\d{1,9}[.)]|#{1,6})`;
/** A box, or an attempt at one, that is not the start of a link. */
const BOXLIKE = String.raw`(?:\\?\[\s{0,3}[xX]?\s{0,3}\\?\](?![([])|\[[^\]\w]\](?![([])|[☐☑☒□])`;
const NEAR_MISS = new RegExp(String.raw`^(?:(?:${BULLET}\s{0,8}){1,3}[*_~]{0,2}${BOXLIKE}|\[ \](?![([])|☐)`, 'u');

/** The box and text of a list item's first line, if that is a task. */
export function readBox(line: string): { mark: string; box: Box; hasStar: boolean; text: string } | undefined {
  const [, mark, star, text] = BOX.exec(line) ?? [];
  if (mark === undefined || text === undefined) return undefined;
  const box = mark === '-' ? 'skipped' : mark.toLowerCase() === 'x' ? 'done' : 'open';
  return { mark, box, hasStar: star !== undefined, text: text.trim() };
}

/** Whether a line that Markdown does not read as a task was surely meant as one. Pasted text may hide marks. */
export function looksLikeTask(line: string): boolean {
  return NEAR_MISS.test(plainText(line).replace(/^[\s>\p{Cf}]+/u, ''));
}
