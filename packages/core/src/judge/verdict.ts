import type { RunContext } from '../context/run-context.js';
import { isLarge } from '../goal/batch-size.js';
import { isOrdered } from '../goal/measurement.js';
import type { Revision } from '../workspace/commits.js';
import { assess, type Candidate, reject, type Verdict } from './assess.js';
import type { MeasuredCommit, Meter } from './meter.js';
import { salvage } from './salvage.js';

const MOVED_ON = 'The branch moved on meanwhile';

/** Decides what becomes of an attempt, given where the branch is now. Moves no ref. */
export async function judge(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  candidate: Candidate,
): Promise<Verdict> {
  if (candidate.base.tree === tip.tree) return assessOrSalvage(context, meter, tip, candidate);
  const rebase = async (onConflict?: 'ours'): Promise<Revision | undefined> => {
    const tree = await meter.merge(candidate.base.commit, tip, candidate.revision.commit, onConflict);
    return tree === undefined ? undefined : context.committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n');
  };
  const revision = await rebase();
  if (revision?.tree === tip.tree)
    return reject('conflict', `${MOVED_ON}, and already holds these edits.`, tip.measurement.value);
  if (revision) return assessOrSalvage(context, meter, tip, { ...candidate, revision });

  // A small batch is simply tried again. In a large one a single shared line would cost hundreds of fixes.
  const rest = isLarge(candidate.batch.length) ? await rebase('ours') : undefined;
  const verdict =
    rest && (await assessOrSalvage(context, meter, tip, { ...candidate, revision: rest, mayPend: false }));
  if (!verdict || verdict.outcome === 'rejected')
    return reject('conflict', `${MOVED_ON}, and the attempt conflicts with it.`, null);
  const detail = [`${MOVED_ON}, and the hunks that conflict with it were dropped.`, verdict.detail ?? []].flat();
  return { ...verdict, outcome: 'salvaged', detail: detail.join('\n') };
}

async function assessOrSalvage(
  context: RunContext,
  meter: Meter,
  tip: MeasuredCommit,
  candidate: Candidate,
): Promise<Verdict> {
  const verdict = await assess(context, meter, tip, candidate);
  // Never salvage a task: its box could stay ticked while part of the work is dropped.
  if (verdict.outcome !== 'rejected' || !('attempt' in verdict) || isOrdered(tip.measurement)) return verdict;
  const assessRest = (revision: Revision): Promise<Verdict> =>
    assess(context, meter, tip, { ...candidate, base: tip, revision, mayPend: false });
  return (await salvage(context, meter, tip, verdict, assessRest)) ?? verdict;
}
