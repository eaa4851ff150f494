// RALPH_AUDIT runs in the agent's sandbox, so it is a process of its own. A file tells it the rules of the run.
import { chmodSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathFrom, writeWhole } from '../base/files.js';
import { shellWord } from '../base/text.js';
import type { RunOptions } from '../context/options.js';
import type { RunContext } from '../context/run-context.js';
import type { Metric } from '../goal/metric.js';
import { chooseGuards, type GoalState } from '../judge/judge.js';
import type { Clone } from '../workspace/clone.js';
import type { Revision } from '../workspace/commits.js';
import { withoutKeys } from '../workspace/keys.js';

export type MetricOutline = Pick<Metric, 'name' | 'commands' | 'inputs'>;

/** What the judge will hold an attempt to, as plain data. */
export interface Terms {
  base: Revision;
  goal: GoalState;
  /** The names of the built-in guards that are on. A guard of the user's cannot leave their process. */
  guards: string[];
  metric: MetricOutline[];
  hold: MetricOutline[];
  options: Pick<
    RunOptions,
    'cwd' | 'checks' | 'project' | 'protect' | 'protectAutomation' | 'allowEdit' | 'plan' | 'prompt'
  >;
}

const isWindows = process.platform === 'win32';

/** It is one word, so that it runs in any shell, and whether or not the agent quotes the variable. */
export function auditCommand(clone: Pick<Clone, 'scratch'>): string {
  // Agents on Windows use bash as often as cmd.exe, and both take forward slashes.
  return shellWord(isWindows ? scriptOf(clone).replaceAll('\\', '/') : scriptOf(clone));
}

function scriptOf({ scratch }: Pick<Clone, 'scratch'>): string {
  return join(scratch, isWindows ? 'audit.cmd' : 'audit');
}

export async function writeAuditCommand(
  { settings, repository }: RunContext,
  clone: Clone,
  { base, goal }: Pick<Terms, 'base' | 'goal'>,
): Promise<void> {
  const { checks, project, protect, protectAutomation, allowEdit } = settings;
  const inClone = (file: string): string => pathFrom(repository.cwd, resolve(repository.cwd, file));
  const [plan, prompt] = [settings.plan, settings.prompt].map((file) => file && inClone(file));
  const outline = ({ name, commands, inputs }: Metric): MetricOutline => ({
    name,
    commands,
    inputs: inputs?.map(inClone),
  });
  const terms: Terms = {
    base: { commit: base.commit, tree: base.tree },
    goal,
    guards: chooseGuards(settings).flatMap(({ name, isBuiltIn }) => (isBuiltIn ? name : [])),
    metric: settings.metric.map(outline),
    hold: settings.hold.map(outline),
    options: { cwd: clone.cwd, checks, project, protect, protectAutomation, allowEdit, plan, prompt },
  };
  const file = join(clone.scratch, 'audit.json');
  writeWhole(file, await withoutKeys(repository, JSON.stringify(terms)));
  const program = fileURLToPath(new URL('./advice.js', import.meta.url));
  const line = [process.execPath, program, file].map(shellWord).join(' ');
  writeWhole(scriptOf(clone), isWindows ? `@${line.replaceAll('%', '%%')}\r\n` : `#!/bin/sh\nexec ${line}\n`);
  chmodSync(scriptOf(clone), 0o755);
}
