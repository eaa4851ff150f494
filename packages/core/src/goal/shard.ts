import { digest } from '../base/text.js';
import type { TrackedFinding } from './identity.js';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** By the file's name alone, so that machines agree without talking, whatever each has fixed so far. */
export function shareOf(items: readonly TrackedFinding[], shard: Shard | undefined): readonly TrackedFinding[] {
  return shard ? items.filter(({ file }) => isInShare(file, shard)) : items;
}

export function isInShare(file: string, shard: Shard | undefined): boolean {
  return !shard || Number.parseInt(digest(file, 8), 16) % shard.count === shard.index - 1;
}
