import { some } from '../base/text.js';
import { type Evidence, rankEvidence } from './evidence.js';
import type { Assertion, Escape, GuardReport, Objection, Runtime } from './guard.js';
import type { Measurement } from './measurement.js';

export interface Policy {
  assertions: 'report' | 'deny';
  runtime: 'report' | 'preserve' | 'frozen';
  /** How many more justified escapes may pass. */
  escapes: number;
}

/** What the guards together make of an attempt. */
export interface Inspection {
  objections: (Objection & { guard: string })[];
  /** Those that were let through. */
  escapes: Escape[];
  assertions: Assertion[];
  evidence: Evidence[];
  runtime: Runtime;
  /** The changed files that are not proven to run the same. */
  runtimeFiles: string[];
  warnings: string[];
}

const ONLY_THE_USER = 'Only the user can allow this, with --allow-escapes.';

/** A type fix should not change what the code does. Other goals may well ask for that. */
export function runtimeFor(
  { readings }: Measurement,
  {
    bugs,
    disableGuards,
    upgrade = [],
  }: { bugs: string; disableGuards: readonly string[]; upgrade?: readonly string[] },
): Policy['runtime'] {
  // A clean type checker prints nothing, so its zero does not show what it counts.
  const known = readings.filter(({ value, subject }) => value > 0 || subject);
  const countsTypes = known.length > 0 && known.every(({ subject }) => subject === 'types');
  const mayChange = bugs === 'fix' || upgrade.length > 0;
  return countsTypes && !mayChange && !disableGuards.includes('evidence') ? 'preserve' : 'report';
}

export function applyPolicy(
  reports: ReadonlyMap<string, GuardReport>,
  paths: readonly string[],
  policy: Policy,
): Inspection {
  const all = <T>(pick: (report: GuardReport) => readonly T[] | undefined): (T & { guard: string })[] =>
    [...reports].flatMap(([guard, report]) => (pick(report) ?? []).map((entry) => ({ ...entry, guard })));
  const objections: Inspection['objections'] = all((report) => report.objections);

  const escapes: Escape[] = [];
  for (const { justification, ...escape } of all((report) => report.escapes)) {
    if (justification && escapes.length < policy.escapes) escapes.push({ ...escape, justification });
    else if (escapes.length >= policy.escapes)
      objections.push({ ...escape, instead: [escape.instead, ONLY_THE_USER].filter(Boolean).join(' ') });
    else
      objections.push({ ...escape, reason: `${escape.reason} It would be allowed with a written reason beside it.` });
  }

  const assertions = [...reports.values()].flatMap((report) => report.assertions ?? []);
  for (const { file, line, text } of policy.assertions === 'deny' ? assertions : []) {
    const instead = `Correct the declared type${policy.runtime === 'frozen' ? '' : ', or narrow the value with a check'}.`;
    objections.push({ guard: 'assertions', file, line, reason: `New assertions are denied: ${text}`, instead });
  }

  const verdicts = runtimeByFile(reports, paths);
  const runtimeFiles = [...verdicts].flatMap(([file, verdict]) => (verdict === 'same' ? [] : file));
  for (const file of policy.runtime === 'frozen' ? runtimeFiles : []) {
    const reason = `The runtime is frozen, and ${verdicts.get(file) === 'changed' ? 'the JavaScript of this file changes' : 'this change cannot be proven to leave it the same'}.`;
    objections.push({ guard: 'runtime', file, reason, instead: 'Change only types.' });
  }
  const warnings = [...reports].flatMap(([guard, report]) =>
    (report.warnings ?? []).map((text) => `${guard}: ${text}`),
  );
  const evidence = rankEvidence([...reports.values()].flatMap((report) => report.evidence ?? []));
  return {
    objections,
    escapes,
    assertions,
    evidence,
    runtime: weakest([...verdicts.values()]),
    runtimeFiles,
    warnings,
  };
}

/** Adds the evidence that was gathered last. Under `preserve`, every witness is an objection too. */
export function withEvidence(
  inspection: Inspection,
  more: readonly Evidence[],
  { runtime }: Pick<Policy, 'runtime'>,
): Inspection {
  const evidence = rankEvidence([...inspection.evidence, ...more]);
  const objections = evidence.flatMap(({ kind, file, line, witness }) => {
    if (runtime !== 'preserve' || !witness || (kind !== 'differs' && kind !== 'swallows')) return [];
    const reason = `This changes behaviour: \`${witness.input}\` gave ${witness.before}, and now gives ${witness.after}.`;
    return {
      guard: 'runtime',
      rule: 'runtime/preserve',
      file,
      line,
      reason,
      instead: 'Keep what it did for that input.',
    };
  });
  return { ...inspection, evidence, objections: [...inspection.objections, ...objections] };
}

function runtimeByFile(reports: ReadonlyMap<string, GuardReport>, paths: readonly string[]): Map<string, Runtime> {
  const verdicts = new Map<string, Runtime>();
  for (const { runtime = {} } of reports.values()) {
    for (const [file, verdict] of Object.entries(runtime))
      verdicts.set(file, weakest([verdict, verdicts.get(file) ?? 'same']));
  }
  for (const path of paths) if (!verdicts.has(path)) verdicts.set(path, 'unknown');
  return verdicts;
}

function weakest(verdicts: readonly Runtime[]): Runtime {
  return verdicts.includes('changed') ? 'changed' : verdicts.includes('unknown') ? 'unknown' : 'same';
}

export function describeObjections(objections: Inspection['objections'], most = 20): string {
  const lines = objections.map(({ guard, rule = guard, file, line, reason, instead }) => {
    const place = file && `${file}${line ? `:${line}` : ''}: `;
    return `${place}${reason}${instead ? ` Instead: ${instead}` : ''} [${rule}]`;
  });
  return some(lines, most).join('\n');
}
