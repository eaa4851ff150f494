import type { Context } from '@ralph/core';
import type { CommandStep } from '../contracts/command.js';
import { rerun } from '../shell/rerun.js';
import { stepsOf } from '../shell/scripts.js';
import { installedVersion } from './compiler.js';

export function isCompiler({ program }: CommandStep): boolean {
  return program === 'tsc' || program === 'vue-tsc';
}

/** Of the project's TypeScript, or else of the one that these commands run. A minor version never passes 9. */
export async function compilerVersion(commands: readonly string[], context: Context): Promise<number | undefined> {
  const step = commands.flatMap((command) => stepsOf(command, context.cwd)).find(isCompiler);
  const isOwn = !step || (step.written === step.program && !step.launcher.some((word) => /@\d/.test(word)));
  const installed = isOwn ? installedVersion({ ...context, cwd: step?.cwd ?? context.cwd }) : undefined;
  const text = installed ?? (step && (await rerun(step, ['--version'], context)).stdout);
  const version = /\d+\.\d/.exec(text ?? '')?.[0];
  return version === undefined ? undefined : Number(version);
}
