import { RalphError } from '@ralph/core';
import { excerpt, indent } from '@ralph/core/base';
import {
  checkoutContext,
  lineReader,
  measurementOf,
  type Repository,
  readMetric,
  resolveSettings,
} from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import type { Job } from '../config/goal.js';
import type { MetricReading } from './compare.js';

/** Reads each metric in the user's own checkout, uncommitted work and all. An invalid reading throws. */
export async function measureCheckout(repository: Repository, { options, hooks }: Job): Promise<MetricReading[]> {
  const settings = resolveSettings(options, hooks.nameOf);
  const context = checkoutContext(repository, settings, interruption());
  const parts: MetricReading[] = [];
  for (const metric of settings.metric) {
    const read = await readMetric(metric, { ...context, baseline: undefined }, settings.metricTimeoutMs);
    const measured = measurementOf([read], [metric], context);
    if (measured.kind === 'invalid') {
      const output = measured.output ? `\n${indent(excerpt(measured.output))}` : '';
      throw new RalphError(
        'invalid-baseline',
        `The reading is invalid, so it says nothing about the findings. ${measured.reason}${output}`,
      );
    }
    const items = measured.items.filter(({ unlisted }) => !unlisted);
    parts.push(...measured.readings.map((reading) => ({ reading, items, readLine: lineReader(context) })));
  }
  return parts;
}
