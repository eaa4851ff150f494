import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Finding } from '@ralph/core';
import { decodeText, indent, pathFrom, plural, readBytes } from '@ralph/core/base';
import { beginStep, finishStep, openRepository, readMark, readSteps, requireMark, track } from '@ralph/core/internal';
import { finishTask, parsePlan } from '@ralph/metrics/internal';
import { replayFlags } from '../account/invocation.js';
import { isReassuring, isRoutine } from '../account/kinds.js';
import { NO_REVIEW } from '../account/review.js';
import { badInput } from '../base/errors.js';
import { exitCodeOf } from '../base/exit-codes.js';
import { hasGoal, type Job, jobOf } from '../config/goal.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { listReview } from '../display/review.js';
import { hasTerminal, print, printError, printLines } from '../text/terminal.js';
import { keepAtZeroAdvice } from './advice.js';
import { modelsOf, openAgent } from './interactive.js';
import { cloneRequest } from './request.js';

const MOST_ASSERTIONS = 10;

export async function next({ print: printOnly, restart, ...given }: Flags): Promise<number> {
  const repository = await openRepository(process.cwd());
  const last = hasGoal(loadConfig(given)) ? undefined : (readMark(repository) ?? readSteps(repository));
  const { flags, from: folder } = replayFlags(repository, last?.invocation, given, '`ralph next`');
  const job = jobOf(loadConfig(flags, folder));
  if (!printOnly && !hasTerminal()) {
    throw badInput(
      '`ralph next` opens an agent, so it needs a terminal. `ralph next --print` prints the prompt instead.',
    );
  }
  const agent = printOnly ? undefined : modelsOf(job.config)[0];
  const { agent: _agent, ...goal } = flags;
  const step = await beginStep(cloneRequest(job.options), {
    earlier: restart ? 'forget' : 'unfinished',
    invocation: { flags: goal, folder: pathFrom(repository.root, folder) },
  });
  if (step.kind !== 'ready') {
    print(
      step.kind === 'converged'
        ? `Nothing is left to do: the value is ${step.value}.`
        : `All that is left (${step.value}) is parked. --retry-parked tries it again.`,
    );
    return exitCodeOf(step.kind === 'converged' ? 'converged' : 'stalled');
  }
  if (agent) await openAgent(agent, job.cwd, step.prompt, step.findings);
  else print(step.prompt);
  printError(
    `Step: ${step.task}\n\`ralph tracked\` lists its changes, \`ralph done\` judges and commits them, \`ralph stuck\` gets help.`,
  );
  await warnOfNewTasks(job);
  return 0;
}

export async function tracked(): Promise<number> {
  const repository = await openRepository(process.cwd());
  const { files } = await track(repository, requireMark(repository));
  for (const { change, path } of files) print(`${change.padEnd(9)}${path}`);
  if (files.length === 0) printError('Nothing has changed since `ralph next`.');
  return 0;
}

export async function done(flags: Flags, summary: string): Promise<number> {
  const job = await markedJob(flags);
  const finish = await finishStep(cloneRequest(job.options), {
    summary: summary || undefined,
    amend: (batch) => tick(job, batch),
  });
  if (finish.kind === 'refused') {
    printError(
      `Not done (${finish.reason}):\n${indent(finish.detail)}\nNothing was reverted. Mend it and run \`ralph done\` again; \`ralph next\` sends the agent back in.`,
    );
    await warnOfNewTasks(job);
    return exitCodeOf('failed');
  }
  const { before, after, commit, files, inspection } = finish;
  print(
    `Committed ${commit.slice(0, 8)}: ${before} -> ${after}, ${plural(files.length, 'file')}, runtime ${inspection.runtime}.`,
  );
  const { assertions } = inspection;
  for (const { file, line, text } of assertions.slice(0, MOST_ASSERTIONS))
    print(`  asserts at ${file}:${line}: ${text}`);
  if (assertions.length > MOST_ASSERTIONS) print(`  … and ${assertions.length - MOST_ASSERTIONS} more`);
  const places = inspection.evidence
    .filter((each) => !isRoutine(each) && !isReassuring(each))
    .map((each) => ({ ...each, commit, excerpt: [], extent: 'none' as const }));
  printLines(listReview({ ...NO_REVIEW, places }, true, ''));
  for (const warning of inspection.warnings) printError(`warning: ${warning}`);
  print(after <= (job.config.target ?? 0) ? 'The target is reached.' : 'Next: ralph next');
  for (const line of after === 0 ? keepAtZeroAdvice(job) : []) print(line);
  return 0;
}

/** The goal that `next` was given, with these flags on top. */
export async function markedJob(given: Flags): Promise<Job> {
  const repository = await openRepository(process.cwd());
  const { flags, from } = replayFlags(repository, requireMark(repository).invocation, given, '`ralph next`');
  return jobOf(loadConfig(flags, from));
}

/** A step is judged by the tasks that it began with. If those changed, only the user knows whether the agent did it. */
async function warnOfNewTasks({ config, cwd }: Job): Promise<void> {
  const { tasks: file, section } = config;
  const now = file === undefined ? undefined : readBytes(resolve(cwd, file));
  if (!file || !now) return;
  const repository = await openRepository(cwd);
  const path = pathFrom(realpathSync.native(repository.root), realpathSync.native(resolve(cwd, file)));
  const marked = await repository.git.try(['cat-file', 'blob', `${requireMark(repository).revision.commit}:${path}`]);
  const keysIn = async (bytes: Uint8Array): Promise<string> =>
    (await parsePlan(decodeText(bytes), { path: resolve(cwd, file), section })).tasks.map(({ key }) => key).join('\n');
  if (marked.stdout.length === 0 || (await keysIn(marked.stdout)) === (await keysIn(now))) return;
  printError(
    `warning: The tasks in ${file} have changed since this step began. If that was you, \`ralph next --restart\` begins anew from them; edits made so far are then yours to commit.`,
  );
}

/** The task file with the step's task ticked, and each task that this completes. Nothing, if the agent ticked it. */
async function tick(
  { config, cwd }: Job,
  [finding]: readonly Finding[],
): Promise<{ file: string; bytes: Uint8Array } | undefined> {
  const file = config.tasks;
  const original = file === undefined ? undefined : readBytes(resolve(cwd, file));
  if (!file || !original || finding?.key === undefined) return undefined;
  const bytes = await finishTask(original, { path: resolve(cwd, file), section: config.section }, finding.key);
  // A plan that is a link stays one.
  const target = pathFrom(realpathSync.native(cwd), realpathSync.native(resolve(cwd, file)));
  return bytes === original ? undefined : { file: target, bytes };
}
