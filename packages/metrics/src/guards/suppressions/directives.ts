import { oneLine } from '@ralph/core/base';
import { type Comment, type Layout, proseOf } from '../source/comments.js';
import { CLOSES, IN_CODE, IN_COMMENTS, type Reach, type Spelling } from './spellings.js';

/** A suppression, known by what it switches off and the code that it covers. */
export interface Directive {
  file: string;
  line: number;
  text: string;
  tool: string;
  reach: Reach;
  /** Empty for all rules. */
  rules: string[];
  /** The lines that it covers. */
  first: number;
  last: number;
  /** The file's lines, without comments. */
  code: readonly string[];
  /** What follows the directive in its comment. */
  remark: string;
}

export function directivesIn(file: string, { comments, code }: Layout, hasCodeDirectives: boolean): Directive[] {
  const statements = hasCodeDirectives
    ? code.map((text, at) => ({ text: text.trim(), line: at + 1, lastLine: at + 1 }))
    : [];
  const candidates = [
    ...comments.map((comment) => ({ comment, prose: proseOf(comment), spellings: IN_COMMENTS })),
    ...statements.map((comment) => ({ comment, prose: comment.text, spellings: IN_CODE })),
  ];
  const closers = candidates.filter(({ prose }) => CLOSES.test(prose)).map(({ comment }) => comment.line);
  const nextCode = nextCodeLines(code);
  return candidates.flatMap(({ comment, prose, spellings }) => {
    const next = nextCode[comment.lastLine] ?? code.length;
    const spelling = spellings.find((it) => it.pattern.test(prose) && applies(it, comment, code[next - 1] ?? ''));
    const match = spelling?.pattern.exec(prose);
    if (!spelling || !match) return [];
    const { line } = comment;
    const reach = reachOf(spelling, code[line - 1] ?? '');
    const end = reach === 'onward' ? (closers.find((closer) => closer > line) ?? code.length) : code.length;
    const [first = 1, last = end] = { line: [line, line], next: [next, next], onward: [line], file: [] }[reach];
    const rules = (match.groups?.rules ?? '').split(/[\s,]+/).filter(Boolean);
    const remark = prose.slice(match.index + match[0].length);
    return {
      file,
      line,
      text: oneLine(comment.text, 80),
      tool: spelling.tool,
      reach,
      rules,
      first,
      last,
      code,
      remark,
    };
  });
}

export function coveredBy({ code, first, last }: Directive): string[] {
  return code.slice(first - 1, last);
}

function applies({ blockOnly, before }: Spelling, { text }: Comment, nextLine: string): boolean {
  return (!blockOnly || text.startsWith('/*')) && (before?.test(nextLine) ?? true);
}

/** On a line of its own `# type: ignore` silences the module, and after code a pylint directive only that line. */
function reachOf({ tool, reach }: Spelling, ownLine: string): Reach {
  const isAlone = ownLine.trim() === '';
  if (tool === 'mypy' && reach === 'line' && isAlone) return 'file';
  return tool === 'pylint' && !isAlone ? 'line' : reach;
}

/** For each line, the number of the first line after it that holds code. */
function nextCodeLines(code: readonly string[]): number[] {
  const next = Array.from({ length: code.length + 1 }, () => code.length);
  for (let line = code.length - 1; line >= 0; line--) {
    next[line] = code[line]?.trim() ? line + 1 : (next[line + 1] ?? code.length);
  }
  return next;
}
