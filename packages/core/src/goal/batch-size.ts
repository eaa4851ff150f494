/** Where the size of batches starts, and how far it may grow. */
export interface SizeRange {
  first: number;
  most: number;
}

/** A strong model takes thousands of findings in one call, and the fewer calls the better. */
export const LARGE: SizeRange = { first: Infinity, most: Infinity };
/** For work in which each finding takes thought of its own, and for steps that a person reads as they come. */
export const SMALL: SizeRange = { first: 15, most: 60 };

/** Most models manage this many, so it is the size to fall back to from any larger one. */
export const MODERATE = 300;

export function isLarge(size: number): boolean {
  return size > SMALL.first;
}

/** The size to try after a batch of this size failed. From the largest, three failures lead to a small one. */
export function smaller(size: number): number {
  return isLarge(size)
    ? Math.max(SMALL.first, Math.min(MODERATE, Math.ceil(size / 5)))
    : Math.min(size, Math.max(2, Math.ceil(size * 0.6)));
}

/** The default time limit of a call. A real model took about half a second for each of 5,000 type errors. */
export function timeLimitFor(batch: number): number {
  return 20 * 60_000 + (isLarge(batch) ? batch * 1000 : 0);
}

const GROWTH = 3;
/** Each growth that fails costs a call, so the next one waits for this many times more successes. */
const BACK_OFF = 4;

/** Learns how many findings one agent manages in a call. */
export class BatchSize {
  readonly #most: number;
  #size: number;
  #managed = 0;
  #successes = 0;
  #successesToGrow = 1;

  constructor({ first, most }: SizeRange) {
    this.#size = first;
    this.#most = most;
  }

  get size(): number {
    return this.#size;
  }

  /** The largest batch from which the agent has landed anything, or 0. */
  get managed(): number {
    return this.#managed;
  }

  /** `handled` of the batch's findings were fixed, or left with a reason. */
  landed(batch: number, handled: number): void {
    this.#managed = Math.max(this.#managed, batch);
    if (handled < batch / 2 && isLarge(batch)) this.#limit(Math.max(SMALL.first, handled * 2));
    if (handled < batch * 0.75 || ++this.#successes < this.#successesToGrow) return;
    this.#size = Math.max(this.#size, Math.min(batch * GROWTH, this.#most));
  }

  failed(batch: number): void {
    const hadGrown = batch > this.#managed && batch <= this.#managed * GROWTH;
    if (hadGrown) this.#successesToGrow *= BACK_OFF;
    this.#limit(hadGrown ? this.#managed : smaller(batch));
  }

  overflowed(batch: number): void {
    this.#limit(Math.ceil(batch / 2));
  }

  #limit(size: number): void {
    this.#size = Math.min(this.#size, size);
    this.#successes = 0;
  }
}
