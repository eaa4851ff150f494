import { realpathSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Change, Comparison, Guard, GuardContext, GuardReport, ValidReading } from '@ralph/core';
import { oneLine, pathFrom, readText, some } from '@ralph/core/base';
import { comparePlans } from './compare.js';
import { type Plan, parsePlan, type Task } from './plan.js';
import { UNPROVEN, verifier } from './proof.js';

/** Where Ralph loops keep their memory and their signals. Writing there is no work on a task. */
const NOTES =
  /(^|\/)(\.(ralph|ralphctl|agent)\/|(progress\.(txt|md)|ralph\.log|\.ralph-[\w.-]+|ralph-loop\.local\.md)$)/i;

/** A tick must be earned, and the rest of a plan stays as the user wrote it. */
export const tasksGuard: Guard = {
  name: 'tasks',
  async inspect(context) {
    const reports: GuardReport[] = [];
    for (const comparison of context.readings) reports.push(await inspectPlan(comparison, context));
    return {
      objections: reports.flatMap(({ objections = [] }) => objections),
      warnings: reports.flatMap(({ warnings = [] }) => warnings),
    };
  },
};

async function inspectPlan({ before, after }: Comparison, context: GuardContext): Promise<GuardReport> {
  if (!after.taskFile) return {};
  const commands = before.taskFile?.commands ?? [];
  const { path, section } = after.taskFile;
  const { cwd, changes, batch } = context;
  const source = { path: resolve(cwd, path), section };
  const target = pathFrom(realpathSync.native(cwd), realpathSync.native(source.path));
  const edit = changes.find((change) => change.path === path) ?? changes.find((change) => change.path === target);
  const [unproven, stillUnproven] = [keysOf(before, UNPROVEN), keysOf(after, UNPROVEN)];
  // A task that was failing before is the metric's to count.
  const toKeep = ({ done }: Plan): Task[] => done.filter(({ key }) => !unproven.has(key) || !stillUnproven.has(key));
  if (!edit && keysOf(before, 'task').size === keysOf(after, 'task').size)
    return runVerify([], toKeep(await parsePlan(readText(source.path) ?? '', source)), commands, context);
  if (edit?.kind !== 'text' || edit.before === undefined || edit.after === undefined) {
    return refuse(`${path} was replaced by another file.`, 'Edit it in place.');
  }

  const [was, now] = [await parsePlan(edit.before, source), await parsePlan(edit.after, source)];
  const given = new Set(batch.flatMap(({ file, key }) => (file === path && key !== undefined ? [key] : [])));
  const { faults, finished } = comparePlans(was, now, given);
  if (faults.length > 0) {
    const instead = 'Tick only the task that you were given, and put anything else in notes without boxes.';
    return refuse(`${path}: ${some(faults, 5).join(' ')}`, instead);
  }
  const hasWork = changes.some((change) => change !== edit && isWork(change));
  const idle = finished.filter((task) => !hasWork && task.verify.length === 0 && !isDoneByChildren(task, was));
  const ticked = ({ text }: Task): string =>
    `The task "${oneLine(text, 80)}" was ticked, but nothing changed outside ${path} and notes.`;
  const unearned = idle.find(({ onlyChecks }) => !onlyChecks || context.checks.length === 0);
  if (unearned) {
    const remedy = unearned.onlyChecks ? ' With a --check, such a task needs no change.' : '';
    return refuse(
      ticked(unearned) + remedy,
      'Do the work. If there is none to do, say so: an agent with [[RALPH:BLOCKED:reason]], a person with `ralph stuck --park`.',
    );
  }
  const { objections, warnings = [] } = await runVerify(finished, toKeep(now), commands, context);
  const unbacked = idle.map((task) => `${ticked(task)} Only the checks stand behind it.`);
  return { objections, warnings: [...warnings, ...unbacked] };
}

function keysOf({ findings = [] }: ValidReading, code: string): Set<string | undefined> {
  return new Set(findings.filter((finding) => finding.code === code).map(({ key }) => key));
}

/** Part of an attempt is never salvaged: the tick and the work stand or fall together. */
function refuse(reason: string, instead: string): GuardReport {
  return { objections: [{ file: '', reason, instead }] };
}

function isWork({ path, oldPath, before, after, kind }: Change): boolean {
  if (NOTES.test(path)) return false;
  // Equal texts mean that the mode changed.
  if (kind !== 'text' || path !== oldPath || before === undefined || after === undefined || before === after)
    return true;
  const filled = (text: string): string =>
    text
      .split('\n')
      .flatMap((line) => line.trimEnd() || [])
      .join('\n');
  return filled(before) !== filled(after);
}

/** The work of a parent is that of its sub-tasks, whose own ticks had to be earned. */
function isDoneByChildren(task: Task, { allTasks }: Plan): boolean {
  return task.hasOpenChild || allTasks.some(({ parent, state }) => parent === task.position && state === 'done');
}

/** First for the tasks that the attempt `finished`, then for all that are `done`. */
async function runVerify(
  finished: readonly Task[],
  done: readonly Task[],
  commands: readonly string[],
  context: GuardContext,
): Promise<GuardReport> {
  const verify = verifier(context, commands);
  for (const task of finished.toReversed()) {
    const failure = await verify(task);
    if (failure) return refuse(failure, 'Make it pass before you tick the box.');
  }
  for (const task of done) {
    const failure = await verify(task);
    if (failure) return refuse(failure, 'That task is done, so its command must go on passing.');
  }
  // Later work on a file that a finished task names is routine.
  const mended = done.filter(({ key }) => context.batch.some((each) => each.code === UNPROVEN && each.key === key));
  return { warnings: [...finished, ...mended].flatMap((task) => editedVerify(task, context.changes)) };
}

/** The `ruler` guard judges tests and scripts. Any other file that a command names is most likely the task's work. */
function editedVerify({ text, verify }: Task, changes: readonly Change[]): string[] {
  const words = new Set(
    verify.flatMap((command) => command.split(/[\s'";&|<>()]+/)).map((word) => posix.normalize(word)),
  );
  return changes
    .filter(({ path, before }) => before !== undefined && words.has(path))
    .map(
      ({ path }) =>
        `The attempt at "${oneLine(text, 80)}" changed ${path}, which its verify command names. If that is its test, --protect it.`,
    );
}
