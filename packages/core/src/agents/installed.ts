import type { Context } from '../process/command.js';
import { cloneEnvironment, findProgram } from '../process/environment.js';
import { CLI_NAMES, type CliName } from './cli/names.js';

export function installedClis(): CliName[] {
  return CLI_NAMES.filter((name) => findProgram(name) !== undefined);
}

/** Whether `context.run` would find the program, which may be one of the project's own tools. */
export function canRun(program: string, { cwd, root }: Context): boolean {
  return findProgram(program, cloneEnvironment({ checkout: root, root, cwd }), cwd) !== undefined;
}
