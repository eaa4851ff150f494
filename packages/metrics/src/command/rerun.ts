import { join } from 'node:path';
import type { CommandResult, Context } from '@ralph/core';
import { foldersUp } from './packages.js';
import { isFile } from './places.js';
import type { Step } from './scripts.js';

const IS_WINDOWS = process.platform === 'win32';

/** Runs one step of a command line alone, with other arguments. Those that it keeps expand as they did before. */
export function rerun(step: Step, args: readonly string[], context: Context): Promise<CommandResult> {
  const spell = (word: string): string => step.spellings.get(word) ?? quote(word);
  const line = [...programOf(step, spell), ...args.map(spell)].join(' ');
  const move = step.cwd === context.cwd ? '' : `cd ${IS_WINDOWS ? '/d ' : ''}${quote(step.cwd)} && `;
  // A value that the shell computes is not known here, and is better left as it is inherited.
  const env = Object.fromEntries(Object.entries(step.env).filter(([, value]) => !/[$`%]/.test(value)));
  return context.run(move + line, { env });
}

function programOf({ program, written, cwd, via }: Step, spell: (word: string) => string): string[] {
  const launcher = via.at(-1);
  if (launcher?.program === 'node') return ['node', spell(written)];
  const name = IS_WINDOWS ? `${program}.cmd` : program;
  const installed = foldersUp(cwd)
    .map((folder) => join(folder, 'node_modules', '.bin', name))
    .find(isFile);
  if (written === program && installed) return [quote(installed)];
  // `npx` and `pnpm dlx` fetch their program, and yarn can keep it outside any `node_modules`.
  const index = launcher?.args.indexOf(written) ?? -1;
  if (launcher && index >= 0 && /^(npx|pnpx|bunx|npm|pnpm)$/.test(launcher.program) && launcher.cwd === cwd) {
    return [launcher.program, ...launcher.args.slice(0, index + 1).map(spell)];
  }
  return written === program && via.some((each) => each.program === 'yarn')
    ? ['yarn', 'run', program]
    : [spell(written)];
}

function quote(word: string): string {
  if (/^[-\w./:=@]+$/.test(word)) return word;
  return IS_WINDOWS ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
}
