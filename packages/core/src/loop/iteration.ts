import { RalphError } from '../base/errors.js';
import { some } from '../base/text.js';
import { isOrdered, type MeasuredCommit } from '../goal/measurement.js';
import { describeGain } from '../history/message.js';
import { attemptRef } from '../journal/runs.js';
import { lands, reject, type Verdict } from '../judge/judge.js';
import type { Clone } from '../workspace/clone.js';
import { type Assignment, type Attempt, attempt, cloneOf } from './attempt.js';
import { followUp } from './follow-up.js';
import type { Run } from './run.js';
import { type Judged, type Submission, type Submitted, submit } from './submit.js';

/** Where an attempt stands among the steps that build on each other. */
export interface ChainState {
  /** The branch's tip when the attempt, or its chain, began. */
  base: MeasuredCommit;
  mayPend: boolean;
  /** What the earlier steps did. */
  steps: readonly string[];
}

export type Iteration =
  | (Submitted & { made: Attempt })
  /** There was nothing to judge: a model was at its usage limit, or `codefix` had no more to offer. */
  | { kind: 'empty' };

/** Attempts a batch, and has the result judged, landed and recorded. */
export async function iterate(run: Run, assignment: Assignment, chain: ChainState): Promise<Iteration> {
  run.inHand.set(assignment.worker.id, assignment.items);
  try {
    return await attemptAndSubmit(run, assignment, chain);
  } finally {
    run.inHand.delete(assignment.worker.id);
  }
}

async function attemptAndSubmit(run: Run, assignment: Assignment, chain: ChainState): Promise<Iteration> {
  const made = await attempt(run, assignment, chain.base);
  const { revision, failure } = made;
  run.noteCall(obstacleOf(run, made));
  const isFatal = failure?.kind === 'fatal' && !(failure.unlessEdited && revision);
  if (isFatal && !revision) throw new RalphError('agent-unavailable', failure.message);
  if (!revision && failure?.kind === 'usage-limit') return { kind: 'empty' };
  const result = await submitAttempt(run, assignment, chain, made, () => cloneOf(run, assignment.worker));
  if (isFatal && result.kind !== 'late' && run.stop?.status !== 'converged')
    throw new RalphError('agent-unavailable', failure.message);
  return result;
}

/** Has an attempt judged, landed and recorded. `clone` gives the folder for the user's hook. */
export async function submitAttempt(
  run: Run,
  assignment: Assignment,
  chain: ChainState,
  made: Attempt,
  clone: () => Clone,
): Promise<Iteration> {
  const { iteration } = assignment;
  const submitted = await submit(run, submissionOf(run, assignment, chain, made));
  if (submitted.kind === 'late') {
    const ref = attemptRef(run.journal.run, iteration);
    run.journal.inform(`No time is left to judge iteration ${iteration}. Its edits are saved as ${ref}.`);
  } else await followUp(run, async () => clone(), submitted.event);
  return { ...submitted, made };
}

/** Why the agent could not work at all, if so. One that the run's own time limit cut short was at work. */
function obstacleOf(run: Run, { failure, revision }: Attempt): string | undefined {
  return failure && !revision && (failure.kind !== 'failed' || run.remainingMs > 0) ? failure.message : undefined;
}

function submissionOf(run: Run, assignment: Assignment, chain: ChainState, made: Attempt): Submission {
  const { worker, start, items } = assignment;
  const { event, revision, reply, usage, began } = made;
  return {
    heading: { iteration: event.iteration, agent: event.agent, task: event.task },
    worker,
    batch: items,
    edits: revision && { from: start.tree, commit: revision.commit },
    verdictAt: async () => withAgentsWords(await verdictOn(run, assignment, chain, made), made),
    describe: (judged) => ({ steps: [...chain.steps, reply.did ?? defaultSummary(judged, made)], next: reply.next }),
    signal: reply.signal ?? null,
    usage,
    began,
  };
}

async function verdictOn(
  run: Run,
  { worker, start, items }: Assignment,
  chain: ChainState,
  made: Attempt,
): Promise<Verdict> {
  const { revision, excess, failure, reply } = made;
  if (excess !== undefined) return reject('invalid', excess, null);
  const { value } = start.measurement;
  if (!revision && failure) return reject('agent-failed', failure.message, value);
  if (!revision) return reject('no-edit', 'The agent edited nothing.', value);
  const mayPend = chain.mayPend && reply.blocked === undefined;
  const others = [...run.inHand].flatMap(([id, findings]) => (id === worker.id ? [] : findings));
  const pruning = { base: run.setup.base, held: new Set(others.map(({ file }) => file)) };
  return run.verdictOn({ base: chain.base, start, revision, batch: items, mayPend, pruning });
}

/** A rejection is easier to act on with what the agent said, or how it failed. */
function withAgentsWords(verdict: Verdict, { revision, failure, reply }: Attempt): Verdict {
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

function defaultSummary({ tip, verdict }: Judged, { event }: Attempt): string {
  if (!lands(verdict) || isOrdered(tip.measurement)) return event.task;
  return describeGain(tip.measurement.value - verdict.attempt.measurement.value, verdict.files);
}
