import { inRange } from '../base/lookup.js';
import { readChangeSet } from '../change/change-set.js';
import { movedTo } from '../change/hunks.js';
import { groupBy } from '../goal/batch.js';
import { gist, type TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import type { Repository } from '../workspace/repository.js';

/**
 * Findings of one commit as a later one has them, by their old ids. Those that are gone are left out. Ids alone would
 * not do: one changes when its line is edited, and passes to its twin when the first of two alike is fixed.
 */
export async function follow(
  repository: Repository,
  items: readonly TrackedFinding[],
  from: MeasuredCommit,
  to: MeasuredCommit,
): Promise<Map<string, TrackedFinding>> {
  const followed = new Map<string, TrackedFinding>();
  if (items.length === 0) return followed;
  const changes = await readChangeSet(repository, from.tree, to.tree);
  const byPath = new Map(changes.flatMap((each) => (each.before === undefined ? [] : [[each.oldPath, each] as const])));
  const keyOf = (item: TrackedFinding): string => `${item.part}\0${item.file}\0${item.unlisted ? '' : gist(item)}`;
  const candidates = groupBy(
    to.measurement.items.toSorted((a, b) => a.line - b.line),
    keyOf,
  );
  for (const item of items) {
    const patch = byPath.get(item.file);
    const alike = candidates.get(keyOf({ ...item, file: patch?.path ?? item.file })) ?? [];
    const hasPlace = item.key === undefined && item.line > 0 && patch?.hunks.length !== 0;
    const { first, last } = patch ? movedTo(patch, item.line) : { first: item.line, last: item.line };
    const near = hasPlace ? inRange(alike, ({ line }) => line, first, last) : alike;
    const found = near.find(({ content }) => content === item.content) ?? near[0];
    if (!found) continue;
    followed.set(item.id, found);
    alike.splice(alike.indexOf(found), 1);
  }
  return followed;
}
