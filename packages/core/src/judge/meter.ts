import { messageOf } from '../base/errors.js';
import { requireRoom } from '../base/files.js';
import { excerpt, indent } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { Group } from '../goal/batch.js';
import type { TrackedFinding } from '../goal/identity.js';
import { type Measured, type Measurement, setAside } from '../goal/measurement.js';
import type { Finding, Reading, ValidReading } from '../goal/metric.js';
import { endsRun } from '../goal/stop.js';
import type { CheckResult } from '../journal/events.js';
import { type Context, describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { InstallError } from '../workspace/installer.js';
import { Hold } from './holds.js';
import { measurementOf, readMetric } from './read.js';

/** A commit, and what it reads. */
export interface MeasuredCommit extends Revision {
  measurement: Measurement;
}

export interface Checked {
  checks: CheckResult[];
  /** Names the check that failed, with its output. */
  failure: string | undefined;
  /** The findings that a hold gained, if that is what failed. */
  added?: readonly TrackedFinding[];
}

/** Bounds the cache, in findings. Each cached measurement also counts as `each`, so that empty ones are evicted too. */
const REMEMBERED = { findings: 150_000, each: 3000 };

const READINGS_OF_A_DOUBTED_ZERO = 5;

/** Measures commits in the judge's clone, which no model enters. One thing at a time. */
export class Meter {
  readonly clone: Clone;
  /** By metric. These fix the formats. */
  baseline: readonly ValidReading[] = [];
  /** By metric. */
  flaky: readonly Finding[][] = [];
  readonly holds: readonly Hold[];
  readonly #context: RunContext;
  readonly #known = new Map<string, Measured>();
  #hasVaried = false;
  #causes: { tree: string; groups: Group[] } | undefined;
  #held: { tree: string; used: boolean } | undefined;

  constructor(context: RunContext) {
    this.#context = context;
    this.clone = context.clone('judge');
    const enter = async (revision: Revision): Promise<Context> => {
      await this.checkOut(revision, 'clean');
      return this.toolContext();
    };
    this.holds = context.settings.hold.map((metric) => new Hold(metric, context, enter));
  }

  /** Reads a tree only once, unless its readings may vary or a command was cut short. */
  async measure(revision: Revision): Promise<Measured> {
    const known = this.#known.get(revision.tree);
    if (known) return known;
    const { readings, steady } = await this.read(revision);
    const measured = measurementOf(readings, this.#context.settings.metric, this.#context.toolContext(this.clone));
    if (steady) this.#remember(revision.tree, measured);
    return measured;
  }

  /**
   * A reading that would end the run, or a gain in readings that vary, counts only if it shows again. Returns the
   * highest. A metric that has once contradicted itself must show its zero more often.
   */
  async confirm(revision: Revision, first: Measurement): Promise<Measured> {
    const { settings, logger } = this.#context;
    const isLast = endsRun(first, settings);
    const isVolatile = first.readings.some(({ volatile }) => volatile);
    if (!isLast && !isVolatile && !this.#hasVaried) return first;
    for (let left = isLast && this.#hasVaried ? READINGS_OF_A_DOUBTED_ZERO - 1 : 1; left > 0; left--) {
      this.#known.delete(revision.tree);
      const again = await this.measure(revision);
      if (again.kind === 'invalid') return again;
      if (again.value <= first.value) continue;
      if (!this.#hasVaried)
        logger.warn(
          `The metric read ${first.value} and then ${again.value} on the same code. The higher value counts.`,
        );
      this.#hasVaried = true;
      return again;
    }
    return first;
  }

  /** Each metric's own reading of a clean checkout. */
  async read(revision: Revision): Promise<{ readings: Reading[]; steady: boolean }> {
    const problem = await this.checkOut(revision, 'clean').then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof InstallError) return error.problem;
        throw error;
      },
    );
    const read = problem ? undefined : await this.readIn(this.toolContext());
    // A tool that could not write may report too little, and an attempt is not to blame for its failure.
    requireRoom(this.clone.home);
    const reason = `The dependencies could not be installed: ${problem}`;
    return read ?? { readings: this.#context.settings.metric.map(() => ({ kind: 'invalid', reason })), steady: false };
  }

  async readIn(tools: Context): Promise<{ readings: Reading[]; steady: boolean }> {
    const { metric: metrics, metricTimeoutMs } = this.#context.settings;
    let steady = true;
    const run: Context['run'] = async (...args) => {
      const result = await tools.run(...args);
      steady &&= result.ending === 'exit' && (result.exitCode ?? 0) < 124;
      return result;
    };
    const readings: Reading[] = [];
    for (const [part, metric] of metrics.entries()) {
      const reading = await readMetric(metric, { ...tools, run, baseline: this.baseline[part] }, metricTimeoutMs);
      readings.push(reading.kind === 'valid' ? setAside(reading, this.flaky[part] ?? []) : reading);
      steady &&= !this.baseline[part]?.volatile && !(reading.kind === 'valid' && reading.volatile);
    }
    return { readings, steady };
  }

  /** Stops at the first check that fails twice in a row, or hold that is worse than at `tip`. */
  async check(revision: Revision, tip: Revision): Promise<Checked> {
    const checks: CheckResult[] = [];
    for (const command of this.#context.settings.checks) {
      await this.checkOut(revision);
      let result = await this.toolContext('tail').run(command);
      if (!succeeded(result) && result.ending !== 'timeout') {
        // What the first run left behind must not be what makes the second pass.
        await this.checkOut(revision, 'clean');
        for (const { command: earlier } of checks) await this.toolContext('tail').run(earlier);
        result = await this.toolContext('tail').run(command);
      }
      this.#context.signal.throwIfAborted();
      checks.push({ command, passed: succeeded(result) });
      if (succeeded(result)) continue;
      const output = indent(excerpt(outputOf(result)));
      return { checks, failure: `The check \`${command}\` ${describeEnding(result)}${output ? `:\n${output}` : '.'}` };
    }
    for (const hold of revision.tree === tip.tree ? [] : this.holds) {
      const breach = await hold.breach(tip, revision);
      checks.push({ command: hold.metric.name, passed: !breach });
      if (breach) return { checks, ...breach };
    }
    return { checks, failure: undefined };
  }

  /** Causes only improve batches, so a failure to find them is no failure of the run. */
  async causes(point: MeasuredCommit): Promise<Group[]> {
    if (this.#causes?.tree === point.tree) return this.#causes.groups;
    const groups: Group[] = [];
    for (const [part, metric] of this.#context.settings.metric.entries()) {
      const reading = point.measurement.readings[part];
      if (!metric.causes || reading?.subject !== 'types') continue;
      await this.checkOut(point);
      const items = point.measurement.items.filter((item) => item.part === part);
      try {
        for (const { findings, ...cause } of await metric.causes({ ...this.toolContext(), reading })) {
          groups.push({ cause, items: findings.flatMap((at) => items[at] ?? []) });
        }
      } catch (error) {
        this.#context.logger.log({ causes: metric.name, error: messageOf(error) });
      }
    }
    this.#causes = { tree: point.tree, groups };
    return groups;
  }

  /** Makes the clone hold a revision. Unless `clean`, what tools wrote there since may stay. Throws if the install fails. */
  async checkOut(revision: Revision, clean?: 'clean'): Promise<void> {
    if (this.#held?.tree === revision.tree && !(clean && this.#held.used)) return;
    this.#held = undefined;
    await this.#context.prepare(this.clone, revision);
    this.#held = { tree: revision.tree, used: false };
  }

  /** For `codefix`, Ralph's own code, which runs while nothing is judged. The next measurement restores the clone. */
  lendClone(): Clone {
    this.#held = undefined;
    return this.clone;
  }

  /** The three-way merge's tree, or undefined for a conflict. */
  merge(base: string, ours: Revision, theirs: string, onConflict?: 'ours'): Promise<string | undefined> {
    this.#held = undefined;
    return this.clone.merge(base, ours, theirs, onConflict);
  }

  toolContext(keep: 'whole' | 'tail' = 'whole'): Context {
    if (this.#held) this.#held.used = true;
    return this.#context.toolContext(this.clone, { keep });
  }

  #remember(tree: string, measured: Measured): void {
    this.#known.set(tree, measured);
    const weight = (entry: Measured): number => REMEMBERED.each + (entry.kind === 'valid' ? entry.items.length : 0);
    let total = [...this.#known.values()].reduce((sum, entry) => sum + weight(entry), 0);
    for (const [oldest, entry] of this.#known) {
      if (total <= REMEMBERED.findings || oldest === tree) break;
      this.#known.delete(oldest);
      total -= weight(entry);
    }
  }
}
