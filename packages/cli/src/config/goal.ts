import { type Agent, type ConvergeOptions, type Metric } from '@ralph/core';
import { type CliHooks, installedClis, parseAgent } from '@ralph/core/internal';
import { codefix, command, tasks } from '@ralph/metrics';
import { formatNamed } from '@ralph/metrics/internal';
import { isCodefix } from '../base/codefix.js';
import { badInput } from '../base/errors.js';
import { progressGuard, progressNotes } from '../plans/progress.js';
import { companionsOf } from '../plans/standard-files.js';
import { currentPlan } from '../plans/store.js';
import { type LoadedConfig, withLegacy } from './load.js';
import { kebab } from './options.js';
import type { Config } from './schema.js';

/** What the library needs for a run. */
export interface Job extends LoadedConfig {
  options: ConvergeOptions;
  hooks: CliHooks;
}

const FLAG_NAMES: Record<string, string> = { checks: 'check', agents: 'agent', disableGuards: 'disable-guard' };

export function jobOf(given: LoadedConfig): Job {
  const loaded = withLegacy(withCurrentPlan(given));
  const { config, cwd, home } = loaded;
  const agents = config.agent?.map((spec) => agentOf(spec, config)) ?? defaultLadder(config);
  const options: ConvergeOptions = {
    ...pick(config, 'target', 'project', 'plan', 'prompt', 'memory', 'tidy', 'workers', 'batchSize', 'shard'),
    ...pick(config, 'protect', 'allowEdit', 'allowEscapes', 'assertions', 'runtime', 'bugs'),
    ...pick(
      config,
      'maxIterations',
      'maxCost',
      'maxTokens',
      'retries',
      'repairs',
      'stall',
      'retryParked',
      'requireAgent',
    ),
    ...pick(config, 'dirty', 'setup', 'carry', 'compare', 'sandbox', 'branch', 'fresh', 'commitTemplate'),
    ...pick(config, 'beforeIteration', 'afterIteration', 'afterRun'),
    cwd,
    agents,
    metric: metricsOf(config),
    checks: config.check,
    hold: config.hold?.map((line) => command(line)),
    guards: [progressGuard],
    disableGuards: config.disableGuard,
    review: config.review === undefined ? undefined : agentOf(config.review, config),
    maxTimeMs: config.maxTime,
    agentTimeoutMs: config.agentTimeout,
    metricTimeoutMs: config.metricTimeout,
  };
  const hooks: CliHooks = {
    nameOf: (option) => `--${FLAG_NAMES[option] ?? kebab(option.replace(/Ms$/, ''))}`,
    defaultLadder: config.agent === undefined,
    texts: (folder) => [
      { title: 'Reminders', text: config.reminders?.join('\n') },
      { title: 'Progress so far', text: progressNotes(folder, home) },
    ],
  };
  return { ...loaded, options, hooks };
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
  const { metric, tasks: file } = withCurrentPlan(loaded).config;
  return Boolean(metric ?? file);
}

function withCurrentPlan(loaded: LoadedConfig): LoadedConfig {
  const { config, home } = loaded;
  const file = config.metric || config.tasks ? undefined : currentPlan(home);
  return file ? { ...loaded, config: { ...companionsOf(home, file), ...config, tasks: file } } : loaded;
}

function metricsOf({ metric = [], format = [], metricFile = [], tasks: file, section }: Config): Metric[] {
  if (file !== undefined && metric.length > 0)
    throw badInput('The config sets both metric and tasks. Keep one, and give the other as a flag when you need it.');
  if (file !== undefined) return [tasks(file, { section })];
  if (metric.length === 0)
    throw badInput(
      'Say what must reach zero: --metric "npx tsc", or --tasks plan.md. Either can also go in .ralph/config.toml.\n`ralph goals` lists what this repository offers, each with a command to start it.',
    );
  if (section !== undefined) throw badInput('--section narrows --tasks, and has no meaning with --metric.');
  if (Math.max(format.length, metricFile.length) > metric.length)
    throw badInput(
      'Each --format and --metric-file belongs to the --metric before it, and there are more of them than metrics.',
    );
  return metric.map((line, at) =>
    command(line, {
      format: format[at] ? formatNamed(format[at].toLowerCase()) : undefined,
      file: metricFile[at] || undefined,
    }),
  );
}

function pick<Key extends keyof Config>(config: Config, ...keys: Key[]): Partial<Pick<Config, Key>> {
  const picked: Partial<Pick<Config, Key>> = {};
  for (const key of keys) picked[key] = config[key];
  return picked;
}
