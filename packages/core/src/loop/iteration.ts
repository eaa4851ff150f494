import { RalphError } from '../base/errors.js';
import { isOrdered } from '../goal/measurement.js';
import type { IterationEvent } from '../journal/events.js';
import { fromFolder } from '../judge/changes.js';
import type { MeasuredCommit } from '../judge/meter.js';
import { type Accepted, judge, reject, type Verdict } from '../judge/verdict.js';
import { commitMessage, describeGain, whatIsLeft } from '../prompt/commit-message.js';
import { diffTrees, pathsOf } from '../workspace/trees.js';
import { type Assignment, type Attempt, attempt, cloneOf } from './attempt.js';
import { runHook } from './hooks.js';
import { record } from './record.js';
import { reviewAttempt } from './review.js';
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

/** Attempt, judge, keep or revert. Undefined if the agent had nothing to offer and the iteration does not count. */
export async function iterate(run: Run, assignment: Assignment, terms: Terms): Promise<Iteration | undefined> {
  const made = await attempt(run, assignment);
  const { revision, failure } = made;
  const fatal =
    failure?.kind === 'fatal' &&
    !(failure.unlessEdited && revision) &&
    new RalphError('agent-unavailable', failure.message);
  if (!revision && fatal) throw fatal;
  if (!revision && (failure ? failure.kind === 'usage-limit' : assignment.agent.sweeps)) return undefined;

  const { iteration, event } = await run.serially(() => conclude(run, assignment, terms, made));
  await followUp(run, assignment, event);
  if (fatal && run.stop?.status !== 'converged') throw fatal;
  return iteration;
}

async function conclude(run: Run, assignment: Assignment, terms: Terms, made: Attempt) {
  const { tip, context } = run;
  assignment.worker.signal.throwIfAborted();
  let verdict = await verdictOn(run, assignment, terms, made);
  const lands = verdict.outcome === 'kept' || verdict.outcome === 'salvaged' ? verdict : undefined;
  const objection = lands && (await reviewAttempt(run, assignment, made, lands));
  if (lands && objection) verdict = { ...lands, ...reject('review', objection, lands.point.measurement.value) };

  const summary = made.reply.did ?? defaultSummary(tip, verdict, made);
  const commit = lands && !objection ? await land(run, lands, made, [...terms.steps, summary]) : null;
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
  const event = record(run, verdict, { ...facts, commit, files, usage, durationMs: Date.now() - began });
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
  const escapes = context.settings.allowEscapes - run.escapes;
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
            escapes,
          })
        : reject(
            failure ? 'agent-failed' : 'no-edit',
            failure?.message ?? 'The agent edited nothing.',
            start.measurement.value,
          );
  if (verdict.outcome !== 'rejected') return verdict;
  if (reply.blocked !== undefined) return { ...verdict, reason: 'blocked', detail: reply.blocked };
  return revision && failure
    ? { ...verdict, detail: `${verdict.detail}\nThe agent did not finish: ${failure.message}` }
    : verdict;
}

function defaultSummary(tip: MeasuredCommit, verdict: Verdict, { event }: Attempt): string {
  if (verdict.outcome === 'rejected' || verdict.outcome === 'pending' || isOrdered(tip.measurement)) return event.task;
  return describeGain(tip.measurement.value - verdict.point.measurement.value, verdict.files);
}

function land(run: Run, verdict: Accepted, { event, reply }: Attempt, steps: readonly string[]): Promise<string> {
  const { point, inspection } = verdict;
  const { commitTemplate, target } = run.context.settings;
  const [before, after] = [run.tip.measurement.value, point.measurement.value];
  const next = reply.next ?? whatIsLeft(after, target);
  const fields = { did: steps[0] ?? '', next, before, after, agent: event.agent, iteration: event.iteration };
  const notes = [...steps.slice(1).map((step) => `Then: ${step}`), ...dependencyNotes(verdict)];
  run.escapes += inspection.escapes.length;
  return run.land(point, commitMessage(commitTemplate, fields, inspection, notes));
}

export function dependencyNotes({ dependencies }: Accepted): string[] {
  return dependencies.map((name) => `Adds the dependency ${name}`);
}

async function followUp(run: Run, { worker, agent }: Assignment, event: IterationEvent): Promise<void> {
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
    const clone = cloneOf(run, worker, agent);
    const problem = await runHook(command, event, context.toolContext(clone, { keep: 'tail' }), clone.scratch);
    if (problem) journal.warn(`The after-iteration ${problem}`);
  }
  if ((await context.hooks.proceed?.(event)) === false)
    run.halt ??= { status: 'interrupted', detail: 'You stopped the run.' };
}
