import type { MessagePort } from 'node:worker_threads';
import type { InstalledCompiler } from '../typescript/compiler.js';

/** To the thread. A context crosses in two parts, because its functions must stay where they are. */
export interface JobMessage {
  job: string;
  args: unknown[];
  /** Left out where it is that of the last job which was marked `keep`. */
  data: object | undefined;
  keep: boolean;
  functions: string[];
  cwd: string;
  compiler: InstalledCompiler | undefined;
  /** For this job's calls and its result. */
  port: MessagePort;
}

export type Result<T> = { kind: 'value'; value: T } | { kind: 'error'; error: unknown };

/** From the thread: a call of one of the context's functions. */
export interface CallMessage {
  kind: 'call';
  name: string;
  args: unknown[];
  /** Gets a `CallAnswer` and, after `promise`, the `Result`. */
  port: MessagePort;
  /** Set to 1 once the first answer is sent. The thread sleeps until then, so that a plain function stays plain. */
  answered: Int32Array;
}

export type CallAnswer = Result<unknown> | { kind: 'promise' };

export function resultOf<T>(promise: Promise<T>): Promise<Result<T>> {
  return promise.then(
    (value) => ({ kind: 'value', value }),
    (error: unknown) => ({ kind: 'error', error }),
  );
}

export function valueOf<T>(result: Result<T>): T {
  if (result.kind === 'error') throw result.error;
  return result.value;
}
