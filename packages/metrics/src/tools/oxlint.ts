import { join } from 'node:path';
import type { Finding } from '@ralph/core';
import * as z from 'zod';
import {
  addDetail,
  cutShort,
  disagreement,
  hiding,
  invalid,
  matchesOf,
  type Output,
  type OutputFormat,
  type Parsed,
  sumOf,
} from '../contracts/format.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { growth } from '../formats/bulk-suppressions.js';
import { jsonIn } from '../formats/json.js';
import { isOxlintTable, isParseError, parseStylish } from '../formats/stylish.js';
import { withoutOptions } from '../shell/arguments.js';
import { isFile } from '../shell/places.js';

const RULE = /^([-@\w/]+\([-@\w/]+\)): /;
/** The drawn look comes in ASCII and, on a terminal or in CI, in Unicode. */
const HEADING = /^ {2}([x×!⚠]) (.*)$/;
const FRAME = /^ +(?:,-|╭─)\[(.+):(\d+):(\d+)\]$/;
/** The one-line looks: `agent`, which oxlint picks when it thinks that it serves one, `unix` and `github`. */
const PLACE = /^((?:[A-Za-z]:)?[^:\s][^:]*):(\d+):(\d+): /;
const AGENT = /^(error|warning)(?: ([-@\w/]+\([-@\w/]+\)))?: /;
const UNIX = / \[(Error|Warning)(?:\/([-@\w/]+\([-@\w/]+\)))?\]$/;
const GITHUB = /^::(error|warning) file=([^,]+),line=(\d+),endLine=\d+,col=(\d+),endColumn=\d+,title=([^:]*)::(.*)/;
const SUMMARY = /^Found (\d+) warnings? and (\d+) errors?\.$/;
/** Its remarks on the list of suppressions, which it counts as errors. */
const REMARK =
  /There are (?:new violations not covered by the suppressions file|suppressions that do not occur anymore)\./;
const BULK_FILE = 'oxlint-suppressions.json';
const FILES = /^Finished in \S+ on (\d+) files? /;

const Report = z.object({
  number_of_files: z.number(),
  diagnostics: z.array(
    z.object({
      message: z.string(),
      code: z.string().default(''),
      severity: z.string(),
      filename: z.string().default(''),
      help: z.string().optional(),
      labels: z.array(z.object({ span: z.object({ line: z.number(), column: z.number() }) })).default([]),
    }),
  ),
});

interface Diagnostic {
  finding: Finding;
  isError: boolean;
}

