import { oneLine } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { Measured } from '../goal/measurement.js';
import { describeObjections, type Inspection, withEvidence } from '../goal/policy.js';
import { listing, progressOf, type Standing } from '../goal/progress.js';
import type { CheckResult, Reason } from '../journal/events.js';
import type { Revision } from '../workspace/commits.js';
import { diffTrees } from '../workspace/trees.js';
import { addedDependencies, readChanges } from './changes.js';
import { gatherEvidence } from './evidence.js';
import { inspect } from './inspect.js';
import type { MeasuredCommit, Meter } from './meter.js';
import { matcher } from './protection.js';

/** An attempt that asks to land. */
export interface Candidate {
  /** The branch's tip when the attempt, or its chain, began. */
  base: MeasuredCommit;
  /** What the attempt started from. */
  start: MeasuredCommit;
  revision: Revision;
  batch: readonly TrackedFinding[];
  mayPend: boolean;
  /** How many more justified escapes may pass. */
  escapes: number;
}

interface Grounds {
  inspection?: Inspection;
  checks?: CheckResult[];
  detail?: string;
}

export interface Accepted extends Grounds {
  outcome: 'kept' | 'salvaged' | 'pending';
  /** On top of the branch's present tip. */
  attempt: MeasuredCommit;
  inspection: Inspection;
  files: string[];
  dependencies: string[];
}

export interface Rejected<Why extends Reason = Exclude<Reason, 'guard'>> extends Grounds {
  outcome: 'rejected';
  reason: Why;
  detail: string;
  after: number | null;
}

/** Rejected for objections, so a part of it may still be good. */
export interface Refused extends Rejected<'guard' | 'check'> {
  attempt: MeasuredCommit;
  inspection: Inspection;
}

export type Verdict = Accepted | Rejected | Refused;

export function lands(verdict: Verdict): verdict is Accepted & { outcome: 'kept' | 'salvaged' } {
  return verdict.outcome === 'kept' || verdict.outcome === 'salvaged';
}

export function reject(reason: Rejected['reason'], detail: string, after: number | null): Rejected {
  return { outcome: 'rejected', reason, detail, after };
}

/** Judges a revision on top of the tip, as a whole: the metric, then the guards, the checks and the evidence. */
export async function assess(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  { base, start, revision, mayPend, batch, escapes }: Candidate,
): Promise<Verdict> {
  const { repository, settings } = context;
  const standing = { tip: tip.measurement, base: base.measurement, start: start.measurement, mayPend };
  const [measured, changes] = await Promise.all([
    revision.tree === tip.tree ? tip.measurement : confirmed(meter, revision, standing),
    diffTrees(repository.git, tip.tree, revision.tree).then((each) => readChanges(repository, each)),
  ]);
  const progress = progressOf(measured, standing);
  if (progress.kind === 'none')
    return reject(progress.reason, progress.detail, measured.kind === 'valid' ? measured.value : null);

  const attempt = { ...revision, measurement: progress.after };
  const subject = { tip, attempt, changes, batch, escapes, isFree: matcher(settings.allowEdit, repository) };
  const guarded = await inspect(context, meter, subject);
  if (guarded.objections.length > 0) return refuse(attempt, guarded);

  const files = [...changes.keys()];
  const accepted = { attempt, files: files.map(({ path }) => path), dependencies: addedDependencies(files) };
  if (progress.kind === 'step') {
    const { removed, added } = compareItems(tip.measurement.items, attempt.measurement.items);
    const detail = [...listing('Removed', removed), ...listing('Exposed', added)].join('\n');
    return { outcome: 'pending', ...accepted, inspection: guarded, detail };
  }
  const { checks, failure, added = [] } = await meter.check(attempt, tip);
  if (failure) {
    const rejected = { ...reject('check', failure, attempt.measurement.value), inspection: guarded, checks };
    const objections = added.map(({ file, line, code, message }) => {
      const reason = `This adds a finding to the hold \`${checks.at(-1)?.command}\`: ${oneLine(`${code} ${message}`, 300)}`;
      return { guard: 'hold', file, line, reason };
    });
    const canSalvage = added.length > 0 && added.every(({ file }) => accepted.files.includes(file));
    return canSalvage ? { ...rejected, reason: 'check', attempt, inspection: { ...guarded, objections } } : rejected;
  }

  const inspection = withEvidence(guarded, await gatherEvidence(context, meter, subject, guarded), settings);
  if (inspection.objections.length > 0) return { ...refuse(attempt, inspection), checks };
  return { outcome: 'kept', ...accepted, inspection, checks };
}

function refuse(attempt: MeasuredCommit, inspection: Inspection): Refused {
  const detail = describeObjections(inspection.objections);
  return { outcome: 'rejected', reason: 'guard', detail, after: attempt.measurement.value, attempt, inspection };
}

async function confirmed(meter: Meter, revision: Revision, standing: Standing): Promise<Measured> {
  const first = await meter.measure(revision);
  return first.kind === 'valid' && progressOf(first, standing).kind === 'gain' ? meter.confirm(revision, first) : first;
}
