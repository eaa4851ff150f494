import type { Change, CommandResult, Objection } from '@ralph/core';
import type { CommandRun, CommandStep, Invocation } from './command.js';
import type { Count, OutputFormat, ReadingProblem } from './format.js';
import type { Format } from './names.js';
import type { SuppressionSyntax } from './suppression.js';

/** All that Ralph knows of one tool. Each field is optional; docs/adding-a-tool.md walks through them. */
export interface Tool {
  /** Whether a command runs this tool. The fields down to `fix` apply only if it does. */
  runs?(call: Invocation): boolean;
  /** What it prints by default. */
  format?: OutputFormat;
  /** It never runs the code, so that to it a test is code like any other. */
  readsOnly?: true;
  /** With one of these it never ends. */
  watchFlags?: readonly string[];
  /** The exit codes that say "I could not check everything" and "I found nothing". */
  exits?: { gaveUp?: number; none?: number };
  /** A limit on what it reports: whether it may have been hit, and the arguments that lift it. */
  cap?: { isHit(call: Invocation, count: Count, result: CommandResult): boolean; lift(call: Invocation): string[] };
  /** A cache that can replay the findings of other code: its path, if the call uses it, and the arguments that do not. */
  cache?: { at(call: Invocation): string | undefined; without(call: Invocation): string[] };
  /** The flag or setting by which it checks only the latest change, or what failed last time. */
  onlyRecent?(call: Invocation): string | undefined;
  /** What else hides its findings, such as a flag or a setting. */
  problems?(calls: readonly CommandStep[], measured: Measured): ReadingProblem[] | Promise<ReadingProblem[]>;
  /** The arguments that apply its safe fixes. */
  fix?(call: Invocation): string[] | undefined;

  /** How it is run where no script says, if the folder has such a file or its pyproject.toml names that package. */
  usual?: { command: string; chosenBy: RegExp; pythonPackage?: string };
  /** If it formats code: the words before the files, and the config files that choose it. */
  formatter?: { name: string; words: readonly [string, ...string[]]; chosenBy: RegExp };
  /** Variables that make it report everything. Every metric gets them, since any script may start the tool. */
  env?(inherited: NodeJS.ProcessEnv): Record<string, string>;
  /** What its output says that it lacks, as the rest of a sentence about the command. */
  lacks?(output: string): string | undefined;
  /** The names, without a folder, of the files that configure it. */
  configFiles?: RegExp;
  /** The names of files that only its tests use. */
  testFiles?: RegExp;
  /** The npm packages whose version decides what it reports. */
  packages?: RegExp;
  /** The codes of its findings for Python code that disagrees with its types. */
  typeErrors?: RegExp;
  /** The variables, globals and modules by which code can tell that it runs under this tool. */
  traces?: RegExp;
  /** Of those that match a comment, the first is meant. */
  suppressions?: readonly SuppressionSyntax[];
  /** The directives that it obeys, by their `tool`, where those are not its own `suppressions`. */
  obeys?: readonly string[];
  /** A file that lists tolerated findings, the flag that takes stale ones out, and where changes make it tolerate more. */
  bulkSuppressions?: {
    file: string;
    pruneFlag?: string;
    growth(list: Change, changes: readonly Change[]): Objection[];
  };
}

export interface Measured {
  run: CommandRun;
  /** Undefined for a zero that showed no format. */
  format: Format | undefined;
  count: Count;
  /** The steps that run any tool whose format is known. */
  checkers: readonly CommandStep[];
  /** The absolute paths of the files that had findings at the baseline, and have none now. */
  cleared: readonly string[];
  /** Runs a step again, alone and with these arguments, to learn what its output does not say. */
  probe(this: void, step: CommandStep, args: readonly string[]): Promise<CommandResult>;
}

export function named(...programs: string[]): (call: Invocation) => boolean {
  return ({ program }) => programs.includes(program);
}

/** Matches `NAME.config.js` and its like for each of the `names`, which `|` parts, and also `others`. */
export function configsOf(names: string, others = /$^/): RegExp {
  return new RegExp(`^(?:${names})(?:\\.[\\w-]+)?\\.(?:config|conf|workspace|projects)\\.|${others.source}`, 'i');
}
