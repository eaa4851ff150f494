import type { IterationEvent, RalphEvent } from '@ralph/core';
import { describeFinding, oneLine } from '@ralph/core/internal';
import prettyMs from 'pretty-ms';

/** The lasting line for an event, if it has one. */
export function describeEvent(event: RalphEvent): string | undefined {
  switch (event.type) {
    case 'start':
      return `Starting at ${event.value} on ${event.branch}`;
    case 'iteration':
      return describeIteration(event);
    case 'wait':
      return `Waiting ${duration(Date.parse(event.until) - Date.parse(event.time))} for ${oneLine(event.agent, 40)}: ${oneLine(event.detail)}`;
    case 'parked':
      return `     parked    ${oneLine(describeFinding(event.finding))}`;
    case 'notice':
      return `${event.level === 'warning' ? 'warning' : 'note'}: ${event.message}`;
    default:
      return undefined;
  }
}

function describeIteration({
  iteration,
  outcome,
  before,
  after,
  reason,
  detail = '',
  summary,
  durationMs,
}: IterationEvent): string {
  const what = reason ? `${reason}: ${oneLine(detail, 120)}` : summary;
  return `${String(iteration).padStart(3)}  ${outcome.padEnd(8)}  ${`${before} -> ${after ?? '?'}`.padEnd(12)}${duration(durationMs).padStart(7)}  ${what}`;
}

export function duration(ms: number): string {
  return prettyMs(Math.max(ms, 0), { secondsDecimalDigits: ms < 10_000 ? 1 : 0, unitCount: 2 });
}
