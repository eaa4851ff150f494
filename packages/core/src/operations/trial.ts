import type { RunContext } from '../context/run-context.js';
import type { Metric, Reading } from '../goal/metric.js';
import { Meter } from '../judge/meter.js';
import { readMetric } from '../judge/read.js';
import type { Context } from '../process/command.js';
import { headCommit, treeOf } from '../workspace/repository.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** A clean clone of the user's commit, with its dependencies. */
export interface Trial extends Context {
  read(this: void, metric: Metric): Promise<Reading>;
}

/** For trying metrics out. Even a type checker writes caches, so none runs in the user's checkout. */
export function withTrialClone<T>(request: CloneRequest, use: (trial: Trial) => Promise<T>): Promise<T> {
  const tryOut = async (context: RunContext): Promise<T> => {
    const { repository, settings, hooks } = context;
    const commit = await headCommit(repository);
    const revision = { commit, tree: await treeOf(repository, commit) };
    const meter = new Meter(context);
    context.ownTree = revision.tree;
    await meter.checkOut(revision, 'clean');
    const tools = meter.toolContext();
    const read = (metric: Metric): Promise<Reading> => {
      hooks.status?.(`Measuring ${metric.name}`);
      return readMetric(metric, { ...tools, baseline: undefined }, settings.metricTimeoutMs);
    };
    return use({ ...tools, read });
  };
  // No run uses this clone, so keeping it would only take room.
  return withClones(request, () => 'ralph/goals', tryOut, 'removed');
}
