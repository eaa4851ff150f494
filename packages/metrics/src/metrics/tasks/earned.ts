import type { InputEdit } from '@ralph/core/internal';
import { type Passage, withoutMarkup, wordingOf } from './format.js';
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
  /** The words of the tasks under its heading. */
  section: ReadonlySet<string>;
}

interface Tick extends Identity {
  /** The words of all tasks that the plan had when it was earned. */
  company: ReadonlySet<string>;
  headings: ReadonlySet<string | undefined>;
}

/** Goes through the edits to a plan, oldest first. */
export function earningsOf(history: readonly InputEdit<Plan>[]): Earnings {
  const earnings: Earnings = { ticks: [], notes: [], touched: new Set() };
  for (const edit of history) {
    if (edit.side === 'branch') addEdit(earnings, edit.before, edit.after);
    else {
      const count = earnings.ticks.length;
      handOver(earnings, edit.after);
      // A squash that brings some of the ticks brought all, so the user has cleared the others.
      if (edit.squashed && earnings.ticks.length < count) handOver(earnings, edit.squashed);
    }
  }
  return earnings;
}

/** The open tasks of a plan that were done on the branch, and that ask for nothing more than they did then. */
export function earnedTasks(plan: Plan, { ticks }: Earnings): Task[] {
  const covers = (tick: Tick, now: Identity): boolean =>
    isSame(tick, now) && [...now.terms].every((term) => tick.terms.has(term)) && !isOfNewWork(tick, now);
  return identify(plan)
    .filter((now) => now.task.box === 'open' && ticks.some((tick) => covers(tick, now)))
    .map(({ task }) => task);
}

/** "Write tests" under a new heading, among new tasks, is new too. Not so if its section has only been renamed. */
function isOfNewWork(tick: Tick, { task, section }: Identity): boolean {
  if (tick.headings.has(task.heading) || [...section].every((words) => tick.company.has(words))) return false;
  const [was, now] = [tick.task.heading, task.heading];
  const isExtended = was !== undefined && now?.startsWith(was) && !/^\w/.test(now.slice(was.length));
  const others = [...tick.section].filter((words) => words !== tick.words);
  const missing = others.filter((words) => !section.has(words));
  return !isExtended && missing.length > 0 && missing.length * 2 >= others.length;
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
  const headings = new Set(now.map(({ task }) => task.heading));
  const changed = now.filter(({ task }) => task.box !== (was.get(task.key)?.task.box ?? task.box));
  // A task that was done while this one was out of the plan may be its rewording, and may have replaced its work.
  const isOutdated = (tick: Tick): boolean =>
    changed.some((each) => isSame(tick, each) || (!company.has(tick.words) && !tick.company.has(each.words)));
  const gained = changed
    .filter(({ task }) => task.box === 'done')
    .map((each) => ({
      ...each,
      company,
      headings,
      terms: new Set([...each.terms, ...(was.get(each.task.key)?.terms ?? [])]),
    }));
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
  const sections = new Map<string | undefined, Set<string>>();
  return allTasks
    .map((task) => {
      const [words, parent] = [withoutMarkup(task.text), withoutMarkup(parentOf(task, allTasks)?.text ?? '')];
      const spot = [words, parent, task.heading].join('\0');
      count(words);
      const section = (sections.get(task.heading) ?? new Set()).add(words);
      sections.set(task.heading, section);
      return { task, words, section, spot, rank: count(spot) };
    })
    .map(({ task, words, section, spot, rank }) => ({
      task,
      words,
      section,
      place: `${spot}\0${rank} of ${counts.get(spot)}`,
      isUnique: counts.get(words) === 1,
      terms: new Set(
        [
          ...[task, parentOf(task, allTasks)].map((each) => wordingOf(each?.text ?? '')),
          ...task.terms,
          ...task.verify,
        ].filter(Boolean),
      ),
    }));
}
