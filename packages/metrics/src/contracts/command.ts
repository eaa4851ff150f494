import type { CommandResult } from '@ralph/core';

export type Joiner = '&&' | '||' | '|' | ';';

/** A tool that a command line really runs. */
export interface Invocation {
  /** With no folder, extension or version: `tsc`, `vue-tsc`, `nuxt`, `eslint`. */
  program: string;
  args: string[];
  /** Absolute. */
  cwd: string;
}

/** An invocation with its place in the command line. */
export interface CommandStep extends Invocation {
  /** The program as it was written. */
  written: string;
  /** The words before it that start it in this folder, as in `npx --yes`. */
  launcher: readonly string[];
  /** What joins it to the next step. */
  joiner: Joiner;
  /** The launchers that led to it, outermost first. */
  via: readonly Invocation[];
  /** The variables that the command line sets for it. */
  env: Readonly<Record<string, string>>;
  /** How the command line wrote each word, with its quotes. */
  asWritten: Map<string, string>;
}

/** A command that ran to its end. */
export interface CommandRun {
  kind: 'run';
  /** The command in backticks, for messages. */
  title: string;
  steps: readonly CommandStep[];
  /** The steps that may have answered from a cache. */
  cached: readonly CommandStep[];
  result: CommandResult;
  /** Both streams are in `stdout`, in the order that they were written. */
  merged: boolean;
  /** The text of each report, if those are read instead of the output. */
  reports: readonly string[] | undefined;
}
