import { type Metric, type MetricContext, RalphError, type Reading } from '@ralph/core';
import { type Format, formatNamed } from '../../contracts/names.js';
import { defaultGuards } from '../../guards/index.js';
import { outputFormat } from '../../tools/index.js';
import { confirm, mayBeKilled } from './killed.js';
import { outputsOf } from './outputs.js';
import { read } from './read.js';
import { runMetric } from './run.js';

export interface CommandMetricOptions {
  /** By default it is detected at the baseline. */
  format?: Format;
  /** A report that the command writes, or a folder or glob of them, relative to the working folder. It is read instead of the output. */
  file?: string;
}

export function command(line: string, options: CommandMetricOptions = {}): Metric {
  validate(line, options);
  return {
    name: line,
    commands: [line],
    measure: (context) => measure(line, options, context),
    guards: defaultGuards(),
  };
}

async function measure(
  line: string,
  options: CommandMetricOptions,
  context: MetricContext,
  isRepeat = false,
): Promise<Reading> {
  const run = await runMetric(line, options.file, context);
  if (run.kind === 'invalid') return run;
  const format = outputFormat(options.format ?? context.baseline?.format);
  const outputs = outputsOf(run, context);
  const reading = { output: outputs.excerpt, ...(await read(run, outputs, format, context)) };
  if (isRepeat || reading.kind === 'invalid' || !mayBeKilled(run, reading)) return reading;
  return confirm(run, reading, () => measure(line, options, context, true));
}

function validate(line: string, { format, file }: CommandMetricOptions): void {
  const refuse = (message: string): never => {
    throw new RalphError('invalid-option', message);
  };
  if (typeof line !== 'string' || line.trim() === '') refuse('The metric is empty. Give a command, such as "npx tsc".');
  if (file?.trim() === '') refuse('The metric file is empty. Name the report that the command writes.');
  if (format !== undefined) formatNamed(format);
}
