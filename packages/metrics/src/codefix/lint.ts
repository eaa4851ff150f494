import { join } from 'node:path';
import type { AgentContext } from '@ralph/core';
import { readText, writeWhole } from '@ralph/core/base';
import { rerun } from '../shell/rerun.js';
import { stepsOf } from '../shell/scripts.js';
import { bulkSuppressionsIn, formatOf, TOOLS, toolOf } from '../tools/index.js';

/** Whether a metric of this format comes from a linter that has safe fixes. */
export function fixesLint(format: string | undefined): boolean {
  return TOOLS.some((tool) => tool.fix && tool.format?.name === format);
}

/** Applies each linter's own safe fixes, to the files and under the config that its metric uses. */
export async function fixLint(context: AgentContext): Promise<void> {
  for (const { commands, format } of context.metrics) {
    for (const step of commands.flatMap((command) => stepsOf(command, context.cwd))) {
      const args = formatOf(step) === format ? toolOf(step).fix?.(step) : undefined;
      if (!args) continue;
      context.report(`applying the safe fixes of ${step.program}`);
      // A linter exits 1 while findings are left, and the judge measures whatever it did.
      await rerun(step, args, context);
    }
  }
  await undoOffLimits(context);
}

/** A linter fixes all that its command reads. A list that it has pruned is true only with all of those fixes. */
async function undoOffLimits(context: AgentContext): Promise<void> {
  const list = join(context.scratch, 'edited');
  await context.run(['git', 'diff', '--name-only', '--relative', '-z', `--output=${list}`]);
  const edited = (readText(list) ?? '').split('\0').filter(Boolean);
  const unwanted = edited.filter((path) => context.isOffLimits?.(path));
  if (unwanted.length === 0 || edited.some(bulkSuppressionsIn)) return;
  writeWhole(list, `${unwanted.join('\0')}\0`);
  await context.run(['git', 'checkout-index', '--force', '-z', '--stdin'], { inputFile: list });
}
