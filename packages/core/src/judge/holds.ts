import { RalphError } from '../base/errors.js';
import { excerpt, indent, oneLine } from '../base/text.js';
import type { Logger } from '../context/run-context.js';
import { compareItems, type TrackedFinding } from '../goal/identity.js';
import type { Measured, Measurement } from '../goal/measurement.js';
import { listing } from '../goal/progress.js';
import { couldNotStart } from '../process/not-found.js';
import type { Revision } from '../workspace/commits.js';
import type { Meter } from './meter.js';

/** How an attempt fares under a hold. One that could not be read before the attempt has nothing to hold it to. */
export type Held =
  { kind: 'kept' | 'unread' } | { kind: 'breached'; failure: string; added: readonly TrackedFinding[] };

/** The tip, the attempt and what salvage makes of it are all that is ever asked for again. */
const REMEMBERED = 8;

/** A metric that need not fall, but may not get worse. */
export class Hold {
  readonly name: string;
  readonly commands: readonly string[];
  readonly #meter: Pick<Meter, 'read' | 'isVolatile'>;
  /** Unlike the meter, a hold also keeps the readings that vary. */
  readonly #known = new Map<string, Measured>();

  constructor(name: string, meter: Pick<Meter, 'read' | 'isVolatile'>, commands: readonly string[] = []) {
    this.name = name;
    this.commands = commands;
    this.#meter = meter;
  }

  /** Says what the hold reads at the start. Tests may not even load while the errors to be mended are there. */
  async announce(revision: Revision, logger: Logger): Promise<void> {
    const { measured, results } = await this.#read(revision);
    if (measured.kind === 'valid') return logger.inform(`Holding \`${this.name}\` at ${measured.value}.`);
    if (results.some(couldNotStart)) throw new RalphError('invalid-baseline', `A hold cannot run. ${measured.reason}`);
    logger.warn(
      `\`${this.name}\` is held only from the first commit at which it can be read, and the run fails if there is none. ${oneLine(measured.reason, 400)}`,
    );
  }

  /** Why the hold cannot be read at a revision, if it cannot. */
  async unreadable(revision: Revision): Promise<string | undefined> {
    const measured = await this.#measure(revision);
    return measured.kind === 'valid' ? undefined : `The hold \`${this.name}\` cannot be read. ${measured.reason}`;
  }

  async compare(tip: Revision, attempt: Revision): Promise<Held> {
    const before = await this.#measure(tip);
    if (before.kind === 'invalid') return { kind: 'unread' };
    const first = this.#compare(before, await this.#measure(attempt));
    if (first.kind !== 'breached' || !this.#meter.isVolatile) return first;
    // A test that fails by chance must not cost the attempt.
    const second = this.#compare(before, (await this.#read(attempt)).measured);
    return second.kind === 'breached' && areOtherTests(first.added, second.added) ? { kind: 'kept' } : second;
  }

  #compare(before: Measurement, after: Measured): Held {
    const title = `The hold \`${this.name}\``;
    if (after.kind === 'invalid') {
      const output = after.output ? `\n${indent(excerpt(after.output, 3000))}` : '';
      return { kind: 'breached', failure: `${title} can no longer be read. ${after.reason}${output}`, added: [] };
    }
    // Where a tool lists only its first findings, fixing those brings old ones into view.
    const added = before.items.some(({ unlisted }) => unlisted) ? [] : compareItems(before.items, after.items).added;
    if (added.length === 0 && after.value <= before.value) return { kind: 'kept' };
    const headline = `${title} got worse: ${before.value} -> ${after.value}.`;
    return { kind: 'breached', failure: [headline, ...listing('Added', added)].join('\n'), added };
  }

  async #measure(revision: Revision): Promise<Measured> {
    return this.#known.get(revision.tree) ?? (await this.#read(revision)).measured;
  }

  async #read(revision: Revision): ReturnType<Meter['read']> {
    const taken = await this.#meter.read(revision);
    this.#known.set(revision.tree, taken.measured);
    for (const tree of [...this.#known.keys()].slice(0, -REMEMBERED)) this.#known.delete(tree);
    return taken;
  }
}

/** Says of each hold that cannot be read at a revision why that is. */
export async function unreadableHolds(holds: readonly Hold[], revision: Revision): Promise<string[]> {
  const problems: string[] = [];
  for (const hold of holds) {
    const problem = await hold.unreadable(revision);
    if (problem) problems.push(problem);
  }
  return problems;
}

/** Whether each run had its own new failures. Only a key shows that, since a failure's message may vary. */
function areOtherTests(first: readonly TrackedFinding[], second: readonly TrackedFinding[]): boolean {
  const areNamed = [first, second].every((run) => run.length > 0 && run.every(({ key }) => key !== undefined));
  return areNamed && !second.some(({ key }) => first.some((earlier) => earlier.key === key));
}
