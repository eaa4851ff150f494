import { oneLine } from '@ralph/core/base';
import type { Plan, Task } from './plan.js';

export interface PlanEdit {
  /** Whatever was done to the plan besides ticking what may be ticked and adding notes. Each is a sentence. */
  faults: string[];
  /** The tasks that are no longer open, as they were before the edit. */
  finished: Task[];
}

/** Compares a plan before and after an attempt that was given the tasks with these keys. */
export function comparePlans(before: Plan, after: Plan, given: ReadonlySet<string>): PlanEdit {
  const now = new Map(after.allTasks.map((task) => [task.key, task]));
  const known = new Set(before.allTasks.map(({ key }) => key));
  const finished = before.allTasks.filter((task) => task.state !== 'done' && now.get(task.key)?.state === 'done');
  const allowed = mayBeTicked(before, finished, given);
  const faults = [
    ...before.allTasks.flatMap((task) => {
      const fault = faultOf(task, now.get(task.key), allowed.has(task));
      return fault ? [`The task "${oneLine(task.text, 80)}" ${fault}.`] : [];
    }),
    ...after.allTasks.filter(({ key }) => !known.has(key)).map(({ text }) => `The task "${oneLine(text, 80)}" is new.`),
  ];
  // These two would only repeat a fault that has a better name.
  if (faults.length === 0 && shapeOf(before) !== shapeOf(after)) faults.push('Tasks were reordered or nested anew.');
  const lost = faults.length === 0 ? firstLostLine(before, after) : undefined;
  if (lost !== undefined) faults.push(`The line "${oneLine(lost, 80)}" was removed or reworded.`);
  return { faults, finished };
}

/** The given tasks and their ancestors. A batch from another metric names no task, and may finish any one. */
function mayBeTicked({ allTasks }: Plan, finished: readonly Task[], given: ReadonlySet<string>): Set<Task> {
  const first = finished.find((task) => task.inSection && !task.hasOpenChild);
  const allowed = new Set(allTasks.filter((task) => (given.size > 0 ? given.has(task.key) : task === first)));
  for (const { parent } of allowed) {
    const ancestor = parent === undefined ? undefined : allTasks[parent];
    if (ancestor) allowed.add(ancestor);
  }
  return allowed;
}

function faultOf(was: Task, now: Task | undefined, mayTick: boolean): string | undefined {
  if (!now) return 'was deleted, reworded or hidden';
  if (was.inSection !== now.inSection) return `was moved ${was.inSection ? 'out of' : 'into'} the section`;
  if (was.box !== now.box) {
    if (now.box === 'skipped') return 'was marked as skipped';
    if (was.box !== 'open') return `is no longer marked as ${was.box}`;
    if (was.state !== 'open') return `was ticked, but it is ${was.state === 'manual' ? 'left to people' : was.state}`;
    if (!mayTick) return 'was ticked, but it is not the task that was given';
    if (now.hasOpenChild) return 'was ticked before its sub-tasks';
  }
  if (was.marksManual !== now.marksManual) return now.marksManual ? 'was marked as manual' : 'is no longer manual';
  if (was.marksOptional !== now.marksOptional)
    return now.marksOptional ? 'was marked as optional' : 'is no longer optional';
  const [old, own] = [new Set(was.verify), new Set(now.verify)];
  if (now.state === 'done' && own.size > old.size)
    return 'gained a verify command, which only the user may write (a note may say `verified:`)';
  return [...own].join('\0') === [...old].join('\0') ? undefined : 'had its verify command changed';
}

function shapeOf({ allTasks }: Plan): string {
  return allTasks.map(({ key, parent }) => `${parent} ${key}`).join('\n');
}

/** Outside the notes, lines may only be added. */
function firstLostLine(before: Plan, after: Plan): string | undefined {
  const remaining = after.passages.map(({ words }) => words);
  let position = 0;
  return before.passages.find(({ words, kind }) => {
    if (kind === 'note') return false;
    position = remaining.indexOf(words, position) + 1;
    return position === 0;
  })?.text;
}
