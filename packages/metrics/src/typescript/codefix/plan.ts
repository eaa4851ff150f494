import { join } from 'node:path';
import { readSource, writeSource } from '../sources.js';
import { applyEdits, editsByFile } from './edits.js';
import type { Edit, Kind } from './fix.js';

/** Fixes that stand or fall together. Paths are relative to the top of the clone, which may differ from call to call. */
export interface Bundle {
  kind: Kind;
  edits: readonly Edit[];
  /** Names each fix in a way that survives other edits. */
  keys: readonly string[];
}

/** What became of the last offer. `unclear`: a formatter, a salvage or another agent has changed its files. */
export type Verdict = 'kept' | 'rejected' | 'unclear';

/** What a search found, handed to the judge one kind at a time. */
export class Plan {
  private readonly queue: Bundle[][];
  private readonly kept: Bundle[] = [];
  private offered: Bundle[] = [];
  private readonly texts: ReadonlyMap<string, string>;

  /** `texts` has each file as the search saw it. */
  constructor(bundles: readonly Bundle[], texts: ReadonlyMap<string, string>) {
    const kinds = [...new Set(bundles.map(({ kind }) => kind))];
    this.queue = kinds.map((kind) => bundles.filter((bundle) => bundle.kind === kind));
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
      this.kept.push(...offered);
      return 'kept';
    }
    if (!holds([])) return 'unclear';
    const half = offered.length >> 1;
    if (half > 0) this.queue.push(offered.slice(0, half), offered.slice(half));
    return 'rejected';
  }

  private textsWith(more: readonly Bundle[]): Map<string, string> {
    const edits = editsByFile([...this.kept, ...more]);
    return new Map([...this.texts].map(([path, text]) => [path, applyEdits(text, edits.get(path) ?? [])]));
  }
}
