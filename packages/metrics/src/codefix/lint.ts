import { join } from 'node:path';
import type { AgentContext } from '@ralph/core';
import { withoutOptions } from '../shell/arguments.js';
import { isFile } from '../shell/places.js';
import { rerun } from '../shell/rerun.js';
import { type Invocation, stepsOf } from '../shell/scripts.js';

/** Gives the arguments that apply a linter's safe fixes, from the way that the metric runs it. */
type Fixer = (invocation: Invocation) => string[] | undefined;

const eslint: Fixer = ({ args, cwd }) => [
  ...withoutOptions(args, /^(-f|--format|-o|--output-file|--cache-location)$/, /^--(fix|fix-dry-run|cache)$/),
  '--fix',
  // ESLint fails on a bulk suppression whose finding is gone.
  ...(isFile(join(cwd, 'eslint-suppressions.json')) ? ['--prune-suppressions'] : []),
];

const oxlint: Fixer = ({ args }) => [
  ...withoutOptions(args, /^(-f|--format)$/, /^--fix(-suggestions|-dangerously)?$/),
  '--fix',
];

const biome: Fixer = ({ args: [verb = '', ...args] }) => {
  if (!/^(lint|check|format|ci)$/.test(verb)) return undefined;
  const kept = withoutOptions(args, /^--(reporter|reporter-file|threads)$/, /^--(write|fix|unsafe|suppress)$/);
  // `ci` is `check` without the power to write.
  return [verb === 'ci' ? 'check' : verb, '--write', ...kept];
};

const FIXERS = new Map(Object.entries({ eslint, oxlint, biome }));

/** Whether a metric of this format comes from a linter that has safe fixes. */
export function fixesLint(format: string | undefined): boolean {
  return FIXERS.has(format ?? '');
}

/** Applies each linter's own safe fixes, to the files and under the config that its metric uses. */
export async function fixLint(context: AgentContext): Promise<void> {
  for (const { name, format } of context.metrics) {
    for (const step of fixesLint(format) ? stepsOf(name, context.cwd) : []) {
      const args = step.program === format ? FIXERS.get(format)?.(step) : undefined;
      if (!args) continue;
      context.report(`applying the safe fixes of ${step.program}`);
      // A linter exits 1 while findings are left, and the judge measures whatever it did.
      await rerun(step, args, context);
    }
  }
}
