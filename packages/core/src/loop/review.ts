import type { Agent } from '../agents/agent.js';
import { RalphError } from '../base/errors.js';
import type { Usage } from '../goal/usage.js';
import { lands, reject } from '../judge/judge.js';
import { readReply } from '../prompt/reply.js';
import { writeReviewPrompt } from '../prompt/review.js';
import { workplace } from './attempt.js';
import { resetScratch } from './call.js';
import { callWithRetries } from './retries.js';
import type { Run } from './run.js';
import type { Judged, Submission } from './submit.js';

export interface Reviewed extends Judged {
  usage?: Usage;
  /** The reviewer met its usage limit. The batch is not to blame, and must not be parked for it. */
  isAtLimit?: boolean;
}

/** Lets a second agent veto an attempt that would land. One that cannot review does not approve. */
export async function review(
  run: Run,
  agent: Agent,
  { worker, heading: { iteration, task }, batch }: Submission,
  { tip, verdict }: Judged,
): Promise<Reviewed> {
  if (!lands(verdict)) return { tip, verdict };
  const { context, journal } = run;
  const { attempt } = verdict;
  const clone = await workplace(run, worker, attempt);
  resetScratch(clone, '');
  const diff = await context.repository.git.text(['diff-tree', '-p', '-M', tip.tree, attempt.tree]);
  const prompt = writeReviewPrompt({
    aim: `An agent was given this to do: ${task}`,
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
    findings: batch,
    metrics: [],
    signal,
    onOutput: ignore,
    report: ignore,
  });
  context.distrust(clone);
  signal.throwIfAborted();
  journal.attach(iteration, 'review.txt', answer.message);
  if (answer.failure?.kind === 'fatal') throw new RalphError('agent-unavailable', answer.failure.message);
  const { blocked } = readReply(answer.message, prompt);
  const objection =
    blocked ??
    (answer.failure && `The reviewer failed: ${answer.failure.message}\n${answer.message.slice(-2000)}`.trim());
  return {
    tip,
    usage: answer.usage,
    isAtLimit: answer.failure?.kind === 'usage-limit',
    verdict: objection ? { ...verdict, ...reject('review', objection, attempt.measurement.value) } : verdict,
  };
}
