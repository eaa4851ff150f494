// The rules that the hook judges by. This file loads the guards, so a turn without edits never imports it.
import { digest, pathFrom } from '@ralph/core/base';
import {
  clearGoal,
  type HeldGoal,
  judgeGoal,
  type Repository,
  type RunOptions,
  redactData,
} from '@ralph/core/internal';
import * as z from 'zod';
import { replayFlags } from '../account/invocation.js';
import { badInput } from '../base/errors.js';
import { interruption } from '../base/interrupt.js';
import { hasGoal, type Job, jobOf, jobWithoutGoal } from '../config/goal.js';
import { type LoadedConfig, loadConfig } from '../config/load.js';
import { type Flags, flagOf } from '../config/options.js';
import type { Answer } from './hosts/host.js';
import { answerToGoal } from './wording.js';

const invocationSchema = z.object({ flags: z.record(z.string(), z.unknown()), folder: z.string(), config: z.string() });

/** The config's leave holds for any work. Its stricter rules do only if it has no goal that they were written for. */
export function turnOptions(cwd: string): RunOptions {
  const loaded = loadConfig({}, cwd);
  const { project, allowEdit, allowEscapes, disableGuard, metricTimeout, protect, assertions } = loaded.config;
  const strict = hasGoal(loaded) ? {} : { protect, assertions };
  const config = { project, allowEdit, allowEscapes, disableGuard, metricTimeout, ...strict };
  return { ...jobWithoutGoal({ ...loaded, config }).options, signal: interruption() };
}

/** The goal that these flags name, and what to store so that each stop can name it again. */
export function goalOf(repository: Repository, flags: Flags): { job: Job; invocation: unknown } {
  if (JSON.stringify(redactData(flags)) !== JSON.stringify(flags))
    throw badInput('A flag holds a key, which Ralph does not store. Have the command read the key from a variable.');
  const loaded = loadConfig(flags);
  const folder = pathFrom(repository.root, repository.cwd);
  return { job: judgingJob(loaded), invocation: { flags, folder, config: digest(JSON.stringify(loaded.config)) } };
}

export async function holdToGoal(repository: Repository, goal: HeldGoal): Promise<Answer> {
  const invocation = invocationSchema.parse(goal.invocation);
  const { flags, from } = replayFlags(repository, invocation, {}, '`ralph hook goal`');
  const loaded = loadConfig(flags, from);
  // The agent can edit the config, and must not reach the goal by that.
  if (digest(JSON.stringify(loaded.config)) !== invocation.config) {
    await clearGoal(repository);
    const message = 'Ralph: .ralph/config.toml has changed, so the goal is off. `ralph hook goal` sets it again.';
    return { kind: 'tell user', message };
  }
  const job = judgingJob(loaded);
  const verdict = await judgeGoal({ options: { ...job.options, signal: interruption() }, tell: () => {} }, goal);
  const answer = answerToGoal(verdict, goal, nameOfGoal(job), auditFlags(flags));
  return invocation.folder && answer.kind === 'send back'
    ? { ...answer, reason: `${answer.reason}\n\nThe metric runs in ${invocation.folder}, and its paths start there.` }
    : answer;
}

export function nameOfGoal({ options }: Job): string {
  return [options.metric ?? []]
    .flat()
    .map(({ name }) => `\`${name}\``)
    .join(' + ');
}

function judgingJob(loaded: LoadedConfig): Job {
  return jobOf({ ...loaded, config: { ...loaded.config, agent: [], review: undefined } });
}

function auditFlags({ stall: _stall, compare: _compare, ...flags }: Flags): string[] {
  return Object.entries(flags).flatMap(([name, given]) =>
    [given].flat().flatMap((value) => {
      if (typeof value === 'string') return [flagOf(name), value];
      return value ? flagOf(name) : flagOf(`no-${name}`);
    }),
  );
}
