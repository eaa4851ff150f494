import { delimiter, join } from 'node:path';
import type { CommandResult, Context } from '@ralph/core';
import { shellWord } from '@ralph/core/base';
import type { CommandStep } from '../contracts/command.js';
import { foldersUp } from './packages.js';
import { isFile } from './places.js';

/** Runs one step of a command line alone, with these arguments. Those that it had before expand as they did. */
export function rerun(step: CommandStep, args: readonly string[], context: Context): Promise<CommandResult> {
  // A value that the shell computes is not known here, and is better left as it is inherited.
  const env = Object.fromEntries(Object.entries(step.env).filter(([, value]) => !/[$`%]/.test(value)));
  return context.run(lineFor(step, args), { env });
}

function lineFor(step: CommandStep, args: readonly string[]): string {
  const { cwd, launcher, written, asWritten } = step;
  const folders = foldersUp(cwd);
  // Under Plug'n'Play only yarn can start a package's program.
  const isHidden =
    launcher.length === 0 && written !== 'node' && folders.some((each) => isFile(join(each, '.pnp.cjs')));
  const words = [...(isHidden ? ['yarn', 'exec'] : launcher), written, ...args];
  const line = words.map((word) => asWritten.get(word) ?? shellWord(word)).join(' ');
  // As in a package script, the package's own programs come first.
  const path = folders.map((folder) => join(folder, 'node_modules', '.bin')).join(delimiter);
  if (process.platform === 'win32') return `cd /d ${shellWord(cwd)} && set "PATH=${path};%PATH%" && ${line}`;
  return `cd ${shellWord(cwd)} && export PATH=${shellWord(path)}:"$PATH" && ${line}`;
}
