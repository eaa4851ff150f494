import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findHome, loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { hasProse, TRIO } from '../plans/standard-files.js';
import { namedPlan } from '../plans/store.js';

export interface Watched {
  flags: Flags;
  /** All that goes into the run, by absolute path, with the files that would if they existed. */
  files: string[];
  tasks: string | undefined;
}

/** The files that say what the goal is. They are watched even while they make no sense. */
export function settingsFiles(): string[] {
  return ['config.toml', 'config', 'prompt.md'].map((name) => join(findHome(), '.ralph', name));
}

/** The goal of the flags or the config; else the current plan, as for `yolo`; else the files that `run` takes. */
export function watchedGoal(flags: Flags): Watched {
  const { config, cwd, home } = loadConfig(flags);
  const isNamed = Boolean(config.metric ?? config.tasks);
  const current = isNamed ? undefined : namedPlan(home);
  const folder = current ? home : process.cwd();
  const [spec, checklist, instructions] = [TRIO.spec, TRIO.tasks, TRIO.prompt].map((name) => join(folder, name));
  const isTrio = !isNamed && !current && checklist !== undefined && existsSync(checklist);
  const found = {
    ...(isTrio && { tasks: TRIO.tasks }),
    ...(!isNamed && !config.plan && hasProse(folder, TRIO.spec) && { plan: current ? spec : TRIO.spec }),
    ...(isTrio && hasProse(folder, TRIO.prompt) && { prompt: TRIO.prompt }),
  };
  const tasks = current ? join(home, current) : isTrio ? checklist : config.tasks && resolve(cwd, config.tasks);
  const candidates = isNamed
    ? []
    : [join(home, '.ralph', 'current'), spec, ...(current ? [] : [checklist, instructions])];
  const files = [tasks, config.plan, config.prompt, ...candidates].flatMap((file) => (file ? resolve(cwd, file) : []));
  return { flags: { ...found, ...flags }, files, tasks };
}
