import type { Guest } from './protocol.js';

/** A clock that only timers move, seeded randomness, and the few built-ins that QuickJS lacks and are quick to imitate. */
export function installPlatform(guest: Guest): void {
  const now = (): number => guest.current.now;
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (target, args: unknown[], newTarget): object =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as object,
  });
  Math.random = () => {
    guest.current.seed = (guest.current.seed * 48271) % 2147483647;
    return guest.current.seed / 2147483647;
  };

  const schedule = (run: (...args: unknown[]) => unknown, delay?: unknown, ...args: unknown[]): number => {
    const { timers, behaviour, mode } = guest.current;
    const wait = Number(delay) || 0;
    const id = Math.max(0, ...timers.map((timer) => timer.id)) + 1;
    if (mode !== 'observed') return id;
    behaviour.calls.push({ callee: 'setTimeout', args: ['a function', String(wait)] });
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
  const path: Record<string, unknown> = { sep: '/', delimiter: ':' };
  for (const name of 'join resolve normalize relative dirname basename extname isAbsolute parse format'.split(' ')) {
    path[name] = (...args: unknown[]) => JSON.parse(guest.host.path(name, JSON.stringify(args))) as unknown;
  }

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
    'node:path': Object.assign(path, { posix: path }),
    'node:assert': new Proxy(ok, {
      get: (_, key): unknown => Reflect.get(assertions, key) ?? Reflect.get(guest.standIn('assert'), key),
    }),
  });
}
