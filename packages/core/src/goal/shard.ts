import { digest } from '../text.js';
import type { Item } from './identity.js';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** By the file's name alone, so that machines agree without talking, whatever each has fixed so far. */
export function shareOf(items: readonly Item[], shard: Shard | undefined): readonly Item[] {
  if (!shard) return items;
  return items.filter(({ file }) => Number.parseInt(digest(file, 8), 16) % shard.count === shard.index - 1);
}
