import variant from '@jitl/quickjs-singlefile-mjs-release-sync';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import * as z from 'zod';
import { installBorrowed } from './guest/borrowed.js';
import { installDates } from './guest/dates.js';
import { installFrameworks } from './guest/frameworks.js';
import { createLoader } from './guest/loader.js';
import { installPlatform } from './guest/platform.js';
import type { Behaviour, Escape, Host, Snapshot } from './guest/protocol.js';
import { createRunner, type Runner } from './guest/runner.js';
import { installSnapshot } from './guest/snapshot.js';
import { installStandIns } from './guest/stand-ins.js';
import { createWire } from './guest/wire.js';
import { Lender, type Setting } from './lender.js';

/** One side of a trial. */
export interface Run {
  /** Equal for two runs that behaved alike, so that most need not be parsed. */
  text: string;
  end: Behaviour['end'];
  hits: number[];
  escapes: Escape[];
}

export interface Services extends Pick<Host, 'ask' | 'resolve' | 'read'> {
  setting(name: Setting): string;
  /** A module's top level did not end. */
  giveUpOn(file: string): void;
}

/** Of 64 KB each. QuickJS's own limit does not hold in this build; the size of its memory does. */
const PAGES = { initial: 256, maximum: 2048 };
const STACK_BYTES = 200_000;
/** QuickJS asks whether to go on after every 10,000 calls and jumps. Unlike time, that count is the same in every run. */
const LOADING_FUEL = 400;
/** Milliseconds for a run, one that had to be ended, a unit of fuel, a call of the host, a character in or out, and one of a request to Node. */
const COSTS = { run: 0.2, endless: 60, fuel: 3, call: 0.15, character: 0.0012, lent: 0.0002 };
const MOST_JOBS = 20_000;
const MOST_TIMERS = 20;

/** Checking each level would take a tenth of a trial's time, and a malformed one only makes its function `untested`. */
const snapshot = z.custom<Snapshot>();
const behaviourSchema = z.object({
  results: z.array(snapshot),
  end: z.enum(['done', 'threw', 'unfinished', 'invalid']),
  error: z.string(),
  isCrash: z.boolean(),
  state: z.record(z.string(), snapshot),
  calls: z.array(z.object({ callee: z.string(), args: z.array(snapshot), question: z.string() })),
  rest: z.string(),
});

const escapesSchema = z.array(z.object({ label: z.string(), probe: z.number() }));

/** A JavaScript engine in WebAssembly. It has no files, network or processes: only the functions of `Host`. */
export class Sandbox {
  readonly #context: QuickJSContext;
  readonly #services: Services;
  readonly #runner: (name: keyof Runner) => QuickJSHandle;
  #fuel = { running: Infinity, loading: 0 };
  #loading = '';
  /** The work so far, as an estimate in milliseconds. It is made from counts, so it is the same every time. */
  spent = 0;

  /** Nothing needs closing: all that it holds is in its own memory, which is collected with it. */
  static async open(services: Services): Promise<Sandbox> {
    const { Memory } = (globalThis as unknown as { WebAssembly: { Memory: new (pages: object) => never } }).WebAssembly;
    const quiet = { print() {}, printErr() {} } as object;
    const engine = newVariant(variant as never, { wasmMemory: new Memory(PAGES), emscriptenModule: quiet });
    return new Sandbox((await newQuickJSWASMModuleFromVariant(engine)).newContext(), services);
  }

