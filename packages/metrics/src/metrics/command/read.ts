import type { MetricContext, Reading, ValidReading } from '@ralph/core';
import { LIMITS } from '@ralph/core/base';
import type { CommandRun, CommandStep } from '../../contracts/command.js';
import { type Count, invalid, notice, type OutputFormat, type ReadingProblem } from '../../contracts/format.js';
import { guidanceFor } from '../../contracts/guidance.js';
import type { Format } from '../../contracts/names.js';
import type { Tool } from '../../contracts/tool.js';
import { formatOf, toolOf } from '../../tools/index.js';
import { chainProblems } from './chains.js';
import { count, detect } from './count.js';
import { exitFault } from './exit.js';
import type { Outputs } from './outputs.js';
import { complete } from './recount.js';
import { testProblems } from './tests-ran.js';
import { unreadProblems } from './unread.js';
import { workspaceFault } from './workspace-runs.js';

/** Turns a run into a reading: a count, unless anything shows that the count is not whole. */
export async function read(
  run: CommandRun,
  outputs: Outputs,
  fixed: OutputFormat | undefined,
  context: MetricContext,
): Promise<Reading> {
  const partial = workspaceFault(run);
  if (partial) return invalid(partial);
  const found = fixed ? await count(fixed, outputs) : await detect(outputs, run);
  const { format, parsed = { kind: 'count', findings: [] } } = found;
  if (parsed.kind === 'invalid') return parsed;
  const fault = exitFault(run, found, outputs);
  if (fault) return invalid(fault);
  const counted = format ? await complete(parsed, format, run, outputs, context) : parsed;
  if (counted.kind === 'invalid') return counted;

  const reading = toReading(counted, format);
  const problems = [
    ...countProblems(run, format, reading),
    ...chainProblems(run, format?.name),
    ...testProblems(run, format?.name, counted, context.baseline),
    ...(await toolProblems(run, format?.name, counted)),
    ...(await unreadProblems(run, found, outputs)),
  ];
  const notices = problems.flatMap((problem) => (problem.kind === 'notice' ? [problem.text] : []));
  return (
    problems.find((problem) => problem.kind === 'invalid') ?? (notices.length > 0 ? { ...reading, notices } : reading)
  );
}

function toReading(
  { findings, total = findings.length, tests }: Count,
  format: OutputFormat | undefined,
): ValidReading {
  for (const finding of findings) {
    const stableMessage = format?.stableMessage?.(finding.message);
    if (stableMessage) finding.stableMessage = stableMessage;
  }
  const reading: ValidReading = { kind: 'valid', value: total };
  if (format?.name !== 'number') reading.findings = findings;
  if (format)
    Object.assign(reading, { format: format.name, subject: format.subject, guidance: guidanceFor(format.subject) });
  if (!tests) return reading;
  const { passed, failed, passing } = tests;
  return { ...reading, volatile: true, tests: { passed, failed, ...(passing && { passing }) } };
}

function countProblems(
  { title }: CommandRun,
  format: OutputFormat | undefined,
  { value, findings = [] }: ValidReading,
): ReadingProblem[] {
  if (!format) return [notice(`${title} succeeded and reported nothing in a known format, which counts as 0.`)];
  if (findings.length > LIMITS.findings) {
    const remedy = 'Measure a part of the project, or one rule, at a time.';
    return [invalid(`${title} reported ${value} findings, and the limit is ${LIMITS.findings}. ${remedy}`)];
  }
  if (!format.ifCut || findings.length === value) return [];
  return [notice(`${title} lists only ${findings.length} of ${value} findings. ${format.ifCut}`)];
}

async function toolProblems(run: CommandRun, format: Format | undefined, counted: Count): Promise<ReadingProblem[]> {
  const measured = { run, format, count: counted, checkers: run.steps.filter((step) => formatOf(step)) };
  const callsOf = (tool: Tool): CommandStep[] => run.steps.filter((step) => toolOf(step) === tool);
  const tools = [...new Set(run.steps.map(toolOf))];
  return (await Promise.all(tools.map(async (tool) => (await tool.problems?.(callsOf(tool), measured)) ?? []))).flat();
}
