import type { IterationEvent } from '../journal/events.js';
import type { Clone } from '../workspace/clone.js';
import { runHook } from './hooks.js';
import type { Run } from './run.js';

const NEARLY_FULL = 0.8;

/** Warns about usage, runs `--after-iteration` in the clone that `workplace` gives, and asks whether to continue. */
export async function followUp(run: Run, workplace: () => Promise<Clone>, event: IterationEvent): Promise<void> {
  const { context, journal } = run;
  if ((event.usage.contextFill ?? 0) >= NEARLY_FULL) {
    const fill = Math.round((event.usage.contextFill ?? 0) * 100);
    journal.warn(
      `Iteration ${event.iteration} filled ${fill}% of ${event.agent}'s context window. A smaller --batch-size or a shorter plan would help.`,
    );
  }
  if (context.settings.maxCost && event.usage.inputTokens && event.usage.costUsd === null) {
    run.warnOnce(`${event.agent} used tokens but reported no cost, so --max-cost misses them. --max-tokens would not.`);
  }
  const command = context.settings.afterIteration;
  if (command) {
    const clone = await workplace();
    const problem = await runHook(command, event, context.toolContext(clone, { keep: 'tail' }), clone.scratch);
    if (problem) journal.warn(`The after-iteration ${problem}`);
  }
  if ((await context.settings.shouldGoOn?.(event)) === false)
    run.halt({ status: 'interrupted', detail: 'You stopped the run.' });
}
