import type { Finding } from '../goal/metric.js';
import type { Usage } from '../goal/usage.js';
import type { Command, Context } from '../process/command.js';

export type AgentFailure =
  /** Not logged in, no credit, unknown model: the run stops. The message names the remedy. */
  | {
      kind: 'fatal';
      message: string;
      /** @internal Edits prove that the agent does run, so with them this is a plain failure. */
      unlessEdited?: boolean;
    }
  /** A passing fault: the call is made again after a pause. */
  | { kind: 'transient'; message: string }
  /** All workers wait until `resetsAt`, in milliseconds since 1970. */
  | { kind: 'usage-limit'; message: string; resetsAt?: number }
  /** The context window was too small: the batch is halved. */
  | { kind: 'overflow'; message: string }
  /** Anything else, which uses up a try. */
  | { kind: 'failed'; message: string };

export interface AgentResult {
  /** The agent's last words. Ralph reads its summary and `[[RALPH:BLOCKED:reason]]` from them. */
  message?: string;
  usage?: Partial<Usage>;
  /** Whatever the agent edited before it failed is still judged. */
  failure?: AgentFailure;
}

/** `run` gives commands the `RALPH_*` variables, records their output as the transcript and returns its last 64 kB. */
export interface AgentContext extends Context {
  /** From 1, and unique in the run. */
  iteration: number;
  prompt: string;
  promptFile: string;
  memoryFile: string;
  /** The batch. */
  findings: readonly Finding[];
  /** A folder outside the clone for the agent's own files. It is empty at the start of each iteration. */
  scratch: string;
  /** Tells the user what the agent is doing now. */
  report(activity: string): void;
  /** @internal The goal's metrics. */
  metrics: readonly MetricSummary[];
  /**
   * @internal Whether a file, relative to `cwd`, is protected, outside `--only` or in another shard. A fixer's commits
   * are large, so one conflict between shards would drop most of its work.
   */
  isOffLimits?(this: void, path: string): boolean;
  /** @internal Tells a fixer that a model is waiting: it has this one turn, and should do only what is worth the wait. */
  isBrief?: boolean | undefined;
  /** @internal */
  access: Access;
}

/** @internal What a built-in CLI may reach. */
export interface Access {
  /** The variables that it gets although they hold a key. */
  passEnv: readonly string[];
  /** Whether Ralph pushes in this run. */
  pushes: boolean;
  sandbox: 'bubblewrap' | 'own' | 'none' | 'impossible';
  /** Where its state is copied to under bubblewrap. Nothing confined can see that folder. */
  stateFolder: string;
}

/** @internal */
export interface MetricSummary {
  name: string;
  commands: readonly string[];
  format: string | undefined;
}

/** @internal The folder holds the baseline, and no agent has touched it. */
export interface PrepareContext extends Context {
  metrics: readonly MetricSummary[];
  /** Shown to the user once. */
  inform(message: string): void;
}

/** Edits the files in `cwd`. It may commit or not. */
export interface Agent {
  name: string;
  run(context: AgentContext): Promise<AgentResult> | Promise<void>;
  /** @internal Runs once before the first call, at no cost in tokens. Throws a `RalphError` if the agent cannot work. */
  prepare?(context: PrepareContext): Promise<void>;
  /** @internal What `usage` can hold. Unset for a user's own agent, which is trusted to report what is capped. */
  reports?: { tokens: boolean; cost: boolean };
  /**
   * @internal Makes this a fixer: no model, but a step of its own beside the models. The function says whether it can do
   * anything for a format.
   */
  isFixerFor?(this: void, format: string | undefined): boolean;
  /** @internal Set on a built-in CLI, which is confined unless the user says otherwise. */
  cli?: { name: string; hasOwnSandbox(): Promise<boolean> };
  /** @internal The command that opens the agent in the user's terminal, starting from the prompt in this file. */
  interactive?(promptFile: string): Command;
}
