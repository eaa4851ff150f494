import { RalphError } from '../base/errors.js';
import { excerpt, indent, oneLine } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { Measured } from '../goal/measurement.js';
import type { Metric, ValidReading } from '../goal/metric.js';
import { listing } from '../goal/progress.js';
import type { Context } from '../process/command.js';
import { couldNotStart } from '../process/not-found.js';
import type { Revision } from '../workspace/commits.js';
import { measurementOf, readMetric } from './read.js';

/** How a hold got worse. */
export interface Breach {
  failure: string;
  added: readonly TrackedFinding[];
}

/** The tip, the attempt and what salvage makes of it are all that is ever asked for again. */
const REMEMBERED = 8;

/** A metric that need not fall, but may not get worse. */
export class Hold {
  readonly metric: Metric;
  readonly #context: RunContext;
  readonly #enter: (revision: Revision) => Promise<Context>;
  readonly #known = new Map<string, Measured>();
  #baseline: ValidReading | undefined;

  /** `enter` makes the judge's clone hold a revision. */
  constructor(metric: Metric, context: RunContext, enter: (revision: Revision) => Promise<Context>) {
    this.metric = metric;
    this.#context = context;
    this.#enter = enter;
  }

  /** Says what the hold reads at the start. Tests may not even load while the errors to be mended are there. */
  async announce(revision: Revision): Promise<void> {
    const { logger } = this.#context;
    const { name } = this.metric;
    const { measured, started } = await this.#read(revision);
    if (measured.kind === 'valid') return logger.inform(`Holding \`${name}\` at ${measured.value}.`);
    if (!started) throw new RalphError('invalid-baseline', `A hold cannot run. ${measured.reason}`);
    logger.warn(
      `\`${name}\` is held only from the first commit at which it can be read. ${oneLine(measured.reason, 400)}`,
    );
  }

  async breach(tip: Revision, attempt: Revision): Promise<Breach | undefined> {
    const before = this.#known.get(tip.tree) ?? (await this.#read(tip)).measured;
    if (before.kind === 'invalid') return undefined;
    const compare = (after: Measured): Breach | undefined => {
      const title = `The hold \`${this.metric.name}\``;
      if (after.kind === 'invalid') {
        const output = after.output ? `\n${indent(excerpt(after.output, 3000))}` : '';
        return { failure: `${title} can no longer be read. ${after.reason}${output}`, added: [] };
      }
      // Where a tool lists only its first findings, fixing those brings old ones into view.
      const added = before.items.some(({ unlisted }) => unlisted) ? [] : compareItems(before.items, after.items).added;
      if (added.length === 0 && after.value <= before.value) return undefined;
      const headline = `${title} got worse: ${before.value} -> ${after.value}.`;
      return { failure: [headline, ...listing('Added', added)].join('\n'), added };
    };
    const first = compare(this.#known.get(attempt.tree) ?? (await this.#read(attempt)).measured);
    if (!first || !this.#baseline?.volatile) return first;
    // A test that fails by chance must not cost the attempt.
    const second = compare((await this.#read(attempt)).measured);
    return second && areOtherTests(first.added, second.added) ? undefined : second;
  }

  async #read(revision: Revision): Promise<{ measured: Measured; started: boolean }> {
    const tools = await this.#enter(revision);
    let started = true;
    const run: Context['run'] = async (...args) => {
      const result = await tools.run(...args);
      started &&= !couldNotStart(result);
      return result;
    };
    const context = { ...tools, run, baseline: this.#baseline };
    const reading = await readMetric(this.metric, context, this.#context.settings.metricTimeoutMs);
    if (reading.kind === 'valid') this.#baseline ??= reading;
    const measured = measurementOf([reading], [this.metric], tools);
    this.#known.set(revision.tree, measured);
    for (const tree of [...this.#known.keys()].slice(0, -REMEMBERED)) this.#known.delete(tree);
    return { measured, started };
  }
}

/** Whether each run had its own new failures. Only a key shows that, since a failure's message may vary. */
function areOtherTests(first: readonly TrackedFinding[], second: readonly TrackedFinding[]): boolean {
  const areNamed = [first, second].every((run) => run.length > 0 && run.every(({ key }) => key !== undefined));
  return areNamed && !second.some(({ key }) => first.some((earlier) => earlier.key === key));
}
