import { Choices, type Picks } from '../inputs/choices.js';
import { LEAN } from '../inputs/writer.js';
import { AMPLE_FUEL, meter, type Played, play, type Table } from './play.js';

const LEAST_BUDGET = 60;
/** Of a trial's code. */
const LONG = 600;

/**
 * The trial again on newly loaded modules, and with more fuel. Undefined if the difference came from what earlier trials
 * left behind, from being slow, or from code that gives something else each time.
 */
export function confirm(table: Table, picks: Picks): Played | undefined {
  const { sandbox } = table.lab;
  sandbox.forget();
  const played = play(table, new Choices(picks), AMPLE_FUEL);
  sandbox.forget();
  if (!played.difference) return undefined;
  if (played.before.end === 'unfinished') return played;
  const again = sandbox.run('before', played.code, AMPLE_FUEL);
  sandbox.forget();
  return again.text === played.before.text ? played : undefined;
}

/** The simplest trial that was found to differ in the same way. */
export function shrink(table: Table, start: Played): Played {
  const spent = meter(table.lab);
  let best = start;
  const improves = (keys: readonly string[], value: number): boolean => {
    if (spent() > Math.max(table.budget, LEAST_BUDGET) || !keys.some((key) => (best.picks.get(key) ?? 0) > value))
      return false;
    const played = play(table, new Choices(new Map([...best.picks, ...keys.map((key) => [key, value] as const)])));

    const { kind, sight, doubt } = played.difference ?? {};
    if (doubt !== best.difference?.doubt) return false;
    if (kind !== best.difference?.kind || (sight !== 'public' && sight !== best.difference?.sight)) return false;
    best = played;
    return true;
  };
  // Most picks have no part in a difference, so a whole argument or step is tried at once before its parts are.
  for (const whole of new Set([...start.picks.keys()].map((key) => /^\w+(?::[\w$]+)?/.exec(key)?.[0] ?? ''))) {
    improves(
      [...best.picks.keys()].filter((key) => key.startsWith(whole)),
      0,
    );
  }
  for (let isShrinking = true; isShrinking; ) {
    isShrinking = false;
    // Leaving a step or an item out does the most, so that comes first.
    const keys = [...best.picks.keys()].sort((a, b) => Number(b.endsWith('?')) - Number(a.endsWith('?')));
    for (const key of keys) {
      const [value = 0, pool] = [best.picks.get(key), /#\w+$/.exec(key)?.[0]];
      // Values that are equal may have to stay so.
      const equal = pool ? keys.filter((it) => it.endsWith(pool) && best.picks.get(it) === value) : [];
      const simpler = [0, 1, 2].filter((it) => it < value);
      isShrinking =
        simpler.some((it) => improves([key], it) || (equal.length > 1 && improves(equal, it))) || isShrinking;
    }
  }
  if (best.code.length < LONG) return best;
  // Required fields that play no part are left out of a long witness.
  const lean = play(table, new Choices(new Map([...best.picks, [LEAN, 1]])));
  return lean.difference && JSON.stringify(lean.difference) === JSON.stringify(best.difference) ? lean : best;
}
