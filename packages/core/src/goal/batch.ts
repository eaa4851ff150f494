import { oneLine, plural, some } from '../base/text.js';
import { isLarge } from './batch-size.js';
import type { TrackedFinding } from './identity.js';
import type { Cause } from './metric.js';

/** A cause, with the findings of one measurement that come from it. */
export interface Group {
  cause?: Omit<Cause, 'findings'>;
  items: readonly TrackedFinding[];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const others = groups.get(keyOf(item));
    if (others) others.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** Causes first, in their order; then the rest by file. */
export function groupItems(open: readonly TrackedFinding[], causes: readonly Group[]): Group[] {
  const left = new Map(open.map((item) => [item.id, item]));
  const caused = causes.map(({ cause, items }) => ({ cause, items: items.filter(({ id }) => left.delete(id)) }));
  const byFile = groupBy(left.values(), ({ file }) => file);
  return [...caused.filter(({ items }) => items.length > 0), ...[...byFile.values()].map((items) => ({ items }))];
}

/**
 * Whole groups while they fit, and then a part of one. A cause brings along the other findings of its files, which are
 * cheap to mend for whoever has read those.
 */
export function pack(open: readonly TrackedFinding[], causes: readonly Group[], size: number): TrackedFinding[] {
  if (open.length <= size) return groupItems(open, causes).flatMap(({ items }) => items);
  const batch: TrackedFinding[] = [];
  const left = new Set(groupItems(open, causes));
  const add = (group: Group): boolean => {
    if (batch.length + group.items.length > size) return false;
    for (const item of group.items) batch.push(item);
    return left.delete(group);
  };
  for (const group of left) {
    if (batch.length >= size || (batch.length === 0 && group.items.length > size)) break;
    if (!add(group) || !group.cause) continue;
    const files = new Set(batch.map(({ file }) => file));
    for (const near of left) if (near.items.every(({ file }) => files.has(file))) add(near);
  }
  const [next] = left;
  // A small batch stays whole, so that its commit is about one thing. In a large one, room left over costs a call.
  if (!next || (batch.length > 0 && !isLarge(size))) return batch;
  const byRule = (a: TrackedFinding, b: TrackedFinding): number => Number(a.code > b.code) - Number(a.code < b.code);
  return [...batch, ...(next.cause ? next.items : next.items.toSorted(byRule))].slice(0, size);
}

export function halve<T>(items: readonly T[]): [T[], T[]] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}

export function describeBatch(items: readonly TrackedFinding[], ordered: boolean): string {
  const [first] = items;
  if (first && (ordered || first.unlisted)) return oneLine(first.message, 100);
  const files = [...new Set(items.map(({ file }) => file))].filter(Boolean);
  const where = files.length > 2 ? `${files[0]} and ${files.length - 1} more files` : some(files, 2).join(', ');
  return oneLine(`${plural(items.length, 'finding')}${where && ` in ${where}`}`, 160);
}
