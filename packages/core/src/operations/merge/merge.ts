import { msSince } from '../../base/limits.js';
import { indent, oneLine, plural, some } from '../../base/text.js';
import type { CliHooks } from '../../context/cli-hooks.js';
import type { ConvergeOptions } from '../../context/options.js';
import { outOfBudget, outOfTime, reachedGoal, type Stop } from '../../goal/stop.js';
import { NO_USAGE } from '../../goal/usage.js';
import { whatIsLeft } from '../../history/message.js';
import type { ConvergeResult } from '../../journal/events.js';
import { reject, type Verdict } from '../../judge/assess.js';
import { fromFolder } from '../../judge/changes.js';
import { judge } from '../../judge/verdict.js';
import { beforeIteration } from '../../loop/attempt.js';
import { followUp } from '../../loop/iteration.js';
import { land } from '../../loop/land.js';
import { withRun } from '../../loop/lifecycle.js';
import { record } from '../../loop/record.js';
import { reviewAttempt } from '../../loop/review.js';
import type { Run } from '../../loop/run.js';
import { tidy } from '../../loop/tidy.js';
import type { Clone } from '../../workspace/clone.js';
import type { Revision } from '../../workspace/commits.js';
import { openRepository } from '../../workspace/repository.js';
import { diffTrees, pathsOf } from '../../workspace/trees.js';
import { carryOver } from './carry-over.js';
import { type Offer, offersOf, requireSources } from './offers.js';

const WORKPLACE = 'agent-1';
const CONFLICT = 'The commit conflicts with what has landed.';

/** Lands each commit of these branches, such as those of shards, on the result branch if the judge keeps it there. */
export async function mergeFor(
  hooks: CliHooks,
  options: ConvergeOptions,
  branches: readonly string[],
): Promise<ConvergeResult> {
  const repository = await openRepository(options.cwd ?? process.cwd());
  const sources = await requireSources(repository, branches);
  return withRun({ ...hooks, defaultLadder: false }, { ...options, agents: [], shard: undefined }, async (run) => {
    const { settings, drops } = run.context;
    const dropped: string[] = [];
    let stop: Stop | undefined;
    for (const source of sources) {
      for (const offer of await offersOf(run.context.repository, source, {
        name: run.opening.name,
        tip: run.tip.commit,
      })) {
        const { commit, branch, subject, isUndoing } = offer;
        // Even after a stop, what has landed must not stay without the commit that takes it back.
        if (isUndoing && (await carryOver(run, offer))) continue;
        stop ??= run.halted ?? outOfTime(run.state, settings) ?? outOfBudget(run.state, settings);
        // A person who restores dropped work overrules the drop.
        run.context.drops = isUndoing ? [] : drops;
        const problem = stop ? undefined : await offerToJudge(run, offer);
        if (problem) dropped.push(`${commit.slice(0, 8)} of ${branch} (${problem}): ${oneLine(subject, 80)}`);
      }
    }
    if (dropped.length > 0)
      run.journal.warn(`Dropped ${plural(dropped.length, 'commit')}:\n${indent(some(dropped, 50).join('\n'))}`);
    const less = dropped.length > 0 ? `, less ${plural(dropped.length, 'dropped commit')}` : '';
    const detail = `The branches are merged${less}. \`ralph converge --branch ${run.opening.name}\` takes on the rest.`;
    return reachedGoal(run.state, settings) ?? stop ?? run.halted ?? { status: 'stalled', detail };
  });
}

/** Returns why the commit was dropped, if it was. One whose changes the branch already holds is not. */
async function offerToJudge(run: Run, { branch, commit, tree, parent, subject }: Offer): Promise<string | undefined> {
  const { context, opening, tip } = run;
  const { repository, settings, signal } = context;
  const began = performance.now();
  signal.throwIfAborted();
  context.hooks.status?.(`Judging ${commit.slice(0, 8)} of ${branch}`);
  const merged = await opening.meter.merge(parent, tip, commit);
  if (merged === tip.tree) return undefined;

  const iteration = run.number();
  const heading = { iteration, worker: 1, agent: branch, task: `merge ${branch}`, before: tip.measurement.value };
  const event = { type: 'attempt', ...heading, time: new Date().toISOString() } as const;
  if (settings.beforeIteration) await beforeIteration(run, await workplace(run, tip), event);
  const made = { event, usage: NO_USAGE, failure: undefined };
  const first = merged === undefined ? reject('conflict', CONFLICT, null) : await judgeMerged(run, merged);
  const assignment = { worker: { id: 1, signal }, iteration, items: [] };
  const { verdict } = settings.review
    ? await reviewAttempt(run, settings.review, assignment, made, { tip, verdict: first })
    : { verdict: first };

  let outcome: { summary: string; commit: string | null; files: string[] };
  if (verdict.outcome === 'rejected') {
    const files = pathsOf(await diffTrees(repository.git, parent, tree)).map((path) => fromFolder(repository, path));
    outcome = { summary: oneLine(subject), commit: null, files };
  } else {
    const did = subject.replace(
      /(?<=next: )[\d.]+ to go$/,
      whatIsLeft(verdict.attempt.measurement.value, settings.target),
    );
    const landed = await land(run, verdict, { steps: [did], next: '', agent: branch, iteration, source: commit });
    outcome = { summary: oneLine(did), commit: landed, files: verdict.files };
  }
  const facts = { ...heading, ...outcome, signal: null, attempt: commit, usage: made.usage };
  const recorded = record(run, verdict, { ...facts, durationMs: msSince(began) });
  if (settings.afterIteration) await workplace(run, run.tip);
  await followUp(run, () => context.clone(WORKPLACE), recorded);
  return verdict.outcome === 'rejected' ? verdict.reason : undefined;
}

/** The project's own formatter has been over these commits already, so only `--tidy` runs. */
async function judgeMerged(run: Run, tree: string): Promise<Verdict> {
  const { context, opening, tip, escapesLeft: escapes } = run;
  const rebased = await context.committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n');
  const { revision, problem } = context.settings.tidy
    ? await tidy(context, await workplace(run, rebased), undefined, { start: tip, revision: rebased })
    : { revision: rebased };
  if (problem) run.warnOnce(problem, 'tidy');
  const batch = tip.measurement.items;
  return judge(context, opening.meter, tip, { base: tip, start: tip, revision, batch, mayPend: false, escapes });
}

/** The user's commands run where they would in a loop: in an agent's clone, out of the judge's reach. */
async function workplace({ context, opening }: Run, revision: Revision): Promise<Clone> {
  const clone = context.clone(WORKPLACE);
  clone.overlook(opening.litter);
  await context.prepare(clone, revision);
  return clone;
}
