import { realpathSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Change, Comparison, Guard, GuardContext, GuardReport } from '@ralph/core';
import { excerpt, indent, oneLine, pathFrom, some } from '@ralph/core/base';
import { describeEnding, outputOf, succeeded } from '@ralph/core/internal';
import { comparePlans } from './compare.js';
import { type Plan, parsePlan, type Task } from './plan.js';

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
  const { path, section } = after.taskFile;
  const { cwd, changes, batch } = context;
  const target = pathFrom(realpathSync.native(cwd), realpathSync.native(resolve(cwd, path)));
  const edit = changes.find((change) => change.path === path) ?? changes.find((change) => change.path === target);
  if (!edit && after.value === before.value) return {};
  if (edit?.kind !== 'text' || edit.before === undefined || edit.after === undefined) {
    return refuse(`${path} was replaced by another file.`, 'Edit it in place.');
  }

  const was = await parsePlan(edit.before, section);
  const given = new Set(batch.flatMap(({ file, key }) => (file === path && key !== undefined ? [key] : [])));
  const { faults, finished } = comparePlans(was, await parsePlan(edit.after, section), given);
  if (faults.length > 0) {
    const instead = 'Tick only the task that you were given, and put anything else in notes without boxes.';
    return refuse(`${path}: ${some(faults, 5).join(' ')}`, instead);
  }
  const hasWork = changes.some((change) => change !== edit && isWork(change));
  const unearned = finished.find((task) => !hasWork && task.verify.length === 0 && !isDoneByChildren(task, was));
  if (!unearned) return runVerify(finished, context);
  const reason = `The task "${oneLine(unearned.text, 80)}" was ticked, but nothing changed outside ${path} and notes.`;
  return refuse(
    reason,
    'Do the work. If there is none to do, say so: an agent with [[RALPH:BLOCKED:reason]], a person with `ralph stuck --park`.',
  );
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
  const position = allTasks.indexOf(task);
  return task.hasOpenChild || allTasks.some(({ parent, state }) => parent === position && state === 'done');
}

/** The commands come from the plan as it was before the attempt. */
async function runVerify(finished: readonly Task[], context: GuardContext): Promise<GuardReport> {
  for (const { text, verify } of finished.toReversed()) {
    for (const command of verify) {
      const result = await context.run(command);
      if (succeeded(result)) continue;
      const output = excerpt(outputOf(result), 2000);
      const reason = `The verify command of "${oneLine(text, 80)}", \`${command}\`, ${describeEnding(result)}.`;
      return refuse(output ? `${reason}\n${indent(output)}` : reason, 'Make it pass before you tick the box.');
    }
  }
  return { warnings: finished.flatMap((task) => editedVerify(task, context.changes)) };
}

/** Only a warning, since the file that a command names may as well be the task's work as its test. */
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
