import type { Context } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type { CommandRun, CommandStep } from '../../contracts/command.js';
import {
  type Count,
  invalid,
  notice,
  type OutputFormat,
  type Parsed,
  type ReadingProblem,
} from '../../contracts/format.js';
import { rerun } from '../../shell/rerun.js';
import { formatOf, toolOf } from '../../tools/index.js';
import { count } from './count.js';
import { endingFault } from './endings.js';
import { exitFault } from './exit.js';
import { type Outputs, outputsOf, type Part } from './outputs.js';

const EACH_ALONE = 'Pass each as its own --metric.';

/** The whole count. Where the command's own output cannot give it, each of its checkers is run again, alone. */
export async function complete(
  counted: Count,
  format: OutputFormat,
  run: CommandRun,
  outputs: Outputs,
  context: Context,
): Promise<{ counted: Parsed; gaps: ReadingProblem[] }> {
  const own = run.steps.filter((step) => formatOf(step) === format.name);
  const checkers = own.length > 0 ? own : run.cached;
  const gap = shortCircuit(run, checkers) ?? unattributed(run, outputs) ?? replayed(run, checkers);
  const capped = run.steps.filter((step) => toolOf(step).cap?.isHit(step, counted, run.result));
  const isNeeded = gap !== undefined || capped.some((step) => own.includes(step));
  if (isNeeded && run.reports === undefined && standAlone(checkers, run.steps))
    return { counted: await countAlone(checkers, format, run, outputs, context), gaps: [] };
  if (gap) return { counted: invalid(gap), gaps: [] };
  // A format with `ifCut` says so itself, and the cap of a tool whose findings are not counted hides nothing.
  const [step] =
    format.ifCut || format.name === 'number' ? [] : capped.filter((each) => own.length === 0 || own.includes(each));
  const more =
    step &&
    toolOf(step)
      .cap?.lift(step)
      .filter((arg) => !step.args.includes(arg));
  const text = `${run.title} may report only a part of its findings. Pass \`${more?.join(' ')}\` to ${step?.program}.`;
  return { counted, gaps: step ? [notice(text)] : [] };
}

async function countAlone(
  checkers: readonly CommandStep[],
  format: OutputFormat,
  run: CommandRun,
  outputs: Outputs,
  context: Context,
): Promise<Parsed> {
  let parts: Part[] = [];
  for (const step of checkers) {
    const { cap, cache } = toolOf(step);
    const lifted = { ...step, args: (formatOf(step) === format.name && cap?.lift(step)) || step.args };
    const alone = await runAlone(step, cache?.without(lifted) ?? lifted.args, context);
    const { title, result } = alone;
    const own = outputsOf(alone, context);
    const found = await count(format, own);
    const unread = found.parsed?.kind === 'invalid' ? found.parsed.reason : undefined;
    const fault = endingFault(title, result, found.parsed) ?? unread ?? exitFault(alone, found, own);
    if (fault) return { ...invalid(fault), output: own.excerpt };
    parts = parts.concat(own.parts);
  }
  const { parsed } = await count(format, { ...outputs, parts });
  if (parsed) return parsed;
  // A failure that was only replayed is gone now, but it has kept any later step from running.
  const isWhole = run.result.exitCode === 0 || (run.cached.length > 0 && checkers.at(-1) === run.steps.at(-1));
  return isWhole ? { kind: 'count', findings: [] } : invalid(`${run.title} fails, but none of its tools does alone.`);
}

export async function runAlone(step: CommandStep, args: readonly string[], context: Context): Promise<CommandRun> {
  const result = await rerun(step, args, context);
  return { kind: 'run', title: titleOf(step), steps: [step], cached: [], result, merged: false, reports: undefined };
}

function replayed({ title, cached }: CommandRun, checkers: readonly CommandStep[]): string | undefined {
  const step = cached.find((each) => checkers.includes(each));
  const args = step && toolOf(step).cache?.without(step);
  return (
    args &&
    `${title} lets ${step.program} answer from a cache, which may hold the findings of other code. Run it as ${titleOf({ ...step, args })}.`
  );
}

/** In `tsc -p a && tsc -p b`, one new error in `a` would make all those of `b` vanish. */
function shortCircuit({ title, steps, result }: CommandRun, checkers: readonly CommandStep[]): string | undefined {
  if (result.exitCode === 0) return undefined;
  let first: CommandStep | undefined;
  for (const step of steps) {
    if (first && checkers.includes(step)) {
      return `${title} runs ${titleOf(step)} only if ${titleOf(first)} passes, so one hides the findings of the other. ${EACH_ALONE}`;
    }
    if (checkers.includes(step)) first = step;
    if (step.joiner === ';' || step.joiner === '||') first = undefined;
  }
  return undefined;
}

function unattributed({ title }: CommandRun, { ambiguous: [path] }: Outputs): string | undefined {
  return path && `${title} runs in several folders, and does not say whose ${path} it reports. ${EACH_ALONE}`;
}

/** Not if one uses a variable or a filter, or waits for a step that may have been skipped, such as a code generator. */
function standAlone(checkers: readonly CommandStep[], steps: readonly CommandStep[]): boolean {
  let state: 'free' | 'chained' | 'skipped' = 'free';
  for (const step of steps) {
    const isChecker = checkers.includes(step);
    const isBound = step.joiner === '|' || step.args.some((arg) => /\$[\w{]/.test(arg));
    if (isChecker && (state === 'skipped' || isBound)) return false;
    if (isChecker) state = 'chained';
    else if (state === 'chained' && step.program !== 'echo' && !formatOf(step)) state = 'skipped';
    if (step.joiner === ';' || step.joiner === '||') state = 'free';
  }
  return checkers.length > 0;
}

function titleOf({ program, args }: CommandStep): string {
  return `\`${oneLine([program, ...args].join(' '))}\``;
}
