import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { pathFrom } from '@ralph/core/base';
import { badInput } from '../base/errors.js';
import { checkConfig, readConfigFile, readConfigText } from './file.js';
import { parseLegacyConfig } from './legacy.js';
import { type Flags, flagOf, OPTION_LIST } from './options.js';
import type { Config } from './schema.js';

/** Flags over config, with the folder that they apply to. */
export interface LoadedConfig {
  config: Config;
  /** Where the metric runs. Paths in `config` are relative to it. */
  cwd: string;
  /** The folder that holds `.ralph`, or would. */
  home: string;
}

/** Each says what must reach zero. */
const GOAL_OPTIONS = ['metric', 'goal', 'tasks'] as const;

export function namesGoal(options: Flags): boolean {
  return Boolean(options.upgrade) || GOAL_OPTIONS.some((name) => options[name]);
}

export function loadConfig(flags: Flags, from = process.cwd()): LoadedConfig {
  const given = checkConfig(flags, flagOf);
  const [one, other] = GOAL_OPTIONS.filter((name) => given[name]);
  if (other) throw badInput(`Give --${one} or --${other}, not both. A command that must pass goes in --check.`);
  const home = findHome(from);
  const path = join(home, '.ralph', 'config.toml');
  const stored = existsSync(path) ? readConfigFile(path) : {};
  if (!stored.prompt && existsSync(join(home, '.ralph', 'prompt.md'))) stored.prompt = '.ralph/prompt.md';

  // A goal from the config was written for the config's folder.
  const cwd = namesGoal(given) ? from : home;
  const {
    metric: _metric,
    format: _format,
    metricFile: _file,
    goal: _goal,
    tasks: _tasks,
    section: _section,
    only: _only,
    upgrade: _upgrade,
    ...rest
  } = stored;
  const config = { ...rebased(namesGoal(given) ? rest : stored, home, cwd), ...rebased(given, from, cwd) };
  // A task file is read in the clones, where only a relative path leads to it.
  if (config.tasks && isAbsolute(config.tasks) && existsSync(config.tasks))
    config.tasks = pathFrom(realpathSync.native(cwd), realpathSync.native(config.tasks));
  // One config serves many goals, and the command that is being brought to zero cannot also have to pass.
  if (!given.check) config.check = config.check?.filter((command) => !config.metric?.includes(command));
  return { config, cwd, home };
}

/** Adds the checks and reminders of a `.ralph/config`. Its checks are for task plans, as they were in ralph-loop. */
export function withLegacy(loaded: LoadedConfig): LoadedConfig {
  const { config, home } = loaded;
  const path = join(home, '.ralph', 'config');
  const { checks, reminders } = parseLegacyConfig(existsSync(path) ? readConfigText(path) : '');
  const check = config.check ?? (config.metric || config.goal || config.upgrade ? undefined : checks);
  return { ...loaded, config: { ...config, check, reminders: [...(config.reminders ?? []), ...reminders] } };
}

/** The nearest folder with a `.ralph`, within the repository. */
export function findHome(from = process.cwd()): string {
  for (let folder = from; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.ralph'))) return folder;
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder) return from;
  }
}

/** The options that name files. A --metric-file is left out, because the metric's command decides where that is. */
export const PATH_OPTIONS = OPTION_LIST.filter(
  ([name, { takes }]) => (takes === 'file' || takes === 'glob') && name !== 'metricFile',
);

function rebased(config: Config, from: string, to: string): Config {
  if (from === to) return config;
  const values: Readonly<Record<string, unknown>> = config;
  const moved = PATH_OPTIONS.flatMap(([name, { takes }]): [string, unknown][] => {
    // A glob with no folder matches at any depth, except in --carry.
    const move = (path: string): string =>
      takes === 'glob' && name !== 'carry' && /^(\*\*\/|[^/]*$)/.test(path)
        ? path
        : relative(to, resolve(from, path)).replaceAll('\\', '/');
    const value = values[name];
    if (Array.isArray(value)) return [[name, value.map(move)]];
    return value && typeof value === 'string' ? [[name, move(value)]] : [];
  });
  return { ...config, ...Object.fromEntries(moved) };
}
