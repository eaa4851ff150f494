import { sep } from 'node:path';
import type { Finding } from '@ralph/core';
import type { CommandRun } from '../../contracts/command.js';
import { type Count, distinct, invalid, type OutputFormat, type Parsed } from '../../contracts/format.js';
import { lines } from '../../formats/lines.js';
import { namedValue, number } from '../../formats/number.js';
import { formatOf, OUTPUT_FORMATS } from '../../tools/index.js';
import type { Outputs } from './outputs.js';

export interface FormatCount {
  format: OutputFormat | undefined;
  /** Undefined if no part shows the format. */
  parsed: Parsed | undefined;
  /** Of the parts that count more than 0. */
  folders: readonly (string | undefined)[];
  /** By part, the lines that the format made nothing of. Undefined for all of them. */
  skipped: readonly (readonly string[] | undefined)[];
}

const TESTS = OUTPUT_FORMATS.filter(({ subject }) => subject === 'tests');
const CHECKERS = OUTPUT_FORMATS.filter((format) => ![...TESTS, number, lines].includes(format));
/** Tests may print what looks like any other format, and most output has a line that looks like `lines`. */
const PRECEDENCE: readonly (readonly OutputFormat[])[] = [TESTS, CHECKERS, [number], [lines]];

export async function detect(outputs: Outputs, { title, steps }: CommandRun): Promise<FormatCount> {
  if (outputs.parts.some((part) => namedValue(part) !== undefined)) return count(number, outputs);
  // A script that ends on a number may run any tool on its way there.
  const isNumber = (await count(number, outputs)).parsed !== undefined;
  const shows = (sign: RegExp): boolean => outputs.parts.some((part) => part.lines.some((line) => sign.test(line)));
  const isLikely = ({ name, sign }: OutputFormat): boolean =>
    !sign || (!isNumber && (steps.some((step) => formatOf(step) === name) || shows(sign)));
  const likely = OUTPUT_FORMATS.filter(isLikely);
  let zero: FormatCount | undefined;
  for (const rank of PRECEDENCE) {
    const formats = rank.filter(
      (format) => likely.includes(format) && !likely.some(({ replaces }) => replaces === format.name),
    );
    const shown = (await Promise.all(formats.map((format) => count(format, outputs)))).filter(({ parsed }) => parsed);
    const [first, second] = shown.filter(({ folders }) => folders.length > 0);
    if (first && second) {
      const reason = `${title} reports findings of both ${first.format?.name} and ${second.format?.name}. Pass each tool as its own --metric, or choose one with --format.`;
      return { ...first, parsed: invalid(reason) };
    }
    const chosen = first ?? shown.find(({ parsed }) => parsed?.kind === 'invalid');
    if (chosen) return chosen;
    zero ??= shown[0];
    // A linter that passed may be followed by a tool of a generic format; tests that passed print anything.
    if (zero?.parsed?.kind === 'count' && zero.parsed.tests) return zero;
  }
  return zero ?? { format: undefined, parsed: undefined, folders: [], skipped: [] };
}

/** Reads each part in one format, and adds them up. */
export async function count(format: OutputFormat, { parts, root }: Outputs): Promise<FormatCount> {
  const counts: Count[] = [];
  const folders: (string | undefined)[] = [];
  const skipped: (string[] | undefined)[] = [];
  for (const part of parts) {
    const parsed = await format.parse(part);
    if (parsed?.kind === 'invalid') return { format, parsed, folders: [], skipped };
    skipped.push(parsed && (parsed.skipped ?? []));
    if (parsed) counts.push(parsed);
    if (parsed && (parsed.total ?? parsed.findings.length) > 0) folders.push(part.folder);
  }
  return { format, parsed: counts.length > 0 ? sum(counts, root) : undefined, folders, skipped };
}

function sum(counts: readonly Count[], root: string): Count {
  const add = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
  const listed = distinct(
    counts.flatMap(({ findings, total }) => (total === undefined ? findings : [])),
    identityOf,
  );
  const summarised = counts.filter(({ total }) => total !== undefined);
  const findings = listed.concat(summarised.flatMap((counted) => counted.findings));
  relativise(findings, root);
  const total = listed.length + add(summarised.map((counted) => counted.total ?? 0));
  const runs = counts.flatMap(({ tests }) => tests ?? []);
  const blocker = counts.find((each) => each.blocker)?.blocker;
  const unchecked = counts.flatMap((each) => each.unchecked ?? []);
  if (runs.length === 0) return { kind: 'count', findings, total, blocker, unchecked };
  const tests = {
    passed: add(runs.map(({ passed }) => passed)),
    failed: add(runs.map(({ failed }) => failed)),
    passing: runs.every(({ passing }) => passing) ? runs.flatMap(({ passing = [] }) => passing) : undefined,
    silent: runs.flatMap(({ silent = [] }) => silent),
  };
  return { kind: 'count', findings, total, blocker, tests };
}

/** A file that several projects share is reported by each. */
function identityOf({ file, line, column, code, message }: Finding): string {
  return `${file}\n${line}\n${column}\n${code}\n${message}`;
}

/** A message must read the same in every clone, and must not lead an agent into the judge's. */
function relativise(findings: readonly Finding[], root: string): void {
  for (const prefix of new Set([root + sep, `${root.replaceAll(sep, '/')}/`])) {
    const strip = (text: string): string => text.replaceAll(`file://${prefix}`, '').replaceAll(prefix, '');
    for (const finding of findings) {
      if (finding.message.includes(prefix)) finding.message = strip(finding.message);
      if (finding.stableMessage?.includes(prefix)) finding.stableMessage = strip(finding.stableMessage);
      if (finding.key?.includes(prefix)) finding.key = strip(finding.key);
      if (finding.detail?.includes(prefix)) finding.detail = strip(finding.detail);
    }
  }
}
