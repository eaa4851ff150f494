import { join } from 'node:path';
import { groupBy } from '@ralph/core/internal';
import { readSource, writeSource } from '../typescript/sources.js';
import { applyEdits, editsByFile } from './edits.js';
import type { Kind, TextEdit } from './fix.js';

/** Fixes that stand or fall together. Paths are relative to the top of the clone, which may differ from call to call. */
export interface Bundle {
  kind: Kind;
  edits: readonly TextEdit[];
  /** Names each fix in a way that survives other edits. */
  keys: readonly string[];
  /** A line for each assertion. */
  reasons: readonly string[];
}

/** What became of the last offer. `unclear`: a formatter, a salvage or another agent has changed its files. */
export type Verdict = 'kept' | 'rejected' | 'unclear';

/** What a search found, handed to the judge one kind at a time, or all together. */
export class Plan {
  readonly isTogether: boolean;
  private queue: Bundle[][];
  private readonly otherHalves = new Map<Bundle[], Bundle[]>();
  private kept: Bundle[] = [];
  private offered: Bundle[] = [];
  private readonly texts: ReadonlyMap<string, string>;

  /** `texts` has each file as the search saw it. */
  constructor(bundles: readonly Bundle[], texts: ReadonlyMap<string, string>, isTogether: boolean) {
    this.queue = [...groupBy(bundles, ({ kind }) => isTogether || kind).values()];
    this.isTogether = isTogether;
    this.texts = texts;
  }

  /** Writes the next offer, if there is one. */
  offer(root: string): readonly Bundle[] {
    this.offered = this.queue.shift() ?? [];
    for (const [path, text] of this.textsWith(this.offered)) {
      if (readSource(join(root, path)) !== text) writeSource(join(root, path), text);
    }
    return this.offered;
  }

  /** Reads the judge's verdict off the files. A rejected offer is halved and goes to the back. */
  review(root: string): Verdict {
    const { offered } = this;
    const holds = (more: readonly Bundle[]): boolean =>
      [...this.textsWith(more)].every(([path, text]) => readSource(join(root, path)) === text);
    if (holds(offered)) {
      this.kept = [...this.kept, ...offered];
      // With this half in place, the other would make up the very offer that was rejected.
      const other = this.otherHalves.get(offered);
      this.queue = this.queue.filter((offer) => offer !== other);
      this.halve(other ?? []);
      return 'kept';
    }
    if (!holds([])) return 'unclear';
    this.halve(offered);
    return 'rejected';
  }

  private halve(bundles: readonly Bundle[]): void {
    const [first, second] = [bundles.slice(0, bundles.length >> 1), bundles.slice(bundles.length >> 1)];
    if (first.length === 0) return;
    this.queue.push(first, second);
    this.otherHalves.set(first, second);
  }

  private textsWith(more: readonly Bundle[]): Map<string, string> {
    const edits = editsByFile([...this.kept, ...more]);
    return new Map([...this.texts].map(([path, text]) => [path, applyEdits(text, edits.get(path) ?? [])]));
  }
}
