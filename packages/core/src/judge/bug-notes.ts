import { oneLine } from '../base/text.js';
import type { Evidence } from '../goal/evidence.js';
import type { Change, Lines } from '../goal/guard.js';
import { unmatched } from '../goal/identity.js';

const NOTE = /(?:^|[\s;,(){}>])(\/\/+|\/\*+|\*|#|--|<!--)\s*BUG:(.*)/;
const COMMENT_END = /\*\/|-->/;

/** The `BUG:` comments that these changes add. One that was only moved or indented is old. */
export function bugNotes(changes: readonly Change[]): Evidence[] {
  const notes = (side: 'before' | 'after'): Evidence[] =>
    changes.flatMap(({ path, hunks }) => hunks.flatMap((hunk) => notesIn(path, hunk[side])));
  return unmatched({ removed: notes('before'), added: notes('after') }, ({ detail }) => detail).added;
}

function notesIn(file: string, { start, lines }: Lines): Evidence[] {
  const texts = lines.map((line) => Buffer.from(line, 'latin1').toString().trim());
  return texts.flatMap((text, at): Evidence[] => {
    const [, marker = '', first] = NOTE.exec(text) ?? [];
    if (first === undefined) return [];
    const prefix = marker.includes('*') ? '*' : marker;
    const end = texts.findIndex((next, index) => index > at && (!next.startsWith(prefix) || NOTE.test(next)));
    const more = texts
      .slice(at + 1, end < 0 ? undefined : end)
      .map((next) => next.replace(/^(\*(?!\/)|\/\/+|#|--)/, ''));
    const [note = ''] = [first, ...more].join(' ').split(COMMENT_END);
    const detail = oneLine(note, 400) || 'The note gives no reason.';
    // The prompt asks for the same words at every place of one bug.
    return [{ kind: 'bug', file, line: start + at, detail, cause: detail.toLowerCase().replace(/[.!]$/, '') }];
  });
}
