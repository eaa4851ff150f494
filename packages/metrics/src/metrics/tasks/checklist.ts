import { closest, excerpt, oneLine, some } from '@ralph/core/base';
import { dialectOf, isKiros } from './dialects.js';
import { addNote, tickTask } from './edit.js';
import type { Contents, Format, Item, Passage } from './format.js';
import { isTooDeep } from './markdown.js';
import { type Entry, type Outline, readOutline } from './outline.js';
import { findSection, isWithin, type Span } from './sections.js';

const MOST_BODY_LINES = 200;

/** A Markdown file whose tasks are list items with boxes. Its path helps to tell which tool wrote it. */
export function checklist(path: string): Format {
  return {
    read: (text, section) => read(path, text, section),
    tick: async (bytes, items) => items.reduce((rest, { line }) => tickTask(rest, line), bytes),
    note: async (bytes, notes) => notes.reduceRight((rest, { text }) => addNote(rest, noteIn(text)), bytes),
  };
}

async function read(path: string, text: string, section: string | undefined): Promise<Contents> {
  const outline = await readOutline(text, { allowsStars: isKiros(path, text) });
  const { lines, headings, entries } = outline;
  const dialect = dialectOf(path, text, outline);
  const spans: Span[] = section === undefined ? [[0, Number.POSITIVE_INFINITY]] : findSection(headings, section);
  const items = itemsOf(dialect.interpret(entries), lines, spans);
  const noteSpans = findSection(headings, 'Notes');
  return {
    title: headings
      .find(({ line }) => line < (items[0]?.line ?? Number.POSITIVE_INFINITY))
      ?.text.replace(/^Plan: ?/i, ''),
    items,
    passages: passagesOf(lines, items, noteSpans),
    notes: noteSpans
      .flatMap(([start, end]) => lines.slice(start, end - 1))
      .flatMap((line) => /^[-*+] +(?!\[.\] )(\S.*)/.exec(line)?.[1] ?? []),
    guidance: (file) => [
      `Then tick its box in ${file}: \`[x]\`. If that finishes the task that it is part of, tick that one too.`,
      'You may add notes for later tasks, on lines of their own and without boxes, best under "## Notes".',
      ...(dialect.companions ? [`The files ${dialect.companions} beside it say what is to be built.`] : []),
    ],
    problem: problemOf(outline, spans, items, section),
  };
}

/** Positions close up over the entries that are no tasks, and what was nested in one stands alone. */
function itemsOf(entries: readonly (Entry | undefined)[], lines: readonly string[], spans: readonly Span[]): Item[] {
  const items: Item[] = [];
  const positions = new Map<number | undefined, number>();
  for (const [at, entry] of entries.entries()) {
    if (!entry) continue;
    const { mark: _mark, lastLine, ...item } = entry;
    positions.set(at, items.length);
    items.push({
      ...item,
      position: items.length,
      body: excerpt(lines.slice(item.line, Math.min(lastLine, item.line + MOST_BODY_LINES)).join('\n')),
      inSection: isWithin(spans, item.line),
      parent: positions.get(item.parent),
      priority: 0,
    });
  }
  return items;
}

/** Markup is left out of the words, since formatters change it. */
function passagesOf(lines: readonly string[], items: readonly Item[], noteSpans: readonly Span[]): Passage[] {
  const taskLines = new Set(items.map(({ line }) => line));
  return lines.flatMap((text, at) => {
    const words = noteIn(text)
      .replace(/^[\s>]*(?:(?:[-*+]|\d{1,9}[.)])\s+){0,9}/, '')
      .replace(/[^\p{L}\p{N}]+/gu, '');
    if (!words || taskLines.has(at + 1) || noteSpans.some(([start]) => start === at + 1)) return [];
    return { text, words, kind: isWithin(noteSpans, at + 1) ? 'note' : 'prose' };
  });
}

/** A line less a heading's marks, or the bullet and the date that `addNote` puts before a note. */
function noteIn(line: string): string {
  return line.trim().replace(/^#+ +|^[-*+] +(\d{4}-\d\d-\d\d: )?/, '');
}

function problemOf(
  outline: Outline,
  spans: readonly Span[],
  items: readonly Item[],
  section?: string,
): string | undefined {
  const { lines, headings, nearMisses } = outline;
  if (lines.some((line) => line.includes('\0'))) return 'is not text, or mixes encodings. Save it as UTF-8.';
  const tooDeep = lines.findIndex(isTooDeep) + 1;
  if (tooDeep) return `is nested too deeply at line ${tooDeep}. Flatten it.`;
  if (section !== undefined && spans.length === 0) {
    const names = headings.map(({ text }) => oneLine(text, 60));
    const meant = closest(section, names.slice(0, 500));
    const known = names.length > 0 ? `Its headings are: ${some(names, 12).join('; ')}.` : 'It has no headings.';
    return `has no section "${section}". ${meant ? `Did you mean "${meant}"? ` : ''}${known}`;
  }
  const missed = nearMisses.filter((line) => isWithin(spans, line));
  if (missed.length > 0) {
    const list = some(
      missed.map((line) => `line ${line}: ${oneLine(lines[line - 1] ?? '', 100)}${unseenIn(lines[line - 1] ?? '')}`),
      10,
    );
    return (
      `has ${missed.length === 1 ? 'a line that looks like a task but is none' : 'lines that look like tasks but are none'}:\n  ${list.join('\n  ')}\n` +
      'Write a task as `- [ ] text`, in a list of its own or indented to the text of its parent, and not after an unclosed fence or tag.' +
      (missed.some((line) => /\]\\?\*[ \d]/.test(lines[line - 1] ?? ''))
        ? ' `[ ]*` marks an optional task only in a tasks.md of Kiro, under .kiro/specs.'
        : '')
    );
  }
  if (items.some(({ inSection }) => inSection)) return undefined;
  return `has no tasks${section === undefined ? '' : ` in the section "${section}"`}. Write each as \`- [ ] text\`.`;
}

/** Pasted text may hold, before its box ends, a character that looks like a space or like nothing. */
function unseenIn(line: string): string {
  const [character] = /(?! )[\p{Z}\p{Cf}]/u.exec(line.slice(0, line.indexOf(']') + 2)) ?? [];
  if (!character) return '';
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  const name = character === '\u00a0' ? 'a no-break space' : 'an invisible character';
  return ` (it holds ${name}, U+${code}: type the start of the line anew)`;
}
