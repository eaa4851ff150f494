import { indent, oneLine, some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import { type Focus, widened } from '../goal/focus.js';
import { describeFinding } from '../goal/identity.js';
import { flakyFailures, type Measured, type Measurement, setAside, testName, unsteady } from '../goal/measurement.js';
import type { Finding, Groundwork, Metric, Reading, ValidReading } from '../goal/metric.js';
import { endsRun } from '../goal/stop.js';
import { type CommandResult, type Context } from '../process/command.js';
import type { Revision } from '../workspace/commits.js';
import { InstallError } from '../workspace/installer.js';
import { measurementOf, readMetric } from './read.js';
import type { Site } from './site.js';

/** A measurement, with the results of the commands that made it. */
interface Taken {
  measured: Measured;
  results: CommandResult[];
}

/** What the goal's own meter heeds, and that of a hold does not. */
interface Terms extends Pick<Focus, 'isNamed'> {
  groundwork?: readonly Groundwork[];
}

/** Bounds the cache, in findings. Each cached measurement also counts as `each`, so that empty ones are evicted too. */
const REMEMBERED = { findings: 150_000, each: 3000 };

const READINGS_OF_A_DOUBTED_ZERO = 5;
/** A test that fails by the toss of a coin fails this often in a row once in 256 times. */
const READINGS_OF_A_FLAKY_TEST = 8;

/** Reads some metrics of commits, one commit at a time. The first valid readings fix the metrics' formats. */
export class Meter {
  readonly #metrics: readonly Metric[];
  readonly #context: RunContext;
  readonly #site: Site;
  readonly #terms: Terms;
  readonly #known = new Map<string, Measured>();
  #baseline: readonly ValidReading[] = [];
  /** By metric. */
  #flaky: readonly Finding[][] = [];
  /** By metric. */
  #old: readonly Focus['old'][] = [];
  #hasVaried = false;

  constructor(metrics: readonly Metric[], context: RunContext, site: Site, terms: Terms = {}) {
    this.#metrics = metrics;
    this.#context = context;
    this.#site = site;
    this.#terms = terms;
  }

  get isVolatile(): boolean {
    return this.#baseline.some(({ volatile }) => volatile);
  }

  get flaky(): Finding[] {
    return this.#flaky.flat();
  }

  /** From now on, what the metrics find before the groundwork does not count. Call it before any other reading. */
  async excuse(before: Revision): Promise<void> {
    const { measured } = await new Meter(this.#metrics, this.#context, this.#site).read(before);
    if (measured.kind === 'invalid')
      this.#context.logger.warn(
        `Every finding counts, because nothing shows which were there before. ${oneLine(measured.reason, 400)}`,
      );
    // Where the user has laid the groundwork by hand, their findings are the very ones to mend.
    else if (this.#lack(this.#site.place)) this.#old = measured.readings.map(({ findings }) => findings);
  }

  /** Reads a tree only once, unless its readings may vary or a command was cut short. */
  async measure(revision: Revision): Promise<Measured> {
    return this.#known.get(revision.tree) ?? (await this.read(revision)).measured;
  }

  /** Reads a clean checkout, whatever is known of it. */
  async read(revision: Revision): Promise<Taken> {
    this.#known.delete(revision.tree);
    try {
      await this.#site.checkOut(revision, 'clean');
    } catch (error) {
      if (!(error instanceof InstallError)) throw error;
      return { measured: invalid(`The dependencies could not be installed: ${error.problem}`), results: [] };
    }
    const taken = await this.readIn(this.#site.tools());
    const mended = await this.#site.mended(() => this.readIn(this.#site.tools()));
    const measured = mended.length > 0 ? invalid(describeMending(this.#metrics, mended)) : taken.measured;
    if (measured.kind === 'valid' && this.#baseline.length === 0) this.#baseline = measured.readings.map(widened);
    const varies = this.isVolatile || (measured.kind === 'valid' && measured.readings.some(({ volatile }) => volatile));
    if (!varies && taken.results.every(ranToItsEnd)) this.#remember(revision.tree, measured);
    return { ...taken, measured };
  }

  /** Reads a folder as it is. */
  async readIn(tools: Context): Promise<Taken> {
    const results: CommandResult[] = [];
    const lack = this.#lack(tools);
    if (lack) return { measured: invalid(lack), results };
    const run: Context['run'] = async (...args) => {
      const result = await tools.run(...args);
      results.push(result);
      return result;
    };
    const readings: Reading[] = [];
    for (const [part, metric] of this.#metrics.entries()) {
      const context = { ...tools, run, baseline: this.#baseline[part] };
      const reading = await readMetric(metric, context, this.#context.settings.metricTimeoutMs);
      readings.push(reading.kind === 'valid' ? setAside(reading, this.#flaky[part] ?? []) : reading);
    }
    return { measured: this.#combine(readings, tools), results };
  }

  /** From now on, the tests that differ between these two readings of the same code do not count. Returns the baseline. */
  setAsideFlaky(first: Measurement, second: Measurement): Measured {
    this.#flaky = first.readings.map((reading, part) =>
      reading.volatile ? unsteady(widened(reading), widened(second.readings[part] ?? reading)) : [],
    );
    if (this.flaky.length === 0) return second.value > first.value ? second : first;
    const readings = second.readings.map((reading, part) => setAside(widened(reading), this.#flaky[part] ?? []));
    return this.#combine(readings, this.#site.tools());
  }

  /**
   * A reading that would end the run counts only if it shows again after a fresh install, and a gain in readings that
   * vary only if it shows again. Returns the highest.
   * A metric that has once contradicted itself must show its zero more often.
   */
  async confirm(revision: Revision, first: Measurement): Promise<Measured> {
    const { settings, logger } = this.#context;
    const isLast = endsRun(first, settings);
    const isVolatile = first.readings.some(({ volatile }) => volatile);
    const times =
      isLast && this.#hasVaried ? READINGS_OF_A_DOUBTED_ZERO : isLast || isVolatile || this.#hasVaried ? 2 : 1;
    const seen = [first];
    if (isLast) this.#site.requireFresh(revision);
    while (seen.length < times) {
      const { measured: again } = await this.read(revision);
      if (again.kind === 'invalid') return again;
      seen.push(again);
      if (again.value <= first.value) continue;
      if (isLast && this.#site.place.supplies.generatedFrom) this.#distrustGenerated();
      if (!this.#hasVaried)
        logger.warn(
          `The metric read ${first.value} and then ${again.value} on the same code. The higher value counts.`,
        );
      this.#hasVaried = true;
      return this.requireFlakyToPass(revision, again, seen);
    }
    return this.requireFlakyToPass(revision, first, seen);
  }

  /** A test that was set aside may be broken for good, so each must be seen to pass in some reading of the revision. */
  async requireFlakyToPass(revision: Revision, result: Measurement, seen = [result]): Promise<Measured> {
    const failingIn = (tests: Finding[], measurement: Measurement): Finding[] => {
      const names = new Set(flakyFailures(measurement).map(testName));
      return tests.filter((test) => names.has(testName(test)));
    };
    let red = seen.reduce(failingIn, flakyFailures(result));
    for (let count = seen.length; red.length > 0 && count < READINGS_OF_A_FLAKY_TEST; count++) {
      const { measured: again } = await this.read(revision);
      if (again.kind === 'invalid') return again;
      red = failingIn(red, again);
    }
    if (red.length === 0) return result;
    const names = indent(some(red.map(describeFinding), 10).join('\n'));
    return invalid(
      `These tests passed at times, but now fail in all of ${READINGS_OF_A_FLAKY_TEST} readings:\n${names}`,
    );
  }

  #combine(readings: readonly Reading[], tools: Context): Measured {
    const { isNamed } = this.#terms;
    return measurementOf(readings, this.#metrics, tools, (part) => ({ isNamed, old: this.#old[part] }));
  }

  #lack(folder: Pick<Context, 'root' | 'cwd'>): string | undefined {
    return this.#terms.groundwork?.map((each) => each.lack?.(folder)).find(Boolean);
  }

  #distrustGenerated(): void {
    this.#known.clear();
    this.#context.regenerateAlways();
    if (!this.#hasVaried)
      this.#context.logger.inform('Generated files may have been out of date, so each reading now makes them anew.');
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

/** Shells report a time-out, a missing program or a signal with the codes from 124 up. */
function ranToItsEnd({ ending, exitCode }: CommandResult): boolean {
  return ending === 'exit' && (exitCode ?? 0) < 124;
}

function describeMending(metrics: readonly Metric[], files: readonly string[]): string {
  const names = metrics.map(({ name }) => `\`${name}\``).join(' or ');
  return `${names} fixes files as it measures (${some(files, 5).join(', ')}), so what it reports is not true of the commit. Run it and keep its edits, or measure with a command that only reports, such as one without --fix.`;
}

function invalid(reason: string): Measured {
  return { kind: 'invalid', reason };
}
