import { oneLine, plural, some } from '../text.js';
import type { Item } from './identity.js';
import type { Cause } from './metric.js';

/** A cause, with the findings of one measurement that come from it. */
export interface Group {
  cause?: Omit<Cause, 'findings'>;
  items: readonly Item[];
}

export const BATCH_SIZE = { first: 15, least: 2, most: 60 } as const;

/** Causes first, in their order; then the rest by file, and within a file by rule. */
export function groupItems(open: readonly Item[], causes: readonly Group[]): Group[] {
  const left = new Map(open.map((item) => [item.id, item]));
  const caused = causes.map(({ cause, items }) => ({ cause, items: items.filter(({ id }) => left.delete(id)) }));
  const byFile = new Map<string, Item[]>();
  for (const item of left.values()) {
    const others = byFile.get(item.file);
    if (others) others.push(item);
    else byFile.set(item.file, [item]);
  }
  return [...caused.filter(({ items }) => items.length > 0), ...[...byFile.values()].map((items) => ({ items }))];
}

/**
 * Whole groups while they fit. With `stretch`, one cause may exceed the size: its findings go with a single edit, so
 * cutting it only hides what the edit must achieve.
 */
export function pack(groups: readonly Group[], size: number, stretch: boolean): Item[] {
  const [first, ...rest] = groups;
  if (!first) return [];
  if (first.items.length >= size) {
    if (first.cause) return first.items.slice(0, stretch ? Math.max(size, BATCH_SIZE.most) : size);
    return first.items.toSorted((a, b) => Number(a.code > b.code) - Number(a.code < b.code)).slice(0, size);
  }
  const batch = [...first.items];
  for (const { items } of rest) {
    if (batch.length === size) break;
    if (batch.length + items.length <= size) batch.push(...items);
  }
  return batch;
}

export function halve<T>(items: readonly T[]): [T[], T[]] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}

export function describeBatch(items: readonly Item[], ordered: boolean): string {
  const [first] = items;
  if (first && (ordered || first.unlisted)) return oneLine(first.message, 100);
  const files = [...new Set(items.map(({ file }) => file))].filter(Boolean);
  const where = files.length > 2 ? `${files[0]} and ${files.length - 1} more files` : some(files, 2).join(', ');
  return oneLine(`${plural(items.length, 'finding')}${where && ` in ${where}`}`, 160);
}
