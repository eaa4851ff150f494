/** What is left of `items` once each of `others` has cancelled one with the same key. */
export function surplus<T>(items: readonly T[], others: readonly T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const key of others.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = keyOf(item);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

/** What is left of `items` after pairing them with `others` by each key in turn. Give the strictest key first. */
export function unpaired<T>(items: readonly T[], others: readonly T[], ...keys: ((item: T) => string)[]): T[] {
  let [mine, theirs] = [[...items], [...others]];
  for (const keyOf of keys) [mine, theirs] = [surplus(mine, theirs, keyOf), surplus(theirs, mine, keyOf)];
  return mine;
}
