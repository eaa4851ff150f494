import { oneLine } from '@ralph/core/base';
import type { Reach, SuppressionSyntax } from '../../contracts/suppression.js';
import { type Comment, type Layout, proseOf } from '../../languages/comments.js';
import { isScript } from '../../languages/index.js';
import { SUPPRESSIONS } from '../../tools/index.js';

const IN_COMMENTS = SUPPRESSIONS.filter(({ inCode }) => !inCode);
const IN_CODE = SUPPRESSIONS.filter(({ inCode }) => inCode);
const IN_SCRIPTS = IN_CODE.filter(({ inScripts }) => inScripts);

/** A suppression, known by what it switches off and the code that it covers. */
export interface Directive {
  file: string;
  line: number;
  comment: Comment;
  text: string;
  tool: string;
  reach: Reach;
  syntax: SuppressionSyntax;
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

export function directivesIn(file: string, { comments, code }: Layout): Directive[] {
  const statements = code.map((text, at) => ({ text: text.trim(), line: at + 1, lastLine: at + 1 }));
  const inCode = isScript(file) ? IN_SCRIPTS : IN_CODE;
  const candidates = [
    ...comments.map((comment) => ({ comment, prose: proseOf(comment), syntaxes: IN_COMMENTS })),
    ...statements.map((comment) => ({ comment, prose: comment.text, syntaxes: inCode })),
  ];
  const closers = candidates.filter(({ prose }) => SUPPRESSIONS.some(({ until }) => until?.test(prose)));
  const nextCode = nextCodeLines(code);
  return candidates.flatMap(({ comment, prose, syntaxes }) => {
    const next = nextCode[comment.lastLine] ?? code.length;
    const syntax = syntaxes.find((it) => it.pattern.test(prose) && applies(it, comment, code[next - 1] ?? ''));
    const match = syntax?.pattern.exec(prose);
    if (!syntax || !match) return [];
    const { line } = comment;
    const reach = code[line - 1]?.trim() ? syntax.reach : (syntax.alone ?? syntax.reach);
    const closer = closers.find((it) => it.comment.line > line && syntax.until?.test(it.prose));
    const end = closer?.comment.line ?? code.length;
    const [first = 1, last = end] = { line: [line, line], next: [next, next], onward: [line], file: [] }[reach];
    const rules = (match.groups?.rules ?? '').split(/[\s,]+/).filter(Boolean);
    const remark = prose.slice(match.index + match[0].length);
    return {
      file,
      line,
      comment,
      text: oneLine(comment.text, 80),
      tool: syntax.tool,
      reach,
      syntax,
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

function applies({ blockOnly, before }: SuppressionSyntax, { text }: Comment, nextLine: string): boolean {
  return (!blockOnly || text.startsWith('/*')) && (before?.test(nextLine) ?? true);
}

/** For each line, the number of the first line after it that holds code. */
function nextCodeLines(code: readonly string[]): number[] {
  const next = Array.from({ length: code.length + 1 }, () => code.length);
  for (let line = code.length - 1; line >= 0; line--) {
    next[line] = code[line]?.trim() ? line + 1 : (next[line + 1] ?? code.length);
  }
  return next;
}
