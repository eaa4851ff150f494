// A goal may count only some of a metric's findings. The others need not go, but may not become more.
import { gist, unmatched } from './identity.js';
import type { Measurement } from './measurement.js';
import type { Finding, Reading, ValidReading } from './metric.js';

/** Which findings of one metric count. */
export interface Focus {
  /** Whether `--only` names a path. Undefined without that flag. */
  isNamed?: ((path: string) => boolean) | undefined;
  /** What the metric found before an upgrade. */
  old?: readonly Finding[] | undefined;
}

export function isInDependency(file: string): boolean {
  return /(?:^|\/)node_modules\//.test(file);
}

/** Moves the findings that do not count to `others`. `name` is the metric's. */
export function narrowed(reading: ValidReading, name: string, { isNamed, old = [] }: Focus): Reading {
  const { findings = [], onRequest = [], ...rest } = reading;
  if (!isNamed && old.length === 0) return reading;
  if (reading.ordered || findings.length !== reading.value) {
    const reason = `--only chooses findings by file, so \`${name}\` must list them all: not tasks, a bare number or a list that is cut short.`;
    return isNamed ? { kind: 'invalid', reason } : reading;
  }
  const isWanted = ({ file, listedIn = file }: Finding): boolean =>
    !isNamed || (file !== '' && !isInDependency(file) && (isNamed(file) || isNamed(listedIn)));
  const all = [...findings, ...(isNamed ? onRequest.filter(isWanted) : [])];
  const counted = new Set(notAmong(old, all.filter(isWanted)));
  return { ...rest, value: counted.size, findings: [...counted], others: all.filter((it) => !counted.has(it)) };
}

/** All that the tool reported. Metrics and guards reason about the tool, so they get this. */
export function widened({ others, ...reading }: ValidReading): ValidReading {
  if (!others) return reading;
  return { ...reading, value: reading.value + others.length, findings: [...(reading.findings ?? []), ...others] };
}

/** The new findings of each metric that has more of those which do not count. */
export function risenOthers(before: Measurement, after: Measurement): Finding[] {
  return after.readings.flatMap(({ others = [] }, part) => {
    const earlier = before.readings[part]?.others;
    return earlier && others.length > earlier.length ? notAmong(earlier, others) : [];
  });
}

function notAmong(known: readonly Finding[], findings: readonly Finding[]): Finding[] {
  return unmatched({ removed: [...known], added: [...findings] }, (it) => `${it.file}\0${gist(it)}`).added;
}
