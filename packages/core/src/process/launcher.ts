import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { shWord } from '../base/text.js';
import type { Environment } from './environment.js';

export interface Output {
  exitCode: number | null;
  stdout: Buffer;
  stderr: Buffer;
}

interface Job {
  cwd: string;
  input: string | Uint8Array | undefined;
  timeoutMs: number;
}

/** Starting a shell pays only for a launcher that is used again and again. */
const DIRECT_STARTS = 3;
const IDLE_MS = 1000;
const LONGEST_SHELL_INPUT = 4096;

/**
 * Starts Ralph's own short programs, which are trusted to end. On Linux Node forks to start one, at a cost that grows
 * with its heap and was a third of an iteration's own time. So there a waiting `sh` starts them where it can.
 */
export class Launcher {
  readonly #env: Environment;
  readonly #idle = new Map<ChildProcessWithoutNullStreams, NodeJS.Timeout>();
  #starts = 0;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Rejects if the program cannot be started. */
  run(words: readonly string[], job: Job): Promise<Output> {
    const { cwd, input = '', timeoutMs } = job;
    const isPlain =
      typeof input === 'string' && input.length <= LONGEST_SHELL_INPUT && ![input, ...words].join('').includes('\0');
    if (process.platform !== 'linux' || timeoutMs > 0 || !isPlain || ++this.#starts <= DIRECT_STARTS)
      return this.#directly(words, job);
    const command = words.map(shWord).join(' ');
    const fed = input ? `printf %s ${shWord(input)} | ${command}` : `${command} </dev/null`;
    return this.#throughShell(`cd ${shWord(cwd)} && ${fed}`);
  }

  #directly([program = '', ...args]: readonly string[], { cwd, input, timeoutMs }: Job): Promise<Output> {
    const child = this.#spawn(program, args, cwd, timeoutMs);
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdin.end(input);
    return new Promise((resolve, reject) => {
      child.on('error', reject);
      child.on('close', (exitCode) =>
        resolve({ exitCode, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) }),
      );
    });
  }

  async #throughShell(script: string): Promise<Output> {
    const shell = this.#takeShell();
    const mark = randomBytes(16).toString('hex');
    shell.stdin.write(`${script}\nprintf %03d${mark} $?; printf ${mark} >&2\n`);
    const [stdout, stderr] = await Promise.all([readUpTo(shell.stdout, mark), readUpTo(shell.stderr, mark)]);
    if (!stdout || !stderr) return { exitCode: null, stdout: Buffer.of(), stderr: Buffer.from('It was killed.') };
    hold(shell, 'unref');
    const retire = (): void => {
      this.#idle.delete(shell);
      shell.stdin.end();
    };
    this.#idle.set(shell, setTimeout(retire, IDLE_MS).unref());
    return { exitCode: Number(stdout.subarray(-3).toString()), stdout: stdout.subarray(0, -3), stderr };
  }

  #takeShell(): ChildProcessWithoutNullStreams {
    for (const [shell, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(shell);
      hold(shell, 'ref');
      return shell;
    }
    const shell = this.#spawn('/bin/sh', [], '/', 0);
    return shell.on('error', () => {}).on('exit', () => this.#idle.delete(shell));
  }

  #spawn(program: string, args: readonly string[], cwd: string, timeout: number): ChildProcessWithoutNullStreams {
    // In a group of its own, it is not cut short by the Ctrl-C that makes Ralph save its work.
    const detached = process.platform !== 'win32';
    const child = spawn(program, args, { cwd, env: this.#env, detached, timeout, windowsHide: true });
    child.stdin.on('error', () => {});
    return child;
  }
}

/** Decides whether the shell keeps this process alive. */
function hold(shell: ChildProcessWithoutNullStreams, how: 'ref' | 'unref'): void {
  shell[how]();
  for (const stream of shell.stdio) if (stream instanceof Socket) stream[how]();
}

/** Undefined if the stream closes before it ends in the mark. */
function readUpTo(stream: Readable, mark: string): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let tail = '';
    const finish = (output?: Buffer): void => {
      stream.off('data', take).off('close', closed);
      resolve(output);
    };
    const closed = (): void => finish();
    const take = (chunk: Buffer): void => {
      chunks.push(chunk);
      tail = (tail + chunk.subarray(-mark.length).toString('latin1')).slice(-mark.length);
      if (tail === mark) finish(Buffer.concat(chunks).subarray(0, -mark.length));
    };
    if (stream.closed) closed();
    else stream.on('data', take).on('close', closed);
  });
}
