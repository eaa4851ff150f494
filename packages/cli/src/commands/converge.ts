import { type ConvergeResult, type RalphEvent, converge as runLoop } from '@ralph/core';
import { type Origin, previewPrompt, type RunOptions } from '@ralph/core/internal';
import { rememberInvocation } from '../account/invocation.js';
import { badInput } from '../base/errors.js';
import { exitCodeOf } from '../base/exit-codes.js';
import { interruption } from '../base/interrupt.js';
import { type Job, jobOf } from '../config/goal.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { type Display, openDisplay } from '../display/display.js';
import { type Runner, runJob } from '../nightly/job.js';
import { ask } from '../text/ask.js';
import { hasTerminal, print, printError, printJson } from '../text/terminal.js';
import { holdAdvice, keepAtZeroAdvice } from './advice.js';
import { applyResult } from './apply.js';
import { Chores } from './chores.js';
import { cloneRequest } from './request.js';
import { askIfUnconfined } from './unconfined.js';

export async function converge(flags: Flags): Promise<number> {
  return (await runFlags(flags)).exitCode;
}

export interface Finished {
  exitCode: number;
  job: Job;
  /** Undefined after a dry run. */
  result: ConvergeResult | undefined;
}

interface Variation {
  from?: string;
  /** Replaces the loop. */
  runner?: Runner;
  /** Replaces the prompt that `--dry-run` shows. */
  preview?: (job: Job) => Promise<void>;
  /** For a run that is resumed: the only branch that `--apply` may move, or null if it began on none. */
  beganOn?: string | null | undefined;
}

/** `ralph converge`, for the commands that build on it. */
export async function runFlags(
  flags: Flags,
  { from = process.cwd(), runner = runLoop, preview = printPrompt, beganOn }: Variation = {},
): Promise<Finished> {
  const job = jobOf(loadConfig(flags, from));
  const { config } = job;
  if (config.pause && !hasTerminal())
    throw badInput('--pause asks after each iteration, so it needs a terminal. Drop it, or use --max-iterations 1.');
  if (config.pause && (config.workers ?? 1) > 1) throw badInput('--pause cannot hold other workers. Use it with one.');
  if (flags.remote && !config.push && !config.pr)
    throw badInput('--remote says where to push, so it needs --push or --pr.');
  if (config.dryRun) {
    await preview(job);
    return { exitCode: 0, job, result: undefined };
  }

  if (runner === runLoop) await askIfUnconfined(job.options, job.home);
  const display = await openDisplay(job);
  const invocation = rememberInvocation({ flags, from, isMerge: runner !== runLoop });
  let origin: Origin | undefined;
  const onEvent = (event: RalphEvent): void => {
    if (event.type === 'start') invocation.started(event, origin?.branch);
    display.event(event);
    const advice = event.type === 'start' && event.value > event.target && holdAdvice(job);
    if (advice) printError(`note: ${advice}`);
  };
  const chores = new Chores();
  const options: RunOptions = {
    ...job.options,
    signal: interruption(),
    onEvent,
    later: chores.later,
    onStatus: display.status,
    onOutput: config.verbose ? display.output : undefined,
    onLocked: async (repository, name) => invocation.claimed(repository, name),
    onOrigin: (found) => {
      origin = beganOn === undefined ? found : { ...found, branch: beganOn ?? undefined };
    },
    shouldGoOn: async () => !config.pause || (await confirm(display)),
  };
  let afterwards: string[] = [];
  try {
    const result = await runJob({ runner, options, config });
    if (config.apply && origin && result.status !== 'interrupted') await applyResult(job, result, origin);
    if (result.value === 0) afterwards = keepAtZeroAdvice(job);
    return { exitCode: exitCodeOf(result.status), job, result };
  } finally {
    await display.close();
    for (const line of afterwards) (config.output === 'json' ? printError : print)(line);
    await chores.finish();
  }
}

async function printPrompt(job: Job): Promise<void> {
  const prompt = await previewPrompt(cloneRequest(job.options));
  if (job.config.output === 'json') printJson({ type: 'prompt', prompt: prompt ?? null });
  else if (prompt) print(prompt);
  if (!prompt) printError('There is nothing for an agent to do.');
}

async function confirm(display: Display): Promise<boolean> {
  display.pause();
  const answer = await ask('Go on? [Y/n] ', interruption());
  return answer !== undefined && !/^[nq]/i.test(answer);
}
