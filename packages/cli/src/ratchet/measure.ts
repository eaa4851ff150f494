import { type Metric, RalphError } from '@ralph/core';
import { excerpt, indent } from '@ralph/core/base';
import {
  checkoutContext,
  lineReader,
  type Measurement,
  measurementOf,
  type Repository,
  readMetric,
  resolveSettings,
} from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import type { Job } from '../config/goal.js';
import type { Section } from './baseline.js';
import { type MetricReading, storedValue } from './compare.js';

/** Reads each metric in the user's own checkout, uncommitted work and all. An invalid reading throws. */
export async function measureCheckout(
  repository: Repository,
  { options }: Job,
  stored: readonly (Section | undefined)[],
): Promise<MetricReading[]> {
  const settings = resolveSettings(options);
  const context = checkoutContext(repository, settings, interruption());
  const parts: MetricReading[] = [];
  const measure = async (metric: Metric): Promise<Measurement> => {
    const read = await readMetric(metric, { ...context, baseline: undefined }, settings.metricTimeoutMs);
    const measured = measurementOf([read], [metric], context);
    if (measured.kind === 'invalid') {
      const output = measured.output ? `\n${indent(excerpt(measured.output))}` : '';
      throw new RalphError(
        'invalid-baseline',
        `The reading is invalid, so it says nothing about the findings. ${measured.reason}${output}`,
      );
    }
    return measured;
  };
  for (const [at, metric] of settings.metric.entries()) {
    const first = await measure(metric);
    // A flaky metric that reads 0 once has not shown that its findings are gone.
    const section = stored[at];
    const isNewZero = first.value === 0 && (!section || storedValue(section) !== 0);
    const measured = isNewZero ? await measure(metric) : first;
    const items = measured.items.filter(({ unlisted }) => !unlisted);
    parts.push(...measured.readings.map((reading) => ({ reading, items, readLine: lineReader(context) })));
  }
  return parts;
}
