import type { Question } from '../inputs/answers.js';
import { signatureFor } from '../inputs/fits.js';
import { literal, type Shape } from '../inputs/shapes.js';
import type { Behaviour, Call, Snapshot } from '../sandbox/guest/protocol.js';
import { compare, type Difference } from './compare.js';
import type { Table } from './play.js';
import type { Line } from './script.js';

/*
 * A stand-in makes up each answer by itself, and takes any argument. The real thing does neither: `get` agrees with
 * `has`, a server's request always has a `url`, and `appendChild(null)` throws. A difference that may rest on such a gap
 * is a doubt, which accuses nothing and leaves the code `untested`.
 */

interface DoubtedTrial {
  old: Behaviour;
  now: Behaviour;
  asked: ReadonlyMap<string, Question>;
  lines: readonly Line[];
  table: Table;
}

/** The platform's functions with these names only look, so it does not matter when or whether they are called. */
const LOOKUPS =
  /^(?:get(?!Reader|Writer|UserMedia|DisplayMedia|Random)[A-Z]\w*|(?:query|has|is)(?:[A-Z]\w*)?|closest|matches|contains|item|key|(?:exists|l?stat)Sync|cwd)$/;
const ABSENT = /^(?:undefined|null|Promise\.resolve\((?:null)?\))$/;

const DOUBTS: [when: string, applies: (trial: DoubtedTrial) => boolean][] = [
  [
    'where it calls a function that the sandbox may lack',
    ({ old, now, table }) => !old.isCrash && now.error.endsWith('not a function') && table.novel.size > 0,
  ],
  ['if the platform is in a state that it may never be in', hasUnlikelyAnswer],
  ['if a mock gives answers that the real thing may not give together', hasRelatedAnswers],
  ['in what it asks of the platform, which may come to the same', asksOtherwise],
  ['only in what it passes to a mock, which may not matter', passesUnfit],
  [
    'in the wording of a crash that it catches',
    ({ old }) => /cannot (?:read|set) property/.test(JSON.stringify([old.results, old.calls, old.state])),
  ],
];

/** How the two sides of a trial differ, with any reason to doubt that the real program does. */
export function differenceIn(trial: DoubtedTrial): Difference | undefined {
  const { old, now, asked, table } = trial;
  const isLookup = (call: Call): boolean => isPlatform(call, asked) && LOOKUPS.test(methodOf(call));
  // A look-up counts only where the other side makes it with other arguments.
  const telling = (own: Behaviour, other: Behaviour): Behaviour => {
    const isChanged = (call: Call): boolean => onlyIn(other, own).some(({ callee }) => callee === call.callee);
    const lookups = onlyIn(own, other).filter((it) => isLookup(it) && isChanged(it));
    return { ...own, calls: [...own.calls.filter((it) => !isLookup(it)), ...lookups] };
  };
  const difference = compare(telling(old, now), telling(now, old), table.entry.hidden);
  if (!difference || difference.doubt) return difference;
  return { ...difference, doubt: DOUBTS.find(([, applies]) => applies(trial))?.[0] };
}

