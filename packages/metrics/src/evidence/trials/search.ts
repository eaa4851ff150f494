import { digest } from '@ralph/core/base';
import type { Target } from '../changes/probes.js';
import { Choices, type Picks, type Random, seeded } from '../inputs/choices.js';
import { LONG } from '../inputs/writer.js';
import type { Escape } from '../sandbox/guest/protocol.js';
import { nameIn } from './compare.js';
import { meter, type Played, play, type Table } from './play.js';
import { FOLLOW_KEYS } from './script.js';
import { confirm, shrink } from './shrink.js';
import { stepFor, withThis } from './steps.js';

export interface Searched {
  witness: Played | undefined;
  /** A trial that differs, where the real program may not. */
  doubted?: Played;
  /** Set if the code went a way that could not be run, so that it cannot be said to agree. */
  gap?: string;
  /** The probes that reported in trials that count. */
  reached: Set<number>;
  /** The trials that ran changed code to a proper end. */
  trials: number;
  /** Why trials did not count, if some did not. */
  obstacle: string | undefined;
}

/** A function that is quick to run does not need its whole budget. */
const TRIALS_PER_MS = 0.35;
const FEWEST_TRIALS = 12;
const MOST_REPEATS = 40;
const MOST_UNCONFIRMED = 4;
/** Early trials for each length. */
const STRETCHES = 10;
const MOST_ESCAPES = 16;

/**
 * Plays trials until enough of them have run the targets, or one differs. Those that reach new code are varied in later
 * ones.
 */
export function search(table: Table, targets: readonly Target[], accepts: (found: Played) => boolean): Searched {
  const { entry } = table;
  const random = seeded(Number.parseInt(digest(`${entry.file.change.path} ${entry.unit.key}`, 8), 16));
  const probes = targets.flatMap(({ probe }) => probe ?? []);
  const result: Searched = { witness: undefined, reached: new Set(), trials: 0, obstacle: undefined };
  const [seen, played, promising] = [new Set<number>(), new Set<string>(), [] as Picks[]];
  let unseen: Played | undefined;
  let doubted: Played | undefined;
  const spent = meter(table.lab);
  let [repeats, unconfirmed] = [0, 0];
  const isEnough = (count: number): boolean => {
    const isComplete = !unseen && probes.every((it) => result.reached.has(it));
    return (
      (isComplete && result.trials >= table.budget * TRIALS_PER_MS + FEWEST_TRIALS) ||
      (count >= FEWEST_TRIALS && spent() > table.budget) ||
      (count > 0 && spent() > table.budget * 3)
    );
  };

  for (let count = 0; repeats < MOST_REPEATS && !isEnough(count); count++) {
    const parent = count > 10 && random() < 0.5 ? promising[Math.floor(random() ** 0.5 * promising.length)] : undefined;
    const start =
      stretched(count, entry.vocabulary.lengths) ??
      (unseen && random() < 0.5 ? followedUp(unseen.picks, random) : varied(parent ?? new Map(), random));
    // Small inputs are quick to run and to shrink, and hold most of the edge cases.
    const trial = play(table, new Choices(start, random, count % 3 === 0 && start.size === 0 ? 0.35 : 0));

    const signature = [...trial.picks].join();
    const hasGrown = addEscapes(table, trial.after.escapes, targets);
    repeats = played.has(signature) && !hasGrown ? repeats + 1 : 0;
    if (played.has(signature)) continue;
    played.add(signature);
    const hits = [...trial.before.hits, ...trial.after.hits];
    if (hits.some((it) => !seen.has(it)) || hasGrown) promising.push(trial.picks);
    for (const hit of hits) seen.add(hit);

    if (trial.difference?.doubt && trial.difference.sight !== 'unset') {
      doubted ??= trial;
      continue;
    }
    if (trial.difference?.sight === 'public') {
      const witness = settle(table, trial);
      if (witness && accepts(witness)) return { ...result, witness };
      if (++unconfirmed >= MOST_UNCONFIRMED)
        return { ...result, trials: 0, obstacle: 'its results are not repeatable' };
      continue;
    }
    if (trial.difference && unseen?.difference?.sight !== 'private') unseen = trial;
    const obstacle = obstacleIn(trial);
    if (trial.madeUp) result.gap = obstacle;
    result.obstacle = obstacle ?? result.obstacle;
    if (obstacle) continue;
    for (const hit of hits) result.reached.add(hit);
    if (probes.length === 0 || probes.some((it) => hits.includes(it))) result.trials++;
  }
  // No later step brought the private difference out. It is still one, unless a field merely got a first value.
  const witness = unseen?.difference?.sight === 'private' ? settle(table, unseen) : undefined;
  if (witness && accepts(witness)) return { ...result, witness };
  return { ...result, doubted: doubted && settle(table, doubted) };
}

