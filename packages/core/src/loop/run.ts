import type { RunContext } from '../context/run-context.js';
import { Backlog, type Batch, type Settlement } from '../goal/backlog.js';
import type { Group } from '../goal/batch.js';
import type { TrackedFinding } from '../goal/identity.js';
import { isOrdered } from '../goal/measurement.js';
import { shareOf } from '../goal/shard.js';
import { decideStop, lowestRung, type RunState, type Stop } from '../goal/stop.js';
import type { Usage } from '../goal/usage.js';
import type { Journal } from '../journal/journal.js';
import { type BranchState, writeState } from '../journal/state.js';
import type { MeasuredCommit, Meter } from '../judge/meter.js';
import type { Briefing, Section } from '../prompt/prompt.js';
import { moveBranch } from '../workspace/branch.js';
import { CheckoutWatch } from './checkout-watch.js';
import type { Ladder } from './ladder.js';
import { Parking } from './parking.js';

/** What a run has when its baseline is known. */
export interface Opening {
  context: RunContext;
  meter: Meter;
  journal: Journal;
  name: string;
  branch: string;
  start: MeasuredCommit;
  ladder: Ladder;
  state: BranchState;
  spent: Usage;
  texts: readonly Section[];
  litter: readonly string[];
  subjects: readonly string[];
  began: number;
}

const TREND = 12;
const SUBJECTS = 6;

/** All that the workers share. The branch moves only inside `serially`. */
export class Run {
  readonly opening: Opening;
  readonly context: RunContext;
  readonly journal: Journal;
  readonly parking: Parking;
  readonly watch: CheckoutWatch;
  tip: MeasuredCommit;
  memory: string;
  spent: Usage;
  trend: readonly number[];
  subjects: readonly string[];
  /** The last iteration number given out. */
  numbered = 0;
  /** Iterations that are in the journal. */
  recorded = 0;
  /** Iterations that count toward `maxIterations`. */
  counted = 0;
  idle = 0;
  escapes = 0;
  /** What the next prompt should know of the last iteration. */
  news: Briefing['news'];
  /** Set when something other than the numbers ends the run. */
  halt: Stop | undefined;
  /** By agent: when its usage limit resets, and how often in a row it was met. */
  readonly limits = new Map<string, { until: number; times: number; detail: string }>();
  readonly #backlog: Backlog;
  readonly #warned = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(opening: Opening) {
    const { context, journal, start, state, spent, subjects, ladder } = opening;
    this.opening = opening;
    this.context = context;
    this.journal = journal;
    this.tip = start;
    this.memory = state.memory;
    this.spent = spent;
    this.trend = [start.measurement.value];
    this.subjects = subjects;
    this.parking = new Parking(context.repository, state.parked);
    this.watch = new CheckoutWatch(context);
    const { retries, workers, batchSize } = context.settings;
    this.#backlog = new Backlog({
      retries,
      workers,
      batchSize,
      rungs: ladder.models.length,
      ordered: isOrdered(start.measurement),
    });
  }

  get state(): RunState {
    const { shard } = this.context.settings;
    const { ladder, began } = this.opening;
    const { value } = this.tip.measurement;
    const { counted: iterations, idle, spent } = this;
    return {
      value,
      share: shard && this.share.length,
      iterations,
      idle,
      spent,
      rungs: ladder.models.length,
      elapsedMs: Date.now() - began,
    };
  }

  get stop(): Stop | undefined {
    const stop = decideStop(this.state, this.context.settings);
    return stop?.status === 'converged' ? stop : (this.halt ?? stop);
  }

  get remainingMs(): number {
    return (this.context.settings.maxTimeMs ?? Infinity) - (Date.now() - this.opening.began);
  }

  get share(): readonly TrackedFinding[] {
    return shareOf(this.tip.measurement.items, this.context.settings.shard);
  }

  get open(): readonly TrackedFinding[] {
    return this.parking.without(this.share);
  }

  serially<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      this.context.signal.throwIfAborted();
      return action();
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** By default at the tip, wherever that is when the judge is free. */
  async causesAt(point?: MeasuredCommit): Promise<Group[]> {
    if (!this.tip.measurement.readings.some(({ format }) => format === 'tsc')) return [];
    return this.serially(() => this.opening.meter.causes(point ?? this.tip));
  }

  /** The next batch for a model, if the run goes on and one can start now. */
  async take(): Promise<{ batch: Batch; causes: Group[] } | undefined> {
    if (this.stop || this.opening.ladder.models.length === 0) return undefined;
    const causes = await this.causesAt();
    const batch = this.stop
      ? undefined
      : this.#backlog.take(this.open, causes, lowestRung(this.state, this.context.settings));
    return batch && { batch, causes };
  }

  async settle(batch: Batch, settlement: Settlement): Promise<void> {
    await this.serially(async () => {
      const defeated = this.#backlog.settle(batch, settlement);
      const present = new Set(defeated && this.tip.measurement.items.map(({ id }) => id));
      const items = defeated?.items.filter(({ id }) => present.has(id)) ?? [];
      if (!defeated || items.length === 0) return;
      for (const parked of await this.parking.park({ ...defeated, items }, this.tip))
        this.journal.emit({ type: 'parked', ...parked });
      this.save();
    });
  }

  /** The one step that publishes work. */
  async land({ tree, measurement }: MeasuredCommit, message: string): Promise<string> {
    const { committer, repository } = this.context;
    const { commit } = await committer.commit(tree, [this.tip.commit], message);
    await moveBranch(repository, this.opening.branch, this.tip.commit, commit);
    this.tip = { commit, tree, measurement };
    this.idle = 0;
    this.trend = [...this.trend, measurement.value].slice(-TREND);
    this.subjects = [message.split('\n', 1)[0] ?? '', ...this.subjects].slice(0, SUBJECTS);
    await this.parking.review(this.tip);
    return commit;
  }

  save(): void {
    const { name, ladder, state } = this.opening;
    const names =
      ladder.models.length > 0 ? ladder.models.map((agent) => this.journal.redact(agent.name)) : state.ladder;
    writeState(this.context.repository, name, {
      run: this.journal.run,
      memory: this.memory,
      ladder: names,
      parked: this.parking.lasting,
    });
  }

  warnOnce(message: string, key = message): void {
    if (!this.#warned.has(key)) this.journal.warn(message);
    this.#warned.add(key);
  }
}
