import type { Box } from './boxes.js';
import { checklist } from './checklist.js';
import { type Contents, type Format, type Item, withoutMarkup } from './format.js';

/** Only `open` tasks are given to agents. */
type TaskState = Box | 'manual' | 'optional';

export interface Task extends Item {
  /** Differs from `box` under a task that does not count, and for a ticked task that has an open sub-task. */
  state: TaskState;
  /** The same while the task keeps its words, wherever its line moves. */
  key: string;
  hasOpenChild: boolean;
  /** Whether it is skipped, manual or optional, or part of such a task. Unlike `state`, this outlasts a tick. */
  isAside: boolean;
}

export interface Plan extends Omit<Contents, 'items'> {
  /** Those of the section, in the order of the file. */
  tasks: Task[];
  /** Those that are open, in the order in which to do them. */
  open: Task[];
  /** Those that count and are done, in that order too. */
  done: Task[];
  /** Optional tasks are among the skipped. */
  counts: Record<Box | 'manual' | 'total', number>;
  /** Those outside the section too. `parent` is a position in this list. */
  allTasks: Task[];
}

/** Which file a plan is, and which part of it counts. */
export interface PlanSource {
  path: string;
  section?: string | undefined;
}

export async function formatOf(path: string): Promise<Format> {
  return /\.json$/i.test(path) ? (await import('./prd.js')).prd : checklist(path);
}

/** It never throws for what a file holds: see `problem`. */
export async function parsePlan(text: string, { path, section }: PlanSource): Promise<Plan> {
  const { items, ...contents } = await (await formatOf(path)).read(text, section);
  const allTasks = tasksOf(items);
  const tasks = inWorkingOrder(allTasks).filter((task) => task.inSection);
  const withState = (state: TaskState): Task[] => tasks.filter((task) => task.state === state);
  return {
    ...contents,
    tasks: allTasks.filter((task) => task.inSection),
    open: withState('open'),
    done: withState('done').filter(({ isAside }) => !isAside),
    counts: {
      done: withState('done').length,
      open: withState('open').length,
      skipped: withState('skipped').length + withState('optional').length,
      manual: withState('manual').length,
      total: tasks.length,
    },
    allTasks,
  };
}

export function parentOf({ parent }: Item, tasks: readonly Task[]): Task | undefined {
  return parent === undefined ? undefined : tasks[parent];
}

function tasksOf(items: readonly Item[]): Task[] {
  const tasks: Task[] = [];
  const seen = new Map<string, number>();
  for (const item of items) {
    const words = withoutMarkup(item.text);
    const repeats = seen.get(words) ?? 0;
    seen.set(words, repeats + 1);
    const parent = parentOf(item, tasks);
    tasks.push({
      ...item,
      state: stateOf(item, parent),
      key: `${repeats}:${words}`,
      hasOpenChild: false,
      isAside: item.box === 'skipped' || item.marksManual || item.marksOptional || parent?.isAside === true,
    });
  }
  for (const task of tasks.toReversed()) {
    const parent = parentOf(task, tasks);
    if (parent && task.state === 'open') Object.assign(parent, { state: 'open', hasOpenChild: true });
  }
  return tasks;
}

function stateOf({ box, marksManual, marksOptional }: Item, parent: Task | undefined): TaskState {
  if (box !== 'open') return box;
  if (parent && parent.state !== 'open' && parent.state !== 'done') return parent.state;
  return marksManual ? 'manual' : marksOptional ? 'optional' : 'open';
}

/** By priority, and a parent right after the last of its sub-tasks. */
function inWorkingOrder(tasks: readonly Task[]): Task[] {
  const ends = new Map<number, number>();
  const endOf = ({ position }: Task): number => ends.get(position) ?? position;
  for (const task of tasks.toReversed())
    if (task.parent !== undefined) ends.set(task.parent, Math.max(ends.get(task.parent) ?? 0, endOf(task)));
  return tasks.toSorted((a, b) => a.priority - b.priority || endOf(a) - endOf(b) || b.position - a.position);
}
