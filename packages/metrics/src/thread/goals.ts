import { availableParallelism } from 'node:os';
import type { Trial } from '@ralph/core/internal';
import { type Checker, checkersAt } from '../goals/commands.js';
import { type StrictFlag, strictFlags } from '../goals/strict.js';
import { command } from '../metrics/command/command.js';
import { chooseCompiler } from '../typescript/compiler.js';
import { inThread } from './client.js';

/** Something that a repository could bring to zero, or why its count is not known. */
export type GoalOffer = { name: string; subject: Checker['subject'] | 'strict'; metrics: string[] } & (
  | { kind: 'counted'; value: number }
  | { kind: 'unread'; reason: string }
);

/** Each compiler takes a gigabyte or more on a large project. */
const MOST_AT_ONCE = 4;
/** An older compiler does not know every flag, which is no failure. */
const UNKNOWN_FLAG = /\bTS502[35]\b/;

/** Runs each of the project's checkers, and its compiler once for each strict flag that is still off. */
export async function findGoals({ read, ...context }: Trial): Promise<GoalOffer[]> {
  const count = async (name: string, subject: GoalOffer['subject'], metrics: string[]): Promise<GoalOffer> => {
    let value = 0;
    for (const line of metrics) {
      const reading = await read(command(line));
      if (reading.kind === 'invalid') return { kind: 'unread', name, subject, metrics, reason: reading.reason };
      value += reading.value;
    }
    return { kind: 'counted', name, subject, metrics, value };
  };
  const offers: GoalOffer[] = [];
  for (const { name, subject, ways } of checkersAt(context.cwd)) {
    const tries: GoalOffer[] = [];
    for (const way of ways) if (tries.at(-1)?.kind !== 'counted') tries.push(await count(name, subject, way));
    offers.push(...(tries.at(-1)?.kind === 'counted' ? tries.slice(-1) : tries.slice(0, 1)));
  }

  const typed = offers.flatMap((offer) => (offer.kind === 'counted' && offer.subject === 'types' ? offer.metrics : []));
  if (typed.length === 0) return offers;
  chooseCompiler(context, 'anew');
  const flags = await strictFlags(typed, await inThread('switches', [context, typed]), context);
  // The type check above has prepared the clone. Doing so again would rewrite the tsconfigs under a running compiler.
  const countFlag = async ({ name, checks, prepare }: StrictFlag): Promise<GoalOffer> => ({
    ...(await count(name, 'strict', checks)),
    metrics: checks.map((line, at) => (prepare && at === 0 ? `${prepare} && ${line}` : line)),
  });
  const atOnce = Math.min(availableParallelism(), MOST_AT_ONCE);
  for (let at = 0; at < flags.length; at += atOnce) {
    const counts = await Promise.all(flags.slice(at, at + atOnce).map(countFlag));
    offers.push(...counts.filter((offer) => offer.kind === 'counted' || !UNKNOWN_FLAG.test(offer.reason)));
  }
  return offers;
}
