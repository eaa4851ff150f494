import type { Context, Finding } from '@ralph/core';
import type { Compiler } from '../typescript/compiler.js';
import type { GoalName } from './names.js';

/** A committed file. `path` is relative to `cwd`. */
export interface OwnFile {
  path: string;
  text: string;
}

/** A built-in goal: something that no checker reports, and that is counted from the syntax tree. */
export interface Migration {
  name: GoalName;
  /** What agents are told when the user gives no plan. */
  advice: readonly string[];
  /** Whether a file of the project's own can hold findings. */
  reads(path: string): boolean;
  /** In the order in which to fix them. */
  find(files: readonly OwnFile[], context: Context & { ts: Compiler }): Promise<Finding[]>;
  /** The findings in such a file count only where `--only` names it. */
  isOnRequest?(file: OwnFile): boolean;
}
