import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { LIMITS } from '../base/limits.js';
import type { Command, CommandOptions, CommandResult } from './command.js';
import { type Environment, findProgram } from './environment.js';
import { Lines, Tail } from './output.js';
import { killTree, signalTree } from './tree.js';
import { OWNER, startWatchdog, watch } from './watchdog.js';
import { endOrphans, endWindowsTree } from './windows-tree.js';

export interface SpawnOptions extends Omit<CommandOptions, 'env' | 'writable' | 'revealed' | 'mounts'> {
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
const UNENDED =
  '\nWhat this command started may still run: taskkill, wmic and PowerShell all failed. Put one on the PATH.';

let commands = 0;

/** Runs a command to its end, with bounded output, and leaves none of its descendants alive. */
export async function spawnCommand(command: Command, options: SpawnOptions): Promise<CommandResult> {
  const { cwd, env, signal, keep } = options;
  const shell = typeof command === 'string';
  const [program = '', ...args] = shell ? [command] : command;
  const nothing = { exitCode: null, stdout: '', stderr: '' };
  if (signal?.aborted) return { ending: 'aborted', ...nothing };
  const isWindows = process.platform === 'win32';
  const found = shell ? program : findProgram(program, env, cwd);
  if (found === undefined) return { ending: 'missing', ...nothing };

  startWatchdog();
  const id = `${++commands}.`;
  const input = options.inputFile === undefined ? undefined : openSync(options.inputFile, 'r');
  const began = Date.now();
  // Given a bare name, Windows would prefer a file in the working folder, which an agent may have written.
  const child = execa(isWindows ? found : program, args, {
    cwd,
    env: { ...env, [OWNER]: id },
    extendEnv: false,
    shell,
    detached: !isWindows,
    ...(input === undefined ? { stdin: 'ignore' } : { stdin: openFile(input) }),
    encoding: 'buffer',
    buffer: false,
    reject: false,
    cleanup: false,
  });
  if (input !== undefined) closeSync(input);
  if (child.pid === undefined) return { ending: 'missing', ...nothing, stderr: (await child).shortMessage ?? '' };

  const tree = { leaders: [child.pid], tag: `${OWNER}=${id}` };
  const leader = { pid: child.pid, began };
  const unwatch = watch(leader);
  let isEnded = true;
  let ended: number | undefined;
  let stopped: CommandResult['ending'] | undefined;
  let force: NodeJS.Timeout | undefined;
  const stop = (why: CommandResult['ending']): void => {
    if (stopped) return;
    stopped = why;
    if (isWindows) {
      isEnded = endWindowsTree({ ...leader, ended });
    } else {
      signalTree(tree, options.stopSignal ?? 'SIGTERM');
      force = setTimeout(killTree, GRACE_MS, tree);
    }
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
  ended = Date.now();
  clearTimeout(timer);
  signal?.removeEventListener('abort', abort);
  if (!isWindows) killTree(tree);
  const isDrained = await Promise.race([child, sleep(DRAIN_MS, undefined, { ref: false })]);
  // A search takes long on Windows, so it waits for a sign that something is left.
  if (isWindows && !isDrained) endOrphans({ ...leader, ended });
  child.stdout.destroy();
  child.stderr.destroy();
  lines?.flush();
  clearTimeout(force);
  unwatch();

  if (stopped === 'overflow') return { ending: stopped, ...nothing };
  const ending = stopped ?? (exitCode === null ? 'killed' : 'exit');
  return { ending, exitCode, stdout: stdout.text(), stderr: stderr.text() + (stopped && !isEnded ? UNENDED : '') };
}

/** A real file, unlike Node's socket pairs, can be opened as `/dev/stdin`. execa takes any descriptor but types 3 to 9. */
function openFile(descriptor: number): 3 {
  return descriptor as 3;
}
