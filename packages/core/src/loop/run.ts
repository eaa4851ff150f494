import type { RunContext } from '../context/run-context.js';
import { type Backlog, backlogFor } from '../goal/backlog.js';
import type { Group } from '../goal/batch.js';
import { MODERATE } from '../goal/batch-size.js';
import type { TrackedFinding } from '../goal/identity.js';
import { isOrdered, type MeasuredCommit } from '../goal/measurement.js';
import { shareOf } from '../goal/shard.js';
import { decideStop, lowestRung, type RunState, type Stop } from '../goal/stop.js';
import { type Batch, type Settlement, type Try } from '../goal/tries.js';
import type { Usage } from '../goal/usage.js';
import type { Journal } from '../journal/journal.js';
import { type BranchState, writeState } from '../journal/state.js';
import type { Candidate, Judge, Verdict } from '../judge/judge.js';
import type { Section } from '../prompt/prompt.js';
import { moveBranch, takeOf } from '../workspace/branch.js';
import { Budget } from './budget.js';
import { CheckoutWatch } from './checkout-watch.js';
import { follow } from './follow.js';
import type { Ladder } from './ladder.js';
import { LostWork } from './lost-work.js';
import { Parking } from './parking.js';
import { PromptHistory } from './prompt-history.js';
import type { TimeLimit } from './time-limit.js';
import { type Lane, Turns } from './turns.js';

/** What a run has when its baseline is known. */
export interface RunSetup {
  context: RunContext;
  judge: Judge;
  journal: Journal;
  /** The user's commit. */
  base: string;
  name: string;
  branch: string;
  ladder: Ladder;
  state: BranchState;
  spent: Usage;
  texts: readonly Section[];
  /** Whether the last run on the branch may have refused what this one allows. */
  hasNewRules: boolean;
  commits: readonly string[];
  time: TimeLimit;
}

/** Findings of `from` that an agent gave up by name, with its reasons. */
export interface Left {
  from: MeasuredCommit;
  reasons: ReadonlyMap<TrackedFinding, Try>;
}

export interface UsageLimit {
  /** When it resets, by the wall clock and by `performance.now()`. */
  until: number;
  due: number;
  /** How often in a row it was met. */
  times: number;
  detail: string;
}

/** From this many calls in a row, or findings in one, the user is told of `--workers`. */
const MANY = { calls: 3, findings: 2000 };
const SUGGESTED_WORKERS = 4;

/** All that the workers share. The branch moves only inside `serially`. */
export class Run {
  readonly setup: RunSetup;
  readonly context: RunContext;
  readonly journal: Journal;
  readonly judge: Judge;
  readonly budget: Budget;
  readonly history: PromptHistory;
  readonly lostWork: LostWork;
  readonly parking: Parking;
  readonly watch: CheckoutWatch;
  /** By agent. */
  readonly limits = new Map<string, UsageLimit>();
  /** The findings that each worker is busy with, by its id. */
  readonly inHand = new Map<number, readonly TrackedFinding[]>();
  readonly #backlog: Backlog;
  readonly #told = new Set<string>();
  readonly #turns = new Turns();
  #tip: MeasuredCommit;
  #lastNumber = 0;
  #halt: Stop | undefined;
  #calling: { kind: 'untried' | 'worked' } | { kind: 'failing'; why: string } = { kind: 'untried' };

  constructor(setup: RunSetup) {
    const { context, journal, judge, state, spent, commits, ladder } = setup;
    const { measurement } = judge.start;
    this.setup = setup;
    this.context = context;
    this.journal = journal;
    this.judge = judge;
    this.budget = new Budget(spent, context.settings.allowEscapes);
    this.history = new PromptHistory(measurement.value, commits, state.memory);
    this.lostWork = new LostWork(context.repository);
    this.parking = new Parking(context.repository, state.parked);
    this.watch = new CheckoutWatch(context);
    this.#tip = judge.start;
    this.#backlog = backlogFor(measurement, context.settings, ladder.models.length);
  }

  get tip(): MeasuredCommit {
    return this.#tip;
  }

  /** Set when something other than the numbers has ended the run. */
  get halted(): Stop | undefined {
    return this.#halt;
  }

  /** The last failure, if every call of a model so far has failed before it could edit anything. */
  get obstacle(): string | undefined {
    return this.#calling.kind === 'failing' ? this.#calling.why : undefined;
  }

  get state(): RunState {
    return {
      value: this.#tip.measurement.value,
      share: this.context.settings.shard && this.share.length,
      iterations: this.budget.calls,
      idle: this.budget.idle,
      spent: this.budget.spent,
      rungs: this.setup.ladder.models.length,
      elapsedMs: this.setup.time.elapsedMs,
    };
  }

