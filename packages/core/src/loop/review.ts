import type { Agent } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import { addUsage } from '../goal/usage.js';
import { lands, reject, type Verdict } from '../judge/assess.js';
import type { MeasuredCommit } from '../judge/meter.js';
import { readReply } from '../prompt/reply.js';
import { writeReviewPrompt } from '../prompt/review.js';
import { type Assignment, type Attempt, cloneOf } from './attempt.js';
import { resetScratch } from './call.js';
import { callWithRetries } from './retries.js';
import type { Run } from './run.js';

/** A verdict, and where the branch was when it was given. */
export interface Judged {
  tip: MeasuredCommit;
  verdict: Verdict;
}

/** Lets a second agent veto an attempt that would land. One that cannot review does not approve. */
export async function reviewAttempt(
  run: Run,
  agent: Agent,
  { worker, iteration, items }: Pick<Assignment, 'worker' | 'iteration' | 'items'>,
  made: Pick<Attempt, 'event' | 'usage' | 'failure'>,
  { tip, verdict }: Judged,
): Promise<Judged> {
  if (!lands(verdict)) return { tip, verdict };
  const { context, journal } = run;
  const { attempt } = verdict;
  // In the agent's clone, so that nothing a reviewer does can reach the judge or the commit.
  const clone = cloneOf(run, worker, agent);
  await context.prepare(clone, attempt);
  resetScratch(clone, '');
  const diff = await context.repository.git.text(['diff-tree', '-p', '-M', tip.tree, attempt.tree]);
  const prompt = writeReviewPrompt({
    aim: `An agent was given this to do: ${made.event.task}`,
    diff,
    veto: true,
  });
  const ignore = (): void => {};
  const { signal } = worker;
  const answer = await callWithRetries(run, {
    agent,
    clone,
    iteration,
    prompt,
    findings: items,
    metrics: [],
    signal,
    onOutput: ignore,
    report: ignore,
  });
  context.distrust(clone);
  signal.throwIfAborted();
  made.usage = addUsage(made.usage, answer.usage);
  journal.attach(iteration, 'review.txt', answer.message);
  if (answer.failure?.kind === 'fatal') throw new RalphError('agent-unavailable', answer.failure.message);
  // The batch is not to blame, and must not be parked for it.
  if (answer.failure?.kind === 'usage-limit') made.failure = answer.failure;
  const { blocked } = readReply(answer.message, prompt);
  const objection =
    blocked ??
    (answer.failure && `The reviewer failed: ${answer.failure.message}\n${answer.message.slice(-2000)}`.trim());
  return {
    tip,
    verdict: objection ? { ...verdict, ...reject('review', objection, attempt.measurement.value) } : verdict,
  };
}
