import type { Finding } from '@ralph/core';
import * as z from 'zod';
import {
  addDetail,
  cutShort,
  disagreement,
  hiding,
  invalid,
  type Output,
  type OutputFormat,
  type Parsed,
  sumOf,
} from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';
import { jsonIn } from '../formats/json.js';

const ROW = /^ {2}(\S.{0,1000}?)(?::(\d+):(\d+) -|:) (error|warning|information|note): (.*)$/;
const RULE = / \((report[A-Z]\w+)\)$/;
const SUMMARY = /^(\d+) errors?, (\d+) warnings?, \d+ (?:information|note)s?$/;
/** The parser's errors belong to no rule. */
const SYNTAX =
  /^(?:Expected |Unexpected |Unindent|Statements must|Invalid character|String literal is|".+" was not closed)/;

const Report = z.object({
  generalDiagnostics: z.array(
    z.object({
      file: z.string(),
      severity: z.string(),
      message: z.string(),
      rule: z.string().default(''),
      range: z.object({ start: z.object({ line: z.number(), character: z.number() }) }).optional(),
    }),
  ),
  summary: z.object({ filesAnalyzed: z.number() }),
});

/** Its text and `--outputjson`: errors and warnings. */
const format: OutputFormat = {
  name: 'pyright',
  subject: 'other',
  sign: new RegExp(`${SUMMARY.source}|^ +"generalDiagnostics": `),
  ifSilent: 'it printed no summary. Mend the error that it shows first.',
  parse(output) {
    const parsed = output.stdout.includes('"generalDiagnostics":') ? parseReport(output) : parseText(output);
    const unparsed =
      parsed?.kind === 'count' && parsed.findings.find(({ code, message }) => !code && SYNTAX.test(message));
    return unparsed ? hiding('A syntax error', unparsed) : parsed;
  },
};

/** Its suppressions are listed with mypy's, whose comments it reads too. */
export const pyright: Tool = {
  obeys: ['mypy'],
  runs: named('pyright', 'basedpyright'),
  format,
  readsOnly: true,
  watchFlags: ['--watch', '-w'],
  exits: { gaveUp: 3 },
  // Only its JSON says whether a zero comes from having checked no file.
  cap: {
    isHit: ({ args }, { findings }) =>
      findings.length === 0 && !args.some((arg) => /^--(outputjson|stats|verbose)$/.test(arg)),
    lift: ({ args }) => [...args.filter((arg) => arg !== '--outputjson'), '--outputjson'],
  },
  configFiles: /^pyrightconfig\.jsonc?$/i,
  packages: /pyright$/,
  typeErrors:
    /^report(?!Unused|Unnecessary|Unreachable|Missing(?:Imports|ModuleSource|TypeStubs)|Redeclaration|Duplicate)[A-Z]/,
  usual: { command: 'pyright', chosenBy: /^pyrightconfig\.json$/, pythonPackage: 'pyright' },
};

function parseText({ lines, places }: Output): Parsed | undefined {
  const findings: Finding[] = [];
  let open: Finding | undefined;
  for (const text of lines) {
    const [, path, line = 0, column, level, message = ''] = ROW.exec(text) ?? [];
    if (path !== undefined) {
      open = { file: places.locate(path), line: Number(line), code: '', message: message.replace(RULE, '') };
      if (column) open.column = Number(column);
      if (level === 'error' || level === 'warning') findings.push(open);
    } else if (/^\s/.test(text)) addDetail(open, text.replace(RULE, '').trim());
    else open = undefined;
    // The rule stands after a message's last line.
    if (open) open.code = RULE.exec(text)?.[1] ?? open.code;
  }
  const summary = sumOf(lines, SUMMARY);
  if (summary === undefined) return findings.length > 0 ? cutShort('pyright') : undefined;
  return summary === findings.length ? { kind: 'count', findings } : disagreement('pyright', summary, findings.length);
}

function parseReport({ stdout, places }: Output): Parsed {
  const report = Report.safeParse(jsonIn(stdout)).data;
  if (!report) return invalid("pyright's JSON report is cut or damaged. Make the command print all of it.");
  if (report.summary.filesAnalyzed === 0)
    return invalid('pyright checked no file. Check the paths in the command and in its configuration.');
  const counted = report.generalDiagnostics.filter(({ severity }) => severity === 'error' || severity === 'warning');
  const findings = counted.map(({ file, message: text, rule, range }) => {
    const [message = '', ...rest] = text.split('\n');
    const position = range && { line: range.start.line + 1, column: range.start.character + 1 };
    const finding: Finding = { file: places.locate(file), line: 0, ...position, code: rule, message };
    for (const line of rest) addDetail(finding, line.trim());
    return finding;
  });
  return { kind: 'count', findings };
}
