import type { Evidence } from '../goal/evidence.js';
import type { Assertion, Escape, Objection, Runtime } from '../goal/guard.js';
import type { Finding } from '../goal/metric.js';
import type { Usage } from '../goal/usage.js';

/** Later releases may add event types, fields, outcomes and reasons. */
export type RalphEvent =
  | StartEvent
  | AttemptEvent
  | ActivityEvent
  | WaitEvent
  | SavedEvent
  | IterationEvent
  | ParkedEvent
  | NoticeEvent
  | EndEvent;

interface Timed {
  /** ISO 8601. */
  time: string;
}

/** The baseline is valid and the result branch exists. */
export interface StartEvent extends Timed {
  type: 'start';
  /** The format of this run's journal. */
  version: number;
  run: string;
  value: number;
  target: number;
  branch: string;
  /** The branch's tip at the start. */
  commit: string;
  /** The user's own commit. */
  base: string;
  /** Where in the repository the run started: empty, or ending in a slash. */
  folder: string;
  metrics: string[];
  /** What each metric counts: `types`, `lint`, `tests`, `tasks` or `other`. Journals of version 0.1 lack it. */
  subjects?: string[];
  /** The globs of `--only`, if there are any. */
  only?: string[];
  /** Each `PACKAGE@VERSION` of `--upgrade`, if there are any. */
  upgrade?: string[];
  agents: string[];
  checks: string[];
  workers: number;
  maxIterations: number;
  /** What a run that was cut short had spent. It counts toward this run's caps. */
  spent: Usage;
}

/** An agent is about to be called. */
export interface AttemptEvent extends Timed {
  type: 'attempt';
  iteration: number;
  worker: number;
  agent: string;
  /** The batch in a few words. */
  task: string;
  /** The branch's value. */
  before: number;
}

/** What an agent is doing. These are not kept in the journal. */
export interface ActivityEvent extends Timed {
  type: 'activity';
  iteration: number;
  worker: number;
  text: string;
}

export interface WaitEvent extends Timed {
  type: 'wait';
  iteration: number;
  agent: string;
  reason: 'usage-limit' | 'transient';
  detail: string;
  /** ISO 8601. */
  until: string;
}

/** An attempt is safe under `ref`, and has yet to be judged. */
export interface SavedEvent extends Timed {
  type: 'saved';
  iteration: number;
  ref: string;
  commit: string;
  /** The run's total so far. */
  spent: Usage;
}

export type Outcome = 'kept' | 'salvaged' | 'pending' | 'rejected';

export type Reason =
  | 'no-edit'
  | 'unchanged'
  | 'worse'
  | 'invalid'
  | 'guard'
  | 'check'
  | 'review'
  | 'conflict'
  | 'blocked'
  | 'agent-failed';

export interface CheckResult {
  command: string;
  passed: boolean;
}

export interface IterationEvent extends Timed {
  type: 'iteration';
  iteration: number;
  worker: number;
  agent: string;
  task: string;
  outcome: Outcome;
  /** Set if `rejected`. */
  reason?: Reason;
  /** Explains a rejection, a salvage or a pending step. */
  detail?: string;
  /** The branch's value. */
  before: number;
  /** The attempt's value, or null if it has none. */
  after: number | null;
  /** What was done, in the agent's words where it gave any. */
  summary: string;
  /** Such as `DONE` or `BLOCKED`, if the agent gave one. */
  signal: string | null;
  /** Relative to the starting folder. For an attempt that landed, the files of its commit. */
  files: string[];
  /** The attempt as the agent left it, a child of the commit that it started from. Null if nothing was edited. */
  attempt: string | null;
  /** The commit on the result branch, if one landed. */
  commit: string | null;
  runtime: Runtime;
  /** The changed files that are not proven to run the same. */
  runtimeFiles: string[];
  checks: CheckResult[];
  objections: (Objection & { guard: string })[];
  assertions: Assertion[];
  /** Those that `allowEscapes` let through. */
  escapes: Escape[];
  /** Where a reviewer should look, most important first. For an attempt that landed, the lines are its commit's. */
  evidence: Evidence[];
  /** Packages that the attempt adds to a package.json. */
  dependencies: string[];
  durationMs: number;
  usage: Usage;
  /** The run's total so far. */
  spent: Usage;
}

export interface Parked {
  finding: Finding;
  tried: { agent: string; reason: string; detail: string }[];
}

/** A finding defeated the whole ladder, in this run or an earlier one. */
export interface ParkedEvent extends Timed, Parked {
  type: 'parked';
}

export interface NoticeEvent extends Timed {
  type: 'notice';
  level: 'info' | 'warning';
  message: string;
}

export type Status = 'converged' | 'failed' | 'limit' | 'stalled' | 'interrupted';

export interface ConvergeResult {
  status: Status;
  /** Why the run ended, as a sentence. */
  detail: string;
  run: string;
  /** The baseline. It and `value` are null if the run ended before there was one. */
  start: number | null;
  value: number | null;
  iterations: number;
  branch: string | null;
  /** The branch's tip. */
  commit: string | null;
  /** All that is still parked. */
  parked: Parked[];
  /** Tests that were set aside because they differed between two readings of the baseline. */
  flaky: Finding[];
  durationMs: number;
  /** The total, with what `start` carried over. */
  usage: Usage;
}

export interface EndEvent extends Timed, ConvergeResult {
  type: 'end';
}
