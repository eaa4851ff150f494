import { RalphError } from '../base/errors.js';
import { addUsage } from '../goal/usage.js';
import type { Accepted } from '../judge/verdict.js';
import { readReply } from '../prompt/reply.js';
import { writeReviewPrompt } from '../prompt/review.js';
import { type Assignment, type Attempt, cloneOf } from './attempt.js';
import { resetScratch } from './call.js';
import { callWithRetries } from './retries.js';
import type { Run } from './run.js';

/** The reviewer's objection to an attempt that would otherwise land. One that cannot review does not approve. */
export async function reviewAttempt(
  run: Run,
  { worker, iteration, items }: Assignment,
  made: Attempt,
  { point }: Accepted,
): Promise<string | undefined> {
  const { context, journal } = run;
  const agent = context.settings.review;
  if (!agent) return undefined;
  // In the agent's clone, so that nothing a reviewer does can reach the judge or the commit.
  const clone = cloneOf(run, worker, agent);
  await context.prepare(clone, point);
  resetScratch(clone, '');
  const diff = await context.repository.git.text(['diff-tree', '-p', '-M', run.tip.tree, point.tree]);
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
  return (
    blocked ??
    (answer.failure && `The reviewer failed: ${answer.failure.message}\n${answer.message.slice(-2000)}`.trim())
  );
}
