import type { Joiner } from '../contracts/command.js';

/** What stands between a simple command and the next. `;` also stands for a new line and for `&`. */
export type ShellItem = { kind: 'command'; words: string[]; joiner: Joiner } | { kind: 'open' } | { kind: 'close' };

// In order: a comment, a redirection, an operator, a word. A backslash escapes only what a shell would otherwise
// obey, so that Windows paths survive.
const TOKEN =
  /#[^\n]*|(?<redirection>&>>?|\d?(?:>>?|<)&?)|(?<operator>&&|\|\||[|;&\n()])|\\\r?\n|(?<word>(?:"(?:\\.|[^"\\])*"|'[^']*'|\$\([^()]*\)|\\[ "'&|;()<>]|[^\s&|;()<>])+)/g;
const SUBSTITUTION = /\$\(([^()]*)\)/g;
const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\([ "'&|;()<>])/g;
/** Far above any real command line; it bounds the work on a file that only looks like a script. */
const LONGEST = 20_000;

/**
 * Splits a command line as `sh` and `cmd.exe` do in everyday use. Nothing is expanded, and redirections are dropped.
 * `spellings` learns how each word was quoted.
 */
export function parseShell(line: string, asWritten: Map<string, string>): ShellItem[] {
  const items: ShellItem[] = [];
  let words: string[] = [];
  let redirected = false;
  const end = (joiner: Joiner): void => {
    if (words.length > 0) items.push({ kind: 'command', words, joiner });
    else if (joiner !== ';') rejoin(items, joiner);
    words = [];
  };
  for (const { groups: { redirection, operator, word } = {} } of line.slice(0, LONGEST).matchAll(TOKEN)) {
    if (word !== undefined && !redirected) {
      words.push(unquote(word));
      asWritten.set(unquote(word), word);
      for (const [, inner = ''] of word.matchAll(SUBSTITUTION)) {
        items.push({ kind: 'open' }, ...parseShell(inner, asWritten), { kind: 'close' });
      }
    }
    if (operator) end(operator === '&&' || operator === '||' || operator === '|' ? operator : ';');
    if (operator === '(' || operator === ')') items.push({ kind: operator === '(' ? 'open' : 'close' });
    redirected = redirection !== undefined;
  }
  end(';');
  return items;
}

/** An operator after `)` belongs to the last command inside. */
function rejoin(items: readonly ShellItem[], joiner: Joiner): void {
  const last = items.findLast((item) => item.kind === 'command');
  if (last) last.joiner = joiner;
}

function unquote(word: string): string {
  return word.replace(
    QUOTED,
    (_, double?: string, single?: string, escaped?: string) =>
      double?.replace(/\\(["$`])/g, '$1') ?? single ?? escaped ?? '',
  );
}
