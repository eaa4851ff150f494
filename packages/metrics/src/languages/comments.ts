import type { Range, Source } from '../typescript/syntax/parse.js';
import { leavesOf } from '../typescript/syntax/tokens.js';
import { SLASHES } from './language.js';

export interface Comment {
  /** With its markers. */
  text: string;
  line: number;
  lastLine: number;
}

/** A file taken apart: its comments, and its lines with the comments blanked out. */
export interface Layout {
  comments: Comment[];
  code: string[];
}

/** `text` is the whole file, of which a component's source holds only the code. */
export function layoutOfScript(source: Source, text: string): Layout {
  const { file, component } = source;
  const inCode = leavesOf(source, file).flatMap((leaf) =>
    rangesIn(file.text.slice(leaf.pos, leaf.getStart()), new RegExp(`(${SLASHES})`, 'g'), leaf.pos),
  );
  const script = layOut(file.text, inCode);
  if (!component) return script;
  const markup = layOut(text, component.comments);
  const erase = (line: string, at: number): string =>
    script.comments
      .filter((comment) => comment.line <= at + 1 && at < comment.lastLine)
      .reduce((rest, comment) => rest.replace(comment.text.split('\n')[at + 1 - comment.line] ?? '', ''), line);
  return { comments: [...script.comments, ...markup.comments], code: markup.code.map(erase) };
}

export function layoutBy(lexer: RegExp, text: string): Layout {
  return layOut(text, rangesIn(text, lexer, 0));
}

/** What a comment says, without its markers. */
export function proseOf({ text }: Comment): string {
  const open = /^(?:\/[/*]+|#+|<!--)/.exec(text)?.[0].length ?? 0;
  const close = text.startsWith('/*') ? 2 : text.startsWith('<!--') ? 3 : 0;
  return text.slice(open, Math.max(open, text.length - close)).trim();
}

function rangesIn(text: string, lexer: RegExp, offset: number): Range[] {
  return [...text.matchAll(lexer)].flatMap(({ index, 1: comment }) =>
    comment ? { start: offset + index, end: offset + index + comment.length } : [],
  );
}

function layOut(text: string, ranges: readonly Range[]): Layout {
  const comments: Comment[] = [];
  const breaks = (part: string): number => part.split('\n').length - 1;
  let [code, at, line] = ['', 0, 1];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start < at) continue;
    const [gap, comment] = [text.slice(at, start), text.slice(start, end)];
    line += breaks(gap);
    comments.push({ text: comment, line, lastLine: line + breaks(comment) });
    code += `${gap} ${'\n'.repeat(breaks(comment))}`;
    [at, line] = [end, line + breaks(comment)];
  }
  return { comments, code: (code + text.slice(at)).split('\n') };
}

/** The text without these comments and the lines that held nothing else, and the old number of each line that is left. */
export function withoutComments(text: string, comments: readonly Comment[]): { text: string; numbers: number[] } {
  const lines = text.split(/\r?\n/).map((content, at) => ({ content, number: at + 1, isCut: false }));
  for (const comment of comments) {
    for (const [at, part] of comment.text.trimEnd().split(/\r?\n/).entries()) {
      const line = lines[comment.line - 1 + at];
      const start = line?.content.lastIndexOf(part) ?? -1;
      if (!line || start < 0) continue;
      const [head, tail] = [line.content.slice(0, start), line.content.slice(start + part.length).trim()];
      line.content = (head + tail).trimEnd();
      line.isCut = true;
    }
  }
  const left = lines.filter(({ content, isCut }) => !isCut || content !== '');
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  return { text: left.map(({ content }) => content).join(ending), numbers: left.map(({ number }) => number) };
}
