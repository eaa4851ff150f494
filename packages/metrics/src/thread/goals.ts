import { availableParallelism } from 'node:os';
import type { Finding, Reading, ValidReading } from '@ralph/core';
import type { Trial } from '@ralph/core/internal';
import pLimit from 'p-limit';
import { type Checker, checkersAt } from '../goals/commands.js';
import { type FlagCheck, type StrictFlag, strictFlags } from '../goals/strict.js';
import { command } from '../metrics/command/command.js';
import { chooseCompiler } from '../typescript/compiler.js';
import { inThread } from './client.js';

/** Something that a repository could bring to zero, or why its count is not known. */
export type GoalOffer = { name: string; subject: Checker['subject'] | 'strict'; metrics: string[] } & Count;
type Count =
  | { kind: 'counted'; value: number; findings: readonly Finding[] }
  | { kind: 'unread'; reason: string; output: string | undefined };

/** Each compiler takes a gigabyte or more on a large project. */
const MOST_AT_ONCE = 4;
/** An older compiler does not know every flag, which is no failure. */
const UNKNOWN_FLAG = /\bTS502[35]\b/;

/** Runs each of the project's checkers, and its compiler with the strict flags that are still off. */
export async function findGoals({ read, ...context }: Trial): Promise<GoalOffer[]> {
  const offers: GoalOffer[] = [];
  for (const { name, subject, ways } of checkersAt(context.cwd)) {
    const tries: GoalOffer[] = [];
    for (const metrics of ways) {
      const readings: Reading[] = [];
      for (const line of metrics) if (readings.at(-1)?.kind !== 'invalid') readings.push(await read(command(line)));
      tries.push({ name, subject, metrics, ...sumOf(readings) });
      if (tries.at(-1)?.kind === 'counted') break;
    }
    offers.push(...(tries.at(-1)?.kind === 'counted' ? tries.slice(-1) : tries.slice(0, 1)));
  }

  const typed = offers.flatMap((offer) => (offer.kind === 'counted' && offer.subject === 'types' ? offer.metrics : []));
  if (typed.length === 0) return offers;
  chooseCompiler(context, 'anew');
  const flags = await strictFlags(typed, await inThread('switches', [context, typed]), context);
  return [...offers, ...(await countFlags(flags, read))];
}

async function countFlags(flags: readonly StrictFlag[], read: Trial['read']): Promise<GoalOffer[]> {
  const limit = pLimit(Math.min(availableParallelism(), MOST_AT_ONCE));
  const readings = new Map<string, Promise<Reading>>();
  const readOnce = (line: string): Promise<Reading> => {
    const reading = readings.get(line) ?? limit(() => read(command(line)));
    readings.set(line, reading);
    return reading;
  };
  const readCheck = async ({ line, joint }: FlagCheck): Promise<Reading> => {
    const all = joint && (await readOnce(joint.line));
    if (!joint || all?.kind !== 'valid' || all.findings?.length !== all.value) return readOnce(line);
    const findings = all.findings.filter(({ code }) => !joint.otherCodes.includes(code));
    return { kind: 'valid', value: findings.length, findings };
  };
  const offers = await Promise.all(
    flags.map(async ({ name, checks, prepare }): Promise<GoalOffer> => {
      // The type check has prepared this clone. Doing so again would rewrite the tsconfigs under a running compiler.
      const metrics = checks.map(({ line }, at) => (prepare && at === 0 ? `${prepare} && ${line}` : line));
      return { name, subject: 'strict', metrics, ...sumOf(await Promise.all(checks.map(readCheck))) };
    }),
  );
  return offers.filter((offer) => offer.kind === 'counted' || !UNKNOWN_FLAG.test(offer.reason));
}

function sumOf(readings: readonly Reading[]): Count {
  const valid: ValidReading[] = [];
  for (const reading of readings) {
    if (reading.kind === 'invalid') return { kind: 'unread', reason: reading.reason, output: reading.output };
    valid.push(reading);
  }
  const value = valid.reduce((sum, reading) => sum + reading.value, 0);
  return { kind: 'counted', value, findings: valid.flatMap(({ findings = [] }) => findings) };
}
