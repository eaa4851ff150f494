import type { MetricContext, Reading, ValidReading } from '@ralph/core';
import { describeEnding, isInside, LIMITS, outputOf, pathFrom } from '@ralph/core/internal';
import { CATALOGUE, countsTests } from '../formats/catalogue.js';
import { invalid, type Tally } from '../formats/format.js';
import { guidanceFor } from '../formats/guidance.js';
import { FORMATS, type Format } from '../formats/names.js';
import { compilerDoubts } from '../formats/tsc-config.js';
import { listAllOfBiome } from '../lint/biome-list.js';
import { testDoubts } from '../tests/evidence.js';
import { bailFault } from './bail.js';
import { chainDoubts } from './chains.js';
import { type Count, count, detect, type Outputs, outputsOf } from './count.js';
import { crashIn, lackIn } from './endings.js';
import type { Run } from './run.js';

/** Turns a run into a reading: a count, unless anything shows that the count is not whole. */
export async function read(run: Run, fixed: Format | undefined, context: MetricContext): Promise<Reading> {
  const bail = bailFault(run);
  if (bail) return invalid(bail);
  const outputs = outputsOf(run, context);
  const found = fixed ? await count(fixed, outputs) : await detect(outputs, run);
  if (found.parsed?.kind === 'invalid') return found.parsed;
  const { format } = found;
  const first = found.parsed ?? { kind: 'tally', findings: [] };
  const fault = exitFault(run, found, outputs, context.cwd) ?? placeFault(run, first, outputs);
  if (fault) return invalid(fault);
  const tally = format === 'biome' ? await listAllOfBiome(first, run, context) : first;
  if (tally.kind === 'invalid') return tally;

  const reading = toReading(tally, format);
  const doubts = [
    ...chainDoubts(run, format),
    ...testDoubts(run, format, tally, context.baseline),
    ...(await compilerDoubts(run, format, reading.value)),
  ];
  const fatal = doubts.find((doubt) => doubt.kind === 'invalid');
  if (fatal) return fatal;
  const notices = doubts.flatMap((doubt) => (doubt.kind === 'notice' ? [doubt.text] : []));
  if (!format) notices.push(`${run.title} succeeded and reported nothing in a known format, which counts as 0.`);
  return notices.length > 0 ? { ...reading, notices } : reading;
}

function toReading({ findings, total = findings.length, tests }: Tally, format: Format | undefined): ValidReading {
  const reading: ValidReading = { kind: 'valid', value: total };
  if (format !== 'number') reading.findings = findings;
  if (format) Object.assign(reading, { format, guidance: guidanceFor(CATALOGUE[format].subject) });
  if (!tests) return reading;
  const { passed, failed, passing } = tests;
  return { ...reading, volatile: true, tests: { passed, failed, ...(passing && { passing }) } };
}

/** A failure that no finding explains is a failure of the tool. */
function exitFault(run: Run, { format, parsed, folders }: Count, outputs: Outputs, cwd: string): string | undefined {
  const { title, result, steps } = run;
  const ended = `${title} ${describeEnding(result)}`;
  // Tests print crashes of their own, and a script that ends well may have coped with one.
  const isTrusted = format === 'number' && result.exitCode === 0 && steps.length <= 1;
  const isTests = countsTests(format);
  const crash = isTests || isTrusted ? undefined : crashIn(title, outputs.printed);
  if (crash) return crash;
  if (format === 'number') {
    if (!parsed)
      return `${ended} and its last line is no number. Make it print the value last, or as \`METRIC name=value\`.`;
    return (result.exitCode ?? 0) > 1
      ? `${ended}, and a number is trusted only at exit 0 or 1. Mend the failure first.`
      : undefined;
  }
  if (format === 'biome' && !parsed) return `${ended} without the summary of Biome. Use its default reporter.`;
  if (result.exitCode === 0 || foundNoMatch(run)) return undefined;
  if (folders.length === 0) {
    const unknown = `${ended}, and no format recognises its output. If it failed, mend that first. The formats are ${FORMATS.join(', ')}; a report in a file needs --metric-file.`;
    const silent = `${ended} but reported no ${isTests ? 'failing test' : 'finding'} in the format ${format}. Mend the failure that its output shows first.`;
    return lackIn(title, outputOf(result)) ?? (format ? silent : unknown);
  }
  const last = steps.at(-1)?.program ?? '';
  if (result.exitCode === 2 && /^(mypy|ruff|grep|rg)$/.test(last) && steps.at(-1)?.via.length === 0) {
    return `${ended}, which means that ${last} could not check everything. Mend the error that it shows first.`;
  }
  const silent = [...outputs.failed].find(
    (folder) => folder && !folders.some((each) => each === undefined || isInside(folder, each)),
  );
  return (
    silent &&
    `${title} failed in ${pathFrom(cwd, silent) || '.'} but reported no finding there. Mend that failure first.`
  );
}

/** grep says "none" by exit 1. */
function foundNoMatch({ steps, result }: Run): boolean {
  const { program = '', args = [] } = steps.at(-1) ?? {};
  const isSearch = /^([ef]?grep|rg|findstr)$/.test(program) || (program === 'git' && args.includes('grep'));
  return (
    isSearch &&
    result.exitCode === 1 &&
    /^(?:> .*|npm .*|.*ELIFECYCLE.*)?$/.test(outputOf(result).trim().split('\n').at(-1) ?? '')
  );
}

function placeFault({ title }: Run, { findings, total = 0 }: Tally, { ambiguous }: Outputs): string | undefined {
  if (findings.length > LIMITS.findings) {
    return `${title} reported ${Math.max(total, findings.length)} findings, and the limit is ${LIMITS.findings}. Measure a part of the project, or one rule, at a time.`;
  }
  const [path] = ambiguous;
  return (
    path &&
    `${title} reported ${path} without saying in which package. Remove \`--silent\`, or pass each package's command as its own --metric.`
  );
}
