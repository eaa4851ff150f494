import type { Change, GuardContext } from '@ralph/core';
import { remembered } from '@ralph/core/base';

export function textChanges({ changes }: GuardContext): Change[] {
  return changes.filter(({ kind }) => kind === 'text');
}

const byPath = remembered((changes: readonly Change[]) => new Map(changes.map((change) => [change.path, change])));

export function changeAt(changes: readonly Change[], path: string): Change | undefined {
  return byPath(changes).get(path);
}

export function linesOf(text: string | undefined): string[] {
  return text?.split(/\r?\n/) ?? [];
}

/** Works something out once for all the guards that look at one attempt. Each gets a context of its own. */
export function perAttempt<T>(work: (context: GuardContext) => T): (context: GuardContext) => T {
  const known = new WeakMap<object, { changes: readonly Change[]; result: T }>();
  return (context) => {
    const { changes } = context;
    const key = changes[0] ?? context;
    const last = known.get(key);
    if (last?.changes.length === changes.length && last.changes.every((it, at) => it === changes[at]))
      return last.result;
    const result = work(context);
    known.set(key, { changes, result });
    return result;
  };
}
