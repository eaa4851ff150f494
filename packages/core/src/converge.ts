import { RalphError } from './base/errors.js';
import { oneLine } from './base/text.js';
import type { ConvergeOptions } from './context/options.js';
import type { Stop } from './goal/stop.js';
import type { ConvergeResult } from './journal/events.js';
import { fixAll, fixBeforeModels } from './loop/fixers.js';
import { ADD_A_MODEL } from './loop/ladder.js';
import { withRun } from './loop/lifecycle.js';
import { rejudge } from './loop/rejudge.js';
import type { Run } from './loop/run.js';
import { work } from './loop/work.js';
import { WorkerPool } from './loop/worker-pool.js';

/**
 * Lowers a metric to its target on a result branch, one judged attempt at a time. Rejects with a `RalphError` if it
 * cannot run; every other ending resolves. It reads no config file, prints nothing and installs no signal handlers.
 */
export async function converge(options: ConvergeOptions): Promise<ConvergeResult> {
  for (const name of ['metric', 'agents'] as const) {
    if ([options?.[name]].flat().length === 0)
      throw new RalphError('invalid-option', `The option ${name} is an empty list.`);
  }
  return withRun(options, async (run) => {
    const pool = new WorkerPool(run.context.settings.workers, run.context.signal);
    try {
      return await loop(run, pool);
    } finally {
      await pool.dismiss();
      await run.watch.compare();
    }
  });
}

/** Attempts run side by side. Each ends in loop/submit.ts, which judges and lands them one at a time. */
async function loop(run: Run, pool: WorkerPool): Promise<Stop> {
  if (run.setup.hasNewRules && pool.free) await rejudge(run, pool.free);
  let fixed = pool.free && (await fixBeforeModels(run, pool.free));
  const fixersHelp = async (): Promise<boolean> => {
    const { tree } = run.tip;
    if (fixed?.tree === tree || !pool.free) return false;
    fixed = await fixAll(run, pool.free);
    return fixed.tree !== tree;
  };
  while (run.stop?.status !== 'converged') {
    const worker = pool.free;
    const next = worker && (await run.take());
    if (next) pool.start(worker, work(run, worker, next.batch, next.causes));
    else if (!(await pool.next()) && (run.stop?.status === 'limit' || !(await fixersHelp()))) break;
  }
  const stop = ending(run, fixed?.setback);
  const { obstacle } = run;
  if (obstacle === undefined || (stop.status !== 'limit' && stop.status !== 'stalled')) return stop;
  if (run.context.settings.requireAgent)
    throw new RalphError('agent-unavailable', `The agent could not work at all. ${stop.detail}\n${obstacle}`);
  if (stop.status === 'limit' || run.open.length === 0) return stop;
  return { ...stop, detail: `${stop.detail} That is because the agent kept failing: ${oneLine(obstacle)}` };
}

function ending(
  { stop, open, tip, parking, setup: { ladder }, judge: { start } }: Run,
  setback: string | undefined,
): Stop {
  // A zero that no agent earned is only as good as the reading, so any doubt about that is repeated.
  const doubts = tip === start ? start.measurement.readings.flatMap(({ notices = [] }) => notices) : [];
  if (stop?.status === 'converged') return { ...stop, detail: [stop.detail, ...doubts].join('\n') };
  if (stop && open.length > 0) return stop;
  const fault = parking.lasting.length === 0 && parking.all.at(-1)?.tried.at(-1)?.detail;
  if (fault)
    return {
      status: 'stalled',
      detail: `All that is left is parked, because the agent kept failing: ${oneLine(fault)}`,
    };
  if (parking.all.length === 0 && open.length === 0)
    return { status: 'stalled', detail: 'All that is left lies outside the repository, or waits for other findings.' };
  if (ladder.models.length > 0) return { status: 'stalled', detail: 'All that is left is parked.' };
  const names = ladder.fixers.map(({ name }) => name).join(' and ') || 'codefix';
  return { status: 'stalled', detail: `${setback ?? `Nothing more can be fixed by ${names}.`} ${ADD_A_MODEL}` };
}
