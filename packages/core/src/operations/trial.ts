import type { RunContext } from '../context/run-context.js';
import type { Metric, Reading } from '../goal/metric.js';
import { readMetric } from '../judge/judge.js';
import type { Context } from '../process/command.js';
import { headCommit, treeOf } from '../workspace/repository.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** A clean clone of the user's commit, with its dependencies. */
export interface TrialClone extends Context {
  read(this: void, metric: Metric): Promise<Reading>;
}

/** For trying metrics out. Even a type checker writes caches, so none runs in the user's checkout. */
export function withTrialClone<T>(request: CloneRequest, use: (trial: TrialClone) => Promise<T>): Promise<T> {
  const tryOut = async (context: RunContext): Promise<T> => {
    const { repository, settings, logger } = context;
    const commit = await headCommit(repository);
    const clone = context.clone('judge');
    await context.prepare(clone, { commit, tree: await treeOf(repository, commit), isOwn: true });
    const tools = context.toolContext(clone);
    const read = (metric: Metric): Promise<Reading> => {
      logger.status(`Measuring ${metric.name}`);
      return readMetric(metric, { ...tools, baseline: undefined }, settings.metricTimeoutMs);
    };
    return use({ ...tools, read });
  };
  // No run uses this clone, so keeping it would only take room.
  return withClones(request, () => 'ralph/goals', tryOut, 'removed');
}