const format: OutputFormat = {
  name: 'oxlint',
  subject: 'lint',
  parse(output) {
    const { stdout, lines } = output;
    if (/^\{ ?"diagnostics": ?\[/m.test(stdout)) return parseReport(output);
    const total = totalOf(output);
    if (total !== undefined) return toCount(drawn(output).concat(annotated(output)), sumOf(lines, FILES), total);
    if (matchesOf(lines, HEADING).some(([, , text = '']) => RULE.test(text))) return cutShort('oxlint');
    if (!/\w\([-@\w/]{1,100}\)(?:[:\]]|$)/m.test(stdout)) return undefined;
    const compact = lines.flatMap((line) => oneLiner(line, output) ?? []);
    if (compact.some(({ finding }) => finding.code)) return toCount(compact);
    return isOxlintTable(output) ? parseStylish(output, 'oxlint', REMARK) : undefined;
  },
};

/** It reads ESLint's suppressions. */
export const oxlint: Tool = {
  runs: named('oxlint'),
  format,
  readsOnly: true,
  cap: {
    isHit: ({ args }, { total = 0 }) => total > 0 && args.includes('--silent'),
    lift: ({ args }) => args.filter((arg) => arg !== '--silent'),
  },
  fix: ({ args, cwd }) => [
    ...withoutOptions(args, /^(-f|--format)$/, /^--fix(-suggestions|-dangerously)?$/),
    '--fix',
    ...(isFile(join(cwd, BULK_FILE)) ? ['--prune-suppressions'] : []),
  ],
  lacks: (output) =>
    output.includes('There are suppressions that do not occur anymore')
      ? `fails only because ${BULK_FILE} lists findings that are gone. Run \`oxlint --prune-suppressions\`.`
      : undefined,
  obeys: ['eslint'],
  bulkSuppressions: { file: BULK_FILE, pruneFlag: '--prune-suppressions', growth },
  configFiles: configsOf('oxlint'),
  usual: { command: 'oxlint', chosenBy: /^(?:\.oxlintrc\.json|oxlint\.config\.)/ },
};

/** What its summary counts, less its remarks and the warnings that `--quiet` leaves out. */
function totalOf({ lines, calls }: Output): number | undefined {
  const summaries = matchesOf(lines, SUMMARY);
  if (summaries.length === 0) return undefined;
  const own = calls.filter(({ program }) => program === 'oxlint');
  const isQuiet = own.length > 0 && own.every(({ args }) => args.includes('--quiet'));
  const remarks = lines.filter((line) => REMARK.test(line) && /^(?: {2}[x×] |::error title=oxlint::)There/.test(line));
  const counted = summaries.map(([, warnings, errors]) => Number(errors) + (isQuiet ? 0 : Number(warnings)));
  return counted.reduce((sum, count) => sum + count, 0) - remarks.length;
}

function toCount(diagnostics: readonly Diagnostic[], files?: number, total?: number): Parsed {
  if (files === 0) return invalid('oxlint checked no file. Check the paths in the command and its ignore patterns.');
  const unparsed = diagnostics.find(({ finding, isError }) => isError && isParseError(finding));
  if (unparsed) return hiding('A parse error', unparsed.finding);
  if (total !== undefined && diagnostics.length > total) return disagreement('oxlint', total, diagnostics.length);
  return { kind: 'count', findings: diagnostics.map(({ finding }) => finding), total };
}

function drawn({ lines, places }: Output): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let open: Finding | undefined;
  for (const line of lines) {
    const [, sign, text] = HEADING.exec(line) ?? [];
    const frame = FRAME.exec(line);
    if (text !== undefined) {
      const rule = RULE.exec(text);
      open = { file: '', line: 0, code: rule?.[1] ?? '', message: text.slice(rule?.[0].length) };
      diagnostics.push({ finding: open, isError: sign === 'x' || sign === '×' });
    } else if (frame && open?.file === '') {
      Object.assign(open, { file: places.locate(frame[1] ?? ''), line: Number(frame[2]), column: Number(frame[3]) });
    } else if (line.startsWith('  help: ')) addDetail(open, line.trim());
  }
  // Biome marks its messages alike, and so does the remark that oxlint makes in place of a minified file's finding.
  return diagnostics.filter(({ finding }) => finding.code || finding.file || finding.message.startsWith('Failed to '));
}

function annotated({ lines, places }: Output): Diagnostic[] {
  return matchesOf(lines, GITHUB).map(([, level, path = '', line, column, title = '', text = '']) => {
    const [code, message] = [title === 'oxlint' ? '' : title, text.replace(PLACE, '')];
    const finding = { file: places.locate(path), line: Number(line), column: Number(column), code, message };
    return { finding, isError: level === 'error' };
  });
}

function oneLiner(text: string, { places }: Output): Diagnostic | undefined {
  const place = PLACE.exec(text);
  if (!place) return undefined;
  const rest = text.slice(place[0].length);
  const mark = UNIX.exec(rest) ?? AGENT.exec(rest);
  if (!mark) return undefined;
  const [message = '', help] = rest.replace(mark[0], '').split(' help: ');
  const file = places.locate(place[1] ?? '');
  const finding: Finding = { file, line: Number(place[2]), column: Number(place[3]), code: mark[2] ?? '', message };
  if (help) addDetail(finding, `help: ${help}`);
  return { finding, isError: mark[1]?.toLowerCase() === 'error' };
}

function parseReport({ stdout, places }: Output): Parsed {
  const report = Report.safeParse(jsonIn(stdout)).data;
  if (!report) return invalid("oxlint's JSON report is cut or damaged. Make the command print all of it.");
  const listed = report.diagnostics.filter(({ filename, message }) => filename !== '' || !REMARK.test(message));
  const diagnostics = listed.map(({ message, code, severity, filename, help, labels: [label] }) => {
    const finding: Finding = { file: places.locate(filename), line: 0, ...label?.span, code, message };
    if (help) addDetail(finding, `help: ${help}`);
    return { finding, isError: severity === 'error' };
  });
  return toCount(diagnostics, report.number_of_files);
}
