import { decodeText } from '@ralph/core/base';
import { addNote, tickTask } from './edit.js';
import { type Plan, parsePlan } from './plan.js';

/**
 * The user's plan with the ticks and notes that a branch added since `ground`. Git would see a conflict in a task that
 * was added next to a ticked one. A task whose words or verify command the user changed stays open.
 */
export async function reconcilePlan(ground: Uint8Array, branch: Uint8Array, user: Uint8Array): Promise<Uint8Array> {
  const read = (bytes: Uint8Array): Promise<Plan> => parsePlan(decodeText(bytes));
  const [was, ours, theirs] = await Promise.all([read(ground), read(branch), read(user)]);
  const ticked = (plan: Plan): Set<string> =>
    new Set(plan.allTasks.flatMap(({ box, key }) => (box === 'done' ? key : [])));
  const [before, after] = [ticked(was), ticked(ours)];
  const proofs = new Map(was.allTasks.map(({ key, verify }) => [key, verify.join('\0')]));
  const earned = theirs.allTasks.filter(
    ({ box, key, verify }) =>
      box === 'open' && after.has(key) && !before.has(key) && proofs.get(key) === verify.join('\0'),
  );
  const withTicks = earned.reduce((bytes, { line }) => tickTask(bytes, line), user);

  const known = new Set([...proseOf(was), ...proseOf(theirs)]);
  const notes = proseOf(ours).filter((text) => !known.has(text));
  return notes.reduceRight((bytes, note) => addNote(bytes, note), withTicks);
}

/** The lines that are neither task nor heading, less their bullet and date. */
function proseOf({ lines, allTasks }: Plan): string[] {
  const taskLines = new Set(allTasks.map(({ line }) => line));
  return lines.flatMap((line, at) =>
    taskLines.has(at + 1) || line.startsWith('#') ? [] : line.trim().replace(/^[-*+] +(\d{4}-\d\d-\d\d: )?/, '') || [],
  );
}
