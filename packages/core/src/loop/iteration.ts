import { RalphError } from '../base/errors.js';
import { msSince } from '../base/limits.js';
import { some } from '../base/text.js';
import { isOrdered } from '../goal/measurement.js';
import { describeGain } from '../history/message.js';
import type { IterationEvent } from '../journal/events.js';
import { attemptRef } from '../journal/runs.js';
import { lands, reject, type Verdict } from '../judge/assess.js';
import { fromFolder } from '../judge/changes.js';
import type { MeasuredCommit } from '../judge/meter.js';
import { judge } from '../judge/verdict.js';
import type { Clone } from '../workspace/clone.js';
import { diffTrees, pathsOf } from '../workspace/trees.js';
import { type Assignment, type Attempt, attempt, cloneOf } from './attempt.js';
import { runHook } from './hooks.js';
import { land } from './land.js';
import { record } from './record.js';
import { type Judged, reviewAttempt } from './review.js';
import type { Run } from './run.js';

export interface Terms {
  /** The branch's tip when the attempt, or its chain, began. */
  base: MeasuredCommit;
  mayPend: boolean;
  /** What the earlier steps of the chain did. */
  steps: readonly string[];
}

export interface Iteration {
  made: Attempt;
  verdict: Verdict;
  /** The branch's tip when the attempt was judged. */
  tip: MeasuredCommit;
  summary: string;
}

const NEARLY_FULL = 0.8;

/** Attempt, judge, keep or revert. Undefined if the iteration does not count: there was nothing to judge, or no time. */
export async function iterate(run: Run, assignment: Assignment, terms: Terms): Promise<Iteration | undefined> {
  const made = await attempt(run, assignment);
  const { revision, failure } = made;
  // An agent that the run's own time limit cut short was at work.
  const isUnable = failure && !revision && (failure.kind !== 'failed' || run.remainingMs > 0);
  if (!assignment.agent.sweeps) run.noteCall(isUnable ? failure.message : undefined);
  const fatal =
    failure?.kind === 'fatal' &&
    !(failure.unlessEdited && revision) &&
    new RalphError('agent-unavailable', failure.message);
  if (!revision && fatal) throw fatal;
  if (!revision && (failure ? failure.kind === 'usage-limit' : assignment.agent.sweeps)) return undefined;

  const judgeNow = async (): Promise<Judged | undefined> => {
    assignment.worker.signal.throwIfAborted();
    if (revision && !hasTimeToJudge(run, assignment)) return undefined;
    return { tip: run.tip, verdict: await verdictOn(run, assignment, terms, made) };
  };
  // A reviewer takes minutes, so it works outside the queue, where other attempts are judged meanwhile.
  const { review } = run.context.settings;
  const first = review && (await run.serially(judgeNow));
  if (review && !first) return undefined;
  const reviewed = review && first && (await reviewAttempt(run, review, assignment, made, first));
  const concluded = await run.serially(async () => {
    const judged = reviewed ? await atTip(run, assignment, reviewed) : await judgeNow();
    return judged && conclude(run, assignment, terms, made, judged);
  });
  if (!concluded) return undefined;
  await followUp(run, () => cloneOf(run, assignment.worker, assignment.agent), concluded.event);
  if (fatal && run.stop?.status !== 'converged') throw fatal;
  return concluded.iteration;
}

function hasTimeToJudge({ opening, journal }: Run, { iteration }: Assignment): boolean {
  if (opening.time.admit()) return true;
  const ref = attemptRef(journal.run, iteration);
  journal.inform(`No time is left to judge iteration ${iteration}. Its edits are saved as ${ref}.`);
  return false;
}

/** The branch may have moved while an attempt was reviewed. */
async function atTip(run: Run, assignment: Assignment, judged: Judged): Promise<Judged | undefined> {
  const { tip: base, verdict: first } = judged;
  if (base === run.tip || !lands(first)) return judged;
  if (!hasTimeToJudge(run, assignment)) return undefined;
  const batch = assignment.items;
  const candidate = { base, start: base, revision: first.attempt, batch, mayPend: false, escapes: run.escapesLeft };
  const verdict = await judge(run.context, run.opening.meter, run.tip, candidate);
  if (verdict.outcome !== 'kept' || first.outcome === 'kept') return { tip: run.tip, verdict };
  const inspection = { ...verdict.inspection, objections: first.inspection.objections };
  return { tip: run.tip, verdict: { ...verdict, outcome: 'salvaged', detail: first.detail, inspection } };
}

