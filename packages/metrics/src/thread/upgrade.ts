import { resolve } from 'node:path';
import { type Metric, RalphError } from '@ralph/core';
import type { RunOptions } from '@ralph/core/internal';
import * as z from 'zod';
import { checkersAt } from '../goals/commands.js';
import { stepsOf } from '../shell/scripts.js';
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
  const lines = checkersAt(cwd)
    .filter(({ subject }) => subject === 'types' || subject === 'tests')
    .flatMap(({ ways }) => ways.find((way) => way.every(staysInOneFolder)) ?? ways[0] ?? []);
  if (lines.length > 0) return lines.map((line) => command(line));
  throw new RalphError(
    'invalid-option',
    'This project has no type checker or tests that could show what the upgrade breaks. Name a command with --metric.',
  );
}
