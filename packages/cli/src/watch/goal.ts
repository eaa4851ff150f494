import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findHome, loadConfig, namesGoal } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { hasProse, PLAN_FILES } from '../plans/standard-files.js';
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
  const isNamed = namesGoal(config);
  const current = isNamed ? undefined : namedPlan(home);
  const folder = current ? home : process.cwd();
  const [spec, checklist, instructions] = [PLAN_FILES.spec, PLAN_FILES.tasks, PLAN_FILES.prompt].map((name) =>
    join(folder, name),
  );
  const usesPlanFiles = !isNamed && !current && checklist !== undefined && existsSync(checklist);
  const found = {
    ...(usesPlanFiles && { tasks: PLAN_FILES.tasks }),
    ...(!isNamed && !config.plan && hasProse(folder, PLAN_FILES.spec) && { plan: current ? spec : PLAN_FILES.spec }),
    ...(usesPlanFiles && hasProse(folder, PLAN_FILES.prompt) && { prompt: PLAN_FILES.prompt }),
  };
  const tasks = current ? join(home, current) : usesPlanFiles ? checklist : config.tasks && resolve(cwd, config.tasks);
  const candidates = isNamed
    ? []
    : [join(home, '.ralph', 'current'), spec, ...(current ? [] : [checklist, instructions])];
  const files = [tasks, config.plan, config.prompt, ...candidates].flatMap((file) => (file ? resolve(cwd, file) : []));
  return { flags: { ...found, ...flags }, files, tasks };
}