  private constructor(context: QuickJSContext, services: Services) {
    [this.#context, this.#services] = [context, services];
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => {
      this.#charge(COSTS.fuel);
      return --this.#fuel[this.#loading ? 'loading' : 'running'] < 0;
    });
    const lender = new Lender((name) => services.setting(name));
    const host: Host = {
      ask: (...args) => services.ask(...args),
      resolve: (...args) => services.resolve(...args),
      read: (version) => services.read(version),
      loading: (file) => (this.#loading = file),
      lend: (request) => {
        this.#charge(request.length * COSTS.lent);
        return lender.lend(request);
      },
    };
    const handle = context.newObject();
    for (const [name, call] of Object.entries(host) as [string, (...args: string[]) => string][]) {
      const wrapped = context.newFunction(name, (...args) => {
        this.#charge(COSTS.call);
        return context.newString(call(...args.map((it) => context.getString(it))));
      });
      context.setProp(handle, name, wrapped);
    }
    const parts = [installSnapshot, installStandIns, installBorrowed, installDates, installPlatform, installFrameworks];
    const main = `(host) => {
      'use strict';
      const guest = { host, evaluate: eval, paths: new WeakMap(), handles: new WeakMap(), refusals: new WeakSet(), imitations: {} };
      guest.createWire = ${createWire.toString()};
      ${parts.map((part) => `(${part.toString()})(guest);`).join('\n')}
      return (${createRunner.toString()})(guest, (${createLoader.toString()})(guest));
    }`;
    const runner = context.callFunction(context.evalCode(main).unwrap(), context.undefined, handle).unwrap();
    const methods: Partial<Record<keyof Runner, QuickJSHandle>> = {};
    this.#runner = (name) => (methods[name] ??= context.getProp(runner, name));
  }

  /** Throws if the engine broke, after which it must not be used again. */
  run(world: string, code: string, fuel: number): Run {
    const { runtime } = this.#context;
    this.#fuel = { running: fuel, loading: LOADING_FUEL };

    const isSpent = (): boolean => this.#fuel.running < 0 || this.#fuel.loading < 0;
    const early = this.#call('start', world, code);
    const report = runtime.hasPendingJob() ? undefined : early;
    for (let timers = 0; timers < MOST_TIMERS && !report; timers++) {
      if (runtime.hasPendingJob()) runtime.executePendingJobs(MOST_JOBS).dispose();
      if (runtime.hasPendingJob()) this.#fuel.running = -1;
      if (isSpent() || !this.#call('tick')) break;
    }
    // A chain of promises ends only when one of its jobs is interrupted.
    for (let round = 0; runtime.hasPendingJob(); round++) {
      if (round > 10) throw new Error('its promises never came to rest');
      runtime.executePendingJobs(MOST_JOBS).dispose();
    }
    const wasCut = isSpent();
    if (this.#fuel.loading < 0 && this.#loading) this.#services.giveUpOn(this.#loading);
    [this.#fuel.running, this.#loading] = [LOADING_FUEL, ''];
    const [text = '', hits = '[]', escapes = '[]'] = (report || this.#call('finish'))?.split('\n') ?? [];
    const end = /"end":"(\w+)","error":"(InternalError: out of memory|null")?/.exec(text);
    const isEndless = wasCut || !end || end[2] !== undefined;
    this.#charge(COSTS[wasCut || end?.[2] ? 'endless' : 'run'] + (code.length / 2 + text.length) * COSTS.character);
    if (isEndless) this.forget();
    return {
      text,
      end: isEndless ? 'unfinished' : behaviourSchema.shape.end.parse(end[1]),
      hits: hits === '[]' ? [] : hits.slice(1, -1).split(',').map(Number),
      escapes: escapes === '[]' ? [] : escapesSchema.parse(JSON.parse(escapes)),
    };
  }

  /** The module whose top level is running, or was when the engine was stopped. */
  get loading(): string {
    return this.#loading;
  }

  /** The next run loads the project's modules anew. */
  forget(): void {
    this.#fuel.running = LOADING_FUEL;
    this.#call('forget');
  }

  /** A package is loaded only once, which is not to use up the trials of the first function that needs it. */
  #charge(cost: number): void {
    if (!this.#loading.includes('/node_modules/')) this.spent += cost;
  }

  /** Undefined if the guest threw or was interrupted. */
  #call(name: keyof Runner, ...args: string[]): string | undefined {
    const context = this.#context;
    const handles = args.map((it) => context.newString(it));
    const result = context.callFunction(this.#runner(name), context.undefined, handles);
    const text = result.error ? undefined : context.getString(result.value);
    for (const handle of [...handles, result]) handle.dispose();
    return text;
  }
}

export function behaviourOf({ text, end }: Run): Behaviour {
  if (!text) return { results: [], end, error: '', isCrash: false, state: {}, calls: [], rest: '' };
  return { ...behaviourSchema.parse(JSON.parse(text)), end };
}
