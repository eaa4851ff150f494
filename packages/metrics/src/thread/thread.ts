// The entry point of the compiler's thread.
import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort } from 'node:worker_threads';
import { useCompiler } from '../typescript/compiler.js';
import { JOBS } from './jobs.js';
import { type CallAnswer, type CallMessage, type JobMessage, type Result, resultOf, valueOf } from './messages.js';

/** A context's data, and the port of the job that now uses it. */
interface Held {
  data: object;
  port: MessagePort | undefined;
}

/** Nothing here needs to listen for an abort: the whole thread is ended instead. */
const signal = new AbortController().signal;
let kept: Held | undefined;

parentPort?.on('message', (message: JobMessage) => {
  void resultOf(runJob(message)).then((result) => message.port.postMessage(result));
});

async function runJob({ job, args, data, keep, functions, cwd, compiler, port }: JobMessage): Promise<unknown> {
  const held = data || !kept ? { data: data ?? {}, port } : Object.assign(kept, { port });
  if (keep) kept = held;
  useCompiler(cwd, compiler);
  const remote = functions.map((name) => [name, (...given: unknown[]) => call(held, name, given)] as const);
  const context = { ...held.data, ...Object.fromEntries(remote), signal };
  try {
    const action: unknown = Reflect.get(JOBS, job);
    return typeof action === 'function' ? await Reflect.apply(action, JOBS, [context, ...args]) : undefined;
  } finally {
    Object.assign(held, { port: undefined });
  }
}

function call({ port }: Held, name: string, args: unknown[]): unknown {
  if (!port) throw new Error(`${name} was called after its job had ended.`);
  const { port1, port2 } = new MessageChannel();
  const message: CallMessage = {
    kind: 'call',
    name,
    args,
    port: port2,
    answered: new Int32Array(new SharedArrayBuffer(4)),
  };
  port.postMessage(message, [port2]);
  Atomics.wait(message.answered, 0, 0);
  const received: { message: CallAnswer } | undefined = receiveMessageOnPort(port1);
  // A channel that stays open is never collected, in either thread.
  const finish = (result: Result<unknown>): unknown => {
    port1.close();
    return valueOf(result);
  };
  if (received && received.message.kind !== 'promise') return finish(received.message);
  return new Promise<Result<unknown>>((resolve) => port1.once('message', resolve)).then(finish);
}
