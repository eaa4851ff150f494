import type { Witness } from '@ralph/core';
import { plainText, some } from '@ralph/core/base';
import { showing } from '../inputs/answers.js';
import { Choices } from '../inputs/choices.js';
import { behaviourOf } from '../sandbox/sandbox.js';
import { type Difference, nameIn } from './compare.js';
import type { Entry } from './entries.js';
import type { Played } from './play.js';
import { linesOf, textOf } from './script.js';

import type { Step } from './steps.js';

const MOST_GIVEN = 6;
const LONGEST = { input: 2000, outcome: 300 };

/** The trial as code that a person can paste, with what stand-ins for modules and globals answered in a comment; and its last step. */
export function witnessOf(
  entry: Entry,
  { picks, asked, before, after }: Played,
  difference: Difference,
): { witness: Witness; step: Step | undefined } {
  const choices = new Choices(picks);
  const { writer, given } = showing(choices, entry.vocabulary, asked);
  const lines = linesOf(entry, choices, writer).slice(entry.forged ? 1 : 0, difference.steps);
  const results = [before, after].map((run) => behaviourOf(run).results.slice(entry.forged ? 1 : 0));
  const isPromise = (at: number): boolean =>
    results.some((all) => typeof all[at] === 'object' && all[at].type === 'Promise');
  const comment = given.length > 0 ? ` // where ${some(given.map(nameIn), MOST_GIVEN).join(', ')}` : '';
  // The input is awaited, so its result is what the promise gave, unless only one side has a promise.
  const unwrap = [difference.before, difference.after].every((it) => /^a promise of |^throws |^does not/.test(it));
  const outcome = (text: string): string =>
    text === 'undefined' && lines.at(-1)?.step.form === 'new'
      ? 'an instance'
      : cut(unwrap ? text.replace(/^a promise of /, '') : text, LONGEST.outcome);
  const witness = {
    input: cut(textOf(entry, lines, difference.holder ?? '', isPromise) + comment, LONGEST.input),
    before: outcome(difference.before),
    after: outcome(difference.after),
  };
  return { witness, step: lines.at(-1)?.step };
}

/** Spaces within strings matter here, so they are not folded. */
function cut(text: string, length: number): string {
  const line = plainText(text).replaceAll('\n', ' ');
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}
