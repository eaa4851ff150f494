import { type Imports, packArea, sharedFindings } from './areas.js';
import { type Group, halve, pack } from './batch.js';
import { BatchSize, isLarge, type SizeRange, SMALL } from './batch-size.js';
import type { TrackedFinding } from './identity.js';
import { isOrdered, type Measurement, sizeRangeFor } from './measurement.js';
import type { Batch, Defeat, Settlement, Try } from './tries.js';

/** What is known of how the findings hang together. */
interface Ties {
  causes: readonly Group[];
  imports: Imports;
}

export interface BacklogOptions {
  rungs: number;
  retries: number;
  workers: number;
  /** A number is the user's own size, which only a context overflow lowers. */
  size: number | SizeRange;
  ordered: boolean;
}

interface Past {
  rung: number;
  history: readonly Try[];
  /** It was in a batch that landed without it. That uses no try. */
  passedOver: boolean;
}

const UNTRIED: Past = { rung: 0, history: [], passedOver: false };
const REMEMBERED_TRIES = 6;

/** Runs, `next` and `--dry-run` all choose their batches with this, so that they agree. */
export function backlogFor(
  start: Measurement,
  { retries, workers, batchSize }: Pick<BacklogOptions, 'retries' | 'workers'> & { batchSize?: BacklogOptions['size'] },
  rungs = 1,
): Backlog {
  return new Backlog({ retries, workers, rungs, size: batchSize ?? sizeRangeFor(start), ordered: isOrdered(start) });
}

/** Decides which findings come next and on which rung, and what becomes of a batch that fails. It touches nothing. */
export class Backlog {
  readonly #options: BacklogOptions;
  readonly #active = new Set<Batch>();
  readonly #past = new Map<string, Past>();
  readonly #sizes: BatchSize[] = [];
  /** Batches that wait for another try on the same rung, oldest first. */
  #waiting: Batch[] = [];
  #hasBegun = false;

  constructor(options: BacklogOptions) {
    this.#options = options;
  }

