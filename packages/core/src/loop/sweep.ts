import type { Agent } from '../agents/agent.js';
import { oneLine } from '../base/text.js';
import { outOfTime, reachedGoal } from '../goal/stop.js';
import { iterate } from './iteration.js';
import type { Run } from './run.js';
import type { Worker } from './worker-pool.js';

/** Such an agent offers something else after a rejection, but it may not do so for ever. */
const MOST_REJECTIONS = 3;

export interface Swept {
  fell: boolean;
  /** Why an agent stopped although it may have had more to offer. */
  setback: string | undefined;
}

/** Lets the agents that need no model do all that they can. No other worker may be active. */
export async function sweep(run: Run, worker: Worker): Promise<Swept> {
  const { settings } = run.context;
  const before = run.tip;
  let setback: string | undefined;
  const isOver = (): boolean =>
    Boolean(run.halted ?? reachedGoal(run.state, settings) ?? outOfTime(run.state, settings));
  const { sweepers } = run.setup.ladder;
  // What one agent lands may give another more to do, so each has a turn until it has seen the last tip.
  const seen = new Map<Agent, Run['tip']>();
  const spent = new Set<Agent>();
  const next = (): Agent | undefined => {
    const waiting = sweepers.filter((it) => !spent.has(it) && seen.get(it) !== run.tip);
    return waiting.find((it) => !seen.has(it)) ?? waiting[0];
  };
  for (let agent = next(); agent; agent = next()) {
    for (let rejections = 0; rejections < MOST_REJECTIONS && !isOver(); ) {
      const start = run.tip;
      const assignment = {
        worker,
        iteration: run.nextNumber,
        agent,
        start,
        items: run.parking.withoutDropped(run.share),
        causes: [],
        history: [],
        chain: undefined,
      };
      const result = await iterate(run, assignment, { base: start, mayPend: false, steps: [] });
      // A look that found nothing leaves no record, so the next iteration takes its number.
      if (result.kind !== 'empty') run.number();
      if (result.kind !== 'recorded') break;
      rejections = run.tip === start ? rejections + 1 : 0;
      const { made, verdict } = result;
      const why = oneLine(verdict.detail ?? '', 300);
      if (!made.revision) setback = `${agent.name} failed: ${why}`;
      else if (rejections === MOST_REJECTIONS)
        setback = `${agent.name} gave up after ${rejections} rejections in a row. The last: ${why}`;
      if (!made.revision || rejections === MOST_REJECTIONS) spent.add(agent);
      if (!made.revision) break;
    }
    seen.set(agent, run.tip);
  }
  return { fell: run.tip !== before, setback };
}
