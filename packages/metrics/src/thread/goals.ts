import { availableParallelism } from 'node:os';
import type { Finding, Reading, ValidReading } from '@ralph/core';
import type { TrialClone } from '@ralph/core/internal';
import pLimit from 'p-limit';
import { type Checker, checkersAt } from '../goals/commands.js';
import { type Count, type GoalOffer, offersOf, ownCount, type Survey } from '../goals/offers.js';
import { type FlagCheck, type StrictFlag, strictFlags } from '../goals/strict.js';
import { command } from '../metrics/command/command.js';
import { GOAL_NAMES } from '../migrations/names.js';
import { chooseCompiler } from '../typescript/compiler.js';
import { inThread } from './client.js';
import { goal } from './plugins.js';

export interface FoundGoals {
  offers: GoalOffer[];
  unread: Extract<Survey, { kind: 'unread' }>[];
  /** The flags that work only beside `strictNullChecks`, which is off. */
  needNullChecks: string[];
}

/** Each compiler takes a gigabyte or more on a large project. */
const MOST_AT_ONCE = 4;
/** An older compiler does not know every flag, which is no failure. */
const UNKNOWN_FLAG = /\bTS502[35]\b/;

/** Runs each of the project's checkers, the built-in goals, and its compiler with the strict flags that are still off. */
export async function findGoals(
  { read, ...context }: TrialClone,
  onCounted: (name: string, value: number) => void,
): Promise<FoundGoals> {
  const values = new Map<Extract<Survey, { kind: 'counted' }>, number>();
  const unread: FoundGoals['unread'] = [];
  const add = (survey: Survey, known?: readonly Finding[]): void => {
    if (survey.kind === 'unread') return void unread.push(survey);
    const value = ownCount(survey, known);
    values.set(survey, value);
    onCounted(survey.name, value);
  };

  for (const checker of checkersAt(context.cwd)) add(await countChecker(checker, read));
  for (const name of GOAL_NAMES) add({ name, subject: 'hidden', metrics: [], ...sumOf([await read(goal(name))]) });

  const typed = [...values.keys()].filter(({ subject }) => subject === 'types');
  const lines = typed.flatMap(({ metrics }) => metrics);
  chooseCompiler(context, 'anew');
  const flags = lines.length > 0 ? await strictFlags(lines, await inThread('switches', [context, lines]), context) : [];
  const today = typed.flatMap(({ findings }) => findings);
  let underNullChecks: readonly Finding[] = [];
  // They run side by side, and are taken in order: strictNullChecks comes before the flags that need it.
  for (const { needsNullChecks, counting } of countFlags(flags, read)) {
    const survey = await counting;
    if (survey.kind === 'unread' && UNKNOWN_FLAG.test(survey.reason)) continue;
    if (survey.kind === 'counted' && survey.name === 'strictNullChecks') underNullChecks = survey.findings;
    add(survey, needsNullChecks ? [...today, ...underNullChecks] : today);
  }
  const needNullChecks = flags.flatMap(({ name, needsNullChecks }) => (needsNullChecks ? name : []));
  return { offers: offersOf(values, context.cwd), unread, needNullChecks };
}

/** By the first way that can be read. If there is none, the likeliest one says why. */
async function countChecker({ name, subject, ways }: Checker, read: TrialClone['read']): Promise<Survey> {
  let failed: Survey | undefined;
  for (const metrics of ways) {
    const readings: Reading[] = [];
    for (const line of metrics) if (readings.at(-1)?.kind !== 'invalid') readings.push(await read(command(line)));
    const survey = { name, subject, metrics, ...sumOf(readings) };
    if (survey.kind === 'counted') return survey;
    failed ??= survey;
  }
  return failed ?? { name, subject, metrics: [], ...sumOf([]) };
}

function countFlags(
  flags: readonly StrictFlag[],
  read: TrialClone['read'],
): (StrictFlag & { counting: Promise<Survey> })[] {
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
  const count = async ({ name, checks, prepare }: StrictFlag): Promise<Survey> => {
    // The type check has prepared this clone. Doing so again would rewrite the tsconfigs under a running compiler.
    const metrics = checks.map(({ line }, at) => (prepare && at === 0 ? `${prepare} && ${line}` : line));
    return { name, subject: 'strict', metrics, ...sumOf(await Promise.all(checks.map(readCheck))) };
  };
  const all = flags.map((flag) => ({ ...flag, counting: count(flag) }));
  // An abort rejects them all, and only the first is awaited.
  void Promise.allSettled(all.map(({ counting }) => counting));
  return all;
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
