import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import type { AgentFailure, AgentResult } from '../agents/agent.js';
import { timeLimitFor } from '../goal/batch-size.js';
import type { Usage } from '../goal/usage.js';
import { addUsage, NO_USAGE } from '../goal/usage.js';
import { type Call, callAgent } from './call.js';
import type { Run, UsageLimit } from './run.js';

export interface Answer {
  message: string;
  usage: Usage;
  failure: AgentFailure | undefined;
}

/** Pauses of 1, 3 and 9 seconds. The CLIs have retried by themselves before they report a fault. */
const BACK_OFF = { retries: 3, minTimeout: 1000, factor: 3 };
const UNKNOWN_RESET_MS = 10 * 60_000;
/** Outlasts a five-hour window even when no reset is stated. */
const MOST_WAITS = 40;
/** Clocks differ a little. */
const RESET_MARGIN_MS = 1000;

/** Calls an agent through passing faults and usage limits. Once there are edits it stops, so that they are judged. */
export async function callWithRetries(run: Run, call: Omit<Call, 'timeoutMs'>): Promise<Answer> {
  const { agent, clone, signal, iteration } = call;
  const answer: Answer = { message: '', usage: NO_USAGE, failure: undefined };
  const isUntouched = async (): Promise<boolean> => (await clone.files.edits()).length === 0;
  const once = async (): Promise<void> => {
    do {
      if (!(await waitForReset(run, call))) {
        answer.failure = { kind: 'usage-limit', message: run.limits.get(agent.name)?.detail ?? '' };
        return;
      }
      const { agentTimeoutMs = timeLimitFor(call.findings.length) } = run.context.settings;
      const timeoutMs = Math.min(agentTimeoutMs, Math.max(run.remainingMs, 1));
      const result = await callAgent(run.context, { ...call, timeoutMs });
      run.budget.spend(result.usage);
      answer.usage = addUsage(answer.usage, result.usage);
      answer.message = result.message ?? '';
      answer.failure = noteLimit(run, agent.name, result);
    } while (answer.failure?.kind === 'usage-limit' && !signal.aborted && (await isUntouched()));
  };
  const passing = new Error('a passing fault');
  try {
    await pRetry(
      async (tries) => {
        await once();
        if (answer.failure?.kind !== 'transient' || tries > BACK_OFF.retries) return;
        const pauseMs = BACK_OFF.minTimeout * BACK_OFF.factor ** (tries - 1);
        if (pauseMs >= run.remainingMs || !(await isUntouched())) return;
        const until = new Date(Date.now() + pauseMs).toISOString();
        run.journal.emit({
          type: 'wait',
          iteration,
          agent: agent.name,
          reason: 'transient',
          detail: answer.failure.message,
          until,
        });
        throw passing;
      },
      { ...BACK_OFF, signal, shouldRetry: ({ error }) => error === passing },
    );
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return answer;
}

/** A limit holds for every worker that uses the agent. */
function noteLimit({ limits }: Run, agent: string, { failure }: AgentResult): AgentFailure | undefined {
  const earlier = limits.get(agent);
  const hasLifted = !earlier || msLeft(earlier) <= 0;
  if (failure?.kind !== 'usage-limit') {
    if (hasLifted) limits.delete(agent);
    return failure;
  }
  const { message, resetsAt } = failure;
  const waitMs = (resetsAt === undefined ? UNKNOWN_RESET_MS : resetsAt - Date.now()) + RESET_MARGIN_MS;
  // A reset that has passed gives nothing to wait for, and calling again at once would spin.
  if (waitMs < 0) return { kind: 'transient', message };
  const times = (earlier?.times ?? 0) + Number(hasLifted);
  limits.set(agent, { until: Date.now() + waitMs, due: performance.now() + waitMs, times, detail: message });
  return failure;
}

/** By whichever clock gets there first: the wall clock may be set back, and the other stands still while a laptop sleeps. */
function msLeft({ until, due }: UsageLimit): number {
  return Math.min(until - Date.now(), due - performance.now());
}

/** False if the wait would outlast the run, which is then halted. */
async function waitForReset(run: Run, { agent, iteration, signal }: Omit<Call, 'timeoutMs'>): Promise<boolean> {
  const limit = run.limits.get(agent.name);
  if (!limit || msLeft(limit) <= 0) return true;
  const [name, until] = [agent.name, new Date(Math.min(limit.until, 8e15)).toISOString()];
  if (msLeft(limit) >= run.remainingMs || limit.times > MOST_WAITS) {
    const why = limit.times > MOST_WAITS ? `after ${MOST_WAITS} waits` : `until ${until}, which is beyond --max-time`;
    run.halt({ status: 'limit', detail: `${name} is at its usage limit ${why}.` });
    return false;
  }
  run.journal.emit({ type: 'wait', iteration, agent: name, reason: 'usage-limit', detail: limit.detail, until });
  for (let left; (left = msLeft(limit)) > 0; ) await sleep(Math.min(left, 2000), undefined, { signal });
  return true;
}