function settle(table: Table, found: Played): Played | undefined {
  const confirmed = confirm(table, found.picks);
  if (confirmed?.difference?.doubt !== found.difference?.doubt) return undefined;
  const smaller = confirmed && shrink(table, confirmed);
  return (smaller && smaller !== confirmed ? confirm(table, smaller.picks) : undefined) ?? confirmed;
}

/** A crash on both sides may come from before the change, or from a gap in the sandbox. */
function obstacleIn({ counts, before, after, madeUp }: Played): string | undefined {
  const error = /"error":"((?:[^"\\]|\\.)+)"/.exec(after.text)?.[1];
  const who = before.text === after.text ? 'old and new code alike' : 'it';
  if (counts) return after.text.includes('"isCrash":true') ? `${who} threw ${error} in the sandbox` : undefined;
  if (madeUp) return `it now relies on \`${madeUp}\`, which could not be run`;
  if (error?.startsWith('it ')) return error;
  return after.end === 'unfinished' && before.end === 'unfinished'
    ? 'it did not finish'
    : `it threw ${error ?? 'an error'}`;
}

/** Early trials take each of the lengths in turn, and later ones do so now and then. */
function stretched(count: number, lengths: readonly number[]): Picks | undefined {
  const every = count < lengths.length * STRETCHES * 3 ? 3 : 9;
  if (lengths.length === 0 || count % every !== 1) return undefined;
  return new Map([[LONG, 1 + (Math.floor(count / every) % lengths.length)]]);
}

/** The picks less a few, which are then drawn anew. */
function varied(picks: Picks, random: Random): Picks {
  const share = (1 + 3 * random()) / picks.size;
  return new Map([...picks].filter(() => random() > share));
}

/** The same trial with other steps around it, which may show a difference in private state. */
function followedUp(picks: Picks, random: Random): Picks {
  const kept = [...picks].filter(([key]) => !key.startsWith('follow'));
  return new Map([...kept, ...FOLLOW_KEYS.map((key, at) => [`${key}?`, Number(random() < 1 - at / 3)] as const)]);
}

/** Makes steps of the functions that a trial handed out. True if there are new ones. */
function addEscapes({ lab, entry }: Table, escapes: readonly Escape[], targets: readonly Target[]): boolean {
  const { follows, file } = entry;
  const known = follows.length;
  for (const { label, probe } of escapes) {
    const escaped = `__trial.escaped(${JSON.stringify(label)})`;
    const node = lab.probes.regionOf(probe);
    const own = new Set(follows.filter(({ target }) => target.startsWith('__trial.escaped')));
    if (node?.getSourceFile() !== file.after.source.file || [...own].some(({ target }) => target.startsWith(escaped)))
      continue;
    const lineAt = (position: number): number => node.getSourceFile().getLineAndCharacterOfPosition(position).line + 1;
    const isChanged = targets.some(
      ({ hunk }) => hunk.after.first <= lineAt(node.end) && hunk.after.last + 1 >= lineAt(node.getStart()),
    );
    const [, receiver, inner = ''] = /^(.*)#\d+\.\d+(.*)$/.exec(label) ?? [];
    // Functions that are returned together often share their state.
    if (own.size >= MOST_ESCAPES * (isChanged ? 4 : 1) || (!isChanged && receiver !== undefined)) continue;
    const step = {
      ...stepFor(file.view, node, escaped, receiver === undefined ? label : `callback${inner}`),
      binds: `result${own.size + 2}`,
      note:
        receiver === undefined ? undefined : `the one passed to ${nameIn(receiver)}, line ${lineAt(node.getStart())}`,
    };
    const isFree = receiver !== undefined || file.after.isComponent;
    const made = isFree ? withThis(file.view, step, node) : step;
    follows.push(...(isChanged ? [made, made, made] : [made]));
  }
  return follows.length > known;
}
