import * as z from 'zod';
import { messageOf } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { excerpt } from '../base/text.js';
import { type Focus, narrowed } from '../goal/focus.js';
import { combine, type Measured } from '../goal/measurement.js';
import type { Finding, Metric, MetricContext, Reading, ValidReading } from '../goal/metric.js';
import { bounded } from '../process/bounded.js';
import type { Context } from '../process/command.js';
import { lineReader } from '../prompt/sources.js';
import { withholdOutside } from './outside.js';

const findingSchema = z.looseObject({
  file: z.string().default(''),
  line: z.number().default(0),
  code: z.string().default(''),
  message: z.string(),
});
const readingSchema = z.discriminatedUnion('kind', [
  z.looseObject({
    kind: z.literal('valid'),
    value: z.number(),
    findings: z.array(findingSchema).max(LIMITS.findings).optional(),
  }),
  z.looseObject({ kind: z.literal('invalid'), reason: z.string() }),
]);

/** A metric may be the user's own code. Whatever goes wrong in it gives an invalid reading. */
export async function readMetric(metric: Metric, context: MetricContext, timeoutMs: number): Promise<Reading> {
  const invalid = (problem: string): Reading => ({
    kind: 'invalid',
    reason: `The metric \`${metric.name}\` ${problem}`,
  });
  const reading = await bounded(context.signal, timeoutMs, async (signal) => {
    try {
      const { data, error } = readingSchema.safeParse(await metric.measure({ ...context, signal }));
      return data ?? invalid(`gave no reading:\n${excerpt(z.prettifyError(error), 600)}`);
    } catch (error) {
      return invalid(`threw: ${messageOf(error)}`);
    }
  });
  context.signal.throwIfAborted();
  if (!reading) return invalid('ran out of time (--metric-timeout).');
  return 'output' in reading && typeof reading.output === 'string'
    ? { ...reading, output: excerpt(reading.output, 8000) }
    : reading;
}

/** The first invalid reading stands for all. */
export function measurementOf(
  readings: readonly Reading[],
  metrics: readonly Metric[],
  context: Context,
  focusOf: (part: number) => Focus = () => ({}),
): Measured {
  const valid: ValidReading[] = [];
  for (const [part, reading] of readings.entries()) {
    if (reading.kind === 'invalid') return reading;
    const findings = reading.findings?.map((finding) => withoutPath(finding, context.root));
    const counted = narrowed({ ...reading, findings }, metrics[part]?.name ?? '', focusOf(part));
    if (counted.kind === 'invalid') return counted;
    valid.push(withholdOutside(counted, context));
  }
  return combine(
    valid,
    metrics.map(({ name }) => name),
    lineReader(context),
  );
}

/** Some messages hold absolute paths, which differ from one checkout to the next. */
function withoutPath(finding: Finding, root: string): Finding {
  const spellings = [root, root.replaceAll('\\', '/')];
  if (!spellings.some((path) => finding.message.includes(path) || finding.detail?.includes(path))) return finding;
  const strip = (text: string): string => spellings.reduce((rest, path) => rest.replaceAll(path, '<root>'), text);
  const { message, stableMessage, detail } = finding;
  return {
    ...finding,
    message: strip(message),
    stableMessage: stableMessage && strip(stableMessage),
    detail: detail && strip(detail),
  };
}
