import type { AgentContext, Change, Context, Finding, GuardContext } from '@ralph/core';
import type { Chore, Groundwork } from '@ralph/core/internal';
import type { Attempt, Fault } from '../guards/rule.js';
import type { Compiler } from '../typescript/compiler.js';
import type { GoalName } from './names.js';

/** A committed file. `path` is relative to `cwd`. */
export interface OwnFile {
  path: string;
  text: string;
}

/** A command that may get no worse: by the findings that it lists, or else by whether it passes. */
export interface HeldCommand {
  line: string;
  by: 'findings' | 'exit';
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
  /** Whether the count, or the verdict on a fix of these findings, would be wrong without the project's types. */
  needsTypes(findings: readonly Finding[]): boolean;
  /** The findings in such a file count only where `--only` names it. */
  isOnRequest?(file: OwnFile): boolean;
  /** The project's commands that show whether these findings are mended or only gone. The guard `build` is its tsc. */
  holds(cwd: string, findings: readonly Finding[]): HeldCommand[];
  /** Where an attempt takes this goal's own cheap way out. */
  shortcuts?(attempt: Attempt): Promise<Fault[]>;
  /** Whether an edit that guards would question is the job itself. It is then as free as `--allow-edit` would make it. */
  isJob?(change: Change, context: GuardContext): boolean;
  /** Edits the files for the fixes that need no thought, and says what it did. Undefined if there are none. */
  fix?(files: readonly OwnFile[], context: AgentContext & { ts: Compiler }): Promise<string | undefined>;
  groundwork?: Groundwork;
  chore?: Chore;
}
