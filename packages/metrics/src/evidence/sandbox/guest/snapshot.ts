import type { Guest, Snapshot } from './protocol.js';

export function installSnapshot(guest: Guest): void {
  const MOST_OBJECTS = 150;
  const MOST_ENTRIES = 100;
  const MOST_CHARACTERS = 5000;

  guest.snapshot = (root, rootLabel) => {
    const around: object[] = [];
    let left = MOST_OBJECTS;

    const visit = (value: unknown, label: string | undefined, holder: unknown): Snapshot => {
      if (typeof value === 'string') {
        return JSON.stringify(value.length > MOST_CHARACTERS ? value.slice(0, MOST_CHARACTERS) + value.length : value);
      }
      if (typeof value === 'bigint') return `${value}n`;
      if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return String(value);
      const path = guest.paths.get(value);
      if (path !== undefined) return `<${path}>`;
      if (typeof value === 'function') {
        const probe =
          label === undefined ? undefined : /__enter\((\d+)\)/.exec(Function.prototype.toString.call(value))?.[1];
        if (label !== undefined && probe)
          guest.current.escapes.set(label, { probe: Number(probe), call: value, holder });
        return 'a function';
      }
      if (around.includes(value)) return 'a cycle';
      if (left-- <= 0) return '…';
      around.push(value);
      const result = contentOf(value, label);
      around.pop();
      return result;
    };

    const contentOf = (value: object, label: string | undefined): Snapshot => {
      const entries: Record<string, Snapshot> = {};
      const list = (type: string, items: readonly unknown[]): Snapshot => {
        for (let at = 0; at < items.length && at < MOST_ENTRIES; at++) {
          entries[at] = visit(items[at], label && `${label}[${at}]`, undefined);
        }
        if (items.length > MOST_ENTRIES) entries.length = String(items.length);
        return { type, entries };
      };
      if (Array.isArray(value)) return list('Array', value);
      const prototype: unknown = Object.getPrototypeOf(value);
      let type = 'Object';
      if (prototype !== Object.prototype && prototype !== null) {
        // Two errors are alike whatever they say, as two throws are.
        if (value instanceof Error) return 'an error';
        if (value instanceof Date) return `new Date(${value.getTime()})`;
        if (value instanceof RegExp) return String(value);
        if (value instanceof Promise) return 'a promise';
        if (value instanceof Map || value instanceof Set) return list(value instanceof Map ? 'Map' : 'Set', [...value]);
        if (ArrayBuffer.isView(value)) return list('Array', Array.prototype.slice.call(value, 0, MOST_ENTRIES));
        type = value.constructor.name || 'Instance';
      }
      for (const key of Object.keys(value).sort().slice(0, MOST_ENTRIES)) {
        let entry: Snapshot = 'a throw';
        try {
          entry = visit(Reflect.get(value, key), label && `${label}.${key}`, value);
        } catch {
          // A getter threw, which is what it gives.
        }
        // Hardly any code tells a missing property from an undefined one.
        if (entry !== 'undefined') entries[key] = entry;
      }
      return { type, entries };
    };

    return visit(root, rootLabel, undefined);
  };
}
