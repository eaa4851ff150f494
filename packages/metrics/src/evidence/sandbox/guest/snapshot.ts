import type { Guest, Snapshot } from './protocol.js';

export function installSnapshot(guest: Guest): void {
  const MOST_OBJECTS = 150;
  const MOST_ENTRIES = 100;
  const MOST_CHARACTERS = 5000;
  const DIGESTED = 50_000;

  const digestOf = (values: unknown[]): string => {
    try {
      const json = JSON.stringify(values.map((it) => (it instanceof Map || it instanceof Set ? [...it] : it)));
      let digests = '';
      for (let at = 0; at < json.length; at += DIGESTED)
        digests += String(guest.borrow('digest', json.slice(at, at + DIGESTED)));
      return digests;
    } catch {
      // JSON holds neither cycles nor big integers.
      return '';
    }
  };

  guest.snapshot = (root, rootLabel) => {
    const around: object[] = [];
    const cut: unknown[] = [];
    let left = MOST_OBJECTS;

    const visit = (value: unknown, label: string | undefined, holder: unknown): Snapshot => {
      if (typeof value === 'string') {
        // The places in a stack trace move with every edit.
        if (value.includes('    at '))
          return JSON.stringify(value.replace(/ {4}at .*(?:\n|$)/g, '').slice(0, MOST_CHARACTERS));
        if (value.length > MOST_CHARACTERS) cut.push(value);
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
      if (guest.handles.has(value)) return String(guest.borrow('show', value));
      if (around.includes(value)) return 'a cycle';
      if (left-- <= 0) {
        cut.push(value);
        return '…';
      }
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
        if (items.length > MOST_ENTRIES) {
          entries.length = String(items.length);
          cut.push(items.slice(MOST_ENTRIES));
        }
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
        if (ArrayBuffer.isView(value)) return list('Array', Array.prototype.slice.call(value));
        type = value.constructor.name || 'Instance';
      }
      const keys = Object.keys(value).sort();
      if (keys.length > MOST_ENTRIES) cut.push(value);
      for (const key of keys.slice(0, MOST_ENTRIES)) {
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

    const snapshot = visit(root, rootLabel, undefined);
    if (cut.length > 0) guest.current.behaviour.rest += digestOf(cut);
    return snapshot;
  };
}
