/** A tenth of the limit, but time enough for a few quick verdicts. */
const GRACE = { share: 0.1, leastMs: 5000 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * `--max-time`, by a clock that nobody can set. At the limit the agents are ended. Their edits are still judged, but
 * one at a time, so only for a grace period. Whatever runs one command's timeout after that is aborted.
 */
export class TimeLimit {
  readonly signal: AbortSignal;
  readonly #began = performance.now();
  readonly #limitMs: number;
  readonly #graceMs: number;
  readonly #timer: NodeJS.Timeout | undefined;
  #hasJudgedLate = false;

  constructor({ maxTimeMs = Infinity, metricTimeoutMs }: { maxTimeMs?: number | undefined; metricTimeoutMs: number }) {
    this.#limitMs = maxTimeMs;
    this.#graceMs = Math.max(maxTimeMs * GRACE.share, GRACE.leastMs);
    const controller = new AbortController();
    const endMs = maxTimeMs + this.#graceMs + metricTimeoutMs;
    this.signal = controller.signal;
    this.#timer = endMs > LONGEST_TIMER_MS ? undefined : setTimeout(() => controller.abort(), endMs).unref();
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#began);
  }

  get remainingMs(): number {
    return this.#limitMs - this.elapsedMs;
  }

  /** Whether one more attempt may be judged. The first after the limit always may, as a lone worker's is. */
  admit(): boolean {
    if (this.#hasJudgedLate) return this.remainingMs > -this.#graceMs;
    this.#hasJudgedLate = this.remainingMs <= 0;
    return true;
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}
