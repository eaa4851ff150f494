import { resolve } from 'node:path';
import type { MetricContext, Reading, ValidReading } from '@ralph/core';
import { LIMITS, oneLine, plural, some } from '@ralph/core/base';
import { describeFinding } from '@ralph/core/internal';
import type { CommandRun, CommandStep } from '../../contracts/command.js';
import { type Count, hiding, invalid, notice, type OutputFormat, type ReadingProblem } from '../../contracts/format.js';
import { guidanceFor } from '../../contracts/guidance.js';
import type { Format } from '../../contracts/names.js';
import type { Measured, Tool } from '../../contracts/tool.js';
import { rerun } from '../../shell/rerun.js';
import { formatOf, toolOf } from '../../tools/index.js';
import { chainProblems, maskedCheckers } from './chains.js';
import { count, detect } from './count.js';
import { crashIn, endingFault } from './endings.js';
import { exitFault } from './exit.js';
import { idleFault } from './idle.js';
import { type Outputs, outputsOf } from './outputs.js';
import { complete, runAlone } from './recount.js';
import { testProblems } from './tests-ran.js';
import { unreadProblems } from './unread.js';
import { skippedTasks, workspaceFault } from './workspace-runs.js';

/** Turns a run into a reading: a count, unless anything shows that the count is not whole. */
export async function read(
  run: CommandRun,
  outputs: Outputs,
  fixed: OutputFormat | undefined,
  context: MetricContext,
): Promise<Reading> {
  const found = fixed ? await count(fixed, outputs) : await detect(outputs, run);
  const partial = skippedTasks(run) ?? endingFault(run.title, run.result, found.parsed) ?? workspaceFault(run);
  if (partial) return invalid(partial);
  // A silent tool shows no format, but a run without its cache may.
  const { format = run.cached.map((step) => toolOf(step).format)[0], parsed = { kind: 'count', findings: [] } } = found;
  if (parsed.kind === 'invalid') return parsed;
  const fault =
    exitFault(run, found, outputs) ??
    (found.parsed ? undefined : idleFault(run, outputs, context.baseline?.format !== undefined));
  if (fault) return invalid(fault);
  const { counted, gaps } = format
    ? await complete(parsed, format, run, outputs, context)
    : { counted: parsed, gaps: [] };
  if (counted.kind === 'invalid') return counted;

  const reading = toReading(counted, format);
  const problems = [
    ...gaps,
    ...countProblems(run, format, reading),
    ...blockerProblems(counted, context.baseline),
    ...uncheckedProblems(counted, context.baseline),
    ...chainProblems(run, format?.name),
    ...(await maskedProblems(run, found.parsed && format?.name, context)),
    ...testProblems(run, format?.name, counted, context.baseline),
    ...(await toolProblems(run, format?.name, counted, context)),
    ...(await unreadProblems(run, found, outputs, fixed !== undefined)),
  ];
  const notices = problems.flatMap((problem) => (problem.kind === 'notice' ? [problem.text] : []));
  return (
    problems.find((problem) => problem.kind === 'invalid') ?? (notices.length > 0 ? { ...reading, notices } : reading)
  );
}

function toReading(
  { findings, total = findings.length, tests, blocker, unchecked = [] }: Count,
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
  if (blocker) reading.blocked = true;
  if (unchecked.length > 0) reading.unchecked = [...new Set(unchecked.map(({ file }) => file))];
  if (!tests) return reading;
  const { passed, failed, passing } = tests;
  return { ...reading, volatile: true, tests: { passed, failed, ...(passing && { passing }) } };
}

function countProblems(
  { title, steps }: CommandRun,
  format: OutputFormat | undefined,
  { value, findings = [] }: ValidReading,
): ReadingProblem[] {
  // Silence is how a checker such as tsc says that all is well.
  if (!format && steps.some(formatOf)) return [];
  if (!format) return [notice(`${title} succeeded and reported nothing in a known format, which counts as 0.`)];
  if (findings.length > LIMITS.findings) {
    const remedy = 'Measure a part of the project, or one rule, at a time.';
    return [invalid(`${title} reported ${value} findings, and the limit is ${LIMITS.findings}. ${remedy}`)];
  }
  if (!format.ifCut || findings.length === value) return [];
  return [notice(`${title} lists only ${findings.length} of ${value} findings. ${format.ifCut}`)];
}

/** Such findings may be the work itself. Where the baseline had none, a new one would make the others vanish. */
function blockerProblems({ blocker }: Count, baseline: ValidReading | undefined): ReadingProblem[] {
  if (!blocker) return [];
  if (baseline) return baseline.blocked ? [] : [hiding('An error that stops the tool early', blocker)];
  const example = oneLine(describeFinding(blocker), 200);
  return [
    notice(
      `Errors that stop the tool early are counted, and mending them can bring other findings to light: ${example}`,
    ),
  ];
}

/** The baseline may have such files, since a tool can fail on sound code. No other file may join them. */
function uncheckedProblems({ unchecked = [] }: Count, baseline: ValidReading | undefined): ReadingProblem[] {
  const fresh = unchecked.find(({ file }) => !baseline?.unchecked?.includes(file));
  if (!fresh) return [];
  if (baseline) return [hiding('A file that the tool cannot check to its end', fresh)];
  const files = [...new Set(unchecked.map(({ file }) => file || 'one that it does not name'))];
  const list = `${plural(files.length, 'file')} (${some(files, 5).join(', ')})`;
  return [notice(`The tool could check only a part of ${list}. Mending that can bring other findings to light.`)];
}

/** Behind `| grep -c`, a syntax error or a crash reads as fewer findings. So the tool is also asked by itself. */
async function maskedProblems(
  run: CommandRun,
  shown: Format | undefined,
  context: MetricContext,
): Promise<ReadingProblem[]> {
  for (const step of maskedCheckers(run, shown)) {
    const alone = await runAlone(step, step.args, context);
    const outputs = outputsOf(alone, context);
    const { format, parsed = { kind: 'count', findings: [] } } = await detect(outputs, alone);
    const fault = endingFault(alone.title, alone.result) ?? crashIn(alone.title, outputs.printed.flat());
    if (fault) return [invalid(fault)];
    const problems = parsed.kind === 'invalid' ? [parsed] : await toolProblems(alone, format?.name, parsed, context);
    if (problems.some(({ kind }) => kind === 'invalid')) return problems;
  }
  return [];
}

async function toolProblems(
  run: CommandRun,
  format: Format | undefined,
  counted: Count,
  context: MetricContext,
): Promise<ReadingProblem[]> {
  const checkers = run.steps.filter((step) => formatOf(step));
  const open = new Set(counted.findings.map(({ file }) => file));
  const had = new Set(context.baseline?.findings?.map(({ file }) => file));
  const measured: Measured = {
    run,
    format,
    count: counted,
    checkers,
    cleared: [...had].filter((file) => !open.has(file)).map((file) => resolve(context.cwd, file)),
    probe: (step, args) => rerun(step, args, context),
  };
  const callsOf = (tool: Tool): CommandStep[] => run.steps.filter((step) => toolOf(step) === tool);
  const tools = [...new Set(run.steps.map(toolOf))];
  return (await Promise.all(tools.map(async (tool) => (await tool.problems?.(callsOf(tool), measured)) ?? []))).flat();
}
