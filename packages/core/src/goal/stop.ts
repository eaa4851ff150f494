import { plural } from '../base/text.js';
import type { Measurement } from './measurement.js';
import { type Shard, shareOf } from './shard.js';
import type { Usage } from './usage.js';

export interface Stop {
  status: 'converged' | 'limit' | 'stalled' | 'interrupted';
  /** A sentence for the user. */
  detail: string;
}

export interface Bounds {
  target: number;
  maxIterations: number;
  stall: number;
  maxTimeMs?: number | undefined;
  maxCost?: number | undefined;
  maxTokens?: number | undefined;
}

export interface RunState {
  value: number;
  /** Under `shard`, how many findings of the share are left. */
  share: number | undefined;
  /** Model iterations begun. */
  iterations: number;
  /** Model iterations since the last progress. */
  idle: number;
  /** Models on the ladder. */
  rungs: number;
  elapsedMs: number;
  spent: Usage;
}

export const TIME_IS_UP = limit('The time is up (--max-time).');

export function reachedGoal(
  { value, share }: Pick<RunState, 'value' | 'share'>,
  { target }: Pick<Bounds, 'target'>,
): Stop | undefined {
  if (value <= target) return { status: 'converged', detail: 'The target is reached.' };
  return share === 0 ? { status: 'converged', detail: "This shard's share is clear." } : undefined;
}

export function endsRun({ value, items }: Measurement, goal: { target: number; shard?: Shard | undefined }): boolean {
  return reachedGoal({ value, share: goal.shard && shareOf(items, goal.shard).length }, goal) !== undefined;
}

export function outOfTime({ elapsedMs }: RunState, { maxTimeMs = Infinity }: Bounds): Stop | undefined {
  return elapsedMs >= maxTimeMs ? TIME_IS_UP : undefined;
}

export function outOfBudget(
  { spent }: RunState,
  { maxCost = Infinity, maxTokens = Infinity }: Bounds,
): Stop | undefined {
  if ((spent.costUsd ?? 0) >= maxCost) return limit(`The cost reached $${maxCost} (--max-cost).`);
  const tokens = (spent.inputTokens ?? 0) + (spent.outputTokens ?? 0);
  return tokens >= maxTokens ? limit(`The tokens reached ${maxTokens} (--max-tokens).`) : undefined;
}

/** Why no further model iteration may begin, if none may. */
export function decideStop(state: RunState, bounds: Bounds): Stop | undefined {
  const { maxIterations, stall } = bounds;
  const { iterations, idle, rungs } = state;
  const ended = reachedGoal(state, bounds) ?? outOfTime(state, bounds);
  if (ended || rungs === 0) return ended;
  const spent = outOfBudget(state, bounds);
  if (spent) return spent;
  if (idle >= stall * rungs)
    return { status: 'stalled', detail: `No progress in ${plural(idle, 'iteration')} (--stall).` };
  if (iterations >= maxIterations) return limit(`Used ${plural(iterations, 'iteration')} (--max-iterations).`);
  return undefined;
}

/** Failed batches wait behind untried ones, so without this a run could stall before its best model had a turn. */
export function lowestRung({ idle, rungs }: RunState, { stall }: Bounds): number {
  return Math.min(Math.floor(idle / stall), rungs - 1);
}

function limit(detail: string): Stop {
  return { status: 'limit', detail };
}
