import type { Finding } from '@ralph/core';
import {
  addDetail,
  disagreement,
  hiding,
  invalid,
  type OutputFormat,
  type Places,
  sumOf,
} from '../contracts/format.js';

/** `path:line[:column[:end line:end column]]:message`. The path may start with a drive or `file://`. */
const LOCATED = /^((?:file:\/\/\/?)?(?:[A-Za-z]:[\\/])?[^:\s][^:]*):(\d+)(?::(\d+)(?::\d+:\d+)?)?:(.*)$/;
/** Git puts a path in quotes if it holds unusual characters, and writes those as C does. */
const QUOTED = /^"((?:[^"\\]|\\.){1,2000})":(\d+)(?::(\d+))?:(.*)$/;
const ESCAPED: Readonly<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };
/** grep shows no line of a file that it takes for binary, such as one in UTF-16. */
const BINARY = /^Binary file (.+) matches$|^grep: (.+): binary file matches$/;
/** ruff and rustc print the message first, and this below it. */
const ARROW = /^ +--> (.+?):(\d+):(\d+)$/;
const PATH = /^[^\s"'[(]*(?:[\\/]|\.[A-Za-z]\w{0,15}$)/;
const REMARK = /^ (?:note|help|info|hint): |^ +(?:required (?:from|by)|recursively required|in .{1,20} expansion of) /;
/** Python's own warnings about the tool's libraries. */
const INTERPRETER_WARNING = /(?:site-packages|lib[\\/]python)[^:]{0,300}:\d+: \w+Warning: /;
/** What gcc, ruff, flake8 and pylint say of a file that they could not read, and the first line of a crash in Ruby. */
const FATAL = /^ (?:fatal error: |invalid-syntax: |SyntaxError: |E999 |E902 |E0001: )|^in [`'][^']*': /;
const UNPARSED =
  /^ error: (?:expected .* (?:before |at end of input)|missing terminating |unterminated |.* \[syntax\]$)/;
const GAVE_UP =
  /^(?:compilation terminated|fatal error: too many errors|warning: No Python files found|Found \d+ .*\(errors prevented)/;
const SUMMARY = /^Found (\d+) errors?(?:\.$| in \d+ files? \()/;
const ALL_CLEAR = /^(?:Success: no issues found in \d+ source files?|All checks passed!)$/;

/** One finding per `path:line[:column]: message`, as mypy, ruff, gcc, go vet and `grep -n` print them. */
export const lines: OutputFormat = {
  name: 'lines',
  subject: 'other',
  parse({ lines: all, places }) {
    const findings: Finding[] = [];
    const skipped: string[] = [];
    for (const [index, line] of all.entries()) {
      const [path, row, column, text] = partsOf(line, all[index - 1] ?? '');
      if (INTERPRETER_WARNING.test(line)) continue;
      if (path === undefined || text === undefined || !isPath(path, places)) {
        skipped.push(line);
        continue;
      }
      const last = findings.at(-1);
      if (REMARK.test(text)) {
        // mypy also prints notes that belong to no error.
        if (column !== undefined || last?.line === Number(row)) addDetail(last, line);
        continue;
      }
      const { code, message } = describe(text.trim());
      const finding: Finding = { file: places.locate(path), line: Number(row), code, message };
      if (column !== undefined) finding.column = Number(column);
      // `path:line:column` alone on its line is a heading, and what was found stands below it.
      if (/^\d+$/.test(text) && all[index + 1] && !LOCATED.test(all[index + 1] ?? ''))
        addDetail(finding, all[index + 1] ?? '');
      if (FATAL.test(text) || UNPARSED.test(text)) return hiding('A syntax error or a fatal error', finding);
      findings.push(finding);
    }
    const stop = all.find((line) => GAVE_UP.test(line));
    if (stop) return invalid(`The tool did not check everything. Mend this first: ${stop.slice(0, 200)}`);
    if (findings.length === 0)
      return all.some((line) => ALL_CLEAR.test(line)) ? { kind: 'count', findings, skipped } : undefined;
    const summary = sumOf(all, SUMMARY) ?? 0;
    return summary > findings.length
      ? disagreement('the tool', summary, findings.length)
      : { kind: 'count', findings, skipped };
  },
};

/** Path, line, column and message. */
function partsOf(line: string, previous: string): (string | undefined)[] {
  const arrow = ARROW.exec(line);
  if (arrow) return [...arrow.slice(1), ` ${previous}`];
  const [, quoted, ...rest] = QUOTED.exec(line) ?? [];
  if (quoted) return [unquote(quoted), ...rest];
  const [, binary = '', other = ''] = BINARY.exec(line) ?? [];
  if (binary || other)
    return [
      (binary || other).replace(/^"(.*)"$/, (_, path: string) => unquote(path)),
      '0',
      undefined,
      'binary file matches',
    ];
  return LOCATED.exec(line)?.slice(1) ?? [];
}

function unquote(path: string): string {
  const bytes = Buffer.from(path)
    .toString('latin1')
    .replace(/\\(?:([0-7]{3})|(.))/g, (_, octal: string | undefined, letter: string) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPED[letter] ?? letter),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** Times of day, addresses and prose have colons too. */
function isPath(path: string, places: Places): boolean {
  return (PATH.test(path) && !path.includes(' ')) || places.isFile(path);
}

/** mypy and gcc put the rule last, in brackets; ruff, flake8 and pylint put it first. */
function describe(text: string): Pick<Finding, 'code' | 'message'> {
  const last = /^(?:error|warning): /.test(text) ? / \[([-\w=+,.]{1,80})\]$/.exec(text) : null;
  if (last) return { code: last[1] ?? '', message: text.slice(0, last.index).trimEnd() };
  const first = /^([A-Z]{1,5}\d{3,4}):? (?:\[\*\] )?/.exec(text);
  return { code: first?.[1] ?? '', message: text.slice(first?.[0].length) };
}
