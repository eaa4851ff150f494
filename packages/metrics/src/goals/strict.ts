import { dirname, join, relative } from 'node:path';
import type { Context } from '@ralph/core';
import { pathFrom } from '@ralph/core/base';
import { isFile } from '../shell/places.js';
import { stepsOf } from '../shell/scripts.js';
import { compilerVersion, isCompiler } from '../typescript/version.js';
import { alone } from './commands.js';

/** Those that `strict` switches on. */
const FAMILY = [
  'noImplicitAny',
  'strictNullChecks',
  'strictPropertyInitialization',
  'strictFunctionTypes',
  'strictBindCallApply',
  'noImplicitThis',
  'useUnknownInCatchVariables',
];
const FLAGS = [
  ...FAMILY,
  'strict',
  'noUncheckedIndexedAccess',
  'exactOptionalPropertyTypes',
  'noImplicitReturns',
  'noImplicitOverride',
  'noFallthroughCasesInSwitch',
  'noPropertyAccessFromIndexSignature',
  'noUnusedLocals',
  'noUnusedParameters',
];
const NEED_NULL_CHECKS = ['strictPropertyInitialization', 'noUncheckedIndexedAccess', 'exactOptionalPropertyTypes'];
/** From this version, `strict` is on unless the tsconfig says otherwise. */
const STRICT_BY_DEFAULT = 6;

/** A tsconfig that has files to check, and its boolean options. */
export interface Switches {
  config: string;
  options: Readonly<Record<string, boolean>>;
}

/** A strict flag that some project has off. */
export interface StrictFlag {
  name: string;
  /** One command for each such project, which checks it with the flag. */
  checks: string[];
  /** What must have run before them, where the tsconfigs are generated. */
  prepare: string | undefined;
}

export async function strictFlags(
  commands: readonly string[],
  projects: readonly Switches[],
  context: Context,
): Promise<StrictFlag[]> {
  const steps = commands.flatMap((command) => stepsOf(command, context.cwd));
  const found = steps.find(isCompiler) ?? steps.find(({ program }) => program === 'nuxt');
  if (!found) return [];
  // `nuxt typecheck` takes no compiler flags. It writes the tsconfigs, and then runs vue-tsc on them.
  const compiler = isCompiler(found) ? found : { ...found, launcher: [], written: 'vue-tsc' };
  const prepare = isCompiler(found) ? undefined : alone(found, context.cwd, ['prepare']);
  const version = (await compilerVersion(commands, context)) ?? 0;
  const isOn = ({ options }: Switches, flag: string): boolean =>
    options[flag] ?? ([...FAMILY, 'strict'].includes(flag) && (options.strict ?? version >= STRICT_BY_DEFAULT));

  const metric = (project: Switches, flag: string): string => {
    const needs = NEED_NULL_CHECKS.includes(flag) && !isOn(project, 'strictNullChecks') ? ['--strictNullChecks'] : [];
    const { cwd } = steps.find((step) => isCompiler(step) && step.cwd === dirname(join(project.config))) ?? compiler;
    const isDefault = relative(cwd, project.config) === 'tsconfig.json';
    const named = isDefault ? [] : ['-p', pathFrom(cwd, project.config)];
    return alone({ ...compiler, cwd }, context.cwd, [...named, '--noEmit', ...needs, `--${flag}`]);
  };
  return FLAGS.flatMap((flag) => {
    const lacking = projects.filter((project) => !isOn(project, flag));
    return lacking.length > 0 ? { name: flag, checks: lacking.map((project) => metric(project, flag)), prepare } : [];
  });
}

/** For strict flags that only these command lines set: the lines of config that would keep them on, by tsconfig. */
export function configLines(commands: readonly string[], cwd: string): Map<string, string[]> {
  const lines = new Map<string, string[]>();
  for (const { args, cwd: folder } of commands.flatMap((command) => stepsOf(command, cwd)).filter(isCompiler)) {
    const flags = FLAGS.filter((flag) =>
      args.some((arg, at) => arg.toLowerCase() === `--${flag.toLowerCase()}` && args[at + 1] !== 'false'),
    );
    const named = join(folder, args.find((_, at) => /^(?:-p|--project)$/.test(args[at - 1] ?? '')) ?? '.');
    const config = pathFrom(cwd, isFile(named) || named.endsWith('.json') ? named : join(named, 'tsconfig.json'));
    const isGenerated = /(?:^|\/)\.nuxt\//.test(config);
    const place = isGenerated ? 'typescript.tsConfig.compilerOptions in nuxt.config' : `compilerOptions in ${config}`;
    const all = new Set([...(lines.get(place) ?? []), ...flags.map((flag) => `"${flag}": true`)]);
    if (all.size > 0) lines.set(place, [...all]);
  }
  return lines;
}
