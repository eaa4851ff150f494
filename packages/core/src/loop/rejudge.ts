import { digest } from '../base/text.js';
import type { Settings } from '../context/settings.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { NO_USAGE } from '../goal/usage.js';
import type { IterationEvent } from '../journal/events.js';
import { listRuns, readRun } from '../journal/runs.js';
import { lands } from '../judge/judge.js';
import { type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { workplace } from './attempt.js';
import { followUp } from './follow-up.js';
import type { Run } from './run.js';
import { submit } from './submit.js';
import type { Worker } from './worker-pool.js';

/** Each costs a measurement or more, and the older an attempt, the less likely it still applies. */
const MOST = { attempts: 10, runs: 20 };

/** Stands for the options that decide what an attempt may do, so that a run can tell whether they have changed. */
export function digestOfRules(settings: Settings): string {
  const { protect, allowEdit, allowEscapes, disableGuards, assertions, runtime, bugs, checks, hold } = settings;
  const held = hold.map(({ name }) => name);
  return digest(
    JSON.stringify([protect, allowEdit, allowEscapes, disableGuards, assertions, runtime, bugs, checks, held]),
  );
}

/** Lands what earlier runs on the branch refused and this run's rules allow, so that no model is paid for it twice. */
export async function rejudge(run: Run, worker: Worker): Promise<void> {
  const { repository, logger } = run.context;
  for (const { attempt, agent, task, summary } of refusedEarlier(repository, run.setup.branch)) {
    if (run.halted || run.stop?.status === 'converged' || run.remainingMs <= 0) return;
    // `ralph clean` may have removed it.
    const commit = attempt && (await resolveCommit(repository, attempt));
    const from = commit && (await repository.git.maybe(['merge-base', commit, run.tip.commit]));
    if (!commit || !from) continue;
    logger.status(`Judging ${commit.slice(0, 8)} again`);
    const began = performance.now();
    const verdict = await run.serially(async () => {
      const base: MeasuredCommit = { ...run.tip, commit: from, tree: await treeOf(repository, from) };
      return run.verdictOn({ base, revision: { commit, tree: await treeOf(repository, commit) } });
    });
    if (!lands(verdict)) continue;
    logger.inform(
      `These options allow an attempt that was refused before (${commit.slice(0, 8)}), so it needs no call.`,
    );
    const submitted = await submit(run, {
      heading: { iteration: run.number(), agent, task },
      worker,
      batch: [],
      edits: { from, commit },
      verdictAt: async () => verdict,
      describe: () => ({ steps: [summary], next: undefined }),
      signal: null,
      usage: NO_USAGE,
      began,
    });
    if (submitted.kind === 'recorded') await followUp(run, () => workplace(run, worker, run.tip), submitted.event);
  }
}

/** The iterations that lost work to a guard or a check, newest first. */
function refusedEarlier(repository: Repository, branch: string): IterationEvent[] {
  const refused = listRuns(repository)
    .slice(0, MOST.runs)
    .flatMap((id) => {
      const record = readRun(repository, id);
      return record?.start.branch === branch ? record.events.toReversed() : [];
    })
    .filter((event) => event.type === 'iteration')
    .filter(({ objections, reason }) => objections.length > 0 || reason === 'check');
  return refused
    .filter(({ attempt }, at) => refused.findIndex((it) => it.attempt === attempt) === at)
    .slice(0, MOST.attempts);
}
