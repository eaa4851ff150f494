import { join } from 'node:path';
import { RalphError } from '@ralph/core';
import { readText, writeWhole } from '@ralph/core/base';
import { chooseConfinement, describeConfinement, type RunOptions } from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import { ask } from '../text/ask.js';
import { hasTerminal, printError } from '../text/terminal.js';

/** Where nothing can confine the agent, asks whether to do without. With no terminal, the run itself refuses. */
export async function askIfUnconfined(
  options: Pick<RunOptions, 'sandbox' | 'agents' | 'review'>,
  home: string,
): Promise<void> {
  if (!hasTerminal() || options.sandbox !== undefined) return;
  const confinement = await chooseConfinement(options);
  if (confinement.kind !== 'impossible') return;
  printError(describeConfinement(confinement));
  if (!(await agrees('Run the agent with your full rights?')))
    throw new RalphError('sandbox-unavailable', 'No agent was started.');
  // The answer holds for all that this command goes on to do.
  process.env.RALPH_SANDBOX = 'off';
  const path = join(home, '.ralph', 'config.toml');
  if (!(await agrees(`Save \`sandbox = false\` in ${path}, for all who use that file?`))) return;
  // Further down, the key would belong to a table.
  writeWhole(path, `sandbox = false\n${readText(path) ?? ''}`);
}

async function agrees(question: string): Promise<boolean> {
  return /^y/i.test((await ask(`${question} [y/N] `, interruption())) ?? '');
}
