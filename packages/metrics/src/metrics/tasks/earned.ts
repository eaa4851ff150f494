import type { InputEdit } from '@ralph/core/internal';
import { type Passage, withoutMarkup } from './format.js';
import { type Plan, parentOf, type Task } from './plan.js';

/** What a result branch has put into a plan, and the user's side has not taken over. */
export interface Earnings {
  ticks: Tick[];
  /** In the order in which they were written. */
  notes: Passage[];
  /** The words of the passages that it added or removed, and the keys of the tasks that people added there. */
  touched: Set<string>;
}

/** How a task is known again in another version of the plan. */
interface Identity {
  task: Task;
  words: string;
  /** Tells it from other tasks with the same words. */
  place: string;
  isUnique: boolean;
  /** All that it asks for. */
  terms: Set<string>;
}

interface Tick extends Identity {
  /** The words of all tasks that the plan had when it was earned. */
  company: ReadonlySet<string>;
}

/** Goes through the edits to a plan, oldest first. */
export function earningsOf(history: readonly InputEdit<Plan>[]): Earnings {
  const earnings: Earnings = { ticks: [], notes: [], touched: new Set() };
  for (const edit of history) {
    if (edit.side === 'branch') addEdit(earnings, edit.before, edit.after);
    else handOver(earnings, edit.after);
  }
  return earnings;
}

/** The open tasks of a plan that were done on the branch, and that ask for nothing more than they did then. */
export function earnedTasks(plan: Plan, { ticks }: Earnings): Task[] {
  const covers = (tick: Tick, now: Identity): boolean =>
    isSame(tick, now) && [...now.terms].every((term) => tick.terms.has(term));
  return identify(plan)
    .filter((now) => now.task.box === 'open' && ticks.some((tick) => covers(tick, now)))
    .map(({ task }) => task);
}

/** Once the user's own file has held a tick or a note, only that file says whether it stays. */
function handOver(earnings: Earnings, plan: Plan): void {
  const ticked = identify(plan).filter(({ task }) => task.box === 'done');
  const held = new Set(plan.passages.map(({ words }) => words));
  earnings.ticks = earnings.ticks.filter((tick) => !ticked.some((each) => isSame(tick, each)));
  earnings.notes = earnings.notes.filter(({ words }) => !held.has(words));
  for (const words of held) earnings.touched.delete(words);
}

function addEdit(earnings: Earnings, before: Plan, after: Plan): void {
  const [old, now] = [identify(before), identify(after)];
  const was = new Map(old.map((each) => [each.task.key, each]));
  const company = new Set(now.map(({ words }) => words));
  const changed = now.filter(({ task }) => task.box !== (was.get(task.key)?.task.box ?? task.box));
  // A task that was done while this one was out of the plan may be its rewording, and may have replaced its work.
  const isOutdated = (tick: Tick): boolean =>
    changed.some((each) => isSame(tick, each) || (!company.has(tick.words) && !tick.company.has(each.words)));
  const gained = changed
    .filter(({ task }) => task.box === 'done')
    .map((each) => ({ ...each, company, terms: new Set([...each.terms, ...(was.get(each.task.key)?.terms ?? [])]) }));
  earnings.ticks = [...earnings.ticks.filter((tick) => !isOutdated(tick)), ...gained];

  const [added, removed] = [onlyIn(after, before), onlyIn(before, after)];
  const gone = new Set([...added, ...removed].map(({ words }) => words));
  earnings.notes = [...earnings.notes.filter(({ words }) => !gone.has(words)), ...added];
  for (const words of gone) earnings.touched.add(words);
  for (const { task } of now) if (!was.has(task.key)) earnings.touched.add(task.key);
}

function onlyIn(plan: Plan, other: Plan): Passage[] {
  const known = new Set(other.passages.map(({ words }) => words));
  return plan.passages.filter(({ words }) => !known.has(words));
}

function isSame(a: Identity, b: Identity): boolean {
  return a.words === b.words && (a.place === b.place || (a.isUnique && b.isUnique));
}

/** A task's key will not do: it passes to its twin when the user deletes the first of two alike. */
function identify({ allTasks }: Plan): Identity[] {
  const counts = new Map<string, number>();
  const count = (name: string): number => counts.set(name, (counts.get(name) ?? 0) + 1).get(name) ?? 0;
  return allTasks
    .map((task) => {
      const [words, parent] = [withoutMarkup(task.text), withoutMarkup(parentOf(task, allTasks)?.text ?? '')];
      const spot = [words, parent, task.heading].join('\0');
      count(words);
      return { task, words, parent, spot, rank: count(spot) };
    })
    .map(({ task, words, parent, spot, rank }) => ({
      task,
      words,
      place: `${spot}\0${rank} of ${counts.get(spot)}`,
      isUnique: counts.get(words) === 1,
      terms: new Set([parent, ...task.terms, ...task.verify].filter(Boolean)),
    }));
}
