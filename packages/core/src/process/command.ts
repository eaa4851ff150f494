import type { Mount } from './mounts.js';

/** A string goes through the platform's shell; an array is a program and its arguments, with no shell. */
export type Command = string | readonly string[];

export interface CommandOptions {
  /** Added to the environment. `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  /** The file to give as standard input, which is otherwise empty. */
  inputFile?: string;
  /** Called with each line of standard output. */
  onLine?: (line: string) => void;
  /** @internal Called with output as it arrives. Unlike `onLine`, it costs nothing per line. */
  onChunk?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
  /** Ends the command early. */
  signal?: AbortSignal;
  /** @internal How it is asked to end, before it is killed. By default SIGTERM. */
  stopSignal?: 'SIGINT';
  /** Further paths that the command may write under `sandbox`. */
  writable?: readonly string[];
  /** @internal Stores of keys that it may read even under `sandbox`. */
  revealed?: readonly string[];
  /** @internal What it finds in place of the user's files under `sandbox`. */
  mounts?: readonly Mount[];
}

export interface CommandResult {
  /** Only after `exit` is the output known to be whole. */
  ending: 'exit' | 'killed' | 'timeout' | 'aborted' | 'overflow' | 'missing';
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** What metrics, guards and agents all get. */
export interface Context {
  /** The folder to work in: a clone's counterpart of the folder where the run started. */
  cwd: string;
  /** The top of that clone. */
  root: string;
  /** The tsconfig files that the user named, relative to `cwd`. */
  project: readonly string[];
  signal: AbortSignal;
  /** Runs a command in `cwd`, within the time limit and the sandbox, and ends all that it started. */
  run(command: Command, options?: CommandOptions): Promise<CommandResult>;
}

export function outputOf({ stdout, stderr }: CommandResult): string {
  return stdout && stderr ? `${stdout}\n${stderr}` : stdout || stderr;
}

export function succeeded(result: CommandResult): boolean {
  return result.ending === 'exit' && result.exitCode === 0;
}

/** Completes a sentence that starts with the command. */
export function describeEnding({ ending, exitCode }: CommandResult): string {
  switch (ending) {
    case 'exit':
      return `exited with ${exitCode}`;
    case 'killed':
      return 'was killed by a signal';
    case 'timeout':
      return 'ran out of time';
    case 'aborted':
      return 'was stopped';
    case 'overflow':
      return 'printed more than the limit of 64 MB';
    case 'missing':
      return 'was not found';
  }
}
