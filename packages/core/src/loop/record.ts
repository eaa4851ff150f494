import { excerpt } from '../base/text.js';
import type { IterationEvent } from '../journal/events.js';
import type { Verdict } from '../judge/judge.js';
import type { Run } from './run.js';

type Facts = Pick<
  IterationEvent,
  | 'iteration'
  | 'worker'
  | 'agent'
  | 'task'
  | 'before'
  | 'summary'
  | 'signal'
  | 'attempt'
  | 'commit'
  | 'files'
  | 'usage'
  | 'durationMs'
>;

/** Keeps an event small whatever the attempt did. */
const MOST_LISTED = 1000;

export function record(run: Run, verdict: Verdict, facts: Facts): IterationEvent {
  const { journal } = run;
  const { outcome, inspection, checks = [], detail } = verdict;
  const rejected = verdict.outcome === 'rejected';
  for (const warning of inspection?.warnings ?? []) run.warnOnce(warning);
  const { iteration, worker, agent, task, before, summary, signal, files, attempt, commit, durationMs, usage } = facts;
  const capped = <T>(items: readonly T[] = []): T[] => items.slice(0, MOST_LISTED);
  const event = journal.emit({
    type: 'iteration',
    ...{ iteration, worker, agent, task, outcome },
    ...(rejected && { reason: verdict.reason }),
    ...(detail !== undefined && { detail: excerpt(detail, 6000) }),
    before,
    after: rejected ? verdict.after : verdict.attempt.measurement.value,
    ...{ summary, signal, files: capped(files), attempt, commit },
    runtime: inspection?.runtime ?? 'unknown',
    runtimeFiles: capped(inspection?.runtimeFiles),
    checks,
    objections: capped(inspection?.objections).map((each) => ({
      ...each,
      reason: excerpt(each.reason, 2000),
    })),
    assertions: capped(inspection?.assertions),
    escapes: capped(inspection?.escapes),
    evidence: capped(inspection?.evidence),
    dependencies: rejected ? [] : verdict.dependencies,
    ...{ durationMs, usage, spent: run.budget.spent },
  });
  journal.attach(iteration, 'summary.json', `${JSON.stringify(event, null, 2)}\n`);
  return event;
}
