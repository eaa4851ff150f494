import { join } from 'node:path';
import type { Finding } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
import * as z from 'zod';
import { hiding, invalid, type Output, type OutputFormat, type Parsed } from '../contracts/format.js';
import { disableComments, RULES, syntax } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { growth } from '../formats/bulk-suppressions.js';
import { isOxlintTable, parseStylish } from '../formats/stylish.js';
import { valuesOf, withoutOptions } from '../shell/arguments.js';
import { isFile } from '../shell/places.js';
import { cacheFlag, emptyInput } from './linters.js';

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
/** A row as `next lint` prints it. */
const NEXT_ROW = /^(\d+:\d+) {2}(Error|Warning): /;
const BULK_FILE = 'eslint-suppressions.json';

/** ESLint's `stylish` and JSON formatters, and the table of `next lint`. The first prints nothing at zero. */
const format: OutputFormat = {
  name: 'eslint',
  subject: 'lint',
  parse(output) {
    const reports = output.lines.filter((line) => REPORT.test(line));
    if (reports.length > 0) return parseReports(reports, output);
    // A report that was indented on its way, as `jq` does.
    if (/^\s*\[\s*\{\s*"filePath":/.test(output.stdout)) return parseReports([output.stdout], output);
    if (output.lines.some((line) => NEXT_ROW.test(line)))
      return parseStylish({ ...output, lines: asStylish(output.lines) }, 'next lint');
    return isOxlintTable(output) ? undefined : parseStylish(output, 'ESLint');
  },
};

export const eslint: Tool = {
  runs: named('eslint'),
  format,
  readsOnly: true,
  cache: cacheFlag('.eslintcache'),
  problems: emptyInput(/^--(?:no-error-on-unmatched-pattern|pass-on-no-patterns)$/, '--format=json'),
  fix: ({ args, cwd }) => [
    ...withoutOptions(args, /^(-f|--format|-o|--output-file|--cache-location)$/, /^--(fix|fix-dry-run|cache)$/),
    '--fix',
    // ESLint fails on a bulk suppression whose finding is gone.
    ...(isFile(join(cwd, BULK_FILE)) ? ['--prune-suppressions'] : []),
  ],
  configFiles: configsOf('eslint'),
  suppressions: [
    ...disableComments('eslint', '(?:es|ox)lint'),
    syntax('eslint', 'file', /^eslint\s(?<rules>\s*["']?[\w@/-]+["']?\s*:(?:(?!\s--)[^])*)/, { blockOnly: true }),
    syntax('eslint globals', 'file', `^(?:globals?|exported|eslint-env)(?=\\s)${RULES.words}`, { blockOnly: true }),
    // A note on a bug may use these words too.
    syntax('eslint fallthrough', 'next', /^(?!BUG:)[^]*?falls?\s?through/, { before: /^\s*(?:case\b|default\b|\})/ }),
    syntax('eslint default', 'next', '^no default$'),
  ],
  bulkSuppressions: { file: BULK_FILE, pruneFlag: '--prune-suppressions', growth },
  usual: { command: 'eslint .', chosenBy: /^(?:eslint\.config\.|\.eslintrc)/ },
};

/** Next.js runs ESLint, with its cache on by default. */
export const nextLint: Tool = {
  runs: ({ program, args }) => program === 'next' && args[0] === 'lint',
  obeys: ['eslint'],
  format,
  readsOnly: true,
  cache: {
    at: ({ args }) =>
      args.includes('--no-cache') ? undefined : (valuesOf(args, '--cache-location').at(-1) ?? '.next/cache/eslint'),
    without: ({ args }) => [...withoutOptions(args, /^--cache-location$/, /^--no-cache$/), '--no-cache'],
  },
  fix: ({ args }) => [
    ...withoutOptions(args, /^(-f|--format|-o|--output-file)$/, /^--(fix|no-cache)$/),
    '--fix',
    '--no-cache',
  ],
};

/** The table of `next lint` differs from ESLint's only in the start of its rows, and in having no summary. */
function asStylish(lines: readonly string[]): string[] {
  const rows = lines.filter((line) => NEXT_ROW.test(line)).length;
  const table = lines.map((line) =>
    line.replace(NEXT_ROW, (_, place: string, level: string) => `  ${place}  ${level.toLowerCase()}  `),
  );
  return [...table, `✖ ${rows} problems (0 errors, 0 warnings)`];
}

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
  return { kind: 'count', findings };
}
