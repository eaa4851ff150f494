import type { Loader } from './loader.js';
import type { Current, Escape, Guest, Snapshot, Trial } from './protocol.js';

/** What Ralph calls in the sandbox. */
export interface Runner {
  /** Gives what `finish` would, if the trial has ended and set no timer. */
  start(world: string, code: string): string;
  /** Fires the next timer. Empty if there is none. */
  tick(): string;
  /** The behaviour, the probes that reported and the escapes, as three lines of JSON. */
  finish(): string;
  forget(): void;
}

export function createRunner(guest: Guest, loader: Loader): Runner {
  const MOST_YIELDS = 20;
  let compiled: { code: string; make: () => Trial } | undefined;
  let watched: Trial['watch'] = {};

  const fresh = (): Current => ({
    behaviour: { results: [], end: 'unfinished', error: '', isCrash: false, state: {}, calls: [], rest: '' },
    hits: new Set(),
    escapes: new Map(),
    answers: new Map(),
    timers: [],
    now: Date.UTC(2024, 0, 15, 12),
    seed: 123456789,
    mode: 'observed',
  });

  const isLazy = (value: unknown): boolean =>
    typeof value === 'object' &&
    (value instanceof Promise || Object.prototype.toString.call(value).endsWith('Generator]'));
  const settled = async (value: unknown, label: string): Promise<Snapshot> => {
    if (value instanceof Promise) return { type: 'Promise', entries: { value: guest.snapshot(await value, label) } };
    const items: unknown[] = [];
    for await (const item of value as AsyncIterable<unknown>) if (items.push(item) >= MOST_YIELDS) break;
    return guest.snapshot(items);
  };

  const play = async (world: string, trial: Trial, { behaviour }: Current): Promise<void> => {
    let isBuilding = false;
    try {
      const mode = trial.reload === '' ? 'steady' : trial.reload === 'quietly' ? 'hidden' : 'observed';
      const loading = loader.open(world, trial.file, mode, trial.reload !== '');
      if (loading) await Promise.resolve(loading);
      for (const step of trial.steps) {
        isBuilding = true;
        const args = step.args();
        isBuilding = false;
        step.names.forEach((name, at) => {
          if (typeof args[at] === 'object') watched[name] = () => args[at];
        });
        const value = step.run(args);
        behaviour.results.push(isLazy(value) ? await settled(value, step.result) : guest.snapshot(value, step.result));
      }
      behaviour.end = 'done';
    } catch (error) {
      behaviour.end = isBuilding ? 'invalid' : 'threw';
      const isError = error instanceof Error;
      behaviour.error = isError ? `${error.name}: ${error.message}` : JSON.stringify(guest.snapshot(error));
      behaviour.isCrash = isError && (/^(?:Type|Internal)Error$/.test(error.name) || guest.refusals.has(error));
    }
  };

  const stateOf = (): Record<string, Snapshot> => {
    const state: Record<string, Snapshot> = {};
    try {
      for (const name in watched) state[name] = guest.snapshot(watched[name]?.(), name);
    } catch {
      // A module that threw as it loaded has no variables.
    }
    for (const [path, value] of guest.current.answers) {
      if (typeof value === 'object' && value && !guest.paths.has(value)) state[`@${path}`] = guest.snapshot(value);
    }
    return state;
  };

  const finish = (): string => {
    const { current } = guest;
    const hits = JSON.stringify([...current.hits]);
    current.mode = 'hidden';
    if (/^(?:done|threw)$/.test(current.behaviour.end)) current.behaviour.state = stateOf();
    if (current.gap) Object.assign(current.behaviour, { end: 'invalid', error: current.gap });
    current.mode = 'observed';
    const escapes: Escape[] = [];
    for (const [label, { probe }] of current.escapes) escapes.push({ label, probe });
    return `${JSON.stringify(current.behaviour)}\n${hits}\n${JSON.stringify(escapes)}`;
  };

  const hit = (probe: number): void => void guest.current.hits.add(probe);
  // What the code of trials and of answers is written against.
  const tools = {
    scope: (file: string) => guest.scope(file),
    standIn: guest.standIn,
    fail() {
      throw new Error('failed');
    },
    escaped(label: string): unknown {
      if (!guest.current.escapes.has(label)) stateOf();
      const { call, holder } = guest.current.escapes.get(label) ?? {};
      if (typeof call !== 'function') return () => undefined;
      return function (this: unknown, ...args: unknown[]): unknown {
        return Reflect.apply(call, this ?? holder, args);
      };
    },
  };
  guest.current = fresh();
  Object.defineProperties(globalThis, { __hit: { value: hit }, __enter: { value: hit }, __trial: { value: tools } });

  return {
    start(world, code) {
      guest.current = fresh();
      if (compiled?.code !== code) compiled = { code, make: guest.evaluate(`() => {${code}}`) as () => Trial };
      const trial = compiled.make();
      watched = trial.watch;
      void play(world, trial, guest.current);
      return guest.current.behaviour.end === 'unfinished' || guest.current.timers.length > 0 ? '' : finish();
    },
    tick() {
      const { current } = guest;
      const timer = current.timers.sort((a, b) => a.at - b.at).shift();
      if (!timer) return '';
      current.now = Math.max(current.now, timer.at);
      try {
        timer.run();
      } catch {
        current.behaviour.calls.push({ callee: 'reportError', args: ['an error'], question: '' });
      }
      return 'fired';
    },
    finish,
    forget: () => loader.forget(),
  };
}
