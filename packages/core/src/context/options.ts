import type { Agent } from '../agents/agent.js';
import type { Origin } from '../checkout/fast-forward.js';
import type { Guard } from '../goal/guard.js';
import type { Groundwork, Metric } from '../goal/metric.js';
import type { IterationEvent, RalphEvent } from '../journal/events.js';
import type { Section } from '../prompt/prompt.js';
import type { Repository } from '../workspace/repository.js';

/** A metric, its target, and what keeps it honest. */
export interface Goal {
  /** With several, the value is their sum and none may rise. */
  metric: Metric | readonly Metric[];
  /** Globs. Only the findings in these paths count, and the others may not become more. */
  only?: readonly string[];
  /** Default 0. */
  target?: number;
  /** Shell commands that must pass at the baseline and on every kept commit. */
  checks?: readonly string[];
  /** Metrics that need not fall, but to which no attempt may add a finding. */
  hold?: Metric | readonly Metric[];
  /** Added to those that the metrics bring. */
  guards?: readonly Guard[];
}

/** Each option means what its flag does; docs/reference.md has them all. Paths and globs are relative to `cwd`. */
export interface ConvergeOptions extends Partial<Goal> {
  /** Each `PACKAGE@VERSION` is bumped in the result's first commit. With no `metric`, the goal is what that breaks. */
  upgrade?: readonly string[];
  /** The ladder, cheapest first. */
  agents: readonly Agent[];
  /** A folder in a git repository. Default: the current one. */
  cwd?: string;
  /** Aborting saves the attempts in flight and resolves with the status `interrupted`. */
  signal?: AbortSignal;
  /** If it throws, or returns a promise that rejects, the run ends with that error. The loop does not wait for it. */
  onEvent?: (event: RalphEvent) => unknown;

  branch?: string;
  fresh?: boolean;
  dirty?: 'refuse' | 'include' | 'ignore';
  /** Whether to compare the baseline with a reading in `cwd`. Default true. */
  compare?: boolean;
  commitTemplate?: string;
  /** Adds the committer's `Signed-off-by` trailer to each commit. */
  signoff?: boolean;

  /** A file with the goal and its principles. */
  plan?: string;
  /** A file with further instructions. */
  prompt?: string;
  /** A file to start the memory from. */
  memory?: string;

  setup?: string;
  carry?: readonly string[];
  tidy?: string;
  /** By default a built-in CLI is confined, with all that runs its code. True confines your own agents too. */
  sandbox?: boolean;
  /** The names of variables that agents get although they hold a key. */
  passEnv?: readonly string[];
  project?: string | readonly string[];

  protect?: readonly string[];
  allowEdit?: readonly string[];
  allowEscapes?: number;
  /** The names of guards to switch off. */
  disableGuards?: readonly string[];
  assertions?: 'report' | 'deny';
  /** Default `preserve` where every metric counts type errors and `bugs` is not `fix`, else `report`. */
  runtime?: 'report' | 'preserve' | 'frozen';
  /** What agents are asked to do where a type error shows a real bug. Default `note`. */
  bugs?: 'note' | 'leave' | 'fix';
  /** An agent that may veto each attempt. */
  review?: Agent;

  maxIterations?: number;
  maxTimeMs?: number;
  /** In US dollars. */
  maxCost?: number;
  maxTokens?: number;
  agentTimeoutMs?: number;
  metricTimeoutMs?: number;
  retries?: number;
  repairs?: number;
  stall?: number;
  retryParked?: boolean;
  /** Fail, rather than end at a limit, if no call of a model got to work. */
  requireAgent?: boolean;

  workers?: number;
  batchSize?: number;
  /** Such as `'2/3'`. */
  shard?: string;

  /** Shell commands that get an event as JSON on standard input. */
  beforeIteration?: string;
  afterIteration?: string;
  afterRun?: string;
}

/** @internal The options, with those that only the CLI gives. */
export interface RunOptions extends ConvergeOptions {
  /** Gives an option's name as the user typed it. */
  nameOf?: (option: string) => string;
  /** The user named no agent, so those that cannot help are dropped and the choice is told. */
  defaultLadder?: boolean;
  /** The result is pushed, so the tokens for that serve nothing else. */
  pushes?: boolean;
  /** The branch that a detached checkout stands for, so that its result branch has the same name as on that branch. */
  baseBranch?: string | undefined;
  /** Whether CI workflows, git hooks and agents' settings are protected without being named. Default true. */
  protectAutomation?: boolean;
  /** Commits to make before the baseline, ahead of those that the metrics bring. */
  groundwork?: readonly Groundwork[];
  /** What the metrics find in the user's own commit, before the groundwork, does not count. */
  excusesOld?: boolean;
  /** Gives further sections for each prompt, from the agent's folder. */
  sections?: (cwd: string) => Section[];
  /** Takes slow clearing up, to do it once the user has the result. */
  later?: (chore: () => Promise<unknown>) => void;
  /** Hears what the run is busy with outside an iteration. */
  onStatus?: (text: string) => void;
  /** Hears an agent's output as it comes. */
  onOutput?: ((worker: number, line: string) => void) | undefined;
  /** Is awaited once the branch is locked, before its start is chosen. `name` has no successor's suffix. */
  onLocked?: (repository: Repository, name: string) => Promise<void>;
  /** Is awaited once it is known where the run starts from. */
  onOrigin?: (origin: Origin) => void | Promise<void>;
  /** Is awaited after each iteration. False ends the run. */
  shouldGoOn?: (event: IterationEvent) => Promise<boolean>;
}
