import type { AgentContext } from '@ralph/core';
import { rerun } from '../shell/rerun.js';
import { stepsOf } from '../shell/scripts.js';
import { formatOf, TOOLS, toolOf } from '../tools/index.js';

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
}
