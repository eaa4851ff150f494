import type { TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import type { Inspection } from '../goal/policy.js';
import type { CheckResult, Reason } from '../journal/events.js';
import type { Drop } from '../journal/state.js';
import type { Revision } from '../workspace/commits.js';

/** An attempt that asks to land. */
export interface Candidate {
  revision: Revision;
  /** The branch's tip when the attempt, or its chain, began. By default that is its present tip. */
  base?: MeasuredCommit;
  /** What the attempt started from. By default that is `base`. */
  start?: MeasuredCommit;
  /** The findings that the agent was given. By default that is all. */
  batch?: readonly TrackedFinding[];
  /** Whether a further iteration may build on it. */
  mayPend?: boolean;
  /** How many more justified escapes may pass. By default all that the settings allow. */
  escapes?: number;
  /** The changes that it may not make again. */
  drops?: readonly Drop[];
  /** Set if the run's needless assertions are to be taken out with it. */
  pruning?: Pruning;
}

export interface Pruning {
  /** The user's commit. */
  base: string;
  /** The files that other workers are editing, relative to `cwd`. */
  held: ReadonlySet<string>;
}

interface Grounds {
  inspection?: Inspection;
  checks?: CheckResult[];
  detail?: string;
}

export interface Accepted extends Grounds {
  outcome: 'kept' | 'salvaged' | 'pending';
  /** It stands on the branch's present tip. */
  attempt: MeasuredCommit;
  inspection: Inspection;
  files: string[];
  dependencies: string[];
  /** Some of its hunks were dropped because they conflict with the branch. */
  conflicted?: boolean;
}

export interface Rejected<Why extends Reason = Exclude<Reason, 'guard'>> extends Grounds {
  outcome: 'rejected';
  reason: Why;
  detail: string;
  after: number | null;
}

/** The attempt was rejected for objections, so a part of it may still be good. */
export interface Refused extends Rejected<'guard' | 'check'> {
  attempt: MeasuredCommit;
  inspection: Inspection;
}

export type Verdict = Accepted | Rejected | Refused;

export function lands(verdict: Verdict): verdict is Accepted & { outcome: 'kept' | 'salvaged' } {
  return verdict.outcome === 'kept' || verdict.outcome === 'salvaged';
}

export function reject(reason: Rejected['reason'], detail: string, after: number | null): Rejected {
  return { outcome: 'rejected', reason, detail, after };
}
