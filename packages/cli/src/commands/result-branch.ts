import { type CloneRequest, findRun, openRepository, type Repository } from '@ralph/core/internal';
import { isOn } from '../account/choose.js';
import { readInvocation, replayFlags } from '../account/invocation.js';
import { badInput } from '../base/errors.js';
import { interruption } from '../base/interrupt.js';
import { hasGoal, type Job, jobOf } from '../config/goal.js';
import { loadConfig, namesGoal } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { requireGh } from '../nightly/gh.js';
import { baseBranch } from '../nightly/job.js';
import { openRemote, type Remote } from '../nightly/remote.js';
import { cloneRequest } from './request.js';

/** What `drop` and `split` work on. */
export interface Target {
  repository: Repository;
  job: Job;
  /** If not, the job's metric is a stand-in that must not be run. */
  knowsGoal: boolean;
  /** Set under --push or --pr, with the branch to merge into. */
  pushing: { remote: Remote; base: string | undefined } | undefined;
  /** `fetch` is called with the branch's name once that is locked, under --push or --pr. */
  request(this: void, fetch: (remote: Remote, name: string) => Promise<unknown>): CloneRequest;
}

/** The last run's branch and goal, or those of the last run on `--branch`. In a clone with no run, the flags'. */
export async function openTarget({ branch, push, pr, ...flags }: Flags, goal: 'needed' | 'optional'): Promise<Target> {
  const repository = await openRepository(process.cwd());
  const record = namesGoal(flags) ? undefined : findRun(repository, (each) => !branch || isOn(each, branch));
  const typed = record && readInvocation(record.folder);
  const last = typed && !typed.redacted ? typed : undefined;
  const named = typeof branch === 'string' ? branch : record?.start.branch;
  const name = last?.name ?? named?.replace(/-take-\d+$/, '');
  const given = { output: 'text', ...flags, ...(name !== undefined && { branch: name }) };
  const replayed = replayFlags(repository, last, given, 'the last run');
  const loaded = loadConfig(replayed.flags, replayed.from);
  const knowsGoal = hasGoal(loaded);
  if (!knowsGoal && (goal === 'needed' || name === undefined))
    throw badInput(
      'This clone has no run that says what the goal is. Give the --metric and --branch of the run that made the branch.',
    );
  const standIn = !knowsGoal && { metric: ['unknown'] };
  const job = jobOf({ ...loaded, config: { ...loaded.config, ...standIn, agent: [], review: undefined } });
  if (pr) requireGh();
  // Only when asked here: a run's own --push does not make a reviewer's command publish.
  const remote = (push ?? pr) ? await openRemote(repository, job.config.remote, interruption()) : undefined;
  const pushing = remote && { remote, base: await baseBranch(remote) };
  return {
    ...{ repository, job, knowsGoal, pushing },
    request(fetch) {
      const onLocked = async (_: Repository, locked: string): Promise<void> => {
        if (remote) await fetch(remote, locked);
      };
      return cloneRequest({ ...job.options, baseBranch: pushing?.base, onLocked });
    },
  };
}
