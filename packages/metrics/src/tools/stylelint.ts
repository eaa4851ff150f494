import type { Finding } from '@ralph/core';
import { oneLine, parseJson } from '@ralph/core/base';
import * as z from 'zod';
import {
  cutShort,
  disagreement,
  hiding,
  invalid,
  type Output,
  type OutputFormat,
  type Parsed,
  sumOf,
} from '../contracts/format.js';
import { disableComments } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { growth } from '../formats/bulk-suppressions.js';
import { splitRule } from '../formats/stylish.js';
import { withoutOptions } from '../shell/arguments.js';
import { cacheFlag, emptyInput } from './linters.js';

const ROW = /^ +(\d+):(\d+) +[✖×⚠‼] +/;
const SUMMARY = /^(?:[✖×⚠‼] )?(\d+) problems? \(\d+ errors?, \d+ warnings?\)/;
const REPORT = /^\[\{"source":/;

const Report = z.array(
  z.object({
    source: z.string(),
    invalidOptionWarnings: z.array(z.object({ text: z.string() })).default([]),
    warnings: z.array(
      z.object({ line: z.number().default(0), column: z.number().optional(), rule: z.string(), text: z.string() }),
    ),
  }),
);

/** Its `string`, `verbose` and `json` formatters. The first prints nothing at zero. */
const format: OutputFormat = {
  name: 'stylelint',
  subject: 'lint',
  sign: new RegExp(`${ROW.source}|${REPORT.source}`),
  parse(output) {
    const reports = output.lines.filter((line) => REPORT.test(line));
    const parsed = reports.length > 0 ? parseReports(reports, output) : parseTable(output);
    const unparsed = parsed?.kind === 'count' && parsed.findings.find(({ code }) => code === 'CssSyntaxError');
    return unparsed ? hiding('A parse error', unparsed) : parsed;
  },
};

export const stylelint: Tool = {
  runs: named('stylelint'),
  format,
  readsOnly: true,
  cache: cacheFlag('.stylelintcache'),
  problems: emptyInput(/^--(?:allow-empty-input|aei)$/, '--formatter=json'),
  fix: ({ args }) => [...withoutOptions(args, /^(-f|--formatter|-o|--output-file)$/, /^--(fix(=.*)?|cache)$/), '--fix'],
  configFiles: configsOf('stylelint'),
  suppressions: disableComments('stylelint'),
  bulkSuppressions: { file: 'stylelint-suppressions.json', growth },
};

function parseTable({ lines, places }: Output): Parsed | undefined {
  const option = lines.find((line) => line.startsWith('Invalid Option: '));
  if (option) return skippedRule(option);
  const findings: Finding[] = [];
  let file = '';
  for (const line of lines) {
    const row = ROW.exec(line);
    if (/^\S/.test(line)) file = line;
    if (!row) continue;
    const [message, code] = splitRule(line.slice(row[0].length));
    findings.push({ file: places.locate(file), line: Number(row[1]), column: Number(row[2]), code, message });
  }
  if (findings.length === 0) return undefined;
  const summary = sumOf(lines, SUMMARY);
  if (summary === undefined) return cutShort('stylelint');
  return summary === findings.length
    ? { kind: 'count', findings }
    : disagreement('stylelint', summary, findings.length);
}

function parseReports(reports: readonly string[], { places }: Output): Parsed {
  const results = Report.safeParse(reports.flatMap((report) => parseJson(report))).data;
  if (!results) return invalid("stylelint's JSON report is cut or damaged. Make the command print all of it.");
  const [option] = results.flatMap(({ invalidOptionWarnings }) => invalidOptionWarnings);
  if (option) return skippedRule(option.text);
  const findings = results.flatMap(({ source, warnings }) =>
    warnings.map(({ rule, text, ...position }) => ({
      file: places.locate(source),
      ...position,
      code: rule,
      message: text.replace(` (${rule})`, ''),
    })),
  );
  return { kind: 'count', findings };
}

function skippedRule(text: string): Parsed {
  return invalid(`stylelint skips a rule whose options are wrong. Mend this first: ${oneLine(text)}`);
}
