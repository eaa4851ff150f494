import { indent, oneLine, plural, some } from '../../base/text.js';
import { confinementOfResult } from '../../context/confinement.js';
import type { RunOptions } from '../../context/options.js';
import { outOfBudget, outOfTime, reachedGoal, type Stop } from '../../goal/stop.js';
import { NO_USAGE } from '../../goal/usage.js';
import { whatIsLeft } from '../../history/message.js';
import type { ConvergeResult } from '../../journal/events.js';
import { reject, type Verdict } from '../../judge/judge.js';
import { beforeIteration, workplace } from '../../loop/attempt.js';
import { followUp } from '../../loop/follow-up.js';
import { withRun } from '../../loop/lifecycle.js';
import type { Run } from '../../loop/run.js';
import { submit } from '../../loop/submit.js';
import { tidy } from '../../loop/tidy.js';
import type { Worker } from '../../loop/worker-pool.js';
import { openRepository } from '../../workspace/repository.js';
import { carryOver } from './carry-over.js';
import { type Offer, offersOf, requireSources } from './offers.js';

const CONFLICT = 'The commit conflicts with what has landed.';

/** Lands each commit of these branches, such as those of shards, on the result branch if the judge keeps it there. */
export async function mergeFor(options: RunOptions, branches: readonly string[]): Promise<ConvergeResult> {
  const repository = await openRepository(options.cwd ?? process.cwd());
  const sources = await requireSources(repository, branches);
  const notes: string[] = [];
  const sandbox = (await confinementOfResult(options, (note) => notes.push(note))).kind === 'bubblewrap';
  return withRun({ ...options, sandbox, defaultLadder: false, agents: [], shard: undefined }, async (run) => {
    for (const note of notes) run.context.logger.inform(note);
    const { settings } = run.context;
    const dropped: string[] = [];
    let stop: Stop | undefined;
    for (const source of sources) {
      for (const offer of await offersOf(run.context.repository, source, {
        name: run.setup.name,
        tip: run.tip.commit,
      })) {
        const { commit, branch, subject, isUndoing } = offer;
        // Even after a stop, what has landed must not stay without the commit that takes it back.
        if (isUndoing && (await carryOver(run, offer))) continue;
        stop ??= run.halted ?? outOfTime(run.state, settings) ?? outOfBudget(run.state, settings);
        const problem = stop ? undefined : await offerToJudge(run, offer);
        if (problem) dropped.push(`${commit.slice(0, 8)} of ${branch} (${problem}): ${oneLine(subject, 80)}`);
      }
    }
    if (dropped.length > 0)
      run.journal.warn(`Dropped ${plural(dropped.length, 'commit')}:\n${indent(some(dropped, 50).join('\n'))}`);
    const less = dropped.length > 0 ? `, less ${plural(dropped.length, 'dropped commit')}` : '';
    const detail = `The branches are merged${less}. \`ralph converge --branch ${run.setup.name}\` takes on the rest.`;
    return reachedGoal(run.state, settings) ?? stop ?? run.halted ?? { status: 'stalled', detail };
  });
}

/** Returns why the commit was dropped, if it was. One whose changes the branch already holds is not. */
async function offerToJudge(run: Run, offer: Offer): Promise<string | undefined> {
  const { branch, commit, parent, subject } = offer;
  const { context, judge, tip } = run;
  const { settings, signal, logger } = context;
  const began = performance.now();
  signal.throwIfAborted();
  logger.status(`Judging ${commit.slice(0, 8)} of ${branch}`);
  const merged = await judge.merge(parent, tip, commit);
  if (merged === tip.tree) return undefined;

  const worker = { id: 1, signal };
  const heading = { iteration: run.number(), agent: branch, task: `merge ${branch}` };
  if (settings.beforeIteration) {
    const facts = { worker: worker.id, before: tip.measurement.value, time: new Date().toISOString() };
    await beforeIteration(run, await workplace(run, worker, tip), { type: 'attempt', ...heading, ...facts });
  }
  const submitted = await submit(run, {
    heading,
    worker,
    batch: [],
    edits: { from: parent, commit },
    verdictAt: async () => (merged ? judgeMerged(run, worker, merged, offer) : reject('conflict', CONFLICT, null)),
    describe({ verdict }) {
      const left = verdict.outcome !== 'rejected' && whatIsLeft(verdict.attempt.measurement.value, settings.target);
      const did = left ? subject.replace(/(?<=next: )[\d.]+ to go$/, left) : subject;
      return { steps: [oneLine(did, 300)], next: '', source: commit };
    },
    signal: null,
    usage: NO_USAGE,
    began,
  });
  if (submitted.kind === 'late') return 'no time left';
  await followUp(run, () => workplace(run, worker, run.tip), submitted.event);
  return submitted.event.reason;
}

/** The project's own formatter has been over these commits already, so only `--tidy` runs. */
async function judgeMerged(run: Run, worker: Worker, tree: string, { isUndoing }: Offer): Promise<Verdict> {
  const { context, tip } = run;
  const rebased = await context.committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n');
  const { revision, problem } = context.settings.tidy
    ? await tidy(context, await workplace(run, worker, rebased), undefined, { start: tip, revision: rebased })
    : { revision: rebased };
  if (problem) run.warnOnce(problem, 'tidy');
  // A person who restores dropped work overrules the drop.
  return run.verdictOn({ revision, ...(isUndoing && { drops: [] }) });
}
