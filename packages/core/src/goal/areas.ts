// How several workers divide large work, so that they do not mend the same thing in different ways.
import { type Group, groupBy } from './batch.js';
import type { TrackedFinding } from './identity.js';

/** The files that each file imports. Paths are relative to `cwd`. */
export type Imports = ReadonlyMap<string, readonly string[]>;

/** A call for the shared causes keeps all other workers waiting, so there must be enough to gain. */
const SHARED = { files: 5, findings: 50, share: 0.05, causes: 25 };

/** The findings of the declarations that matter to several workers' areas. There are none if little is shared. */
export function sharedFindings(
  open: readonly TrackedFinding[],
  causes: readonly Group[],
  imports: Imports,
  workers: number,
): TrackedFinding[] {
  const size = Math.ceil(open.length / workers);
  const areaOf = new Map(inAreaOrder(open, causes, imports, size).map(({ id }, at) => [id, Math.floor(at / size)]));
  const shared = causes
    .map(({ items }) => items.filter(({ id }) => areaOf.has(id)))
    .filter((items) => new Set(items.map(({ file }) => file)).size >= SHARED.files)
    .filter((items) => new Set(items.map(({ id }) => areaOf.get(id))).size > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, SHARED.causes)
    .flat();
  return shared.length >= Math.max(SHARED.findings, open.length * SHARED.share) ? shared : [];
}

/** One worker's area: files that belong together, as near to `size` findings as whole files come. */
export function packArea(
  open: readonly TrackedFinding[],
  { causes, imports }: { causes: readonly Group[]; imports: Imports },
  { size, most }: { size: number; most: number },
): TrackedFinding[] {
  const files: TrackedFinding[][] = [];
  let count = 0;
  for (const items of groupBy(inAreaOrder(open, causes, imports, size), ({ file }) => file).values()) {
    const fits = count + items.length / 2 <= size && count + items.length <= Math.min(size * 1.25, most);
    // Only a file far beyond the size is cut, by line.
    if (!fits) return count < size * 0.75 ? [...files, items].flat().slice(0, size) : files.flat();
    files.push(items);
    count += items.length;
  }
  return files.flat();
}

/** Files are joined along their strongest ties first, into clusters that fit an area. Clusters go by name. */
function inAreaOrder(
  open: readonly TrackedFinding[],
  causes: readonly Group[],
  imports: Imports,
  size: number,
): TrackedFinding[] {
  const sorted = open.toSorted((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  const byFile = groupBy(sorted, ({ file }) => file);
  const clusters = new Map([...byFile].map(([file, { length }]) => [file, { files: [file], count: length }]));
  for (const { from, to } of tiesOf(causes, imports)) {
    const [one, other] = [clusters.get(from), clusters.get(to)];
    if (!one || !other || one === other || one.count + other.count > size) continue;
    const [larger, smaller] = one.files.length < other.files.length ? [other, one] : [one, other];
    larger.count += smaller.count;
    for (const file of smaller.files) {
      larger.files.push(file);
      clusters.set(file, larger);
    }
  }
  return [...new Set(clusters.values())].flatMap(({ files }) => files.sort().flatMap((file) => byFile.get(file) ?? []));
}

/** Strongest first. A file that everything imports ties its users only loosely. */
function tiesOf(causes: readonly Group[], imports: Imports): { from: string; to: string }[] {
  const uses = [
    ...[...imports].flatMap(([from, targets]) => targets.map((to) => ({ from, to }))),
    ...causes.flatMap(({ cause, items }) => (cause ? items.map(({ file }) => ({ from: file, to: cause.file })) : [])),
  ];
  return [...groupBy(uses, ({ to }) => to)]
    .flatMap(([to, all]) => {
      const users = groupBy(all, ({ from }) => from);
      return [...users].map(([from, { length }]) => ({ from, to, strength: length / users.size }));
    })
    .sort((a, b) => b.strength - a.strength);
}

/**
 * Whether the declaration of a cause is this batch's to edit. A file belongs to the batch that has its findings, and
 * one without findings to the batch that has most of the cause's.
 */
export function ownedBy(batch: readonly TrackedFinding[], all: readonly TrackedFinding[]): (group: Group) => boolean {
  const ids = new Set(batch.map(({ id }) => id));
  const [own, taken] = [batch, all].map((items) => new Set(items.map(({ file }) => file)));
  return ({ cause, items }) => {
    if (!cause || own?.has(cause.file)) return true;
    return !taken?.has(cause.file) && items.filter(({ id }) => ids.has(id)).length * 2 > items.length;
  };
}