  /** `open` is all that is not parked. Undefined if nothing can start before an active batch is settled. */
  take(
    open: readonly TrackedFinding[],
    causes: readonly Group[],
    lowestRung: number,
    imports: Imports = new Map(),
  ): Batch | undefined {
    const ties = { causes, imports };
    const chosen = this.#shared(open, ties, lowestRung) ?? this.#choose(open, ties, lowestRung);
    if (!chosen) return undefined;
    this.#hasBegun = true;
    const taken = new Set(chosen.items.map(({ id }) => id));
    this.#keepWaiting((item) => (taken.has(item.id) ? undefined : item));
    const history = [...new Set(chosen.items.flatMap((item) => this.#pastOf(item).history))].slice(-REMEMBERED_TRIES);
    const batch = { ...chosen, history };
    this.#active.add(batch);
    return batch;
  }

  /** Whether `take` would give a batch. Causes decide what is in it, never whether there is one. */
  offers(open: readonly TrackedFinding[], lowestRung: number): boolean {
    return this.#choose(open, { causes: [], imports: new Map() }, lowestRung) !== undefined;
  }

  /** How many calls these findings take at the size that the first agent now gets, if all goes well. */
  callsFor(count: number): number {
    return Math.ceil(count / this.#sizeOn(0).size);
  }

  /** Whether the batch was larger than its agent is known to manage, so that a failure calls for a smaller one. */
  mayBeTooLarge({ items }: Batch): boolean {
    return this.#isAutomatic && isLarge(items.length);
  }

  /** `left` are the findings that the agent gave up by name, with its reasons. Returns those that are now to be parked. */
  settle(batch: Batch, settlement: Settlement, left: ReadonlyMap<TrackedFinding, Try> = new Map()): Defeat[] {
    this.#active.delete(batch);
    for (const [item, attempt] of left) this.#remember([item], attempt);
    const defeats = this.#climb([...left.keys()], batch.rung);
    // What it leaves is meant for the workers, so that says nothing of the findings or of the agent.
    if (batch.isShared && settlement.kind !== 'forbidden') return defeats;
    const named = new Set([...left.keys()].map(({ id }) => id));
    const rest = { ...batch, items: batch.items.filter(({ id }) => !named.has(id)) };
    if (settlement.kind === 'landed') this.#landed(rest, settlement, batch.items.length);
    else if ('try' in settlement)
      return rest.items.length > 0 ? defeats.concat(this.#failed(rest, settlement)) : defeats;
    else if (!this.mayBeTooLarge(rest))
      this.#waiting.unshift({ ...rest, conflicted: batch.conflicted || settlement.kind === 'conflict' });
    return defeats;
  }

  #shared(open: readonly TrackedFinding[], { causes, imports }: Ties, rung: number): Batch | undefined {
    const { workers } = this.#options;
    if (this.#hasBegun || workers === 1 || !this.#isAutomatic) return undefined;
    const items = sharedFindings(open, causes, imports, workers);
    return items.length > 0 ? { ...untried(items, rung), isShared: true } : undefined;
  }

  #choose(open: readonly TrackedFinding[], ties: Ties, lowestRung: number): Batch | undefined {
    if ([...this.#active].some(({ isShared }) => isShared)) return undefined;
    const current = new Map(open.map((item) => [item.id, item]));
    this.#keepWaiting(({ id }, { rung }) => (rung >= lowestRung ? current.get(id) : undefined));
    return this.#options.ordered ? this.#inOrder(open, lowestRung) : this.#best(open, ties, lowestRung);
  }

  #keepWaiting(kept: (item: TrackedFinding, batch: Batch) => TrackedFinding | undefined): void {
    this.#waiting = this.#waiting
      .map((batch) => ({ ...batch, items: batch.items.flatMap((item) => kept(item, batch) ?? []) }))
      .filter(({ items }) => items.length > 0);
  }

  #inOrder([first]: readonly TrackedFinding[], lowestRung: number): Batch | undefined {
    if (!first || this.#active.size > 0) return undefined;
    const rung = Math.max(this.#pastOf(first).rung, lowestRung);
    return this.#waiting.find(({ items }) => items[0]?.id === first.id) ?? untried([first], rung);
  }

  #best(open: readonly TrackedFinding[], ties: Ties, lowestRung: number): Batch | undefined {
    const active = [...this.#active];
    const taken = new Set([...active, ...this.#waiting].flatMap(({ items }) => items.map(({ id }) => id)));
    const busy = new Set(active.flatMap(({ items }) => items.map(({ file }) => file)));
    const isClear = ({ file }: TrackedFinding): boolean => !busy.has(file);
    const racing = active.some(({ conflicted }) => conflicted);
    const free = open.filter(({ id }) => !taken.has(id));
    // The lower rungs go first, so that all that climbs reaches the dearer agent in one call.
    for (let rung = lowestRung; rung < this.#options.rungs; rung++) {
      const here = free.filter((item) => Math.max(this.#pastOf(item).rung, lowestRung) === rung);
      const listed = here.filter(({ unlisted }) => !unlisted);
      const unlisted = here.find((item) => item.unlisted);
      const waiting = this.#waiting.find(
        (batch) => batch.rung === rung && batch.items.every(isClear) && !(batch.conflicted && racing),
      );
      const chosen =
        this.#form(listed, isClear, ties, rung) ??
        (waiting && this.#fitted(waiting)) ??
        this.#form(this.#isAutomatic ? [] : listed, () => true, ties, rung) ??
        (unlisted && active.length === 0 ? untried([unlisted], rung) : undefined);
      if (chosen) return chosen;
    }
    return undefined;
  }

  /** A new batch of the findings that wait for this rung. `isClear` is false for those in a file of an active batch. */
  #form(
    all: readonly TrackedFinding[],
    isClear: (item: TrackedFinding) => boolean,
    ties: Ties,
    rung: number,
  ): Batch | undefined {
    const { workers } = this.#options;
    const { size: most, managed } = this.#sizeOn(rung);
    // What large batches leave behind takes one call if it waits for them all, and one each if it does not.
    const isRemnant =
      this.#isAutomatic && isLarge(managed) && all.length < Math.max(Math.min(managed, SMALL.most), managed / 2);
    if (isRemnant && [...this.#active].some((batch) => this.mayBeTooLarge(batch))) return undefined;
    // Each call has a cost of its own, so none gets less than half of what the agent has managed.
    const worthwhile = isLarge(managed) ? Math.ceil((all.length * 2) / managed) : Infinity;
    const idle = isRemnant ? 1 : Math.min(workers - this.#active.size, worthwhile);
    const calls = Math.max(Math.ceil(all.length / most), idle, 1);
    const size = this.#isAutomatic ? Math.ceil(all.length / calls) : most;
    const clear = all.filter(isClear);
    // Two attempts on one file may conflict, which is worth risking only to keep a worker from idling long.
    const items = this.#isAutomatic && isLarge(all.length) && clear.length < size ? all : clear;
    if (items.length === 0) return undefined;
    const packed = (some: readonly TrackedFinding[], room: number): TrackedFinding[] =>
      workers > 1 && this.#isAutomatic && isLarge(all.length)
        ? packArea(some, ties, { size: room, most })
        : pack(some, ties.causes, room);
    const withPast = (passedOver: boolean): TrackedFinding[] =>
      items.filter((item) => this.#pastOf(item).passedOver === passedOver);
    const fresh = packed(withPast(false), size);
    const room = fresh.length < withPast(false).length ? 0 : size - fresh.length;
    return untried([...fresh, ...(room > 0 ? packed(withPast(true), room) : [])], rung);
  }

  /** A batch that failed before the agent's size was known goes on in parts of that size. */
  #fitted(batch: Batch): Batch {
    const { managed } = this.#sizeOn(batch.rung);
    return this.#isAutomatic && managed > 0 ? { ...batch, items: batch.items.slice(0, managed) } : batch;
  }

  #landed(batch: Batch, { open, dropped }: Extract<Settlement, { kind: 'landed' }>, given: number): void {
    const remaining = batch.items.filter(({ id, unlisted }) => open.has(id) && !unlisted);
    for (const { id } of batch.items) if (!open.has(id)) this.#past.delete(id);
    for (const item of remaining) this.#past.set(item.id, { ...this.#pastOf(item), passedOver: true });
    if (dropped) this.#remember(remaining, dropped);
    // Progress elsewhere neither uses up a try nor wipes the record.
    if (remaining.length === given && batch.tries > 0) this.#waiting.push(batch);
    this.#sizeOn(batch.rung).landed(given, this.#isAutomatic ? given - remaining.length : given);
  }

  #failed(batch: Batch, { kind, try: attempt }: Extract<Settlement, { try: Try }>): Defeat[] {
    const { retries, rungs } = this.#options;
    const { items, rung, tries } = batch;
    const again = (parts: readonly (readonly TrackedFinding[])[], used: number): Batch[] =>
      parts.map((part) => ({ ...untried(part, rung), tries: used }));
    this.#remember(items, attempt);
    // Neither a smaller batch nor a better model gets a permission that only the user can give.
    if (kind === 'forbidden') return this.#climb(items, rungs - 1);
    // An agent that fixed other findings and twice passed these by has had its say on each of them.
    const isRefusal = ['declined', 'blocked'].includes(kind) && items.every((item) => this.#pastOf(item).passedOver);
    const size = this.#sizeOn(rung);
    // Findings that failed before may be hard rather than too many, but only an agent that has managed some shows that.
    const mayBeTooMany = (batch.history.length === 0 || size.managed === 0) && !isRefusal;
    if (kind === 'overflow') size.overflowed(items.length);
    else if (this.#isAutomatic && (isLarge(items.length) || mayBeTooMany)) size.failed(items.length);

    // Its findings come again in smaller batches, and have used no try.
    if (this.mayBeTooLarge(batch)) return [];
    // To the front, so that a size that fits is found before every large batch has failed in turn.
    if (kind === 'overflow' && items.length > 1) this.#waiting.unshift(...again(halve(items), tries));
    else if (kind !== 'blocked' && tries < retries) this.#waiting.push(...again([items], tries + 1));
    else if (rung + 1 < rungs || items.length === 1 || (isRefusal && !isLarge(items.length)))
      return this.#climb(items, rung);
    // Each half gets one try: the aim is to find the part that resists, not to start over.
    else this.#waiting.push(...again(halve(items), retries));
    return [];
  }

  #climb(items: readonly TrackedFinding[], from: number): Defeat[] {
    const isTop = from + 1 >= this.#options.rungs;
    const defeats = isTop ? items.map((item) => ({ item, history: this.#pastOf(item).history })) : [];
    for (const item of items) {
      if (isTop) this.#past.delete(item.id);
      else this.#past.set(item.id, { ...this.#pastOf(item), rung: from + 1, passedOver: false });
    }
    return defeats;
  }

  #remember(items: readonly TrackedFinding[], attempt: Try): void {
    for (const item of items) {
      const past = this.#pastOf(item);
      this.#past.set(item.id, { ...past, history: [...past.history, attempt].slice(-REMEMBERED_TRIES) });
    }
  }

  #pastOf({ id }: TrackedFinding): Past {
    return this.#past.get(id) ?? UNTRIED;
  }

  #sizeOn(rung: number): BatchSize {
    const { size } = this.#options;
    return (this.#sizes[rung] ??= new BatchSize(typeof size === 'number' ? { first: size, most: size } : size));
  }

  get #isAutomatic(): boolean {
    return typeof this.#options.size !== 'number';
  }
}

function untried(items: readonly TrackedFinding[], rung: number): Batch {
  return { items, rung, tries: 0, history: [] };
}
