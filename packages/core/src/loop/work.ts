import { excerpt } from '../base/text.js';
import type { Batch, Settlement, Try } from '../goal/backlog.js';
import { BATCH_SIZE, type Group } from '../goal/batch.js';
import { compareItems } from '../goal/identity.js';
import { isOrdered } from '../goal/measurement.js';
import type { MeasuredCommit } from '../judge/meter.js';
import type { Assignment, Worker } from './attempt.js';
import { type Iteration, iterate } from './iteration.js';
import type { Run } from './run.js';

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
  const agent = run.opening.ladder.models[batch.rung];
  if (!agent) throw new Error(`The ladder has no rung ${batch.rung}.`);
  let chain: Chain | undefined;
  let history = batch.history;
  let aim: Pick<Assignment, 'items' | 'causes'> = { items: batch.items, causes };

  for (let repairsLeft = settings.repairs; ; repairsLeft--) {
    const [base, start] = chain ? [chain.base, chain.end] : [run.tip, run.tip];
    const earlier = chain && { detail: chain.detail, repairsLeft: repairsLeft + 1 };
    const terms = { base, mayPend: repairsLeft > 0 && !isOrdered(base.measurement), steps: chain?.steps ?? [] };
    run.counted++;
    const result = await iterate(
      run,
      { worker, iteration: ++run.numbered, agent, start, ...aim, history, chain: earlier },
      terms,
    );
    const settlement = account(run, result, batch);
    if (result?.verdict.outcome === 'pending') {
      const { point, detail = '' } = result.verdict;
      chain = { base: result.tip, end: point, detail, steps: [...terms.steps, result.summary] };
      const exposed = compareItems(chain.base.measurement.items, point.measurement.items).added.slice(
        0,
        BATCH_SIZE.most,
      );
      if (!run.stop) aim = { items: exposed.length > 0 ? exposed : batch.items, causes: await run.causesAt(point) };
    } else if (chain && repairsLeft > 0 && settlement.kind === 'failed') {
      history = [...history, settlement.try];
    } else {
      return run.settle(batch, chain && 'try' in settlement ? dropped(chain, settlement) : settlement);
    }
    if (run.stop) return run.settle(batch, { kind: 'postponed' });
  }
}

/** What an iteration means for its batch, for the stall count and for the next prompt. */
function account(run: Run, result: Iteration | undefined, batch: Batch): Settlement {
  const failure = result?.made.failure?.kind;
  if (!result || failure === 'usage-limit') run.counted--;
  if (!result) return { kind: 'postponed' };
  const { verdict, made } = result;
  const landed = verdict.outcome === 'kept' || verdict.outcome === 'salvaged';
  const claimed = made.reply.signal === 'DONE' && run.tip.measurement.value > run.context.settings.target;
  const setback = verdict.outcome === 'salvaged' || verdict.outcome === 'rejected';
  const detail = excerpt(run.journal.redact(verdict.detail ?? ''), 5000);
  run.news = { claimed, setback: setback ? { outcome: verdict.outcome, detail } : undefined };

  if (landed) return { kind: 'landed', left: new Set(run.tip.measurement.items.map(({ id }) => id)) };
  if (verdict.outcome === 'rejected' && verdict.reason === 'conflict') return { kind: 'conflict' };
  // The agent was cut off through no fault of the batch.
  if (failure === 'usage-limit' || run.remainingMs <= 0) return { kind: 'postponed' };
  // Halving is no stall: it ends by itself.
  if (failure !== 'overflow' || batch.items.length === 1) run.idle++;
  if (verdict.outcome !== 'rejected') return { kind: 'postponed' };
  const attempt: Try = {
    agent: made.event.agent,
    reason: verdict.reason,
    detail,
  };
  return {
    kind: verdict.reason === 'blocked' ? 'blocked' : failure === 'overflow' ? 'overflow' : 'failed',
    try: attempt,
  };
}

function dropped({ steps, detail }: Chain, settlement: Extract<Settlement, { try: Try }>): Settlement {
  const story = `A step (${steps.join('; ')}) exposed more than was repaired, and was dropped whole.\n${detail}\nThe last repair: ${settlement.try.detail}`;
  return { ...settlement, try: { ...settlement.try, detail: story } };
}
