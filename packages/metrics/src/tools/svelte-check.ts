import type { Finding } from '@ralph/core';
import { parseJson } from '@ralph/core/base';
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
  sumOf,
} from '../contracts/format.js';
import { RULES, syntax } from '../contracts/suppression.js';
import { configsOf, named, type Tool } from '../contracts/tool.js';
import { withoutOptions } from '../shell/arguments.js';
import { withSortedUnions } from '../typescript/unions.js';

const PLACE = /^(\S.*):(\d+):(\d+)$/;
const LEVEL = /^(Error|Warn): (.*)$/;
/** What follows the last line of a message. */
const SOURCE = / \((ts|js|svelte|css|scss|less)\)$/;
const RULE = /^https:\/\/svelte\.dev\/e\/(\w+)/;
const MACHINE = /^\d+ (ERROR|WARNING) ("(?:[^"\\]|\\.){1,2000}") (\d+):(\d+) (".*")$/;
const SUMMARY = /^(?:svelte-check found|\d+ COMPLETED \d+ FILES) (\d+) errors?(?:,| and)? (\d+) warnings?/i;
const SYNTAX = /^(?:js_parse_error|(?:css_)?(?:expected|unexpected|unterminated)_|\w+_unclosed$)/;

const Verbose = z.object({
  type: z.string(),
  filename: z.string(),
  start: z.object({ line: z.number(), character: z.number() }),
  message: z.string(),
  code: z.union([z.string(), z.number()]).optional(),
  source: z.string().optional(),
});

interface Diagnostic {
  finding: Finding;
  isError: boolean;
  /** The Svelte compiler's own, not TypeScript's. */
  isCompilers: boolean;
}

/** All four of its outputs. It chooses between `human-verbose` and `machine` by its environment, so both read alike. */
const format: OutputFormat = {
  name: 'svelte-check',
  subject: 'types',
  sign: /^(?:svelte-check found |Loading svelte-check in |\d+ COMPLETED \d+ FILES )/,
  ifSilent: 'it printed no summary. Mend the error that it shows first.',
  stableMessage: withSortedUnions,
  parse(output) {
    const all = [...human(output), ...machine(output)];
    const summaries = matchesOf(output.lines, SUMMARY);
    if (summaries.length === 0) return all.length > 0 ? cutShort('svelte-check') : undefined;
    if (sumOf(output.lines, /^\d+ COMPLETED (\d+) FILES/) === 0)
      return invalid('svelte-check checked no file. Check its folder and its tsconfig.');
    const errors = all.filter(({ isError }) => isError);
    const summary = sumOf(output.lines, SUMMARY) ?? 0;
    // With `--threshold error` the summary counts warnings that are not listed.
    const expected =
      errors.length < all.length ? summary : summaries.reduce((sum, [, count]) => sum + Number(count), 0);
    if (expected !== all.length) return disagreement('svelte-check', expected, all.length);
    const unparsed = errors.find(({ finding }) => SYNTAX.test(finding.code) || finding.message.endsWith(' expected.'));
    if (unparsed) return hiding('A syntax error', unparsed.finding);
    // The compiler stops at its first error in a component.
    const unchecked = errors.filter(({ isCompilers }) => isCompilers).map(({ finding }) => finding);
    return { kind: 'count', findings: all.map(({ finding }) => finding), unchecked };
  },
};

export const svelteCheck: Tool = {
  runs: named('svelte-check'),
  format,
  readsOnly: true,
  watchFlags: ['--watch'],
  // Only its output for machines says whether a zero comes from having checked no file.
  cap: {
    isHit: (_call, { findings }, { stdout }) => findings.length === 0 && !stdout.includes(' COMPLETED '),
    lift: ({ args }) => [...withoutOptions(args, /^--output$/), '--output=machine'],
  },
  configFiles: configsOf('svelte'),
  packages: /^svelte(?:-check|2tsx)?$/,
  suppressions: [syntax('svelte', 'next', `^svelte-ignore${RULES.words}`)],
  usual: { command: 'svelte-check', chosenBy: /^svelte\.config\./ },
};

function human({ lines, places }: Output): Diagnostic[] {
  return lines.flatMap((text, index) => {
    const [, level, first] = LEVEL.exec(text) ?? [];
    const [, path, line, column] = (level && PLACE.exec(lines[index - 1] ?? '')) || [];
    if (path === undefined) return [];
    // The code frame that may follow is not set apart from a message in a `.ts` file, which names no source.
    const block = [first ?? '', ...lines.slice(index + 1, index + 20)];
    const last = block.findIndex((row) => SOURCE.test(row) || row === '');
    const said = block
      .slice(0, last < 0 ? 1 : last + 1)
      .join('\n')
      .trimEnd();
    const place = { file: places.locate(path), line: Number(line), column: Number(column) };
    return diagnostic(place, level === 'Error', said.replace(SOURCE, ''), SOURCE.exec(said)?.[1]);
  });
}

function machine({ lines, places }: Output): Diagnostic[] {
  // Its paths start at the workspace, which `--workspace` can move.
  const [, root = '""'] = matchesOf(lines, /^\d+ START (".*")$/)[0] ?? [];
  const locate = (path: unknown): string => {
    const whole = [parseJson(root), path].map(String).join('/');
    return places.locate(places.isFile(whole) ? whole : String(path));
  };
  return lines.flatMap((text) => {
    const [, level, path = '', line, column, message = ''] = MACHINE.exec(text) ?? [];
    if (level) {
      const place = { file: locate(parseJson(path)), line: Number(line), column: Number(column) };
      return diagnostic(place, level === 'ERROR', String(parseJson(message)));
    }
    const verbose = /^\d+ \{/.test(text) && Verbose.safeParse(parseJson(text.slice(text.indexOf('{')))).data;
    if (!verbose) return [];
    const { type, filename, start, code, source } = verbose;
    const place = { file: locate(filename), line: start.line + 1, column: start.character + 1 };
    const found = diagnostic(place, type === 'ERROR', verbose.message, source);
    found.finding.code ||= typeof code === 'number' ? `TS${code}` : (code ?? '');
    return found;
  });
}

function diagnostic(
  place: Omit<Finding, 'code' | 'message'>,
  isError: boolean,
  text: string,
  source?: string,
): Diagnostic {
  const [message = '', ...rest] = text.split('\n');
  const code = matchesOf(rest, RULE)[0]?.[1] ?? '';
  const finding: Finding = { ...place, code, message: message.trimEnd() };
  for (const line of rest) addDetail(finding, line);
  return { finding, isError, isCompilers: code !== '' || source === 'svelte' };
}
