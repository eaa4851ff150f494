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
/** These change no type and only add errors of their own, so one run of the compiler can count them all. */
const OWN_CODES: Readonly<Record<string, readonly number[]>> = {
  noImplicitReturns: [7030],
  noImplicitOverride: [4114, 4115, 4116, 4119, 4120],
  noFallthroughCasesInSwitch: [7029],
  noPropertyAccessFromIndexSignature: [4111],
  noUnusedLocals: [6133, 6138, 6192, 6196, 6198, 6199],
};
/** Nuxt writes each tsconfig from an option of its own. */
const NUXT_OPTIONS: Readonly<Record<string, string>> = {
  'tsconfig.server.json': 'nitro.typescript.tsConfig',
  'tsconfig.shared.json': 'typescript.sharedTsConfig',
  'tsconfig.node.json': 'typescript.nodeTsConfig',
};
/** From this version, `strict` is on unless the tsconfig says otherwise. */
const STRICT_BY_DEFAULT = 6;

/** A tsconfig that has files to check, and its boolean options. */
export interface Switches {
  config: string;
  options: Readonly<Record<string, boolean>>;
}

/** How to check one project with a flag. */
export interface FlagCheck {
  line: string;
  /** The same with further flags, whose errors have these codes. Other checks share this line. */
  joint: { line: string; otherCodes: string[] } | undefined;
}

/** A strict flag that some project has off. */
export interface StrictFlag {
  name: string;
  /** One for each such project. */
  checks: FlagCheck[];
  /** It is checked together with `strictNullChecks`, which some of them have off. */
  needsNullChecks: boolean;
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

  const metric = (project: Switches, flags: readonly string[]): string => {
    const { cwd } = steps.find((step) => isCompiler(step) && step.cwd === dirname(join(project.config))) ?? compiler;
    const isDefault = relative(cwd, project.config) === 'tsconfig.json';
    const named = isDefault ? [] : ['-p', pathFrom(cwd, project.config)];
    return alone({ ...compiler, cwd }, context.cwd, [...named, '--noEmit', ...flags.map((flag) => `--${flag}`)]);
  };
  const needsNullChecks = (project: Switches, flag: string): boolean =>
    NEED_NULL_CHECKS.includes(flag) && !isOn(project, 'strictNullChecks');
  const check = (project: Switches, flag: string): FlagCheck => {
    const needs = needsNullChecks(project, flag) ? ['strictNullChecks'] : [];
    // An unused parameter has the code of an unused local, so the two could not be told apart.
    const together = Object.keys(OWN_CODES).filter(
      (each) => !isOn(project, each) && !(each === 'noUnusedLocals' && isOn(project, 'noUnusedParameters')),
    );
    const otherCodes = together
      .flatMap((each) => (each === flag ? [] : (OWN_CODES[each] ?? [])))
      .map((code) => `TS${code}`);
    return {
      line: metric(project, [...needs, flag]),
      joint: together.includes(flag) ? { line: metric(project, together), otherCodes } : undefined,
    };
  };
  return FLAGS.flatMap((flag) => {
    const lacking = projects.filter((project) => !isOn(project, flag));
    if (lacking.length === 0) return [];
    const checks = lacking.map((project) => check(project, flag));
    return { name: flag, checks, prepare, needsNullChecks: lacking.some((project) => needsNullChecks(project, flag)) };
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
    const place = placeOf(config);
    const all = new Set([...(lines.get(place) ?? []), ...flags.map((flag) => `"${flag}": true`)]);
    if (all.size > 0) lines.set(place, [...all]);
  }
  return lines;
}

function placeOf(config: string): string {
  const generated = /(?:^|\/)\.nuxt\/(.+)/.exec(config)?.[1];
  if (!generated) return `compilerOptions in ${config}`;
  return `${NUXT_OPTIONS[generated] ?? 'typescript.tsConfig'}.compilerOptions in nuxt.config`;
}
