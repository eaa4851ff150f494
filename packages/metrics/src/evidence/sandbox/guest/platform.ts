import type { Guest } from './protocol.js';

/** Timers, seeded randomness, and the few built-ins that QuickJS lacks and are quick to imitate. */
export function installPlatform(guest: Guest): void {
  const now = (): number => guest.current.now;
  Object.assign(Error, { captureStackTrace() {} });
  Math.random = () => {
    guest.current.seed = (guest.current.seed * 48271) % 2147483647;
    return guest.current.seed / 2147483647;
  };

  const schedule = (run: (...args: unknown[]) => unknown, delay?: unknown, ...args: unknown[]): number => {
    const { timers, behaviour, mode } = guest.current;
    const wait = Number(delay) || 0;
    const id = Math.max(0, ...timers.map((timer) => timer.id)) + 1;
    if (mode !== 'observed') return id;
    behaviour.calls.push({ callee: 'setTimeout', args: ['a function', String(wait)], question: '' });
    timers.push({ id, at: now() + wait, run: () => run(...args) });
    return id;
  };
  const cancel = (id: unknown): void => {
    guest.current.timers = guest.current.timers.filter((timer) => timer.id !== id);
  };

  const clone = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null || guest.paths.has(value)) return value;
    if (Array.isArray(value)) return value.map(clone);
    if (value instanceof Date) return new Date(value.getTime());
    if (value instanceof Set) return new Set([...value].map(clone));
    if (value instanceof Map) return new Map([...value].map(([key, item]) => [clone(key), clone(item)]));
    return Object.fromEntries(
      Object.entries(value as Record<string, unknown>).map(([key, item]) => [key, clone(item)]),
    );
  };

  const ok = (value: unknown): void => {
    if (!value) throw new Error('Assertion failed');
  };
  const assertions = { ok, default: ok, strict: ok };

  Object.assign(guest.imitations, {
    setTimeout: schedule,
    setImmediate: (run: () => unknown) => schedule(run),
    requestAnimationFrame: (run: (time: unknown) => unknown) => schedule(run, 16, 16),
    clearTimeout: cancel,
    clearImmediate: cancel,
    cancelAnimationFrame: cancel,
    queueMicrotask: (run: () => unknown) => void Promise.resolve().then(run),
    structuredClone: clone,
    performance: { now: () => now() % 1e6 },
    'node:assert': new Proxy(ok, {
      get: (_, key): unknown => Reflect.get(assertions, key) ?? Reflect.get(guest.standIn('assert'), key),
    }),
  });
}
