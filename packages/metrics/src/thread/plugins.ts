// The built-in metrics and agent as users get them: the same objects, with the compiler's work sent to its thread.
import { randomUUID } from 'node:crypto';
import type { Agent, Goal, Guard, Metric } from '@ralph/core';
import * as z from 'zod';
import type * as fixer from '../codefix/index.js';
import { findFormatter } from '../goals/formatter.js';
import { defaultGuards } from '../guards/index.js';
import { isScript } from '../languages/index.js';
import * as commandMetric from '../metrics/command/command.js';
import * as tasksMetric from '../metrics/tasks/tasks.js';
import * as tscMetric from '../metrics/tsc/tsc.js';
import { pruningChores } from '../migrations/bulk-lists.js';
import { metricOf } from '../migrations/checkers.js';
import { goalGuard } from '../migrations/guard.js';
import { migrationNamed } from '../migrations/index.js';
import type { GoalName } from '../migrations/names.js';
import { chooseCompiler } from '../typescript/compiler.js';
import { inThread } from './client.js';
import { fixerOf } from './jobs.js';

/** A metric that runs a shell command and counts the errors, warnings or failing tests that it reports. */
export function command(line: string, options?: commandMetric.CommandMetricOptions): Metric {
  return withCauses(commandMetric.command(line, options));
}

/**
 * A metric that counts the type errors of a project and of those that it references. It uses the compiler's API, so it
 * needs no command, builds nothing and parses only the files that changed.
 */
export function tsc(options: tscMetric.TscOptions = {}): Metric {
  return {
    ...withCauses(tscMetric.tsc(options)),
    measure(context) {
      chooseCompiler(context, context.baseline ? 'unless-chosen' : 'anew');
      return inThread('measure', [context, options]);
    },
  };
}

/** A built-in goal, which counts from the syntax tree what no checker reports. It brings its own advice and rules. */
export function goal(name: GoalName): Metric {
  const migration = migrationNamed(name);
  const { groundwork, chore } = migration;
  return {
    name,
    commands: [],
    guards: goalGuards(),
    groundwork,
    findFormatter,
    findHolds: ({ cwd, reading }) => migration.holds(cwd, reading.findings ?? []).map(metricOf),
    findChores: async (context) => [...(chore ? [chore] : []), ...(await pruningChores(context))],
    measure(context) {
      chooseCompiler(context, context.baseline ? 'unless-chosen' : 'anew');
      return inThread('count', [context, name]);
    },
  };
}

/**
 * Counts the open tasks of a Markdown checklist or a prd.json, which agents get one at a time, in order. `file` is
 * relative to the folder of the run, and may be uncommitted or ignored.
 */
export function tasks(file: string, options?: tasksMetric.TasksOptions): Metric {
  return withGuards(tasksMetric.tasks(file, options));
}

/**
 * The agent that needs no model, key or network. For TypeScript errors it writes types that the code itself shows to
 * be right, and leaves the emitted JavaScript as it is. For a linter it runs that tool's own safe fixes.
 * With `assert` it adds instead each `!` for which it has a reason.
 */
export function codefix(options: fixer.CodefixOptions = {}): Agent {
  let run = randomUUID();
  return {
    ...fixerOf(options),
    async prepare(context) {
      chooseCompiler(context, 'anew');
      run = randomUUID();
    },
    run: (context) => inThread('codefix', [context, run, { assert: options.assert }]),
  };
}

function withCauses(metric: Metric): Metric {
  const [line = metric.name] = metric.commands ?? [];
  return {
    ...withGuards(metric),
    causes: async (context) => (context.reading.format === 'tsc' ? inThread('causes', [context, line]) : []),
    prune: async (context) =>
      context.readings.some(({ after }) => after.format === 'tsc') ? inThread('prune', [context]) : new Map(),
    imports: async (context) => (context.reading.format === 'tsc' ? inThread('imports', [context, line]) : new Map()),
  };
}

function withGuards(metric: Metric): Metric {
  return {
    ...metric,
    findFormatter,
    findChores: pruningChores,
    guards: metric.guards?.map((guard) => (defaultGuards().includes(guard) ? moved(guard) : guard)),
  };
}

function builtInGuards(): Guard[] {
  return defaultGuards().map(moved);
}

/** Those, and the one that only a built-in goal brings. */
export function goalGuards(): Guard[] {
  return [...builtInGuards(), moved(goalGuard)];
}

/** Adds each built-in guard whose name no guard of the user's or of a metric has taken. */
export function withBuiltInGuards<Options extends Partial<Pick<Goal, 'metric' | 'guards'>>>(options: Options): Options {
  const { metric, guards = [] } = options ?? {};
  // Core says what is wrong with options of another shape.
  if (!z.array(z.unknown()).safeParse(guards).success) return options;
  const given: readonly (Guard | undefined)[] = [...guards, ...[metric].flat().flatMap((each) => each?.guards ?? [])];
  const missing = builtInGuards().filter(({ name }) => !given.some((guard) => guard?.name === name));
  return { ...options, guards: [...guards, ...missing] };
}

function moved(guard: Guard): Guard {
  return {
    ...guard,
    isBuiltIn: true,
    prepare: (context) => chooseCompiler(context, 'anew'),
    // Starting the thread takes longer than judging an edit for which the compiler is not needed.
    inspect: (context) =>
      context.changes.some(({ path, oldPath }) => [path, oldPath].some(isForCompiler))
        ? inThread('inspect', [context, guard.name], context.changes[0])
        : guard.inspect(context),
  };
}

function isForCompiler(path: string): boolean {
  return isScript(path) || /\.jsonc?$/.test(path);
}
