import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { pathFrom } from '@ralph/core/base';
import { badInput } from '../base/errors.js';
import { checkConfig, readConfigFile, readConfigText } from './file.js';
import { parseLegacyConfig } from './legacy.js';
import { type Flags, kebab } from './options.js';
import type { Config } from './schema.js';

/** Flags over config, with the folder that they apply to. */
export interface LoadedConfig {
  config: Config;
  /** Where the metric runs. Paths in `config` are relative to it. */
  cwd: string;
  /** The folder that holds `.ralph`, or would. */
  home: string;
}

export function loadConfig(flags: Flags, from = process.cwd()): LoadedConfig {
  const given = checkConfig(flags, (key) => `--${kebab(key)}`);
  if (given.metric && given.tasks)
    throw badInput('Give --metric or --tasks, not both. A command that must pass goes in --check.');
  const home = findHome(from);
  const path = join(home, '.ralph', 'config.toml');
  const stored = existsSync(path) ? readConfigFile(path) : {};
  if (!stored.prompt && existsSync(join(home, '.ralph', 'prompt.md'))) stored.prompt = '.ralph/prompt.md';

  // A goal from the config was written for the config's folder.
  const namesGoal = Boolean(given.metric ?? given.tasks);
  const cwd = namesGoal ? from : home;
  const { metric: _metric, format: _format, metricFile: _file, tasks: _tasks, section: _section, ...rest } = stored;
  const config = { ...rebased(namesGoal ? rest : stored, home, cwd), ...rebased(given, from, cwd) };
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
  const check = config.check ?? (config.metric ? undefined : checks);
  return { ...loaded, config: { ...config, check, reminders: [...(config.reminders ?? []), ...reminders] } };
}

/** The nearest folder with a `.ralph`, within the repository. */
export function findHome(from = process.cwd()): string {
  for (let folder = from; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.ralph'))) return folder;
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder) return from;
  }
}

function rebased(config: Config, from: string, to: string): Config {
  if (from === to) return config;
  const move = (path: string): string => relative(to, resolve(from, path)).replaceAll('\\', '/');
  const moved = { ...config };
  for (const key of ['plan', 'prompt', 'memory', 'tasks'] as const) if (config[key]) moved[key] = move(config[key]);
  if (config.project) moved.project = config.project.map(move);
  for (const key of ['protect', 'allowEdit', 'carry'] as const) {
    if (config[key])
      moved[key] = config[key].map((glob) => (/^(\*\*\/|[^/]*$)/.test(glob) && key !== 'carry' ? glob : move(glob)));
  }
  return moved;
}
