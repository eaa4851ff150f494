import { mergeMemory } from '../prompt/memory.js';
import type { Briefing } from '../prompt/prompt.js';

export const RECENT_COMMITS = 6;
const TREND = 12;

type Past = Pick<Briefing, 'trend' | 'commits' | 'news'>;

/** What prompts tell of the run so far. A batch's own failures go with the batch. */
export class PromptHistory {
  #trend: readonly number[];
  #commits: readonly string[];
  #memory: string;
  /** By worker, since one worker's setback would only confuse another. */
  readonly #news = new Map<number, Briefing['news']>();

  constructor(value: number, commits: readonly string[], memory: string) {
    this.#trend = [value];
    this.#commits = commits;
    this.#memory = memory;
  }

  get memory(): string {
    return this.#memory;
  }

  /** An agent has turned the memory that it was `given` into `returned`. */
  remember(given: string, returned: string): void {
    this.#memory = mergeMemory(given, returned, this.#memory);
  }

  landed(value: number, subject: string): void {
    this.#trend = [...this.#trend, value].slice(-TREND);
    this.#commits = [subject, ...this.#commits].slice(0, RECENT_COMMITS);
  }

  /** The news are for this worker's next prompt alone. */
  tell(worker: number, news: Briefing['news']): void {
    this.#news.set(worker, news);
  }

  takeFor(worker: number): Past {
    const news = this.#news.get(worker);
    this.#news.delete(worker);
    return { trend: this.#trend, commits: this.#commits, news };
  }
}
