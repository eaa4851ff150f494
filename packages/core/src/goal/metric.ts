import type { CommandResult, Context } from '../process/command.js';
import type { Change, Guard, GuardContext } from './guard.js';

/** One error, warning, failing test or open task. */
export interface Finding {
  /** Relative to the context's `cwd`, with forward slashes. Empty if the tool names no file. */
  file: string;
  /** From 1, or 0 if the tool names no line. */
  line: number;
  column?: number;
  code: string;
  message: string;
  /** More text for the agent, such as a test's stack. It may differ from one reading to the next. */
  detail?: string;
  /** Identifies the finding within its file, such as a test's name. By default its code, message and source line do. */
  key?: string;
  /** @internal The message without what the tool words differently from run to run. It identifies the finding. */
  stableMessage?: string;
  /** @internal The list of tolerated findings that it is an entry of. `--only` may name that file too. */
  listedIn?: string;
  /** @internal It is in no batch: it cannot go before other findings have, or it lies outside the repository. */
  waits?: boolean;
}

export interface ValidReading {
  kind: 'valid';
  value: number;
  /** May be fewer than `value`, or absent, where the tool does not list them all. */
  findings?: readonly Finding[];
  /** What the tool printed. The agent is shown it when there are no findings. */
  output?: string;
  /** The advice that agents get when the user gives no plan. */
  guidance?: string;
  /** The same code may read differently, as tests do. Such a baseline is read twice, and each gain is confirmed. */
  volatile?: boolean;
  /** @internal The name of the output format. Unset for a zero that showed none. */
  format?: string;
  /** @internal What the findings are about, which decides how they are batched and what the prompt asks for. */
  subject?: 'types' | 'tests' | 'lint' | 'other';
  /** @internal The findings are tasks: one at a time, in this order. */
  ordered?: boolean;
  /** @internal Where the tasks are, whether any open one has a verify command, and the commands that the user wrote. */
  taskFile?: { path: string; section: string | undefined; hasVerify: boolean; commands: readonly string[] };
  /** @internal How many tests passed and failed and, where the runner names them, the keys of those that passed. */
  tests?: { passed: number; failed: number; passing?: readonly string[] };
  /** @internal Findings that count only where `--only` names their files. They are not among `findings`. */
  onRequest?: readonly Finding[];
  /** @internal Findings that the goal does not count, and that may not become more. They are not among `findings`. */
  others?: readonly Finding[];
  /** @internal The failures of tests that are set aside as flaky. They are not among `findings`. */
  flaky?: readonly Finding[];
  /** @internal A finding kept the tool from its later checks, so the value may rise once that is mended. */
  blocked?: boolean;
  /** @internal The files that the tool could check only in part. */
  unchecked?: readonly string[];
  /** @internal What the user should know about this reading. Shown at the baseline. */
  notices?: readonly string[];
}

export interface InvalidReading {
  kind: 'invalid';
  /** A whole sentence, with the remedy if there is one. */
  reason: string;
  output?: string;
}

/** A measurement that failed is never a number. */
export type Reading = ValidReading | InvalidReading;

export interface MetricContext extends Context {
  /** This metric's reading at the baseline. Undefined while the baseline is being read. */
  baseline: ValidReading | undefined;
}

/** @internal A declaration that several findings come from. */
export interface Cause {
  /** Such as "property `Scale.min`". */
  title: string;
  /** Relative to `cwd`. It may lie in a dependency. */
  file: string;
  line: number;
  /** The declaration's source text. */
  text: string;
  /** Positions in the reading's findings. A finding has at most one cause. */
  findings: readonly number[];
}

/** @internal The project's own formatter. */
export interface Formatter {
  name: string;
  /** Rewrites these files, relative to `cwd`, passing over any that it does not know or is told to ignore. */
  format(context: Context, files: readonly string[]): Promise<CommandResult>;
}

/** @internal A commit that must come before the first reading, such as a new version of a package. It is not judged. */
export interface Groundwork {
  /** The commit's subject, such as "upgrade zod to 4.1.5". A result branch gets one commit for each title. */
  title: string;
  /**
   * Edits a clone of the starting point, and says in whole sentences what it did. Undefined if nothing needs doing. The
   * clone may have no packages, and `run` has the rights of an install. A `RalphError` ends the run.
   */
  make(context: Context): Promise<string | undefined>;
  /** Says what an installed folder lacks of it, if anything. No reading is taken in such a folder. */
  lack?(folder: Pick<Context, 'root' | 'cwd'>): string | undefined;
}

/** @internal An edit that follows from an attempt and needs no thought, such as pruning a list of tolerated findings. */
export interface Chore {
  name: string;
  /** New texts by path, where undefined deletes a file. The folder holds the attempt, and may be written to. */
  run(context: Context & { changes: readonly Change[] }): Promise<ReadonlyMap<string, string | undefined>>;
}

/** Takes a folder, gives a reading. */
export interface Metric {
  name: string;
  /** The shell commands that `measure` runs, so that guards can protect the scripts and config behind them. */
  commands?: readonly string[];
  measure(context: MetricContext): Promise<Reading>;
  /** The guards that keep this metric honest. Of several with one name, the first is used. */
  guards?: readonly Guard[];
  /** @internal It sets a new baseline, as the user's own work does. */
  groundwork?: Groundwork;
  /** @internal What the run holds without being told. Called while the folder holds the baseline. */
  findHolds?(this: void, context: Context & { reading: ValidReading }): readonly Metric[];
  /** @internal Called while the folder holds the baseline, with the commands of all metrics, checks and holds. */
  findChores?(this: void, context: Context & { commands: readonly string[] }): Promise<readonly Chore[]>;
  /** @internal Upstream and biggest payoff first. Called with the folder that gave `reading`. */
  causes?(context: Context & { reading: ValidReading }): Promise<readonly Cause[]>;
  /** @internal The files that each file imports. Called as `causes` is. */
  imports?(context: Context & { reading: ValidReading }): Promise<ReadonlyMap<string, readonly string[]>>;
  /** @internal New texts, by path, for the changed files that add assertions which the compiler does not need. */
  prune?(context: GuardContext): Promise<ReadonlyMap<string, string>>;
  /** @internal Called while the folder holds the baseline. */
  findFormatter?(this: void, context: Context): Formatter | undefined;
  /** @internal Files, relative to `cwd`, that are taken from the user's checkout even if uncommitted or ignored. */
  inputs?: readonly string[];
  /** @internal Gives an input's content for a run that goes on from an earlier one. */
  reconcile?(this: void, versions: InputVersions): Promise<Uint8Array>;
  /** @internal Gives an input without the commands that an attempt wrote into it, or undefined if it wrote none. */
  disarm?(this: void, path: string, before: Uint8Array, after: Uint8Array): Promise<Uint8Array | undefined>;
}

/** @internal */
export interface InputVersions {
  /** Absolute, in the user's checkout. */
  path: string;
  user: Uint8Array;
  /** What git made of the user's version and the result branch's. After a conflict it is the user's. */
  merged: Uint8Array;
  /** Oldest first. */
  history: readonly InputEdit[];
}

/** @internal One commit's change to an input. `squashed` is the branch's version, if the commit took over its work. */
export type InputEdit<Content = Uint8Array> =
  | { side: 'branch'; before: Content; after: Content }
  | { side: 'user'; after: Content; squashed?: Content | undefined };
