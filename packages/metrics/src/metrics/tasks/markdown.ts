import type { RootContent } from 'mdast';

/** A plan needs only the blocks, and emphasis and links are where Markdown parsers take quadratic time. */
const UNUSED = [
  'attention',
  'autolink',
  'characterEscape',
  'characterReference',
  'codeText',
  'definition',
  'hardBreakEscape',
  'htmlText',
  'labelEnd',
  'labelStartImage',
  'labelStartLink',
];

/** The parser's time grows with the square of a document's length, so it gets one piece at a time. */
const PIECE_LINES = 200;
/** Beyond this the parser takes minutes, and then runs out of stack. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){100}|^(?:[ \t]{200,}|\t{50,})[-*+>\d]/;

/** Whole blocks of a file. Their positions refer to `source`, which starts after `linesBefore` lines. */
export interface Piece {
  blocks: RootContent[];
  source: string;
  linesBefore: number;
}

/** The block structure of a Markdown file, less its front matter and any line that `isTooDeep`. */
export async function parseBlocks(lines: readonly string[]): Promise<Piece[]> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const usable = lines.map((line) => (isTooDeep(line) ? '' : line));
  const pieces: Piece[] = [];
  let linesBefore = frontMatterLines(lines);
  for (let size = PIECE_LINES; ; ) {
    // The parser would drop a byte order mark at the start, and shift every offset.
    const source = usable
      .slice(linesBefore, linesBefore + size)
      .join('\n')
      .replace(/^\ufeff/, '\u200b');
    const blocks = fromMarkdown(source, { extensions: [{ disable: { null: UNUSED } }] }).children.flatMap(
      (block): RootContent[] => (block.type === 'list' ? block.children : [block]),
    );
    if (linesBefore + size >= lines.length) return [...pieces, { blocks, source, linesBefore }];
    // The last block may go on below, so the next piece starts with it.
    const whole = (blocks.pop()?.position?.start.line ?? size + 1) - 1;
    if (whole > 0) pieces.push({ blocks, source, linesBefore });
    linesBefore += whole;
    size = whole > 0 ? PIECE_LINES : size * 4;
  }
}

export function isTooDeep(line: string): boolean {
  return TOO_DEEP.test(line);
}

/** A rule at the top of the file starts front matter only if a key follows it. */
function frontMatterLines(lines: readonly string[]): number {
  const [fence = '', key = ''] = lines;
  if (!/^(---|\+\+\+)\s*$/.test(fence) || !/^[\w"'.-]+ ?[:=]/.test(key)) return 0;
  return lines.findIndex((line, index) => index > 0 && line.trimEnd() === fence.trimEnd()) + 1;
}
