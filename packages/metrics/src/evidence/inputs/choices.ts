export type Random = () => number;

/** The decisions that make one trial, each under the path of the value that it decides. Zero is the simplest. */
export type Picks = ReadonlyMap<string, number>;

/** Marsaglia's xorshift, from 0 up to 1. */
export function seeded(seed: number): Random {
  let state = seed | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/**
 * Inputs are never edited, only written again from other picks. So whatever varying or shrinking does to the picks,
 * the inputs still fit their types.
 */
export class Choices {
  /** The picks that were asked for. */
  readonly used = new Map<string, number>();
  readonly #given: Picks | 'typical';
  readonly #random: Random | undefined;
  readonly #plainness: number;

  /**
   * A pick that is not given is drawn from `random` or, without that, is zero. `plainness` is the share of draws that are
   * zero anyway. `typical` has every value present.
   */
  constructor(given: Picks | 'typical', random?: Random, plainness = 0) {
    [this.#given, this.#random, this.#plainness] = [given, random, plainness];
  }

  pick(key: string, draw: (random: Random) => number): number {
    if (this.#given === 'typical') return Number(key.endsWith('?'));
    const random = this.#random;
    const value =
      this.used.get(key) ?? this.#given.get(key) ?? (random && random() >= this.#plainness ? draw(random) : 0);
    this.used.set(key, value);
    return value;
  }

  /** Whether something is there. */
  has(key: string, likelihood: number): boolean {
    return this.pick(`${key}?`, (random) => Number(random() < likelihood)) > 0;
  }

  oneOf<T>(key: string, items: readonly T[]): T | undefined {
    if (items.length < 2) return items[0];
    return items[this.pick(`${key}|`, (random) => Math.floor(random() * items.length)) % items.length];
  }
}
