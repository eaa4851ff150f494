import type { Difference, Entry } from './trees.js';

/** `a.js` as `a.ts` and its like, for each ending that a port may give it. */
export function portsOf(path: string): string[] {
  const [, stem, kind] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  return stem === undefined ? [] : [...new Set([`${kind}ts`, 'ts', 'tsx'])].map((ending) => `${stem}.${ending}`);
}

/**
 * Git finds a rename by the lines that stay, and types may change them all. A file that gives way to one of the same
 * name in TypeScript was renamed, whatever git takes either for.
 */
export function withPorts(differences: readonly Difference[]): Difference[] {
  const moves = differences.filter(({ before, after }) => before?.path !== after?.path);
  const arrivals = new Map(moves.flatMap(({ after }) => (after ? [[after.path, after] as const] : [])));
  const ports = new Map<Entry | undefined, Entry>();
  for (const { before } of moves) {
    const [after] = portsOf(before?.path ?? '').flatMap((path) => arrivals.get(path) ?? []);
    if (after && arrivals.delete(after.path)) ports.set(before, after);
  }
  const taken = new Set(ports.values());
  return differences.flatMap(({ before, after }): Difference[] => {
    const [port, rest] = [ports.get(before), after && !taken.has(after) ? { after } : undefined];
    if (port) return [{ before, after: port }, ...(rest ? [rest] : [])];
    return before || rest ? [{ ...(before && { before }), ...rest }] : [];
  });
}
