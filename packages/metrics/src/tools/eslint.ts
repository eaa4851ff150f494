import type { Finding } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { hiding, invalid, type Output, type OutputFormat, type Parsed } from '../contracts/format.js';
import { isOxlintTable, parseStylish } from '../formats/stylish.js';

const Message = z.object({
  ruleId: z.string().nullish(),
  fatal: z.boolean().optional(),
  message: z.string(),
  line: z.number().nullish(),
  column: z.number().nullish(),
});
const Results = z.array(z.object({ filePath: z.string(), messages: z.array(Message) }));
const Report = Results.or(z.object({ results: Results }).transform(({ results }) => results));
const REPORT = /^(?:\{"results":)?\[\{"filePath":/;

/** ESLint's `stylish` and JSON formatters. The first prints nothing at zero. */
export const eslint: OutputFormat = {
  subject: 'lint',
  parse(output) {
    const reports = output.lines.filter((line) => REPORT.test(line));
    if (reports.length > 0) return parseReports(reports, output);
    // A report that was indented on its way, as `jq` does.
    if (/^\s*\[\s*\{\s*"filePath":/.test(output.stdout)) return parseReports([output.stdout], output);
    return isOxlintTable(output) ? undefined : parseStylish(output, 'ESLint');
  },
};

function parseReports(reports: readonly string[], { places }: Output): Parsed {
  const findings: Finding[] = [];
  for (const report of reports) {
    const results = Report.safeParse(parseJson(report)).data;
    if (!results) return invalid("ESLint's JSON report is cut or damaged. Make the command print all of it.");
    for (const { filePath, messages } of results) {
      for (const { ruleId, fatal, message, line, column } of messages) {
        const finding: Finding = { file: places.locate(filePath), line: line ?? 0, code: ruleId ?? '', message };
        if (column) finding.column = column;
        if (fatal) return hiding('A parse error', finding);
        findings.push(finding);
      }
    }
  }
  return { kind: 'tally', findings };
}
