import { type Agent, type ConvergeOptions, type Metric } from '@ralph/core';
import { installedClis, parseAgent, type RunOptions } from '@ralph/core/internal';
import { codefix, command, goal, tasks } from '@ralph/metrics';
import { forEachPackage, formatNamed, withBuiltInGuards, withUpgrade } from '@ralph/metrics/internal';
import { isCodefix } from '../base/codefix.js';
import { badInput } from '../base/errors.js';
import { progressGuard, progressNotes } from '../plans/progress.js';
import { companionsOf } from '../plans/standard-files.js';
import { currentPlan } from '../plans/store.js';
import { type LoadedConfig, namesGoal, withLegacy } from './load.js';
import { flagOf, OPTION_LIST, type OptionName, type Options } from './options.js';
import type { Config } from './schema.js';

/** What the library needs for a run. */
export interface Job extends LoadedConfig {
  options: RunOptions;
}

type LibraryName<Name extends OptionName> = Options[Name] extends { library: infer Other } ? Other & string : Name;
type Renamed = { [Name in OptionName as LibraryName<Name>]: Config[Name] };
/** This fails to compile for a row whose name the library does not know. */
type LibraryOptions<Known extends keyof ConvergeOptions = keyof Renamed> = Pick<Renamed, Known & keyof Renamed>;

export function jobOf(given: LoadedConfig): Job {
  const loaded = withEachPackage(withLegacy(withCurrentPlan(given)));
  const { config, cwd, home } = loaded;
  // `satisfies` fails to compile for a library option that has no row in the table.
  const options: ConvergeOptions = {
    ...libraryOptions(config),
    cwd,
    agents: config.agent?.map((spec) => agentOf(spec, config)) ?? defaultLadder(config),
    metric: metricsOf(config),
    hold: config.hold?.map((line) => command(line)),
    guards: [progressGuard],
    review: config.review === undefined ? undefined : agentOf(config.review, config),
  } satisfies Record<Exclude<keyof ConvergeOptions, 'signal' | 'onEvent'>, unknown>;
  const own: RunOptions = {
    ...options,
    nameOf,
    pushes: Boolean(config.push || config.pr),
    defaultLadder: config.agent === undefined,
    sections: (folder) => [
      { title: 'Reminders', text: config.reminders?.join('\n') },
      { title: 'Progress so far', text: progressNotes(folder, home) },
    ],
  };
  return { ...loaded, options: withUpgrade(own) };
}

/** An audit calls no agent, and may have no goal. */
export function auditJobOf(given: LoadedConfig): Job {
  const loaded = { ...given, config: { ...given.config, agent: [], review: undefined, upgrade: undefined } };
  return hasGoal(loaded) ? jobOf(loaded) : jobWithoutGoal(loaded);
}

export function jobWithoutGoal(given: LoadedConfig): Job {
  const loaded = withEachPackage(given);
  const { config, cwd } = loaded;
  const hold = config.hold?.map((line) => command(line));
  return {
    ...loaded,
    options: withBuiltInGuards({
      ...libraryOptions(config),
      cwd,
      agents: [],
      review: undefined,
      metric: [],
      hold,
      nameOf,
    }),
  };
}

function nameOf(option: string): string {
  return flagOf(OPTION_LIST.find(([, { library }]) => library === option)?.[0] ?? option);
}

function libraryOptions(config: Readonly<Record<string, unknown>>): LibraryOptions {
  const entries = OPTION_LIST.flatMap(([name, { library = name }]) =>
    library ? [[library, config[name]] as const] : [],
  );
  return Object.fromEntries(entries) as LibraryOptions;
}

export function agentOf(spec: string, { agentArgs }: Config): Agent {
  return isCodefix(spec) ? codefix({ assert: spec === 'codefix:assert' }) : parseAgent(spec, agentArgs);
}

function defaultLadder(config: Config): Agent[] {
  return [codefix(), ...(config.assertions === 'deny' ? [] : [codefix({ assert: true })]), ...defaultModel(config)];
}

/** The first installed CLI, if there is one. */
export function defaultModel(config: Config): Agent[] {
  return installedClis()
    .slice(0, 1)
    .map((name) => agentOf(name, config));
}

export function hasGoal(loaded: LoadedConfig): boolean {
  return namesGoal(withCurrentPlan(loaded).config);
}

/** Spells out each command that stands for many packages. A format and a report file go with their metric. */
function withEachPackage(loaded: LoadedConfig): LoadedConfig {
  const { config, cwd } = loaded;
  const spelled = (lines: string[] | undefined): string[] | undefined =>
    lines?.flatMap((line) => forEachPackage(line, cwd));
  const counts = config.metric?.map((line) => forEachPackage(line, cwd).length) ?? [];
  const repeated = (values: string[] | undefined): string[] | undefined =>
    values?.flatMap((value, at) => Array.from({ length: counts[at] ?? 1 }, () => value));
  const commands = { metric: spelled(config.metric), check: spelled(config.check), hold: spelled(config.hold) };
  const reading = { format: repeated(config.format), metricFile: repeated(config.metricFile) };
  return { ...loaded, config: { ...config, ...commands, ...reading } };
}

function withCurrentPlan(loaded: LoadedConfig): LoadedConfig {
  const { config, home } = loaded;
  const file = namesGoal(config) ? undefined : currentPlan(home);
  return file ? { ...loaded, config: { ...companionsOf(home, file), ...config, tasks: file } } : loaded;
}

function metricsOf(config: Config): Metric[] {
  const { metric = [], format = [], metricFile = [], goal: name, tasks: file, section } = config;
  const [one, other] = [metric.length > 0 && 'metric', name && 'goal', file !== undefined && 'tasks'].filter(Boolean);
  if (other)
    throw badInput(
      `The config sets both ${one} and ${other}. Keep one, and give the other as a flag when you need it.`,
    );
  if (file !== undefined) return [tasks(file, { section })];
  if (!one && !config.upgrade)
    throw badInput(
      'Say what must reach zero: --metric "npx tsc", or --tasks plan.md. Either can also go in .ralph/config.toml.\n`ralph goals` lists what this repository offers, each with a command to start it.',
    );
  if (section !== undefined)
    throw badInput(`--section narrows --tasks, and has no meaning with --${one ?? 'upgrade'}.`);
  if (Math.max(format.length, metricFile.length) > metric.length)
    throw badInput(
      'Each --format and --metric-file belongs to the --metric before it, and there are more of them than metrics.',
    );
  if (name) return [goal(name)];
  return metric.map((line, at) =>
    command(line, {
      format: format[at] ? formatNamed(format[at].toLowerCase()) : undefined,
      file: metricFile[at] || undefined,
    }),
  );
}
