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
    for (const [index, line] of all.entries()) {
      const [path, row, column, text] = partsOf(line, all[index - 1] ?? '');
      if (path === undefined || text === undefined || !isPath(path, places) || INTERPRETER_WARNING.test(line)) continue;
      const last = findings.at(-1);
      if (REMARK.test(text)) {
        // mypy also prints notes that belong to no error.
        if (column !== undefined || last?.line === Number(row)) addDetail(last, line);
        continue;
      }
      const { code, message } = describe(text.trim());
      const finding: Finding = { file: places.locate(path), line: Number(row), code, message };
      if (column !== undefined) finding.column = Number(column);
      if (FATAL.test(text) || UNPARSED.test(text)) return hiding('A syntax error or a fatal error', finding);
      findings.push(finding);
    }
    const stop = all.find((line) => GAVE_UP.test(line));
    if (stop) return invalid(`The tool did not check everything. Mend this first: ${stop.slice(0, 200)}`);
    if (findings.length === 0)
      return all.some((line) => ALL_CLEAR.test(line)) ? { kind: 'count', findings } : undefined;
    const summary = sumOf(all, SUMMARY) ?? 0;
    return summary > findings.length ? disagreement('the tool', summary, findings.length) : { kind: 'count', findings };
  },
};

/** Path, line, column and message. */
function partsOf(line: string, previous: string): (string | undefined)[] {
  const arrow = ARROW.exec(line);
  return arrow ? [...arrow.slice(1), ` ${previous}`] : (LOCATED.exec(line)?.slice(1) ?? []);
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
