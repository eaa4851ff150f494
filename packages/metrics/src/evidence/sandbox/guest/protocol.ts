/*
 * The functions in this folder run inside QuickJS, to which they are sent as source text. So each must stand alone:
 * it may import types, and use nothing else from outside its own body.
 */

import type { createWire } from './wire.js';

/** What the sandbox can ask of Ralph. It has nothing else, and only strings pass. */
export interface Host {
  /**
   * Code for what a stand-in gives for a step: `.name`, `(arguments)`, or, with no path, a global's name. Some steps need
   * no answer, and only say what happened to it: `=name` for a write, `!text` and `!instanceof`.
   * A `steady` answer does not depend on the trial.
   */
  ask(path: string, step: string, steady: '' | 'steady'): string;
  /** A `Resolved`, as JSON. */
  resolve(world: string, importer: string, specifier: string): string;
  /** The JavaScript of a `Resolved` module, as CommonJS. */
  read(version: string): string;
  /** Says which module's top level is running, if any. */
  loading(file: string): string;
  /** Calls one of the functions that Node lends. The request and the `Reply` are written by a `Wire`. */
  lend(request: string): string;
}

export type Reply =
  { kind: 'value'; value: unknown } | { kind: 'error'; name: string; message: string } | { kind: 'too large' };

/** The classes that Node lends. */
export type Catalogue = { name: string; isIterable: boolean; members: [string, 'method' | 'bound' | 'property'][] }[];

export type Resolved =
  | { kind: 'stand-in'; name: string }
  | { kind: 'project' | 'package'; file: string; version: string; isEsm: boolean; name: string };

/** A value as it was at one moment. A string is the code of a primitive. */
export type Snapshot = string | { type: string; entries: Record<string, Snapshot> };

export interface Call {
  callee: string;
  args: Snapshot[];
  /** The path and the step that the host was asked for it. */
  question: string;
}

/** All that is compared between the two sides of a trial. */
export interface Behaviour {
  /** One for each step that ended. */
  results: Snapshot[];
  /** `unfinished` if a step never ended, `invalid` if its arguments could not be built or the sandbox has a gap. */
  end: 'done' | 'threw' | 'unfinished' | 'invalid';
  error: string;
  /** The error was not the code's own: the language or a built-in refused a value. */
  isCrash: boolean;
  /** Arguments, the instance, the module's variables and, after an `@`, what stand-ins gave, after the last step. */
  state: Record<string, Snapshot>;
  calls: Call[];
  /** Digests of what was too large for the snapshots. */
  rest: string;
}

/** A function that the code handed out, which a later step can call. */
export interface Escape {
  label: string;
  /** The probe at its entry. */
  probe: number;
}

/** The code of a trial evaluates to this. */
export interface Trial {
  file: string;
  /** Runs the module's top level again first. With `observed`, what that does is part of the behaviour. */
  reload: '' | 'quietly' | 'observed';
  steps: { args(): unknown[]; run(args: unknown[]): unknown; names: string[]; result: string }[];
  watch: Record<string, () => unknown>;
}

/** What belongs to the run in progress. */
export interface Current {
  behaviour: Behaviour;
  hits: Set<number>;
  escapes: Map<string, { probe: number; call: unknown; holder: unknown }>;
  /** What stand-ins have answered or been given, by path. */
  answers: Map<string, unknown>;
  timers: { id: number; at: number; run(): unknown }[];
  now: number;
  seed: number;
  /** Of the time zone, in minutes, once the code has needed it. */
  offset?: number;
  /** Why the sandbox could not do what the real platform does. */
  gap?: string;
  /** How code that runs now is treated: `hidden` logs no calls, `steady` also gets steady answers. */
  mode: 'observed' | 'hidden' | 'steady' | 'package';
}

/** Shared by the parts of the guest. */
export interface Guest {
  host: Host;
  current: Current;
  /** `eval`, in the global scope. */
  evaluate(code: string): unknown;
  /** Paths, by stand-in. */
  paths: WeakMap<object, string>;
  /** Handles, by borrowed instance. */
  handles: WeakMap<object, unknown[]>;
  /** The errors that borrowed code threw. */
  refusals: WeakSet<object>;
  createWire: typeof createWire;
  /** Calls one of the functions that Node lends. */
  borrow(name: string, ...args: unknown[]): unknown;
  /** Functions found in `value` become escapes under `label`. */
  snapshot(value: unknown, label?: string): Snapshot;
  standIn: (path: string, kind?: 'function' | 'object' | 'forged', ofClass?: () => unknown) => object;
  answer(path: string, step: string): unknown;
  /** Globals and modules that are simple enough to imitate. */
  imitations: Record<string, unknown>;
  /** The top-level names of a module in the current world. */
  scope(file: string): unknown;
}
