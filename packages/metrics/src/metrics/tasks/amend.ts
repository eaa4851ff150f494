// What people do to their own plan through a command. Every other byte of the file stays.
import { decodeText } from '@ralph/core/base';
import type { Note } from './format.js';
import { formatOf, type PlanSource, parentOf, parsePlan } from './plan.js';

/** Ticks the task with this key, and each task that this completes. Gives the same bytes if none of them was open. */
export async function finishTask(bytes: Uint8Array, source: PlanSource, key: string): Promise<Uint8Array> {
  const { allTasks } = await parsePlan(decodeText(bytes), source);
  const task = allTasks.find((each) => each.key === key);
  if (!task?.inSection || task.hasOpenChild) return bytes;
  const ticked = task.state === 'open' ? await (await formatOf(source.path)).tick(bytes, [task]) : bytes;
  const parent = parentOf(task, allTasks);
  return parent ? finishTask(ticked, source, parent.key) : ticked;
}

export async function withNote(bytes: Uint8Array, path: string, note: Note): Promise<Uint8Array> {
  return (await formatOf(path)).note(bytes, [note]);
}
