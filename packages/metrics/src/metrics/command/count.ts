import { sep } from 'node:path';
import type { Finding } from '@ralph/core';
import { distinct, invalid, type Parsed, type Tally } from '../../contracts/format.js';
import { FORMATS, type Format } from '../../contracts/names.js';
import { namedValue } from '../../formats/number.js';
import { CATALOGUE } from '../../tools/catalogue.js';
import type { Outputs } from './outputs.js';
import type { Run } from './run.js';

export interface Count {
  format: Format | undefined;
  /** Undefined if no part shows the format. */
  parsed: Parsed | undefined;
  /** Of the parts that count more than 0. */
  folders: readonly (string | undefined)[];
}

const only = (...subjects: string[]): Format[] => FORMATS.filter((name) => subjects.includes(CATALOGUE[name].subject));
/** Tests may print what looks like any other format, and most output has a line that looks like `lines`. */
const PRECEDENCE: readonly (readonly Format[])[] = [only('tests'), only('types', 'lint'), ['number'], ['lines']];

export async function detect(outputs: Outputs, { title }: Run): Promise<Count> {
  if (outputs.parts.some((part) => namedValue(part) !== undefined)) return count('number', outputs);
  let zero: Count | undefined;
  for (const formats of PRECEDENCE) {
    const shown = (await Promise.all(formats.map((format) => count(format, outputs)))).filter(({ parsed }) => parsed);
    const [first, second] = shown.filter(({ folders }) => folders.length > 0);
    if (first && second) {
      const reason = `${title} reports findings of both ${first.format} and ${second.format}. Pass each tool as its own --metric, or choose one with --format.`;
      return { ...first, parsed: invalid(reason) };
    }
    const chosen = first ?? shown.find(({ parsed }) => parsed?.kind === 'invalid');
    if (chosen) return chosen;
    zero ??= shown[0];
    // A linter that passed may be followed by a tool of a generic format; tests that passed print anything.
    if (zero?.parsed?.kind === 'tally' && zero.parsed.tests) return zero;
  }
  return zero ?? { format: undefined, parsed: undefined, folders: [] };
}

/** Reads each part in one format, and adds them up. */
export async function count(format: Format, { parts, root }: Outputs): Promise<Count> {
  const tallies: Tally[] = [];
  const folders: (string | undefined)[] = [];
  for (const part of parts) {
    const parsed = await CATALOGUE[format].parse(part);
    if (parsed?.kind === 'invalid') return { format, parsed, folders: [] };
    if (parsed) tallies.push(parsed);
    if (parsed && (parsed.total ?? parsed.findings.length) > 0) folders.push(part.folder);
  }
  return { format, parsed: tallies.length > 0 ? sum(tallies, root) : undefined, folders };
}

function sum(tallies: readonly Tally[], root: string): Tally {
  const add = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
  const listed = distinct(
    tallies.flatMap(({ findings, total }) => (total === undefined ? findings : [])),
    identityOf,
  );
  const summarised = tallies.filter(({ total }) => total !== undefined);
  const findings = listed.concat(summarised.flatMap((tally) => tally.findings));
  relativise(findings, root);
  const total = listed.length + add(summarised.map((tally) => tally.total ?? 0));
  const runs = tallies.flatMap(({ tests }) => tests ?? []);
  if (runs.length === 0) return { kind: 'tally', findings, total };
  const tests = {
    passed: add(runs.map(({ passed }) => passed)),
    failed: add(runs.map(({ failed }) => failed)),
    passing: runs.every(({ passing }) => passing) ? runs.flatMap(({ passing = [] }) => passing) : undefined,
    silent: runs.flatMap(({ silent = [] }) => silent),
  };
  return { kind: 'tally', findings, total, tests };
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
      if (finding.key?.includes(prefix)) finding.key = strip(finding.key);
      if (finding.detail?.includes(prefix)) finding.detail = strip(finding.detail);
    }
  }
}
