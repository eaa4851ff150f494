import type { ConvergeOptions, ConvergeResult, RalphEvent } from '@ralph/core';
import { messageOf } from '@ralph/core/base';
import { type CliHooks, currentBranch, openRepository, type Repository, readRun } from '@ralph/core/internal';
import { interruption } from '../base/interrupt.js';
import type { Job } from '../config/goal.js';
import { isUnderActions, type Night, tellActions } from './actions.js';
import { requireAccess, requireGh } from './gh.js';
import { propose } from './pull-request.js';
import { Pusher } from './pusher.js';
import { openRemote, type Remote } from './remote.js';
import { withRetries } from './retries.js';

/** The loop, or what stands in for it. It has a remote if the result is to be pushed. */
export type Engine = (hooks: CliHooks, options: ConvergeOptions, remote?: Remote) => Promise<ConvergeResult>;

interface Shift {
  engine: Engine;
  hooks: CliHooks;
  options: ConvergeOptions;
  config: Job['config'];
}

/** A run with all that an unattended job adds: fetching and pushing, the pull request, and the job's summary. */
export async function runNight(shift: Shift): Promise<ConvergeResult> {
  const { engine, hooks, options, config } = shift;
  const pushes = config.push || config.pr;
  if (!pushes && !isUnderActions()) return engine(hooks, options);
  const repository = await openRepository(options.cwd ?? process.cwd());
  const night: Night = {};
  const onEvent = (event: RalphEvent): void => {
    if (event.type === 'end') Object.assign(night, { end: event, record: readRun(repository, event.run) });
    options.onEvent?.(event);
  };
  try {
    const watched = { ...options, onEvent };
    return await (pushes ? runPushed({ ...shift, options: watched }, repository, night) : engine(hooks, watched));
  } catch (error) {
    night.failure = messageOf(error);
    throw error;
  } finally {
    await tellActions(repository, night).catch((error: unknown) =>
      tell(options, 'warning', `Could not write the job's outputs and summary: ${messageOf(error)}`),
    );
  }
}

async function runPushed(shift: Shift, repository: Repository, night: Night): Promise<ConvergeResult> {
  const { engine, hooks, options, config } = shift;
  const warn = (message: string): void => tell(options, 'warning', message);
  const remote = await openRemote(repository, config.remote, interruption());
  if (config.pr) requireGh();
  const base = await baseBranch(remote);
  const pusher = new Pusher(remote, { fresh: Boolean(config.fresh), isShard: Boolean(config.shard), warn });
  let name = '';
  const pushing: CliHooks = {
    ...hooks,
    baseBranch: base,
    async claimed(opened, claimed) {
      name = claimed;
      hooks.status?.(`Fetching ${name} from ${remote.name}`);
      await pusher.begin(name);
      if (config.pr) await requireAccess(remote, name);
      await hooks.claimed?.(opened, name);
    },
    async proceed(event) {
      await pusher.keepUp();
      return (await hooks.proceed?.(event)) ?? true;
    },
  };
  const onEvent = (event: RalphEvent): void => {
    pusher.follow(event);
    options.onEvent?.(event);
  };
  const publish = async (): Promise<void> => {
    const { record } = night;
    if (!(await pusher.finish()) || !record) return;
    tell(options, 'info', `Pushed ${record.start.branch} to ${remote.name}.`);
    if (!config.pr || remote.signal.aborted) return;
    night.pullRequest = await propose(remote, { record, name, base });
    if (night.pullRequest) tell(options, 'info', `Pull request: ${night.pullRequest}`);
  };

  const result = await engine(pushing, { ...options, onEvent }, remote).catch(async (error: unknown) => {
    // What was kept before the failure is as good as ever.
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
async function baseBranch(remote: Remote): Promise<string | undefined> {
  const { GITHUB_REF = '', CI_COMMIT_BRANCH } = process.env;
  const named =
    (await currentBranch(remote.repository)) ?? /^refs\/heads\/(.+)/.exec(GITHUB_REF)?.[1] ?? CI_COMMIT_BRANCH;
  return named || withRetries(remote.signal, () => remote.defaultBranch());
}

function tell({ onEvent }: ConvergeOptions, level: 'info' | 'warning', message: string): void {
  onEvent?.({ type: 'notice', level, message, time: new Date().toISOString() });
}
