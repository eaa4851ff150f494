/** How far a directive reaches: its own line, the next line of code, on to a closing directive, or the whole file. */
export type Reach = 'line' | 'next' | 'onward' | 'file';

/** One way to tell a tool to be silent. */
export interface SuppressionSyntax {
  /** Directives of one tool can stand in for each other, as `@ts-expect-error` does for `@ts-ignore`. */
  tool: string;
  reach: Reach;
  /** Matches what a comment says. The group `rules` lists what it switches off; without it, everything is. */
  pattern: RegExp;
  /** Its reach on a line of its own, if that differs. */
  alone?: Reach;
  /** The directive that ends its reach. */
  until?: RegExp;
  /** The tool reports it once it is needless, so that it may not give way to one that stays unnoticed. */
  isChecked?: true;
  /** It is no comment but code, matched at the start of a line. */
  inCode?: true;
  /** Such code is looked for in JavaScript and TypeScript too. */
  inScripts?: true;
  /** The tool reads it only in a block comment, so that after `//` it is prose. */
  blockOnly?: true;
  /** It counts only just before such a line of code. */
  before?: RegExp;
}

/** Ways to list rules, for the end of a pattern. */
export const RULES = {
  words: /(?=\s|$)(?<rules>(?:(?!\s--)[^])*)/.source,
  names: /(?<rules>[\w/, -]*)/.source,
  inBrackets: /(?:\[(?<rules>[^\]]*)\])?/.source,
  inParentheses: /(?:\((?<rules>[^)]*)\))?/.source,
};
/** Python's tools read a directive after any `#` in a comment. */
export const HASH = /(?:^|#\s{0,9})/.source;

export function syntax(
  tool: string,
  reach: Reach,
  source: string | RegExp,
  rest?: Partial<SuppressionSyntax>,
): SuppressionSyntax {
  return { tool, reach, pattern: new RegExp(source, 'i'), ...rest };
}

/** `PREFIX-disable` and its kin, which many linters took over from ESLint. */
export function disableComments(tool: string, prefix = tool): SuppressionSyntax[] {
  return [
    syntax(tool, 'next', `^${prefix}-disable-next-line${RULES.words}`),
    syntax(tool, 'line', `^${prefix}-disable-line${RULES.words}`),
    syntax(tool, 'onward', `^${prefix}-disable${RULES.words}`, { until: new RegExp(`^${prefix}-enable`, 'i') }),
  ];
}
