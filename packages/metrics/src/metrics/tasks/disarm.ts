import { decodeText } from '@ralph/core/base';
import { parsePlan } from './plan.js';

/**
 * Rewords each `verify:` that an agent wrote under a finished task to `verified:`. Once the plan is merged, nothing else
 * would tell that command from the user's. Undefined if there is none.
 */
export async function disarmPlan(path: string, before: Uint8Array, after: Uint8Array): Promise<Uint8Array | undefined> {
  const old = await parsePlan(decodeText(before), { path });
  const usersCommands = new Map(old.allTasks.map(({ key, verify }) => [key, verify]));
  const count = async (text: string): Promise<{ users: number; agents: number }> => {
    const { done } = await parsePlan(decodeText(Buffer.from(text, 'latin1')), { path });
    const isUsers = done.flatMap(({ key, verify }) => verify.map((each) => usersCommands.get(key)?.includes(each)));
    return { users: isUsers.filter(Boolean).length, agents: isUsers.filter((each) => !each).length };
  };
  // Latin-1 keeps every byte as it is.
  const given = Buffer.from(after).toString('latin1');
  let [text, found] = [given, await count(given)];
  // Only the parser can tell whose a label is, so each is tried. From the end, the places of the others stay the same.
  for (const { index } of [...given.matchAll(/(?<=verif)y(?=[*_]{0,2}:)/gi)].reverse()) {
    if (found.agents === 0) break;
    const tried = `${text.slice(0, index)}ied${text.slice(index + 1)}`;
    const left = await count(tried);
    if (left.users === found.users && left.agents < found.agents) [text, found] = [tried, left];
  }
  return text === given ? undefined : Buffer.from(text, 'latin1');
}
