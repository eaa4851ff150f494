import type { ConvergeResult, RalphEvent } from '@ralph/core';
import { messageOf } from '@ralph/core/base';
import {
  currentBranch,
  openRepository,
  type Repository,
  type RunOptions,
  readRun,
  requireNothingPrivate,
  requirePublicMemory,
} from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import type { Job } from '../config/goal.js';
import { isUnderActions, type JobOutcome, writeJobResults } from './actions.js';
import { fetchEnded } from './ended.js';
import { requireAccess, requireGh } from './gh.js';
import { propose } from './pull-request.js';
import { Pusher } from './pusher.js';
import { openRemote, type Remote } from './remote.js';
import { withRetries } from './retries.js';

/** The loop, or the merge of `ralph merge`. It gets a remote if the result is to be pushed. */
export type Runner = (options: RunOptions, remote?: Remote) => Promise<ConvergeResult>;

interface JobInputs {
  runner: Runner;
  options: RunOptions;
  config: Job['config'];
}

/** A run with all that an unattended job adds: fetching and pushing, the pull request, and the job's summary. */
export async function runJob(inputs: JobInputs): Promise<ConvergeResult> {
  const { runner, options, config } = inputs;
  const pushes = config.push || config.pr;
  if (!pushes && !isUnderActions()) return runner(options);
  const repository = await openRepository(options.cwd ?? process.cwd());
  const outcome: JobOutcome = {};
  const onEvent = (event: RalphEvent): void => {
    if (event.type === 'end') Object.assign(outcome, { end: event, record: readRun(repository, event.run) });
    options.onEvent?.(event);
  };
  try {
    const watched = { ...options, onEvent };
    return await (pushes ? runPushed({ ...inputs, options: watched }, repository, outcome) : runner(watched));
  } catch (error) {
    outcome.failure = messageOf(error);
    throw error;
  } finally {
    await writeJobResults(repository, outcome).catch((error: unknown) =>
      notify(options, 'warning', `Could not write the job's outputs and summary: ${messageOf(error)}`),
    );
  }
}

async function runPushed(inputs: JobInputs, repository: Repository, outcome: JobOutcome): Promise<ConvergeResult> {
  const { runner, options, config } = inputs;
  const warn = (message: string): void => notify(options, 'warning', message);
  const remote = await openRemote(repository, config.remote, interruption());
  if (config.pr) requireGh();
  if (options.memory) await requirePublicMemory(repository, options.memory);
  const base = await baseBranch(remote);
  const pusher = new Pusher(remote, { fresh: Boolean(config.fresh), isShard: Boolean(config.shard), warn });
  let name = '';
  const pushing: RunOptions = {
    ...options,
    baseBranch: base,
    async onLocked(opened, claimed) {
      name = claimed;
      options.onStatus?.(`Fetching ${name} from ${remote.name}`);
      await pusher.begin(name);
      if (config.pr) await requireAccess(remote, name);
      await fetchEnded(remote, name, Boolean(config.pr)).catch((error: unknown) =>
        warn(`Could not read what became of ${name}, so a revert there may be missed. ${messageOf(error)}`),
      );
      await options.onLocked?.(opened, name);
    },
    async onOrigin(origin) {
      await requireNothingPrivate(repository, origin.side.commit);
      await options.onOrigin?.(origin);
    },
    async shouldGoOn(event) {
      await pusher.keepUp();
      return (await options.shouldGoOn?.(event)) ?? true;
    },
  };
  const onEvent = (event: RalphEvent): void => {
    pusher.follow(event);
    options.onEvent?.(event);
  };
  const publish = async (): Promise<void> => {
    const { record } = outcome;
    if (!(await pusher.finish()) || !record) return;
    notify(options, 'info', `Pushed ${record.start.branch} to ${remote.name}.`);
    if (!config.pr || remote.signal.aborted) return;
    const offered = await propose(remote, { record, name, base });
    if (offered.kind === 'closed')
      notify(options, 'info', `No pull request is opened: the same changes were closed in ${offered.url}`);
    else if ('url' in offered) notify(options, 'info', `Pull request: ${(outcome.pullRequest = offered.url)}`);
  };

  const result = await runner({ ...pushing, onEvent }, remote).catch(async (error: unknown) => {
    // The commits that were kept before the failure are still pushed.
    await publish().catch((later: unknown) => messageOf(later) === messageOf(error) || warn(messageOf(later)));
    throw error;
  });
  await publish().catch((error: unknown) => {
    // After Ctrl-C, a failure is not printed.
    if (remote.signal.aborted) warn(messageOf(error));
    throw error;
  });
  return result;
}

/** A detached checkout stands for the branch that CI names, or else for the remote's default. */
export async function baseBranch(remote: Remote): Promise<string | undefined> {
  const { GITHUB_REF = '', CI_COMMIT_BRANCH } = process.env;
  const named =
    (await currentBranch(remote.repository)) ?? /^refs\/heads\/(.+)/.exec(GITHUB_REF)?.[1] ?? CI_COMMIT_BRANCH;
  return named || withRetries(remote.signal, () => remote.defaultBranch());
}

function notify({ onEvent }: RunOptions, level: 'info' | 'warning', message: string): void {
  onEvent?.({ type: 'notice', level, message, time: new Date().toISOString() });
}
