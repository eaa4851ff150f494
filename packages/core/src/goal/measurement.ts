import { LARGE, type SizeRange, SMALL } from './batch-size.js';
import { identify, type LineReader, type TrackedFinding } from './identity.js';
import type { Finding, InvalidReading, ValidReading } from './metric.js';

/** The readings of all of a goal's metrics, as one. */
export interface Measurement {
  kind: 'valid';
  value: number;
  readings: readonly ValidReading[];
  items: readonly TrackedFinding[];
}

export type Measured = Measurement | InvalidReading;

/** A commit, and what it reads. */
export interface MeasuredCommit {
  commit: string;
  tree: string;
  measurement: Measurement;
}

export function combine(
  readings: readonly ValidReading[],
  names: readonly string[],
  readLine: LineReader,
): Measurement {
  const items = readings.flatMap(({ value, findings = [] }, part): TrackedFinding[] => {
    const listed = identify(findings, part, readLine);
    if (value <= findings.length) return listed;
    const rest = findings.length > 0 ? `, of which it lists ${findings.length}` : '';
    const message = `\`${names[part]}\` reads ${value}${rest}`;
    return [...listed, { file: '', line: 0, code: '', message, part, id: `${part}`, content: '', unlisted: true }];
  });
  // Sums of fractions must not differ by rounding alone.
  const value = Number(readings.reduce((sum, reading) => sum + reading.value, 0).toPrecision(15));
  return { kind: 'valid', value, readings, items };
}

/** A test is known by its name, wherever and however it fails. */
export function testName({ file, key, code, message }: Finding): string {
  return `${file}\0${key ?? `${code}\0${message}`}`;
}

/** The findings that only one of two readings of the same code holds. */
export function unsteady(first: ValidReading, second: ValidReading): Finding[] {
  const onlyIn = ({ findings = [] }: ValidReading, other: ValidReading): Finding[] => {
    const names = new Set(other.findings?.map(testName));
    return findings.filter((finding) => !names.has(testName(finding)));
  };
  return [...onlyIn(first, second), ...onlyIn(second, first)];
}

/** The reading as if the flaky tests had passed. */
export function setAside(reading: ValidReading, flaky: readonly Finding[]): ValidReading {
  if (flaky.length === 0 || !reading.findings) return reading;
  const names = new Set(flaky.map(testName));
  const keys = new Set(flaky.map(({ key }) => key));
  const findings = reading.findings.filter((finding) => !names.has(testName(finding)));
  const failures = reading.findings.filter((finding) => names.has(testName(finding)));
  const count = failures.length;
  const tests = reading.tests && {
    passed: reading.tests.passed + count,
    failed: reading.tests.failed - count,
    passing: reading.tests.passing?.filter((key) => !keys.has(key)),
  };
  return { ...reading, value: reading.value - count, findings, tests, flaky: failures };
}

/** What the metrics would read if these findings were fixed and all else stayed. */
export function ifFixed(measurement: Measurement, fixed: readonly TrackedFinding[]): Measurement {
  const ids = new Set(fixed.map(({ id }) => id));
  const items = measurement.items.filter(({ id, unlisted }) => unlisted || !ids.has(id));
  const readings = measurement.readings.map((reading, part) => {
    const findings = items.filter((item) => item.part === part && !item.unlisted);
    const value = Math.max(reading.value - ((reading.findings?.length ?? 0) - findings.length), 0);
    return reading.findings ? { ...reading, value, findings } : reading;
  });
  return { kind: 'valid', value: readings.reduce((sum, { value }) => sum + value, 0), readings, items };
}

export function flakyFailures({ readings }: Measurement): Finding[] {
  return readings.flatMap(({ flaky = [] }) => flaky);
}

/** A failing test takes a diagnosis of its own, and a batch of them comes with its stack traces. */
export function sizeRangeFor({ readings }: Measurement): SizeRange {
  return readings.some(({ volatile, value }) => volatile && value > 0) ? SMALL : LARGE;
}

export function isOrdered({ readings }: Measurement): boolean {
  return readings.some(({ ordered }) => ordered);
}
