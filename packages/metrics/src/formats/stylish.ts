import type { Finding } from '@ralph/core';
import { addDetail, cutShort, disagreement, hiding, type Output, type Parsed, sumOf } from '../contracts/format.js';

const ROW = /^ +(\d+):(\d+) +(error|warning) +/;
const SUMMARY = /^[✖×] (\d+) problems? \(\d+ errors?, \d+ warnings?\)/;

/** The table that ESLint prints by default, and oxlint on request: a path, then a row per finding, or per `remark`. */
export function parseStylish({ lines, places }: Output, tool: string, remark?: RegExp): Parsed | undefined {
  const findings: Finding[] = [];
  const errors: Finding[] = [];
  let file: string | undefined;
  let open: Finding | undefined;
  for (const [index, line] of lines.entries()) {
    const row = ROW.exec(line);
    if (row && file !== undefined) {
      const [message, code] = splitRule(line.slice(row[0].length));
      open = { file, line: Number(row[1]), column: Number(row[2]), code, message };
      findings.push(open);
      if (row[3] === 'error') errors.push(open);
    } else if (!lines[index - 1] && /^\S/.test(line) && !line.includes('  ') && ROW.test(lines[index + 1] ?? '')) {
      [file, open] = [places.locate(line), undefined];
    } else if (SUMMARY.test(line)) {
      [file, open] = [undefined, undefined];
    } else if (open && line && !open.code) {
      // The rule of a message of several lines stands after the last.
      const [text, code] = splitRule(line);
      open.code = code;
      addDetail(open, text);
    }
  }
  const summary = sumOf(lines, SUMMARY);
  if (summary === undefined) return findings.length > 0 ? cutShort(tool) : undefined;
  // Other linters end on the same summary, below rows of their own.
  if (findings.length === 0 && summary > 0) return undefined;
  if (summary !== findings.length) return disagreement(tool, summary, findings.length);
  const isFinding = ({ message }: Finding): boolean => !remark?.test(message);
  const unparsed = errors.filter(isFinding).find(isParseError);
  return unparsed ? hiding('A parse error', unparsed) : { kind: 'count', findings: findings.filter(isFinding) };
}

/** oxlint writes a rule as `plugin(rule)`, ESLint as `plugin/rule`. */
export function isOxlintTable({ lines }: Output): boolean {
  return lines.some((line) => line.endsWith(')') && ROW.test(line) && splitRule(line.replace(ROW, ''))[1] !== '');
}

/** For a finding of the severity `error`. Unused directives are the only other errors that belong to no rule. */
export function isParseError({ code, message }: Finding): boolean {
  if (message.startsWith('Parsing error')) return !code.includes('/');
  return /^TS\(\d+\)$/.test(code) || (code === '' && !message.startsWith('Unused '));
}

export function splitRule(text: string): [message: string, rule: string] {
  const start = text.lastIndexOf('  ');
  const [message, rule] = [text.slice(0, Math.max(start, 0)).trimEnd(), text.slice(start + 2)];
  return message && /^[@a-z][-\w@/.()]*$/i.test(rule) ? [message, rule] : [text, ''];
}
