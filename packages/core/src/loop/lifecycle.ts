import { explainSystemError, isFullDisk, messageOf, RalphError } from '../base/errors.js';
import { plural } from '../base/text.js';
import { chooseConfinement, requireConfinement } from '../context/confinement.js';
import type { RunOptions } from '../context/options.js';
import { checkoutContext } from '../context/run-context.js';
import { resolveSettings, type Settings } from '../context/settings.js';
import { bareFinding } from '../goal/identity.js';
import { type Stop, TIME_IS_UP } from '../goal/stop.js';
import { NO_USAGE } from '../goal/usage.js';
import type { ConvergeResult, EndEvent, Status } from '../journal/events.js';
import { Journal } from '../journal/journal.js';
import { FORMAT_VERSION } from '../journal/stored.js';
import { redactor } from '../process/secrets.js';
import { defaultBranch, moveBranch, requireUsableName } from '../workspace/branch.js';
import { headCommit, openRepository, type Repository } from '../workspace/repository.js';
import { unlockBranch, withRunContext } from './claim.js';
import { retireClones } from './clean.js';
import { runHook } from './hooks.js';
import { type Survey, survey } from './open.js';
import { Run } from './run.js';
import { TimeLimit } from './time-limit.js';
import { reviewTip } from './tip-review.js';

/** An interrupted run has five seconds in all. */
const HURRIED_HOOK_MS = 1000;

/** All that surrounds a loop: lock, baseline, branch, `start` and `end`. However it ends, the journal says so. */
export async function withRun(options: RunOptions, body: (run: Run) => Promise<Stop>): Promise<ConvergeResult> {
  const settings = resolveSettings(options);
  const time = new TimeLimit(settings);
  const opened = await openRepository(settings.cwd);
  const name = await branchName(opened, settings);
  const journal = startJournal(opened, settings);
  const repository = { ...opened, git: opened.git.with({ log: journal.log }) };
  const signal = AbortSignal.any([time.signal, ...(settings.signal ? [settings.signal] : [])]);
  let run: Run | undefined;
  let end: EndEvent | undefined;
  const finish = async (status: Status, detail: string): Promise<EndEvent> => {
    time.cancel();
    end = journal.emit({
      type: 'end',
      status,
      detail,
      ...totals(journal, run),
      durationMs: time.elapsedMs,
    });
    if (run) await afterRun(repository, settings, journal, end);
    return end;
  };
  try {
    const confinement = await chooseConfinement(settings);
    requireConfinement(confinement);
    await withRunContext(
      { settings, repository, logger: journal, signal, name, run: journal.run, confinement },
      async (context, recovery) => {
        const found = await survey(context, name, recovery);
        if (recovery.afterCrash) unlockBranch(repository, found.branch);
        run = await begin(found, journal, time);
        const { status, detail } = await body(run);
        run.save();
        if (status === 'converged') await requireHeld(run);
        await reviewTip(context, run.judge, { run: journal.run, base: found.base.head, tip: run.tip });
        await journal.listener.settle(signal);
        await finish(status, detail);
        if (status !== 'interrupted') await retireClones(context, status === 'converged');
      },
    );
  } catch (thrown) {
    journal.log({ error: thrown instanceof Error ? thrown.stack : thrown });
    const error = explainSystemError(thrown);
    if (end) journal.warn(`Could not clear up after the run: ${messageOf(error)}`);
    else if (settings.signal?.aborted) await finish('interrupted', 'The run was interrupted.');
    else if (time.signal.aborted) {
      const { status, detail } = run?.stop ?? TIME_IS_UP;
      await finish(status, detail);
    } else {
      if (error instanceof RalphError) error.message = redactor()(error.message);
      await finish('failed', messageOf(error));
      throw error;
    }
  }
  const { type: _type, time: _time, ...result } = end ?? (await finish('failed', 'The run gave no result.'));
  await journal.listener.settle(signal);
  return result;
}

