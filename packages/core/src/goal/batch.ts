import { oneLine, plural, some } from '../base/text.js';
import type { TrackedFinding } from './identity.js';
import type { Cause } from './metric.js';

/** A cause, with the findings of one measurement that come from it. */
export interface Group {
  cause?: Omit<Cause, 'findings'>;
  items: readonly TrackedFinding[];
}

export const BATCH_SIZE = { first: 15, least: 2, most: 60 } as const;

/** The next size after a batch that landed with `left` of its findings still open. */
export function grown(size: number, batch: number, left: number, most: number = BATCH_SIZE.most): number {
  return left <= batch / 4 ? Math.min(Math.ceil(size * 1.5), most) : size;
}

export function shrunk(size: number): number {
  return Math.max(BATCH_SIZE.least, Math.ceil(size * 0.6));
}

/** Causes first, in their order; then the rest by file, and within a file by rule. */
export function groupItems(open: readonly TrackedFinding[], causes: readonly Group[]): Group[] {
  const left = new Map(open.map((item) => [item.id, item]));
  const caused = causes.map(({ cause, items }) => ({ cause, items: items.filter(({ id }) => left.delete(id)) }));
  const byFile = new Map<string, TrackedFinding[]>();
  for (const item of left.values()) {
    const others = byFile.get(item.file);
    if (others) others.push(item);
    else byFile.set(item.file, [item]);
  }
  return [...caused.filter(({ items }) => items.length > 0), ...[...byFile.values()].map((items) => ({ items }))];
}

/**
 * Whole groups while they fit. A cause brings along the other findings of its files, which are cheap to mend for
 * whoever has read those. With `stretch` the first may exceed the size, since its findings go with a single edit.
 */
export function pack(groups: readonly Group[], size: number, stretch: boolean): TrackedFinding[] {
  const [first] = groups;
  if (!first) return [];
  const most = stretch && first.cause ? Math.max(size, BATCH_SIZE.most) : size;
  if (first.items.length >= most) {
    const byRule = (a: TrackedFinding, b: TrackedFinding): number => Number(a.code > b.code) - Number(a.code < b.code);
    return (first.cause ? first.items : first.items.toSorted(byRule)).slice(0, most);
  }
  const batch: TrackedFinding[] = [];
  const left = new Set(groups);
  const add = (group: Group, limit: number): boolean => {
    if (batch.length + group.items.length > limit) return false;
    batch.push(...group.items);
    return left.delete(group);
  };
  for (const group of left) {
    if (batch.length >= size) break;
    const limit = group === first ? most : size;
    if (!add(group, limit) || !group.cause) continue;
    const files = new Set(batch.map(({ file }) => file));
    for (const near of left) if (near.items.every(({ file }) => files.has(file))) add(near, limit);
  }
  return batch;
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