  get stop(): Stop | undefined {
    const stop = decideStop(this.state, this.context.settings);
    return stop?.status === 'converged' ? stop : (this.#halt ?? stop);
  }

  get remainingMs(): number {
    return this.setup.time.remainingMs;
  }

  get share(): readonly TrackedFinding[] {
    return shareOf(this.#tip.measurement.items, this.context.settings.shard);
  }

  get open(): readonly TrackedFinding[] {
    return this.parking.without(this.share);
  }

  /** What an idle worker needs for its next call takes the fast lane, past the attempts that wait for the judge. */
  serially<T>(action: () => Promise<T>, lane: Lane = 'slow'): Promise<T> {
    return this.#turns.take(lane, () => {
      this.context.signal.throwIfAborted();
      this.journal.listener.throwIfFailed();
      return action();
    });
  }

  /** The next batch for a model, if the run goes on and one can start now. */
  async take(): Promise<{ batch: Batch; causes: Group[] } | undefined> {
    if (this.stop || this.setup.ladder.models.length === 0) return undefined;
    const rung = (): number => lowestRung(this.state, this.context.settings);
    return this.serially(async () => {
      if (this.stop || !this.#backlog.offers(this.open, rung())) return undefined;
      const causes = await this.judge.causes(this.#tip);
      if (this.stop) return undefined;
      const imports = this.context.settings.workers > 1 ? await this.judge.imports(this.#tip) : undefined;
      this.#suggestWorkers();
      const batch = this.#backlog.take(this.open, causes, rung(), imports);
      return batch && { batch, causes };
    }, 'fast');
  }

  async settle(batch: Batch, settlement: Settlement, left: readonly Left[]): Promise<void> {
    await this.serially(async () => {
      const reasons = new Map<TrackedFinding, Try>();
      for (const { from, reasons: own } of left) {
        const followed = await follow(this.context.repository, [...own.keys()], from, this.#tip);
        for (const [{ id }, reason] of own) {
          const item = followed.get(id);
          if (item) reasons.set(item, reason);
        }
      }
      const defeats = this.#backlog.settle(batch, settlement, reasons);
      if (defeats.length === 0) return;
      const open = new Set(this.open.map(({ id }) => id));
      const present = defeats.filter(({ item }) => open.has(item.id));
      for (const parked of await this.parking.park(present, this.#tip))
        this.journal.emit({ type: 'parked', ...parked });
      this.save();
    }, 'fast');
  }

  /** Asks the judge, at the branch's tip and under what this run has left to allow. Call it inside `serially`. */
  verdictOn(candidate: Candidate): Promise<Verdict> {
    const { drops } = this.setup.state;
    return this.judge.verdict(this.#tip, { drops, escapes: this.budget.escapesLeft, ...candidate });
  }

  /** The number that the next iteration gets. */
  get nextNumber(): number {
    return this.#lastNumber + 1;
  }

  /** Gives that number out. */
  number(): number {
    return ++this.#lastNumber;
  }

  /** A batch that may just have been too large is never the one that stalls the run: a smaller one gets its turn. */
  countIdle(batch: Batch): void {
    if (batch.isShared || batch.items.length > MODERATE) return;
    const last = this.context.settings.stall * this.setup.ladder.models.length - 1;
    if (this.budget.idle < last || !this.#backlog.mayBeTooLarge(batch)) this.budget.madeNoProgress();
  }

  /** After a call of a model, with why it could not work, if it could not. */
  noteCall(why: string | undefined): void {
    if (this.#calling.kind !== 'worked')
      this.#calling = why === undefined ? { kind: 'worked' } : { kind: 'failing', why };
  }

  halt(stop: Stop): void {
    this.#halt ??= stop;
  }

  /** The one way onto the result branch. */
  async advance(tip: MeasuredCommit, subject: string, escapes: number): Promise<void> {
    const before = this.#tip;
    this.journal.listener.throwIfFailed();
    await moveBranch(this.context.repository, this.setup.branch, before.commit, tip.commit);
    this.#tip = tip;
    this.budget.landed(escapes);
    this.history.landed(tip.measurement.value, subject);
    await this.parking.advance(before, tip);
    if (this.parking.all.length > 0) this.save();
  }

  save(): void {
    const { name, branch, ladder, state } = this.setup;
    writeState(this.context.repository, name, {
      run: this.journal.run,
      memory: this.history.memory,
      ladder: ladder.models.length > 0 ? ladder.models.map((agent) => agent.name) : state.ladder,
      parked: this.parking.lasting,
      drops: state.drops,
      rules: state.rules,
      take: takeOf(name, branch),
    });
  }

  warnOnce(message: string, key = message): void {
    if (!this.#told.has(key)) this.journal.warn(message);
    this.#told.add(key);
  }

  #suggestWorkers(): void {
    if (this.context.settings.workers > 1 || this.#told.has('workers') || isOrdered(this.#tip.measurement)) return;
    const calls = this.#backlog.callsFor(this.open.length);
    if (calls < MANY.calls && this.open.length < MANY.findings) return;
    this.#told.add('workers');
    const workers = calls < MANY.calls ? SUGGESTED_WORKERS : Math.min(calls, SUGGESTED_WORKERS);
    this.journal.inform(
      calls < MANY.calls
        ? `One agent gets all ${this.open.length} findings, which will be a long call. --workers ${workers} would divide them.`
        : `This will take about ${calls} model calls, one after another. With --workers ${workers} they would take the time of ${Math.ceil(calls / workers)}.`,
    );
  }
}
