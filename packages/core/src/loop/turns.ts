export type Lane = 'fast' | 'slow';

/** Runs actions one at a time: those of the fast lane first, and each lane in order. */
export class Turns {
  readonly #waiting: Record<Lane, (() => void)[]> = { fast: [], slow: [] };
  #isTaken = false;

  async take<T>(lane: Lane, action: () => Promise<T>): Promise<T> {
    if (this.#isTaken) await new Promise<void>((begin) => this.#waiting[lane].push(begin));
    this.#isTaken = true;
    try {
      return await action();
    } finally {
      // Not at once, so that the step which follows from this one is in its lane before the next is chosen.
      setImmediate(() => this.#pass());
    }
  }

  #pass(): void {
    const next = this.#waiting.fast.shift() ?? this.#waiting.slow.shift();
    this.#isTaken = next !== undefined;
    next?.();
  }
}
