import type { Question } from '../inputs/answers.js';
import type { Choices, Picks } from '../inputs/choices.js';
import { LONG } from '../inputs/writer.js';
import { behaviourOf, type Run } from '../sandbox/sandbox.js';
import type { Difference } from './compare.js';
import { differenceIn } from './doubts.js';
import type { Entry } from './entries.js';
import type { Lab } from './lab.js';
import { codeOf, linesOf } from './script.js';

/** One trial, run on both sides. */
export interface Played {
  picks: Picks;
  code: string;
  asked: ReadonlyMap<string, Question>;
  before: Run;
  after: Run;
  /** False if the trial says nothing either way. */
  counts: boolean;
  /** The novel name for which a stand-in answered. */
  madeUp: string | undefined;
  difference: Difference | undefined;
}

/** Where trials are played. */
export interface Table {
  lab: Lab;
  entry: Entry;
  /** The world that is compared with the old one. */
  world: string;
  /** Names that only the new code relies on. What a stand-in makes up for one would decide the outcome. */
  novel: ReadonlySet<string>;
  /** Names that only the old code relied on. */
  dropped: ReadonlySet<string>;
  /** The work that a search may do, and shrinking again, in the milliseconds of `Sandbox.spent`. */
  budget: number;
}

/** 200,000 calls and jumps. */
const FUEL = 20;
/** For a difference that may be one of speed only. */
export const AMPLE_FUEL = 200;

/** For each item of a long list. */
const ITEM_FUEL = 0.01;

export function play(table: Table, choices: Choices, least = FUEL): Played {
  const { lab, entry, world, novel } = table;
  const { writer, asked } = lab.standIns.begin(choices, entry.vocabulary);
  const [instance] = entry.instances;
  if (entry.forged && instance)
    lab.standIns.register({ key: instance.binds, name: 'this', depth: 1, isOutside: true }, entry.forged);
  const lines = linesOf(entry, choices, writer);
  const code = codeOf(entry, lines);
  const fuel = least + ITEM_FUEL * (entry.vocabulary.lengths[(choices.used.get(LONG) ?? 0) - 1] ?? 0);
  const [before, after] = [lab.sandbox.run('before', code, fuel), lab.sandbox.run(world, code, fuel)];
  const runs = [before, after];
  const madeUp = [...asked.values()].flatMap((it) => madeUpIn(it, novel) ?? []).at(-1);
  const counts =
    !runs.some(({ end, text }) => end === 'invalid' || /"error":"(?:Reference|Syntax)Error/.test(text)) &&
    !runs.every(({ end }) => end === 'unfinished') &&
    madeUp === undefined;
  const isSame = before.text === after.text && before.end === after.end;
  const difference =
    counts && !isSame
      ? differenceIn({ old: behaviourOf(before), now: behaviourOf(after), asked, lines, table })
      : undefined;
  return { picks: choices.used, code, asked, before, after, counts, madeUp, difference };
}

function madeUpIn({ path, step, slot, isCall, shape }: Question, novel: ReadonlySet<string>): string | undefined {
  if (step === '!instanceof') return novel.has(/[\w$]*$/.exec(path)?.[0] ?? '') ? `instanceof ${path}` : undefined;
  const isUnknown = !/^[=!]/.test(step) && slot.isOutside && shape.kind === 'any' && slot.name !== 'prototype';
  return novel.has(slot.name) && (isCall || isUnknown) ? slot.name : undefined;
}

/** Gives the work that was done since this call. */
export function meter({ sandbox }: Lab): () => number {
  const start = sandbox.spent;
  return () => sandbox.spent - start;
}
