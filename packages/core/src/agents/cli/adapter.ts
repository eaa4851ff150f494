import type { z } from 'zod';
import type { Provider } from './providers.js';

/** All that Ralph knows about one CLI. */
export interface Adapter {
  /** The npm package that holds it. */
  package: string;
  /** Completes "To log in, …". */
  login: string;
  /** Variables that make it bill an API account even when the user has a subscription. */
  billingVariables?: readonly string[];
  reports: { tokens: boolean; cost: boolean };
  /** The arguments for one unattended call with a fresh context and the prompt on standard input. */
  headless(call: Call): string[];
  /** The arguments that open it in a terminal with a first message. */
  interactive(message: string): string[];
  env?: Record<string, string | undefined>;
  /** Added to `env` where it must confine itself. */
  ownSandboxEnv?: Record<string, string | undefined>;
  /** For a CLI that reports what it has spent only if it is ended in this way. */
  stopSignal?: 'SIGINT';
  /** Each `@` that it would take for a file to paste into the prompt. */
  mention?: RegExp;
  /** Those that it will call, given these extra arguments and the user's settings. It gets no other's key. */
  providers(args: readonly string[]): Provider[];
  /** For a CLI whose login may be a token that Ralph could push with. It gets that only in a run that does not push. */
  logsInWith?(variable: string): boolean;
  state(home: string, major?: number): State;
  /** The names of further files in its state that may hold a key. */
  keyFiles?: readonly string[];
  /** Whether a sandbox of its own works here, although Ralph's bubblewrap does not. */
  hasOwnSandbox?(): boolean | Promise<boolean>;
  /** Its flags differ between major versions, so Ralph asks for its `--version`. */
  isVersioned?: true;
  /** For a CLI whose memory cannot be switched off: the folder where it keeps that of `cwd`, once it knows `cwd`. */
  memory?(home: string, cwd: string): string | undefined;
  /** By the `type` of a JSON line on standard output. */
  events: Record<string, Reader>;
  /** For a CLI that tells of its retries only on standard error. */
  errorLine?(line: string): Signal[];
  /** For a CLI whose exit code tells the HTTP status of its fault. */
  statusOf?(exitCode: number): number | undefined;
  /** For a CLI that writes its totals to `Call.usageFile`. */
  usageFile?: Reader;
}

/** Where it keeps its settings, its login and its records. */
export interface State {
  folders: string[];
  files?: string[];
  /** The names of the files in `folders` that it renews, and what in them it would run or fetch. */
  login?: { files: string[]; orders?: RegExp };
  /** The one of `folders` whose login lies in a database, which cannot be taken back from a copy. */
  shared?: string;
}

interface Call {
  cwd: string;
  /** Whether it must confine itself. */
  ownSandbox: boolean;
  major: number | undefined;
  /** Folders outside `cwd` in which the agent has files to read or edit. */
  folders: readonly string[];
  usageFile: string;
}

/** What an event means, in the same words for every CLI. */
export type Signal =
  /** With `more`, it continues the text before it. */
  | { kind: 'text'; text: string; more?: boolean }
  | { kind: 'tool'; id: string; name: string; input: unknown }
  /** The CLI did not allow the tool call with this id. */
  | { kind: 'refused'; id: string }
  /** One model call. Of several with one id, the last counts. */
  | { kind: 'call'; id?: string; spent: Spent }
  /** Replaces the sum of the calls. */
  | { kind: 'total'; spent: Spent }
  | { kind: 'context'; tokens?: number; window?: number }
  /** The CLI is trying again by itself. */
  | { kind: 'retry'; fault: Fault }
  /** Adds to what is known about the fault at hand. */
  | { kind: 'fault'; fault: Fault }
  /** It goes on, even if it has given a result. */
  | { kind: 'busy' }
  /** It has nothing more to do. Without `ok`, it went well unless there is a fault at hand. */
  | { kind: 'result'; ok?: boolean };

export interface Spent {
  /** Cached tokens included. */
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

/** The CLI's own account of an error. It never holds words of the model or output of a tool. */
export interface Fault {
  message?: string;
  /** Error codes and response bodies, which help to classify but are not shown. */
  detail?: string;
  status?: number;
  resetsAt?: number;
}

export type Reader = (event: unknown) => Signal[];

/** An event that does not fit its schema means nothing, since these CLIs add and change events often. */
export function on<T>(schema: z.ZodType<T>, read: (event: T) => (Signal | false)[]): Reader {
  return (event) => {
    const parsed = schema.safeParse(event);
    return parsed.success ? read(parsed.data).filter((signal) => signal !== false) : [];
  };
}
