// No timer or signal handler can run while the compiler works, which takes seconds at a stretch. So it works in a
// thread of its own, and an abort ends that thread.
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Context } from '@ralph/core';
import { systemCode } from '@ralph/core/base';
import { chosenCompiler } from '../typescript/compiler.js';
import type { JOBS } from './jobs.js';
import { type CallAnswer, type CallMessage, type JobMessage, type Result, resultOf, valueOf } from './messages.js';

type Jobs = typeof JOBS;

interface Thread {
  worker: Worker;
  /** What each job under way does if the thread ends. Without an error, another job's abort ended it. */
  onEnd: Set<(error?: unknown) => void>;
  /** Stands for the data that the thread keeps. */
  kept?: WeakRef<object>;
}

/** The checker makes many short-lived objects. Four times the usual room for them saves a tenth of its time on a large project. */
const YOUNG_HEAP = { maxYoungGenerationSizeMb: 192 };

let current: Thread | undefined;

/** Jobs with the same `sharedBy` have the same data in their contexts, which then crosses only once. */
export async function inThread<Name extends keyof Jobs>(
  job: Name,
  [context, ...args]: Parameters<Jobs[Name]>,
  sharedBy?: object,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  for (;;) {
    context.signal.throwIfAborted();
    const result = await tryJob<Awaited<ReturnType<Jobs[Name]>>>(job, context, args, sharedBy);
    if (result) return valueOf(result);
  }
}

/** Undefined if the thread was ended meanwhile. */
function tryJob<T>(job: string, context: Context, args: unknown[], sharedBy?: object): Promise<Result<T> | undefined> {
  const thread = (current ??= start());
  const { signal, ...fields } = context;
  const entries = Object.entries<unknown>(fields);
  const isKept = sharedBy !== undefined && thread.kept?.deref() === sharedBy;
  if (sharedBy) thread.kept = new WeakRef(sharedBy);
  const { port1, port2 } = new MessageChannel();
  const message: JobMessage = {
    job,
    args,
    data: isKept ? undefined : Object.fromEntries(entries.filter(([, value]) => typeof value !== 'function')),
    keep: sharedBy !== undefined,
    functions: entries.flatMap(([name, value]) => (typeof value === 'function' ? name : [])),
    cwd: context.cwd,
    // A judge with no clone runs none of the project's code, not even a compiler that an earlier run chose there.
    compiler: 'unwritten' in context ? undefined : chosenCompiler(context),
    port: port2,
  };
  thread.worker.postMessage(message, [port2]);
  return new Promise((resolve) => {
    const abort = (): void => end(thread);
    const onEnd = (error?: unknown): void => finish(error === undefined ? undefined : { kind: 'error', error });
    const finish = (result: Result<T> | undefined): void => {
      signal.removeEventListener('abort', abort);
      thread.onEnd.delete(onEnd);
      port1.close();
      resolve(result);
    };
    signal.addEventListener('abort', abort);
    thread.onEnd.add(onEnd);
    port1.on('message', (got: CallMessage | Result<T>) => (got.kind === 'call' ? answer(context, got) : finish(got)));
    // The port closes when the thread dies, and must not let the process end before the cause is known.
    port1.on('close', () => thread.onEnd.has(onEnd) && thread.worker.ref());
  });
}

function answer(context: Context, { name, args, port, answered }: CallMessage): void {
  const send = (message: CallAnswer): void => port.postMessage(message);
  try {
    const action: unknown = Reflect.get(context, name);
    const value: unknown = typeof action === 'function' ? Reflect.apply(action, context, args) : undefined;
    send(value instanceof Promise ? { kind: 'promise' } : { kind: 'value', value });
    if (value instanceof Promise) void resultOf<unknown>(value).then(send);
  } catch (error) {
    send({ kind: 'error', error });
  }
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

function start(): Thread {
  // Flags such as --input-type describe the user's script, and a thread with them would not start.
  const worker = new Worker(new URL('./thread.js', import.meta.url), { execArgv: [], resourceLimits: YOUNG_HEAP });
  const thread: Thread = { worker, onEnd: new Set() };
  const remedy = 'The compiler ran out of memory. Give it more with NODE_OPTIONS=--max-old-space-size=8192.';
  worker.on('error', (error) =>
    end(thread, systemCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new Error(remedy) : error),
  );
  worker.on('exit', () => end(thread, new Error("The compiler's thread ended by itself.")));
  worker.unref();
  return thread;
}

function end(thread: Thread, error?: unknown): void {
  if (current === thread) current = undefined;
  void thread.worker.terminate();
  for (const onEnd of thread.onEnd) onEnd(error);
}
