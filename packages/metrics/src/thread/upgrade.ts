import { resolve } from 'node:path';
import { type Metric, RalphError } from '@ralph/core';
import { describeEnding, outputOf, type RunOptions } from '@ralph/core/internal';
import * as z from 'zod';
import { checkersAt } from '../goals/commands.js';
import { stepsOf } from '../shell/scripts.js';
import { toolOf } from '../tools/index.js';
import { describeUpgrade } from '../upgrade/briefing.js';
import { bump } from '../upgrade/bump.js';
import { parseTargets } from '../upgrade/target.js';
import { command } from './plugins.js';

const Upgrading = z.object({ upgrade: z.array(z.string()).min(1), cwd: z.string().default('.') });

/** Adds what the option `upgrade` needs and core knows nothing of: the bump, the prompt's section and a default goal. */
export function withUpgrade(options: RunOptions): RunOptions {
  // Core says what is wrong with options of another shape.
  const { data } = Upgrading.safeParse(options);
  if (!data) return options;
  const targets = parseTargets(data.upgrade);
  const checkout = resolve(data.cwd);
  return {
    ...options,
    ...([options.metric ?? []].flat().length === 0 && { metric: typesAndTests(checkout), excusesOld: true }),
    groundwork: [bump(targets)],
    sections: (cwd) => [
      { title: 'The upgrade', text: describeUpgrade(targets, checkout, cwd) },
      ...(options.sections?.(cwd) ?? []),
    ],
  };
}

function typesAndTests(cwd: string): Metric[] {
  // A script that runs a whole workspace usually stops at the first package that fails.
  const staysInOneFolder = (line: string): boolean => new Set(stepsOf(line, cwd).map((step) => step.cwd)).size <= 1;
  const metrics = checkersAt(cwd)
    .filter(({ subject }) => subject === 'types' || subject === 'tests')
    .flatMap(({ subject, ways }) =>
      (ways.find((way) => way.every(staysInOneFolder)) ?? ways[0] ?? []).map((line) =>
        subject === 'tests' && !listsFailures(line, cwd) ? passOrFail(line) : command(line),
      ),
    );
  if (metrics.length > 0) return metrics;
  throw new RalphError(
    'invalid-option',
    'This project has no type checker or tests that could show what the upgrade breaks. Name a command with --metric.',
  );
}

/** A runner that Ralph does not know lists none, and one behind a compiler does not even start while the types are broken. */
function listsFailures(line: string, cwd: string): boolean {
  const subjects = stepsOf(line, cwd).map((step) => toolOf(step).format?.subject);
  return subjects.includes('tests') && !subjects.includes('types');
}

/** Reads 1 until the command passes. */
function passOrFail(line: string): Metric {
  return {
    ...command(line),
    async measure(context) {
      const result = await context.run(line);
      const output = outputOf(result);
      if (result.ending !== 'exit')
        return { kind: 'invalid', reason: `\`${line}\` ${describeEnding(result)}.`, output };
      return { kind: 'valid', value: Number(result.exitCode !== 0), output, subject: 'tests' };
    },
  };
}