function hasUnlikelyAnswer({ old, now, asked, lines, table }: DoubtedTrial): boolean {
  const questions = [...asked.values()].filter(({ isPlatform }) => isPlatform);
  // A loop that waits for a stand-in to change never ends.
  if (old.end === 'unfinished' || now.end === 'unfinished') return questions.length > 0;
  // The platform's errors have a code, and made-up ones have none.
  const lacksCode =
    table.entry.vocabulary.names.has('code') && questions.some(({ answer }) => /__trial\.fail|\.reject\(/.test(answer));
  // An observer does not call back with no entries.
  const hasEmptyCallback = lines.some(
    ({ step, args }) =>
      args.includes('[]') &&
      questions.some(({ path, isCall }) => isCall && step.target.includes(`${JSON.stringify(path).slice(0, -1)}#`)),
  );
  return lacksCode || hasEmptyCallback || questions.some(isUnlikely);
}

/** A look-up by name can always miss. Whether anything else is there, and of which kind, depends on what the object is. */
function isUnlikely({ step, key, shape, answer, isCall }: Question): boolean {
  if (step === '!text') return true;
  const options = optionsOf(shape);
  const value = answer.replace(/^Promise\.resolve\(([^]*)\)$/, '$1');
  if (ABSENT.test(answer)) return key === undefined && (!isCall || options.length > 1);
  if (step.startsWith('=') || step.startsWith('!')) return false;
  if (new Set(options.map(({ kind }) => kind).filter((kind) => kind !== 'literal')).size > 1) return true;
  const isOptional = options.some((it) => it.kind === 'literal' && ABSENT.test(it.code));
  return key === undefined && (/^-\d|^\d+\.\d|^\[\]$/.test(value) || (isOptional && /^(?:''|0)$/.test(value)));
}

function optionsOf(shape: Shape): Shape[] {
  if (shape.kind === 'promise') return optionsOf(shape.value());
  return shape.kind === 'union' ? [...shape.options.flatMap(optionsOf), ...shape.absent.map(literal)] : [shape];
}

function hasRelatedAnswers({ old, now, asked }: DoubtedTrial): boolean {
  const questions = [...asked.values()];
  const isMiss = (it: Question | undefined): boolean => it?.shape.kind !== 'literal' && ABSENT.test(it?.answer ?? '');
  const isAbout = (a: Call, b: Call): boolean =>
    a.callee !== b.callee &&
    holderOf(a.callee) === holderOf(b.callee) &&
    a.args.length > 0 &&
    isSame(a.args[0], b.args[0]);
  // `has(k)` or `set(k)`, and then a `get(k)` that misses.
  const missesKnown = ({ calls }: Behaviour): boolean =>
    calls.some((call, at) => isMiss(asked.get(call.question)) && calls.slice(0, at).some((it) => isAbout(it, call)));
  // One side asks `has(k)`, and the other makes do with `get(k)`.
  const asksLess = old.calls.some(
    (call) =>
      /^(?:Promise\.resolve\()?(?:true|false)\b/.test(asked.get(call.question)?.answer ?? '') &&
      !now.calls.some(({ callee }) => callee === call.callee) &&
      now.calls.some((it) => isAbout(it, call)),
  );
  // The name was in a selector or in markup, as in `closest('[data-id]')`, or the object itself gave it.
  const missesNamed = questions.some((miss) => {
    if (!miss.isPlatform || miss.key === undefined || !isMiss(miss)) return false;
    const at = old.calls.findIndex(({ question }) => asked.get(question) === miss);
    const earlier = old.calls
      .slice(0, at < 0 ? undefined : at)
      .filter((it) => it.callee !== miss.path && isPlatform(it, asked));
    const given = questions.filter(
      (it) => it.isCall && it.path !== miss.path && holderOf(it.path) === holderOf(miss.path),
    );
    const known = wordsIn(
      [
        ...earlier.flatMap(({ args }) => args.filter((it) => typeof it === 'string')),
        ...given.map(({ answer }) => answer),
      ].join(),
    );
    return wordsIn(miss.key).some((word) => known.includes(word));
  });
  return missesKnown(old) || missesKnown(now) || asksLess || missesNamed;
}

/** As when `getAttribute('id')` becomes `id`, or `removeChild` becomes `remove`. */
function asksOtherwise({ old, now, asked, table: { novel, dropped } }: DoubtedTrial): boolean {
  const isOneSided = ({ isPlatform, isCall, key, slot: { name } }: Question): boolean =>
    isPlatform === true && (isCall || key === undefined) && (novel.has(name) || dropped.has(name));
  const hasOwnMethod = (own: Behaviour, other: Behaviour): boolean =>
    own.calls.some((call) => isPlatform(call, asked) && !other.calls.some((it) => methodOf(it) === methodOf(call)));
  const iterates = onlyIn(old, now).some((call) => isPlatform(call, asked) && methodOf(call) === 'forEach');
  return [...asked.values()].some(isOneSided) || (hasOwnMethod(old, now) && hasOwnMethod(now, old)) || iterates;
}

function passesUnfit({ old, now, asked, table }: DoubtedTrial): boolean {
  const added = onlyIn(now, old);
  const textOf = (value: Snapshot): unknown =>
    typeof value === 'string'
      ? value.replace(/^new URL\w*\((.*)\)$/, '$1').replace(/^"(.*)"$/, '$1')
      : Object.entries(value.entries).map(([key, it]) => [key, textOf(it)]);
  return onlyIn(old, now).some((call) => {
    const question = asked.get(call.question);
    if (!question?.isForeign) return false;
    const signatureOf = ({ args }: Call): number | undefined =>
      signatureFor(table.entry.vocabulary.view, question, args);
    // Another signature may give another kind of result, as `readFile` does with an encoding, but a stand-in gives one.
    const isRestated = (it: Call): boolean =>
      isSame(it.args.map(textOf), call.args.map(textOf)) ||
      (signatureOf(it) ?? signatureOf(call)) !== signatureOf(call);
    return signatureOf(call) === undefined || added.some((it) => it.callee === call.callee && isRestated(it));
  });
}

function onlyIn(own: Behaviour, other: Behaviour): Call[] {
  return own.calls.filter((call) => !other.calls.some((it) => it.callee === call.callee && isSame(it.args, call.args)));
}

function isPlatform({ question }: Call, asked: DoubtedTrial['asked']): boolean {
  return asked.get(question)?.isPlatform ?? false;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function methodOf({ callee }: Call): string {
  return /[\w$]*(?: =)?$/.exec(callee)?.[0] ?? '';
}

function holderOf(path: string): string {
  return path.replace(/\.?[\w$]*$/, '');
}

/** `data-user-id` and `userId` are one word. */
function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/\bdata-|-/g, '')
      .match(/\w+/g) ?? ['']
  );
}
