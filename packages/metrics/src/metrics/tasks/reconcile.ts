import { decodeText, digest } from '@ralph/core/base';
import type { InputEdit, InputVersions } from '@ralph/core/internal';
import { earnedTasks, earningsOf } from './earned.js';
import { formatOf, type Plan, parentOf, parsePlan, type Task } from './plan.js';

/**
 * The plan for a run that goes on from an earlier one: the user's, with the ticks and notes that the result branch has
 * earned. A merge of the texts cannot be trusted with that. It keeps the tick of a task that now asks for more, and
 * misses an edit that only puts back an earlier version.
 */
export async function reconcilePlan({ path, user, merged, history }: InputVersions): Promise<Uint8Array> {
  const known = new Map<string, Plan>();
  const read = async (bytes: Uint8Array): Promise<Plan> => {
    const plan = known.get(digest(bytes)) ?? (await parsePlan(decodeText(bytes), { path }));
    known.set(digest(bytes), plan);
    return plan;
  };
  const plan = await read(user);
  const edits: InputEdit<Plan>[] = [];
  for (const edit of history) {
    const after = await read(edit.after);
    if (edit.side === 'branch') edits.push({ ...edit, before: await read(edit.before), after });
    else edits.push({ ...edit, after, squashed: edit.squashed && (await read(edit.squashed)) });
  }
  if (plan.allTasks.length === 0) return user;

  const earnings = earningsOf(edits);
  const format = await formatOf(path);
  const ticked = await format.tick(user, earnedTasks(plan, earnings));
  const held = wordsIn(plan);
  const notes = earnings.notes.filter(({ words }) => !held.has(words));
  const rebuilt = notes.length > 0 ? await format.note(ticked, notes) : ticked;

  // Where the merge says the same it is better, since it leaves each note where it was written.
  const candidate = await read(merged);
  const [kept, wanted] = [wordsIn(candidate), wordsIn(await read(rebuilt))];
  const hasNotes = notes.every(({ words }) => kept.has(words) || !wanted.has(words));
  return hasNotes && saysTheSame(candidate, await read(ticked), earnings.touched) ? merged : rebuilt;
}

function wordsIn({ passages }: Plan): Set<string> {
  return new Set(passages.map(({ words }) => words));
}

/** Apart from what the branch has `touched`. */
function saysTheSame(merged: Plan, wanted: Plan, touched: ReadonlySet<string>): boolean {
  const keys = new Set(wanted.allTasks.map(({ key }) => key));
  const gist = (plan: Plan): string =>
    JSON.stringify([
      plan.allTasks.filter(({ key }) => keys.has(key) || !touched.has(key)).map((task) => describe(task, plan)),
      plan.passages.flatMap(({ words }) => (touched.has(words) ? [] : words)),
    ]);
  const terms = new Map(merged.allTasks.map((task) => [task.key, task.terms.join('\n')]));
  const asksAll = (task: Task): boolean => task.terms.every((term) => terms.get(task.key)?.includes(term));
  return gist(merged) === gist(wanted) && wanted.allTasks.every(asksAll);
}

function describe(task: Task, { allTasks }: Plan): unknown[] {
  const { key, box, marksManual, marksOptional, verify, heading } = task;
  return [key, box, marksManual, marksOptional, verify, heading, parentOf(task, allTasks)?.key];
}
