import { msSince } from '../base/limits.js';
import type { Command, CommandOptions, Context } from './command.js';
import { confine, type Sandbox } from './sandbox.js';
import { type SpawnOptions, spawnCommand } from './spawn.js';

export interface ContextOptions
  extends Omit<Context, 'run'>,
    Pick<SpawnOptions, 'env' | 'timeoutMs' | 'keep' | 'onOutput'> {
  sandbox?: Sandbox | undefined;
  log?: (entry: object) => void;
}

export function createContext(options: ContextOptions): Context {
  const { cwd, root, project, signal, sandbox, timeoutMs, keep, onOutput, log } = options;
  const run: Context['run'] = async (command: Command, own: CommandOptions = {}) => {
    const confined = sandbox ? confine(command, options.env, sandbox, own) : { command, env: {} };
    const env = { ...options.env, ...confined.env, ...own.env };
    const began = performance.now();
    const signals = own.signal ? AbortSignal.any([signal, own.signal]) : signal;
    const result = await spawnCommand(confined.command, {
      ...own,
      cwd,
      env,
      timeoutMs,
      keep,
      onOutput,
      signal: signals,
    });
    log?.({ command, cwd, ms: msSince(began), ending: result.ending, exitCode: result.exitCode });
    return result;
  };
  return { cwd, root, project, signal, run };
}