async function conclude(run: Run, assignment: Assignment, terms: Terms, made: Attempt, { tip, verdict }: Judged) {
  const { context } = run;
  assignment.worker.signal.throwIfAborted();
  const summary = made.reply.did ?? defaultSummary(tip, verdict, made);
  const account = { ...made.event, steps: [...terms.steps, summary], next: made.reply.next };
  const commit = lands(verdict) ? await land(run, verdict, account) : null;
  const edited = async (): Promise<string[]> =>
    pathsOf(
      await diffTrees(context.repository.git, assignment.start.tree, made.revision?.tree ?? assignment.start.tree),
    );
  const files =
    verdict.outcome === 'rejected'
      ? (await edited()).map((path) => fromFolder(context.repository, path))
      : verdict.files;
  const { reply, revision, usage, began } = made;
  const facts = {
    ...made.event,
    before: tip.measurement.value,
    summary,
    signal: reply.signal ?? null,
    attempt: revision?.commit ?? null,
  };
  const event = record(run, verdict, { ...facts, commit, files, usage, durationMs: msSince(began) });
  return { iteration: { made, verdict, tip, summary }, event };
}

async function verdictOn(
  run: Run,
  { start, items }: Assignment,
  { base, mayPend }: Terms,
  made: Attempt,
): Promise<Verdict> {
  const { context, opening, tip } = run;
  const { revision, excess, failure, reply } = made;
  const verdict =
    excess !== undefined
      ? reject('invalid', excess, null)
      : revision
        ? await judge(context, opening.meter, tip, {
            base,
            start,
            revision,
            batch: items,
            mayPend: mayPend && reply.blocked === undefined,
            escapes: run.escapesLeft,
          })
        : reject(
            failure ? 'agent-failed' : 'no-edit',
            failure?.message ?? 'The agent edited nothing.',
            start.measurement.value,
          );
  if (verdict.outcome !== 'rejected') return verdict;
  if (reply.blocked !== undefined) return { ...verdict, reason: 'blocked', detail: reply.blocked };
  if (verdict.reason === 'no-edit' && reply.left.length > 0) {
    const places = reply.left.map(({ file, line, reason }) => `${file}:${line}: ${reason}`);
    return { ...verdict, detail: `The agent edited nothing, and left:\n${some(places, 10).join('\n')}` };
  }
  return revision && failure
    ? { ...verdict, detail: `${verdict.detail}\nThe agent did not finish: ${failure.message}` }
    : verdict;
}

function defaultSummary(tip: MeasuredCommit, verdict: Verdict, { event }: Attempt): string {
  if (verdict.outcome === 'rejected' || verdict.outcome === 'pending' || isOrdered(tip.measurement)) return event.task;
  return describeGain(tip.measurement.value - verdict.attempt.measurement.value, verdict.files);
}

/** Once an iteration is on record: advice, the user's hook, and their leave to go on. */
export async function followUp(run: Run, hookClone: () => Clone, event: IterationEvent): Promise<void> {
  const { context, journal } = run;
  if ((event.usage.contextFill ?? 0) >= NEARLY_FULL) {
    const fill = Math.round((event.usage.contextFill ?? 0) * 100);
    journal.warn(
      `Iteration ${event.iteration} filled ${fill}% of ${event.agent}'s context window. A smaller --batch-size or a shorter plan would help.`,
    );
  }
  if (context.settings.maxCost && event.usage.inputTokens && event.usage.costUsd === null) {
    run.warnOnce(`${event.agent} used tokens but reported no cost, so --max-cost misses them. --max-tokens would not.`);
  }
  const command = context.settings.afterIteration;
  if (command) {
    const clone = hookClone();
    const problem = await runHook(command, event, context.toolContext(clone, { keep: 'tail' }), clone.scratch);
    if (problem) journal.warn(`The after-iteration ${problem}`);
  }
  if ((await context.hooks.proceed?.(event)) === false)
    run.halt({ status: 'interrupted', detail: 'You stopped the run.' });
}
