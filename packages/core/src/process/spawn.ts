import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { LIMITS } from '../base/limits.js';
import type { Command, CommandOptions, CommandResult } from './command.js';
import { type Environment, findProgram } from './environment.js';
import { Lines, Tail } from './output.js';
import { killTree, signalTree } from './tree.js';
import { OWNER, startWatchdog, watch } from './watchdog.js';

export interface SpawnOptions extends Omit<CommandOptions, 'env' | 'writable'> {
  cwd: string;
  /** The whole environment. */
  env: Environment;
  timeoutMs: number;
  /** `whole` ends the command rather than lose output; `tail` lets it print without end. */
  keep: 'whole' | 'tail';
  onOutput?: (chunk: Buffer) => void;
}

const TAIL_BYTES = 64 * 1024;
/** Between SIGTERM and SIGKILL. CI systems allow little more after their own signal. */
const GRACE_MS = 1500;
/** A descendant that could not be found may hold the pipes open for ever. */
const DRAIN_MS = 1000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

let commands = 0;

/** Runs a command to its end, with bounded output, and leaves none of its descendants alive. */
export async function spawnCommand(command: Command, options: SpawnOptions): Promise<CommandResult> {
  const { cwd, env, signal, keep } = options;
  const shell = typeof command === 'string';
  const [program = '', ...args] = shell ? [command] : command;
  const nothing = { exitCode: null, stdout: '', stderr: '' };
  if (signal?.aborted) return { ending: 'aborted', ...nothing };
  if (!shell && !findProgram(program, env, cwd)) return { ending: 'missing', ...nothing };

  startWatchdog();
  const id = `${++commands}.`;
  const input = options.inputFile === undefined ? undefined : openSync(options.inputFile, 'r');
  const child = execa(program, args, {
    cwd,
    env: { ...env, [OWNER]: id },
    extendEnv: false,
    shell,
    detached: process.platform !== 'win32',
    ...(input === undefined ? { stdin: 'ignore' } : { stdin: openFile(input) }),
    encoding: 'buffer',
    buffer: false,
    reject: false,
    cleanup: false,
  });
  if (input !== undefined) closeSync(input);
  if (child.pid === undefined) return { ending: 'missing', ...nothing, stderr: (await child).shortMessage ?? '' };

  const tree = { leaders: [child.pid], tag: `${OWNER}=${id}` };
  const unwatch = watch(child.pid);
  let stopped: CommandResult['ending'] | undefined;
  let force: NodeJS.Timeout | undefined;
  const stop = (why: CommandResult['ending']): void => {
    if (stopped) return;
    stopped = why;
    signalTree(tree, options.stopSignal ?? 'SIGTERM');
    force = setTimeout(killTree, GRACE_MS, tree);
  };
  const abort = (): void => stop('aborted');
  const timer = setTimeout(stop, Math.min(options.timeoutMs, LONGEST_TIMER_MS), 'timeout');
  signal?.addEventListener('abort', abort);

  const limit = keep === 'whole' ? LIMITS.outputBytes : TAIL_BYTES;
  const [stdout, stderr] = [new Tail(limit), new Tail(limit)];
  const lines = options.onLine && new Lines(options.onLine);
  const collect = (tail: Tail, chunk: Buffer): void => {
    if (stopped === 'overflow') return;
    tail.add(chunk);
    options.onOutput?.(chunk);
    if (keep === 'whole' && stdout.total + stderr.total > limit) stop('overflow');
  };
  child.stderr.on('data', (chunk: Buffer) => {
    collect(stderr, chunk);
    options.onChunk?.(chunk, 'stderr');
  });
  child.stdout.on('data', (chunk: Buffer) => {
    collect(stdout, chunk);
    options.onChunk?.(chunk, 'stdout');
    lines?.add(chunk);
  });

  const exitCode = await new Promise<number | null>((resolve) => child.once('exit', resolve));
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  // On Windows the id of an ended process may already belong to a stranger.
  if (process.platform !== 'win32') killTree(tree);
  await Promise.race([child, sleep(DRAIN_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  lines?.flush();
  clearTimeout(force);
  unwatch();

  if (stopped === 'overflow') return { ending: stopped, ...nothing };
  const ending = stopped ?? (exitCode === null ? 'killed' : 'exit');
  return { ending, exitCode, stdout: stdout.text(), stderr: stderr.text() };
}

/** A real file, unlike Node's socket pairs, can be opened as `/dev/stdin`. execa takes any descriptor but types 3 to 9. */
function openFile(descriptor: number): 3 {
  return descriptor as 3;
}
