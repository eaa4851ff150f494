import { setMaxListeners } from 'node:events';

export interface Worker {
  /** From 1. */
  id: number;
  /** Aborts when the run no longer needs this worker. */
  signal: AbortSignal;
}

/** The workers of a run. The first error ends the others, once they have saved what they hold. */
export class WorkerPool {
  readonly #dismissal = new AbortController();
  readonly #signal: AbortSignal;
  readonly #size: number;
  readonly #busy = new Map<number, Promise<void>>();
  readonly #errors: unknown[] = [];
  #finished = 0;

  constructor(size: number, signal: AbortSignal) {
    this.#size = size;
    this.#signal = AbortSignal.any([signal, this.#dismissal.signal]);
    setMaxListeners(0, this.#signal);
  }

  /** The lowest number first, since its clone is the likeliest to be set up. */
  get free(): Worker | undefined {
    let id = 1;
    while (this.#busy.has(id)) id++;
    return id <= this.#size ? { id, signal: this.#signal } : undefined;
  }

  start({ id }: Worker, job: Promise<void>): void {
    const ended = job
      .catch((error: unknown) => {
        if (!this.#dismissal.signal.aborted) this.#errors.push(error);
        this.#dismissal.abort();
      })
      .finally(() => {
        this.#busy.delete(id);
        this.#finished++;
      });
    this.#busy.set(id, ended);
  }

  /** Waits until a job has ended since the last call. False if there is none to wait for. */
  async next(): Promise<boolean> {
    if (this.#finished === 0 && this.#busy.size > 0) await Promise.race(this.#busy.values());
    const any = this.#finished > 0;
    this.#finished = 0;
    if (this.#errors.length > 0) throw this.#errors[0];
    return any;
  }

  async dismiss(): Promise<void> {
    this.#dismissal.abort();
    await Promise.all(this.#busy.values());
  }
}
