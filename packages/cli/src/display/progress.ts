import type { AttemptEvent, IterationEvent, RalphEvent, StartEvent, Usage, WaitEvent } from '@ralph/core';
import { valueAfter } from '../account/account.js';
import { isCodefix } from '../base/codefix.js';

/** What one worker is busy with. */
export interface WorkerState {
  attempt: AttemptEvent;
  action: string;
  wait: WaitEvent | undefined;
  waitedMs: number;
}

export interface Estimate {
  ms: number;
  costUsd: number | null;
  /** At this pace the run is out of iterations before it reaches the target. */
  exceedsLimit: boolean;
}

/** An estimate from a single iteration would be noise. */
const FEWEST_SAMPLES = 2;

/** The present state of a run, kept up to date from its events. */
export class Progress {
  start: StartEvent | undefined;
  /** The branch's value at the start and after each iteration. */
  readonly values: number[] = [];
  /** By worker. */
  readonly work = new Map<number, WorkerState>();
  spent: Usage | undefined;
  /** What the run is busy with outside an iteration. */
  note = '';
  /** Leaves out codefix, which takes the easy findings far faster than a model takes the rest. */
  readonly #pace = { iterations: 0, gain: 0, ms: 0, costUsd: 0 };

  add(event: RalphEvent): void {
    if (event.type !== 'notice') this.note = '';
    if ('spent' in event) this.spent = event.spent;
    if (event.type === 'start') {
      this.start = event;
      this.values.push(event.value);
    }
    if (event.type === 'attempt')
      this.work.set(event.worker, { attempt: event, action: '', wait: undefined, waitedMs: 0 });
    if (event.type === 'iteration') this.#conclude(event);
    const work = 'iteration' in event && this.#workOn(event.iteration);
    if (!work) return;
    if (event.type === 'activity') work.action = event.text;
    if (event.type === 'saved') work.action = 'Judging';
    if (event.type === 'wait') {
      work.wait = event;
      work.waitedMs += Date.parse(event.until) - Date.parse(event.time);
    }
  }

  /** Those that count toward `maxIterations`. */
  get modelIterations(): number {
    return this.#pace.iterations;
  }

  /** What is left, if the run keeps its pace. */
  estimate(): Estimate | undefined {
    const { iterations, gain, ms, costUsd } = this.#pace;
    const left = (this.values.at(-1) ?? 0) - (this.start?.target ?? 0);
    if (!this.start || iterations < FEWEST_SAMPLES || gain <= 0 || left <= 0) return undefined;
    const needed = Math.ceil((iterations * left) / gain);
    return {
      ms: (ms / iterations) * Math.ceil(needed / this.start.workers),
      costUsd: costUsd > 0 ? (costUsd / iterations) * needed : null,
      exceedsLimit: iterations + needed > this.start.maxIterations,
    };
  }

  #workOn(iteration: number): WorkerState | undefined {
    return [...this.work.values()].find(({ attempt }) => attempt.iteration === iteration);
  }

  #conclude(event: IterationEvent): void {
    const { worker, agent, before, durationMs, usage } = event;
    const value = valueAfter(event);
    const waitedMs = this.work.get(worker)?.waitedMs ?? 0;
    this.values.push(value);
    this.work.delete(worker);
    if (isCodefix(agent)) return;
    this.#pace.iterations++;
    this.#pace.gain += before - value;
    this.#pace.ms += Math.max(durationMs - waitedMs, 0);
    this.#pace.costUsd += usage.costUsd ?? 0;
  }
}
