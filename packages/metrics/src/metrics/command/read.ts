import type { MetricContext, Reading, ValidReading } from '@ralph/core';
import { LIMITS } from '@ralph/core/base';
import { type Doubt, invalid, notice, type Tally } from '../../contracts/format.js';
import { guidanceFor } from '../../contracts/guidance.js';
import type { Format } from '../../contracts/names.js';
import { CATALOGUE } from '../../tools/catalogue.js';
import { compilerDoubts } from '../../tools/tsc/config.js';
import { chainDoubts } from './chains.js';
import { count, detect } from './count.js';
import { exitFault } from './exit.js';
import type { Outputs } from './outputs.js';
import { complete } from './recount.js';
import type { Run } from './run.js';
import { testDoubts } from './tests-ran.js';
import { workspaceFault } from './workspace-runs.js';

/** Turns a run into a reading: a count, unless anything shows that the count is not whole. */
export async function read(
  run: Run,
  outputs: Outputs,
  fixed: Format | undefined,
  context: MetricContext,
): Promise<Reading> {
  const partial = workspaceFault(run);
  if (partial) return invalid(partial);
  const found = fixed ? await count(fixed, outputs) : await detect(outputs, run);
  const { format, parsed = { kind: 'tally', findings: [] } } = found;
  if (parsed.kind === 'invalid') return parsed;
  const fault = exitFault(run, found, outputs);
  if (fault) return invalid(fault);
  const tally = format ? await complete(parsed, format, run, outputs, context) : parsed;
  if (tally.kind === 'invalid') return tally;

  const reading = toReading(tally, format);
  const doubts = [
    ...countDoubts(run, reading),
    ...chainDoubts(run, format),
    ...testDoubts(run, format, tally, context.baseline),
    ...(await compilerDoubts(run, format, reading.value)),
  ];
  const notices = doubts.flatMap((doubt) => (doubt.kind === 'notice' ? [doubt.text] : []));
  return doubts.find((doubt) => doubt.kind === 'invalid') ?? (notices.length > 0 ? { ...reading, notices } : reading);
}

function toReading({ findings, total = findings.length, tests }: Tally, format: Format | undefined): ValidReading {
  const reading: ValidReading = { kind: 'valid', value: total };
  if (format !== 'number') reading.findings = findings;
  if (format) Object.assign(reading, { format, guidance: guidanceFor(CATALOGUE[format].subject) });
  if (!tests) return reading;
  const { passed, failed, passing } = tests;
  return { ...reading, volatile: true, tests: { passed, failed, ...(passing && { passing }) } };
}

function countDoubts({ title }: Run, { format, value, findings = [] }: ValidReading): Doubt[] {
  if (!format) return [notice(`${title} succeeded and reported nothing in a known format, which counts as 0.`)];
  if (findings.length > LIMITS.findings) {
    const remedy = 'Measure a part of the project, or one rule, at a time.';
    return [invalid(`${title} reported ${value} findings, and the limit is ${LIMITS.findings}. ${remedy}`)];
  }
  if (format !== 'biome' || findings.length === value) return [];
  const remedy = 'Pass `--max-diagnostics=none` to Biome, or a parse error can go unseen.';
  return [notice(`${title} lists only ${findings.length} of ${value} findings. ${remedy}`)];
}
