import { oneLine } from '../base/text.js';
import { type ChangeSet, readChangeSet } from '../change/change-set.js';
import { compareItems } from '../goal/identity.js';
import type { Measured, MeasuredCommit } from '../goal/measurement.js';
import { describeObjections, type Policy } from '../goal/policy.js';
import { listing, progressOf, type Standing } from '../goal/progress.js';
import type { Revision } from '../workspace/commits.js';
import { addedPackages } from './added-packages.js';
import type { Bench } from './bench.js';
import type { Meter } from './meter.js';
import { type Examined, examine } from './stages.js';
import { type Candidate, reject, type Verdict } from './verdict.js';

/** A candidate that stands on the branch's tip, and the rules for it. */
export interface Case extends Candidate {
  tip: MeasuredCommit;
  policy: Policy;
}

export interface Assessment {
  verdict: Verdict;
  changes: ChangeSet;
}

/** Judges an attempt as a whole, and stops at its first failure. `known` are its changes, if those have been read. */
export async function assess(bench: Bench, given: Case, known?: ChangeSet): Promise<Assessment> {
  const { tip, revision, policy, base = tip, start = base, mayPend = false } = given;
  const { batch = tip.measurement.items, drops = [] } = given;
  const standing = { tip: tip.measurement, base: base.measurement, start: start.measurement, mayPend };
  const [measured, changes] = await Promise.all([
    revision.tree === tip.tree ? tip.measurement : confirmed(bench.meter, revision, standing),
    known ?? readChangeSet(bench.context.repository, tip.tree, revision.tree),
  ]);
  const progress = progressOf(measured, standing);
  if (progress.kind === 'none') {
    const after = measured.kind === 'valid' ? measured.value : null;
    return { changes, verdict: reject(progress.reason, progress.detail, after) };
  }
  const attempt = { ...revision, measurement: progress.after };
  // A step need not pass the checks until the repair that completes it.
  const through = progress.kind === 'step' ? 'guards' : 'evidence';
  const found = await examine(bench, { tip, attempt, changes, batch, drops, policy }, { through, onFailure: 'stop' });
  const verdict = verdictOn(attempt, changes, found);
  if (verdict.outcome !== 'kept' || progress.kind === 'gain') return { changes, verdict };
  const { removed, added } = compareItems(tip.measurement.items, attempt.measurement.items);
  const detail = [...listing('Removed', removed), ...listing('Exposed', added)].join('\n');
  return { changes, verdict: { ...verdict, outcome: 'pending', detail } };
}

function verdictOn(attempt: MeasuredCommit, changes: ChangeSet, found: Examined): Verdict {
  const { inspection, checks, failure, added = [] } = found;
  const after = attempt.measurement.value;
  const files = changes.map(({ path }) => path);
  if (inspection.objections.length > 0) {
    const detail = describeObjections(inspection.objections);
    return { outcome: 'rejected', reason: 'guard', detail, after, attempt, inspection, checks };
  }
  if (!failure) return { outcome: 'kept', attempt, files, dependencies: addedPackages(changes), inspection, checks };

  const rejected = { ...reject('check', failure, after), inspection, checks };
  // Salvage can take out what a hold gained only if all of it lies in the changed files.
  if (added.length === 0 || !added.every(({ file }) => files.includes(file))) return rejected;
  const objections = added.map(({ file, line, code, message }) => {
    const reason = `This adds a finding to the hold \`${checks.at(-1)?.command}\`: ${oneLine(`${code} ${message}`, 300)}`;
    return { guard: 'hold', file, line, reason, instead: 'Find a fix that this command accepts too.' };
  });
  return { ...rejected, reason: 'check', attempt, inspection: { ...inspection, objections } };
}

async function confirmed(meter: Meter, revision: Revision, standing: Standing): Promise<Measured> {
  const first = await meter.measure(revision);
  return first.kind === 'valid' && progressOf(first, standing).kind === 'gain' ? meter.confirm(revision, first) : first;
}
