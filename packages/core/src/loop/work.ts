import { excerpt, some } from '../base/text.js';
import type { Group } from '../goal/batch.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { isOrdered, sizeRangeFor } from '../goal/measurement.js';
import { type Batch, LEFT, type Settlement, type Try } from '../goal/tries.js';
import { asksForPermission } from '../prompt/reply.js';
import type { Assignment, Attempt } from './attempt.js';
import { type Iteration, iterate } from './iteration.js';
import type { Left, Run } from './run.js';
import type { Worker } from './worker-pool.js';

/** Pending steps that a repair builds on. */
interface Chain {
  base: MeasuredCommit;
  end: MeasuredCommit;
  detail: string;
  steps: readonly string[];
}

/** Takes one batch through its iteration, and through the repairs of a step that is pending. */
export async function work(run: Run, worker: Worker, batch: Batch, causes: readonly Group[]): Promise<void> {
  const { settings } = run.context;
  const agent = run.setup.ladder.models[batch.rung];
  if (!agent) throw new Error(`The ladder has no rung ${batch.rung}.`);
  const left: Left[] = [];
  let chain: Chain | undefined;
  let history = batch.history;
  let aim: Pick<Assignment, 'items' | 'causes' | 'isShared'> = { items: batch.items, causes, isShared: batch.isShared };

  for (let repairsLeft = settings.repairs; ; repairsLeft--) {
    const [base, start] = chain ? [chain.base, chain.end] : [run.tip, run.tip];
    const earlier = chain && { detail: chain.detail, repairsLeft: repairsLeft + 1 };
    const state = { base, mayPend: repairsLeft > 0 && !isOrdered(base.measurement), steps: chain?.steps ?? [] };
    const assignment = { worker, iteration: run.number(), agent, start, ...aim, history, chain: earlier };
    const result = await run.budget.call(() => iterate(run, assignment, state), counts);
    const settlement: Settlement = result.kind === 'recorded' ? account(run, result, batch) : { kind: 'postponed' };
    const reasons = result.kind === 'recorded' ? leftBy(run, result.made, aim.items) : new Map<TrackedFinding, Try>();
    left.push({ from: start, reasons });
    if (result.kind === 'recorded') keepLostWork(run, result, base, aim.items);
    const untried = aim.items.filter((item) => !reasons.has(item));
    if (result.kind === 'recorded' && result.verdict.outcome === 'pending') {
      const { attempt: end, detail = '' } = result.verdict;
      chain = { base: result.tip, end, detail, steps: [...state.steps, result.event.summary] };
      const added = compareItems(chain.base.measurement.items, end.measurement.items).added.filter(
        ({ waits }) => !waits,
      );
      const items = added.length > 0 ? added.slice(0, sizeRangeFor(end.measurement).most) : batch.items;
      if (!run.stop) aim = { items, causes: await run.serially(() => run.judge.causes(end), 'fast') };
    } else if (chain && repairsLeft > 0 && untried.length > 0 && isRetried(settlement)) {
      history = [...history, settlement.try];
      aim = { ...aim, items: untried };
    } else {
      return run.settle(batch, chain && 'try' in settlement ? dropped(chain, settlement) : settlement, left);
    }
    if (run.stop) return run.settle(batch, { kind: 'postponed' }, left);
  }
}

type Failure = Extract<Settlement, { try: Try }>;

type Recorded = Extract<Iteration, { kind: 'recorded' }>;

/** An iteration that was not judged, or that a usage limit cut short, is not held against `--max-iterations`. */
function counts(result: Iteration): boolean {
  return result.kind === 'recorded' && !result.reviewerAtLimit && result.made.failure?.kind !== 'usage-limit';
}

function keepLostWork(
  run: Run,
  { verdict, made }: Recorded,
  base: MeasuredCommit,
  items: readonly TrackedFinding[],
): void {
  const isLost = verdict.outcome === 'rejected' ? verdict.reason === 'conflict' : verdict.conflicted;
  if (isLost && made.revision)
    run.lostWork.add(
      base.tree,
      made.revision.tree,
      items.map(({ file }) => file),
    );
}

function isRetried(settlement: Settlement): settlement is Failure {
  return settlement.kind === 'failed' || settlement.kind === 'declined';
}

/** The findings that the agent's `LEAVE` lines name. */
function leftBy(run: Run, { reply, event }: Attempt, items: readonly TrackedFinding[]): Map<TrackedFinding, Try> {
  const named = new Map(reply.left.map(({ file, line, reason }) => [`${file}:${line}`, reason]));
  const reasons = new Map<TrackedFinding, Try>();
  const unknown = new Set(named.keys());
  for (const item of items) {
    const detail = named.get(`${item.file}:${item.line}`);
    if (detail === undefined) continue;
    reasons.set(item, { agent: event.agent, reason: LEFT, detail });
    unknown.delete(`${item.file}:${item.line}`);
  }
  if (unknown.size > 0)
    run.journal.inform(`The agent left ${some([...unknown], 3).join(', ')}, where its batch had no finding.`);
  return reasons;
}

/** What an iteration means for its batch, for the stall count and for the next prompt. */
function account(run: Run, result: Recorded, batch: Batch): Settlement {
  const { verdict, made, event } = result;
  const failure = made.failure?.kind;
  const claimed = made.reply.signal === 'DONE' && run.tip.measurement.value > run.context.settings.target;
  const setback = verdict.outcome === 'salvaged' || verdict.outcome === 'rejected';
  const detail = excerpt(verdict.detail ?? '', 5000);
  const tried = (reason: string): Try => ({ agent: made.event.agent, reason, detail });
  run.history.tell(event.worker, { claimed, setback: setback ? { outcome: verdict.outcome, detail } : undefined });

  if (verdict.outcome === 'kept' || verdict.outcome === 'salvaged') {
    const open = new Set(run.tip.measurement.items.map(({ id }) => id));
    return { kind: 'landed', open, dropped: verdict.inspection.objections.length > 0 ? tried('salvaged') : undefined };
  }
  if (verdict.outcome === 'rejected' && verdict.reason === 'conflict') return { kind: 'conflict' };
  // The agent was cut off through no fault of the batch.
  if (!counts(result) || run.remainingMs <= 0) return { kind: 'postponed' };
  // Halving is no stall: it ends by itself.
  if (failure !== 'overflow' || batch.items.length === 1) run.countIdle(batch);
  if (verdict.outcome !== 'rejected') return { kind: 'postponed' };
  const { reason } = verdict;
  if (reason === 'blocked' && asksForPermission(detail)) {
    run.warnOnce(
      'The agent asks for a permission, so its batch is parked. To give it, run `ralph resume` with a flag such as --allow-edit GLOB.',
    );
    return { kind: 'forbidden', try: tried(reason) };
  }
  const otherwise = failure === 'overflow' ? 'overflow' : reason === 'no-edit' ? 'declined' : 'failed';
  return { kind: reason === 'blocked' ? 'blocked' : otherwise, try: tried(reason) };
}

function dropped({ steps, detail }: Chain, settlement: Failure): Settlement {
  const story = `A step (${steps.join('; ')}) exposed more than was repaired, and was dropped whole.\n${detail}\nThe last repair: ${settlement.try.detail}`;
  return { ...settlement, try: { ...settlement.try, detail: story } };
}
