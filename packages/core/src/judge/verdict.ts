import type { RunContext } from '../context/run-context.js';
import type { Change } from '../goal/guard.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import { isOrdered, type Measured } from '../goal/measurement.js';
import { describeObjections, type Inspection } from '../goal/policy.js';
import { listing, progressOf, type Standing } from '../goal/progress.js';
import type { CheckResult, Reason } from '../journal/events.js';
import type { Revision } from '../workspace/commits.js';
import { diffTrees, undo } from '../workspace/trees.js';
import { addedDependencies, readChanges } from './changes.js';
import { inspect } from './inspect.js';
import type { MeasuredCommit, Meter } from './meter.js';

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
  /** The attempt on top of the branch's present tip. */
  point: MeasuredCommit;
  inspection: Inspection;
  files: string[];
  dependencies: string[];
}

export interface Rejected extends Grounds {
  outcome: 'rejected';
  reason: Reason;
  detail: string;
  after: number | null;
}

export type Verdict = Accepted | Rejected;

/** Dropping files can bring new objections. Each round costs a measurement. */
const SALVAGE_ROUNDS = 3;

/** Decides what becomes of an attempt, given where the branch is now. Moves no ref. */
export async function judge(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  candidate: Candidate,
  rounds = SALVAGE_ROUNDS,
): Promise<Verdict> {
  const revision = await rebase(context, meter, tip, candidate);
  if (!revision) return reject('conflict', 'The branch moved on meanwhile, and the attempt conflicts with it.', null);
  if (revision !== candidate.revision && revision.tree === tip.tree)
    return reject('conflict', 'The branch moved on meanwhile, and already holds these edits.', tip.measurement.value);

  const { base, start, mayPend, batch, escapes } = candidate;
  const standing = { tip: tip.measurement, base: base.measurement, start: start.measurement, mayPend };
  const [measured, changes] = await Promise.all([
    revision.tree === tip.tree ? tip.measurement : confirmed(meter, revision, standing),
    diffTrees(context.repository.git, tip.tree, revision.tree).then((each) => readChanges(context.repository, each)),
  ]);
  const progress = progressOf(measured, standing);
  if (progress.kind === 'none')
    return reject(progress.reason, progress.detail, measured.kind === 'valid' ? measured.value : null);

  const point = { ...revision, measurement: progress.after };
  const inspection = await inspect(context, meter, { tip, attempt: point, changes, batch, escapes });
  if (inspection.objections.length > 0) {
    const refusal = {
      ...reject('guard', describeObjections(inspection.objections), point.measurement.value),
      inspection,
    };
    const dropped = rounds > 0 ? salvageable([...changes.keys()], inspection, point) : [];
    if (dropped.length === 0) return refusal;
    const tree = await undo(
      context.repository,
      point.tree,
      dropped.flatMap((change) => changes.get(change) ?? []),
    );
    const rest = await context.committer.unsigned(tree, [tip.commit], 'ralph: salvage\n');
    return salvaged(
      refusal,
      dropped,
      await judge(context, meter, tip, { ...candidate, base: tip, revision: rest, mayPend: false }, rounds - 1),
    );
  }

  const files = [...changes.keys()];
  const accepted = { point, inspection, files: files.map(({ path }) => path), dependencies: addedDependencies(files) };
  if (progress.kind === 'step') {
    const { removed, added } = compareItems(tip.measurement.items, point.measurement.items);
    return {
      outcome: 'pending',
      ...accepted,
      detail: [...listing('Removed', removed), ...listing('Exposed', added)].join('\n'),
    };
  }
  const { checks, failure } = await meter.check(point);
  return failure
    ? { ...reject('check', failure, point.measurement.value), inspection, checks }
    : { outcome: 'kept', ...accepted, checks };
}

export function reject(reason: Reason, detail: string, after: number | null): Rejected {
  return { outcome: 'rejected', reason, detail, after };
}

async function rebase(
  { committer }: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  { base, revision }: Candidate,
): Promise<Revision | undefined> {
  if (base.tree === tip.tree) return revision;
  const tree = await meter.merge(base.commit, tip, revision.commit);
  return tree === undefined ? undefined : committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n');
}

/** A gain in readings that may vary counts only if it shows twice, and then as the higher of the two. */
async function confirmed(meter: Meter, revision: Revision, standing: Standing): Promise<Measured> {
  const first = await meter.measure(revision);
  if (first.kind === 'invalid' || !first.readings.some(({ volatile }) => volatile)) return first;
  if (progressOf(first, standing).kind !== 'gain') return first;
  const second = await meter.measure(revision);
  return second.kind === 'invalid' || second.value > first.value ? second : first;
}

/** The changes to drop, or none if nothing would be worth judging again. A tick stands or falls with all its work. */
function salvageable(
  changes: readonly Change[],
  { objections }: Inspection,
  { measurement }: MeasuredCommit,
): Change[] {
  const named = new Set(objections.map(({ file }) => file));
  const dropped = changes.filter(({ path, oldPath }) => named.has(path) || named.has(oldPath));
  return named.has('') || dropped.length === changes.length || isOrdered(measurement) ? [] : dropped;
}

function salvaged(refusal: Rejected & { inspection: Inspection }, dropped: readonly Change[], rest: Verdict): Verdict {
  if (rest.outcome === 'rejected') return refusal;
  const objections = [...refusal.inspection.objections, ...rest.inspection.objections];
  const detail = [`Dropped ${dropped.map(({ path }) => path).join(', ')}:`, refusal.detail, rest.detail ?? []]
    .flat()
    .join('\n');
  return { ...rest, outcome: 'salvaged', detail, inspection: { ...rest.inspection, objections } };
}
