import { BATCH_SIZE, type Group, groupItems, grown, halve, pack, shrunk } from './batch.js';
import type { TrackedFinding } from './identity.js';

/** A failed try, as later prompts and the report tell it. */
export interface Try {
  agent: string;
  reason: string;
  detail: string;
}

export interface Batch {
  items: readonly TrackedFinding[];
  /** Its place on the ladder of models, from 0. */
  rung: number;
  /** Tries used on that rung. */
  tries: number;
  history: readonly Try[];
  /** It lost a race. Two such batches would only race again, so they take turns. */
  conflicted?: boolean;
}

export type Settlement =
  | { kind: 'landed'; left: ReadonlySet<string> }
  | { kind: 'failed' | 'blocked' | 'overflow'; try: Try }
  | { kind: 'conflict' | 'postponed' };

export interface BacklogOptions {
  rungs: number;
  retries: number;
  workers: number;
  /** Undefined for automatic. */
  batchSize: number | undefined;
  /** Where the automatic size begins. */
  firstSize?: number | undefined;
  ordered: boolean;
}

const REMEMBERED_TRIES = 6;

/** Decides which findings come next and on which rung, and what becomes of a batch that fails. It touches nothing. */
export class Backlog {
  readonly #options: BacklogOptions;
  readonly #active = new Set<Batch>();
  /** Batches that wait for another try, oldest first. */
  #waiting: Batch[] = [];
  /** How often a finding was in a batch that landed without it. */
  readonly #passedOver = new Map<string, number>();
  #size: number;

  constructor(options: BacklogOptions) {
    this.#options = options;
    this.#size = options.batchSize ?? options.firstSize ?? BATCH_SIZE.first;
  }

  /** `open` is all that is not parked. Undefined if nothing can start before an active batch is settled. */
  take(open: readonly TrackedFinding[], causes: readonly Group[], lowestRung: number): Batch | undefined {
    const current = new Map(open.map((item) => [item.id, item]));
    this.#waiting = this.#waiting
      .map((batch) => ({ ...batch, items: batch.items.flatMap(({ id }) => current.get(id) ?? []) }))
      .filter(({ items }) => items.length > 0);
    const chosen = this.#options.ordered ? this.#inOrder(open) : this.#best(open, causes);
    if (!chosen) return undefined;
    this.#waiting = this.#waiting.filter((batch) => batch !== chosen);
    const batch = chosen.rung < lowestRung ? { ...chosen, rung: lowestRung, tries: 0 } : chosen;
    this.#active.add(batch);
    return batch;
  }

  /** Returns the batch, with its whole history, if it is now to be parked. */
  settle(batch: Batch, settlement: Settlement): Batch | undefined {
    this.#active.delete(batch);
    switch (settlement.kind) {
      case 'landed':
        this.#landed(batch, settlement.left);
        return undefined;
      case 'conflict':
      case 'postponed':
        this.#waiting.unshift(settlement.kind === 'conflict' ? { ...batch, conflicted: true } : batch);
        return undefined;
      default:
        return this.#failed(batch, settlement.kind, settlement.try);
    }
  }

  #inOrder([first]: readonly TrackedFinding[]): Batch | undefined {
    if (!first || this.#active.size > 0) return undefined;
    return this.#waiting.find(({ items }) => items[0]?.id === first.id) ?? untried([first]);
  }

  #best(open: readonly TrackedFinding[], causes: readonly Group[]): Batch | undefined {
    const { workers, batchSize } = this.#options;
    const active = [...this.#active];
    const taken = new Set([...active, ...this.#waiting].flatMap(({ items }) => items.map(({ id }) => id)));
    const busy = new Set(active.flatMap(({ items }) => items.map(({ file }) => file)));
    const isClear = ({ file }: TrackedFinding): boolean => !busy.has(file);
    const fresh = open.filter(({ id, unlisted }) => !taken.has(id) && !unlisted);
    const size = batchSize === undefined ? Math.min(this.#size, Math.ceil(open.length / workers)) : this.#size;
    const from = (items: readonly TrackedFinding[]): Batch | undefined =>
      items.length > 0
        ? untried(pack(groupItems(items, causes), size, batchSize === undefined && size >= BATCH_SIZE.first))
        : undefined;
    const racing = active.some(({ conflicted }) => conflicted);
    const unlisted = open.find((item) => item.unlisted && !taken.has(item.id));
    return (
      from(fresh.filter((item) => isClear(item) && (this.#passedOver.get(item.id) ?? 0) < 2)) ??
      from(fresh.filter(isClear)) ??
      this.#waiting.find(({ items, conflicted }) => items.every(isClear) && !(conflicted && racing)) ??
      // Two attempts on one file often conflict, so only a user who sized the batches gets that.
      from(batchSize === undefined ? [] : fresh) ??
      (unlisted && active.length === 0 ? untried([unlisted]) : undefined)
    );
  }

  #landed(batch: Batch, left: ReadonlySet<string>): void {
    const remaining = batch.items.filter(({ id, unlisted }) => left.has(id) && !unlisted);
    for (const { id } of batch.items) {
      if (left.has(id)) this.#passedOver.set(id, (this.#passedOver.get(id) ?? 0) + 1);
      else this.#passedOver.delete(id);
    }
    // Progress elsewhere neither uses up a try nor wipes the record.
    if (remaining.length === batch.items.length && batch.history.length > 0) this.#waiting.push(batch);
    this.#size = grown(this.#size, batch.items.length, remaining.length, this.#options.batchSize);
  }

  #failed(batch: Batch, kind: 'failed' | 'blocked' | 'overflow', attempt: Try): Batch | undefined {
    const { retries, rungs, batchSize } = this.#options;
    const failed = { ...batch, conflicted: false, history: [...batch.history, attempt].slice(-REMEMBERED_TRIES) };
    const canSplit = batch.items.length > 1;
    const halves = (tries: number): Batch[] => halve(batch.items).map((items) => ({ ...failed, items, tries }));
    if (kind === 'overflow') this.#size = Math.max(1, Math.min(this.#size, Math.ceil(batch.items.length / 2)));
    else if (batchSize === undefined) this.#size = shrunk(this.#size);

    // To the front, so that a size that fits is found before every large batch has failed in turn.
    if (kind === 'overflow' && canSplit) this.#waiting.unshift(...halves(batch.tries));
    else if (kind !== 'blocked' && batch.tries < retries) this.#waiting.push({ ...failed, tries: batch.tries + 1 });
    else if (batch.rung + 1 < rungs) this.#waiting.push({ ...failed, rung: batch.rung + 1, tries: 0 });
    // Each half gets one try: the aim is to find the part that resists, not to start over.
    else if (canSplit) this.#waiting.push(...halves(retries));
    else return failed;
    return undefined;
  }
}

function untried(items: readonly TrackedFinding[]): Batch {
  return { items, rung: 0, tries: 0, history: [] };
}