/** A hold that could never be read has stopped nothing, so the result is not what the user asked for. */
async function requireHeld({ judge, tip, setup }: Run): Promise<void> {
  const problem = await judge.idleHold(tip);
  if (!problem) return;
  throw new RalphError(
    'check-fails',
    `The target is reached on ${setup.branch}, but nothing shows that it did no harm. ${problem}\nGive --hold a command whose output Ralph can count, or give one that must pass as --check.`,
  );
}

export async function branchName(
  repository: Repository,
  { branch, metric, only, upgrade, shard, baseBranch }: Settings,
): Promise<string> {
  await headCommit(repository);
  const goal = [...upgrade, metric.map(({ name }) => name).join(' + '), ...only].join(' ');
  const variant = shard && `shard ${shard.index} of ${shard.count}`;
  const name = branch ?? (await defaultBranch(repository, goal, variant, baseBranch));
  await requireUsableName(repository, name);
  return name;
}

function startJournal(repository: Repository, { onEvent = () => {} }: Settings): Journal {
  try {
    return new Journal(repository, onEvent);
  } catch (cause) {
    if (isFullDisk(cause)) throw explainSystemError(cause);
    throw new RalphError(
      'setup-failed',
      `Ralph keeps its journal in the git folder, and cannot write there: ${messageOf(cause)}`,
      { cause },
    );
  }
}

async function begin({ base, tip, ...found }: Survey, journal: Journal, time: TimeLimit): Promise<Run> {
  const { context, branch, judge, ladder, spent } = found;
  const { start } = judge;
  const { repository, settings } = context;
  context.signal.throwIfAborted();
  if (tip !== start.commit) await moveBranch(repository, branch, tip, start.commit);
  const run = new Run({ ...found, base: base.head, journal, time });
  const names = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  journal.emit({
    type: 'start',
    version: FORMAT_VERSION,
    run: journal.run,
    value: start.measurement.value,
    target: settings.target,
    branch,
    commit: start.commit,
    base: base.head,
    folder: repository.folder,
    metrics: names(settings.metric),
    subjects: start.measurement.readings.map(({ ordered, subject = 'other' }) => (ordered ? 'tasks' : subject)),
    ...(settings.only.length > 0 && { only: [...settings.only] }),
    ...(settings.upgrade.length > 0 && { upgrade: [...settings.upgrade] }),
    agents: names(settings.agents.filter((agent) => [...ladder.fixers, ...ladder.models].includes(agent))),
    checks: [...settings.checks],
    workers: settings.workers,
    maxIterations: settings.maxIterations,
    spent,
  });
  await Promise.all([run.parking.review(start), run.watch.begin()]);
  run.save();
  const parked = run.parking.all;
  for (const each of parked) journal.emit({ type: 'parked', ...each });
  if (parked.length > 0)
    journal.inform(
      `${plural(parked.length, 'finding')} parked by an earlier run will be skipped; --retry-parked tries again.`,
    );
  return run;
}

function totals(
  { run: id, iterations }: Journal,
  run: Run | undefined,
): Omit<ConvergeResult, 'status' | 'detail' | 'durationMs'> {
  return {
    run: id,
    start: run?.judge.start.measurement.value ?? null,
    value: run?.tip.measurement.value ?? null,
    iterations,
    branch: run?.setup.branch ?? null,
    commit: run?.tip.commit ?? null,
    parked: run?.parking.all ?? [],
    flaky: run?.judge.flaky.map(bareFinding) ?? [],
    usage: run?.budget.spent ?? NO_USAGE,
  };
}

async function afterRun(repository: Repository, settings: Settings, journal: Journal, end: EndEvent): Promise<void> {
  if (!settings.afterRun) return;
  const signal = settings.signal?.aborted
    ? AbortSignal.timeout(HURRIED_HOOK_MS)
    : (settings.signal ?? new AbortController().signal);
  const problem = await runHook(
    settings.afterRun,
    end,
    checkoutContext(repository, settings, signal),
    journal.folder,
  ).catch(messageOf);
  if (problem) journal.warn(`The after-run ${problem}`);
}
