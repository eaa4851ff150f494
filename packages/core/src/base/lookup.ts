// Ways to find something again without going through a whole list, which inside a loop would take quadratic time.

/** A binary search: `test` holds for the items up to some point, and for none after it. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && test(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items whose position is from `first` to `last`. They are sorted by it. */
export function inRange<T>(items: readonly T[], positionOf: (item: T) => number, first: number, last: number): T[] {
  return items.slice(
    countWhile(items, (item) => positionOf(item) < first),
    countWhile(items, (item) => positionOf(item) <= last),
  );
}

/** Does the work once for each object, and keeps the result for as long as that object lives. */
export function remembered<Key extends object, Result>(work: (key: Key) => Result): (key: Key) => Result {
  const known = new WeakMap<Key, { result: Result }>();
  return (key) => {
    const entry = known.get(key) ?? { result: work(key) };
    known.set(key, entry);
    return entry.result;
  };
}
