import type {
  Agent,
  AgentContext,
  AgentResult,
  Context,
  GuardContext,
  GuardReport,
  MetricContext,
  Reading,
  ValidReading,
} from '@ralph/core';
import type { Cause } from '@ralph/core/internal';
import { type CodefixOptions, codefix } from '../codefix/index.js';
import type { Switches } from '../goals/strict.js';
import { defaultGuards } from '../guards/index.js';
import { type TscOptions, tsc } from '../metrics/tsc/tsc.js';
import { withGoalFixes } from '../migrations/fixer.js';
import { goalGuard, withJobsFreed } from '../migrations/guard.js';
import { measure, migrationNamed } from '../migrations/index.js';
import { compilerFor } from '../typescript/compiler.js';

/** By kind and folder. Each remembers what the judge turned down, until another run begins there. */
const fixers = new Map<string, { run: string; agent: Agent }>();

export function fixerOf(options: CodefixOptions): Agent {
  return options.assert ? codefix(options) : withGoalFixes(codefix(options));
}

/** All the work that needs the compiler. Syntax trees cannot cross between threads, so their users live here too. */
export const JOBS = {
  async inspect(context: GuardContext, name: string): Promise<GuardReport> {
    const guard = [...defaultGuards(), goalGuard].find((each) => each.name === name);
    if (!guard) throw new Error(`There is no built-in guard named ${name}.`);
    return guard.inspect(withJobsFreed(context));
  },
  measure(context: MetricContext, options: TscOptions): Promise<Reading> {
    return tsc(options).measure(context);
  },
  count(context: Context, goal: string): Promise<Reading> {
    return measure(migrationNamed(goal), context);
  },
  async causes(context: Context & { reading: ValidReading }, line: string): Promise<readonly Cause[]> {
    const { causesOf } = await import('../typescript/causes.js');
    return causesOf(line, context, context.reading.findings ?? []);
  },
  async imports(context: Context, line: string): Promise<Map<string, string[]>> {
    const { importsOf } = await import('../typescript/imports.js');
    return importsOf(line, context);
  },
  async prune(context: GuardContext): Promise<Map<string, string>> {
    const { withoutNeedless } = await import('../evidence/needless.js');
    return withoutNeedless(context);
  },
  async switches(context: Context, commands: readonly string[]): Promise<Switches[]> {
    const { projectsOf } = await import('../typescript/projects.js');
    return projectsOf(await compilerFor(context), context, commands)
      .filter(({ parsed, components }) => parsed.fileNames.length + components.length > 0)
      .map(({ config, parsed }) => ({
        config,
        options: Object.fromEntries(
          Object.entries(parsed.options).flatMap(([name, value]) =>
            typeof value === 'boolean' ? [[name, value]] : [],
          ),
        ),
      }));
  },
  async codefix(context: AgentContext, run: string, options: CodefixOptions): Promise<AgentResult> {
    const key = `${options.assert === true} ${context.cwd}`;
    const known = fixers.get(key);
    const agent = known?.run === run ? known.agent : fixerOf(options);
    fixers.set(key, { run, agent });
    return (await agent.run(context)) ?? {};
  },
};
