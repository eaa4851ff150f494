import { setTimeout as sleep } from 'node:timers/promises';
import type { RalphEvent } from './events.js';

/** A listener's promise may well wait for the run to end, so the run cannot wait for it without limit. */
const PATIENCE_MS = 3000;

/** The user's `onEvent`. What it throws, or rejects with later, is thrown where that ends the run and not the process. */
export class Listener {
  readonly #onEvent: (event: RalphEvent) => unknown;
  readonly #pending = new Set<Promise<unknown>>();
  #failure: { error: unknown } | undefined;
  #hasRejected = false;
  #hasEnded = false;

  constructor(onEvent: (event: RalphEvent) => unknown) {
    this.#onEvent = onEvent;
  }

  /** Activity comes from a stream's handler, where a throw would end the process. From `end` on, only `settle` throws. */
  tell(event: RalphEvent): void {
    try {
      const result = this.#onEvent(event);
      if (result) this.#follow(Promise.resolve(result));
    } catch (error) {
      this.#failure ??= { error };
    }
    this.#hasEnded ||= event.type === 'end';
    if (event.type !== 'activity' && !this.#hasEnded) this.throwIfFailed();
  }

  /** Waits a moment for the promises that are still open, and throws if one rejects. */
  async settle(signal: AbortSignal): Promise<void> {
    const done = new AbortController();
    const patience = sleep(PATIENCE_MS, undefined, { signal: AbortSignal.any([signal, done.signal]) });
    await Promise.race([Promise.all(this.#pending), patience.catch(() => {})]);
    done.abort();
    this.throwIfFailed();
  }

  throwIfFailed(): void {
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }

  #follow(result: Promise<unknown>): void {
    const followed: Promise<unknown> = result
      .catch((error: unknown) => {
        // The first one ends the run. Another must not take its place, or cut short the saving of work.
        if (!this.#hasRejected) this.#failure ??= { error };
        this.#hasRejected = true;
      })
      .finally(() => this.#pending.delete(followed));
    this.#pending.add(followed);
  }
}
