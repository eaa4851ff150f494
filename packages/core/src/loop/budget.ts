import { addUsage, type Usage } from '../goal/usage.js';

/** What a run has used of its limits. */
export class Budget {
  #spent: Usage;
  #escapesLeft: number;
  #calls = 0;
  #idle = 0;

  constructor(spent: Usage, escapes: number) {
    this.#spent = spent;
    this.#escapesLeft = escapes;
  }

  get spent(): Usage {
    return this.#spent;
  }

  get escapesLeft(): number {
    return this.#escapesLeft;
  }

  /** The model iterations that count toward `maxIterations`, with those that are under way. */
  get calls(): number {
    return this.#calls;
  }

  /** The model iterations since the last progress. */
  get idle(): number {
    return this.#idle;
  }

  /** Counts an iteration from its start, so that no other worker exceeds the limit meanwhile, and afterwards if it `counts`. */
  async call<T>(iterate: () => Promise<T>, counts: (result: T) => boolean): Promise<T> {
    this.#calls++;
    const result = await iterate();
    if (!counts(result)) this.#calls--;
    return result;
  }

  spend(usage: Partial<Usage> | undefined): void {
    this.#spent = addUsage(this.#spent, usage);
  }

  madeNoProgress(): void {
    this.#idle++;
  }

  landed(escapes: number): void {
    this.#idle = 0;
    this.#escapesLeft -= escapes;
  }
}
