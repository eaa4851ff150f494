import type { Context } from '@ralph/core';
import { excerpt, indent, oneLine } from '@ralph/core/base';
import { describeEnding, outputOf, succeeded } from '@ralph/core/internal';
import type { Task } from './plan.js';

/** The code of a finding for a task that is ticked, but whose verify command fails. */
export const UNPROVEN = 'verify';

/**
 * Gives a function that runs a task's verify commands, and says why one fails. Tasks often share a command, so each
 * runs only once. Only the user's `commands` run: what an agent notes under its task is text, even in their form.
 */
export function verifier(
  context: Context,
  commands: readonly string[],
): (task: Pick<Task, 'text' | 'verify'>) => Promise<string | undefined> {
  const failures = new Map<string, string | undefined>();
  const run = async (command: string): Promise<string | undefined> => {
    const result = await context.run(command, { signal: context.signal });
    const output = excerpt(outputOf(result), 2000);
    return succeeded(result) ? undefined : `${describeEnding(result)}.${output && `\n${indent(output)}`}`;
  };
  return async ({ text, verify }) => {
    for (const command of verify.filter((each) => commands.includes(each))) {
      if (!failures.has(command)) failures.set(command, await run(command));
      const failure = failures.get(command);
      if (failure) return `The verify command of "${oneLine(text, 80)}", \`${command}\`, ${failure}`;
    }
    return undefined;
  };
}
