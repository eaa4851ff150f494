import type { Context } from '../process/command.js';
import type { Evidence } from './evidence.js';
import type { Finding, Reading, ValidReading } from './metric.js';

/** A file that an attempt changed. Paths are relative to `cwd`, and start with `../` for files outside it. */
export interface Change {
  path: string;
  /** Differs from `path` if the file was renamed. */
  oldPath: string;
  /** Undefined for an added file. */
  before: string | undefined;
  /** Undefined for a deleted file. */
  after: string | undefined;
  /** The text of a binary file is empty, and that of a link is its target. */
  kind: 'text' | 'binary' | 'link';
  /** @internal As git finds them, whatever the line endings. A file that git cannot split into lines has none. */
  hunks: readonly Hunk[];
}

/** @internal A run of changed lines, as in `git diff -U0`. */
export interface Hunk {
  before: Lines;
  after: Lines;
}

/** @internal One side of a hunk. `start` counts from 1; with no lines, it is the line that follows the gap. */
export interface Lines {
  start: number;
  /** They have their endings, and are in Latin-1, which carries any bytes unharmed. */
  lines: readonly string[];
}

/** One metric's readings of the branch and of the attempt. */
export interface Comparison {
  metric: string;
  /** The shell commands that the metric runs. */
  commands: readonly string[];
  before: ValidReading;
  after: ValidReading;
}

/** @internal Begins the error of a probe where the judge measures nowhere. Only its text crosses between threads. */
export const UNMEASURED = 'Only a measurement can show whether the edits to';

/** The folder holds a clean checkout of the attempt. */
export interface GuardContext extends Context {
  /** Against the tip of the result branch. */
  changes: readonly Change[];
  readings: readonly Comparison[];
  /** The findings that the agent was given. */
  batch: readonly Finding[];
  /** The commands of the user's checks and holds. */
  checks: readonly string[];
  /** @internal Set where the judge has no clone. It leads from the files on disk to those of the attempt. */
  unwritten?: readonly Change[];
  /** True for a path that `allowEdit` frees. */
  isFree(path: string): boolean;
  /**
   * Reads every metric again, in the order of `readings`, with these changes undone. With `checks` it runs those too,
   * and gives the first that fails. Afterwards the folder holds the attempt again.
   */
  measureWithout(
    changes: readonly Change[],
    options?: { checks?: boolean },
  ): Promise<{ readings: Reading[]; failedCheck: string | undefined }>;
  /** @internal Reads every metric again with other texts, by path, in files that the attempt changed. */
  measureWith(files: ReadonlyMap<string, string>): Promise<Reading[]>;
  /** @internal The commands that fail with other texts in changed files. No text undoes the change to that file. */
  failingWith(files: ReadonlyMap<string, string | undefined>, commands: readonly string[]): Promise<string[]>;
}

export interface Objection {
  /** Relative to `cwd`. Leave it empty to object to the whole attempt, so that no part is salvaged. */
  file: string;
  /** Counted in the attempt's text. The hunk at that line is dropped; without a line, all changes to the file are. */
  line?: number;
  /** The name of the rule that objects, such as `types/any`. */
  rule?: string;
  reason: string;
  /** An honest way to the same end. */
  instead?: string;
}

/** A suppression or an `any`. It is an objection unless `allowEscapes` covers it and it has a justification. */
export interface Escape extends Objection {
  /** The reason that is written beside it in the code. */
  justification?: string;
}

/** A new `x!` or `as T`. */
export interface Assertion {
  file: string;
  line: number;
  text: string;
}

/** Whether the JavaScript that runs is the same after a change. */
export type Runtime = 'same' | 'changed' | 'unknown';

export interface GuardReport {
  objections?: readonly Objection[];
  escapes?: readonly Escape[];
  assertions?: readonly Assertion[];
  evidence?: readonly Evidence[];
  /** By changed path. A path that no guard speaks for is `unknown`. */
  runtime?: Readonly<Record<string, Runtime>>;
  /** What the guard could not look at, and why. */
  warnings?: readonly string[];
}

/** Looks at an attempt for a shortcut. One that throws rejects the attempt. */
export interface Guard {
  name: string;
  inspect(context: GuardContext): Promise<GuardReport>;
  /** @internal Called once, while the folder holds the baseline. */
  prepare?(context: Context): void;
  /** @internal It runs last, on an attempt that would land. Only its evidence counts, and its failure refuses nothing. */
  informsOnly?: true;
  /** @internal Another process of Ralph's has the same guard under the same name. */
  isBuiltIn?: true;
}
