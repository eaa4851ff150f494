import { oneLine, RalphError } from '@ralph/core/base';
import { type Encode, editUnits } from './units.js';

const LINE = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;
const NOTES_HEADING = /^(?:\ufeff|\xef\xbb\xbf)? {0,3}#{1,6}[ \t]+notes:?[ \t#]*[\r\n]*$/i;
const LONGEST_NOTE = 4000;

/** Ticks the task on a line, counted from 1. Every other byte stays. */
export function tickTask(bytes: Uint8Array, line: number): Uint8Array {
  return editLines(bytes, (lines) => {
    const box = /^([^[]*)\[[^\]]{1,12}\]/;
    const text = lines[line - 1] ?? '';
    if (!box.test(text)) throw new RalphError('invalid-option', `Line ${line} of the plan holds no task.`);
    return lines.with(line - 1, text.replace(box, '$1[x]'));
  });
}

/** Puts a dated note directly below `## Notes`, which is added if it is missing. Every other byte stays. */
export function addNote(bytes: Uint8Array, note: string, now = new Date()): Uint8Array {
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return editLines(bytes, (lines, encode) => {
    const ending = /\r\n?|\n/.exec(lines[0] ?? '')?.[0] ?? '\n';
    // On one line and behind its date, a note cannot be read as a task.
    const entry = encode(`- ${day}: ${oneLine(note, LONGEST_NOTE)}`) + ending;
    const heading = notesHeading(lines);
    const cut = heading < 0 ? lines.length : heading + 1;
    const last = lines[cut - 1];
    const close = last === undefined || /[\r\n]$/.test(last) ? '' : ending;
    const title = heading < 0 ? `${last?.trim() ? ending : ''}## Notes${ending}` : '';
    return lines.toSpliced(cut, 0, close + title + entry);
  });
}

/** A heading in an example or a comment does not count. */
function notesHeading(lines: readonly string[]): number {
  let closer: string | undefined;
  return lines.findIndex((line) => {
    if (closer === undefined) {
      closer =
        /^ {0,3}<!--/.test(line) && !line.includes('-->')
          ? '-->'
          : /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, 200))?.[1];
      return NOTES_HEADING.test(line);
    }
    if (closer === '-->' ? line.includes(closer) : line.trimStart().startsWith(closer)) closer = undefined;
    return false;
  });
}

function editLines(bytes: Uint8Array, edit: (lines: string[], encode: Encode) => string[]): Uint8Array {
  return editUnits(bytes, (units, encode) => edit(units.match(LINE) ?? [], encode).join(''));
}
