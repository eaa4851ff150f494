import type { Flags, OptionName, OptionSpec } from '../config/options.js';

export interface CommandSpec {
  usage: string;
  help: string;
  alias?: string;
  /** Options of `converge` that it takes too. */
  shared?: 'all' | readonly OptionName[];
  own?: readonly OptionSpec[];
  /** Gives the exit code. Each loads its own code, so that `--help` loads none. */
  run(this: void, flags: Flags, args: readonly string[]): Promise<number>;
}

const LOOP: CommandSpec[] = [
  {
    usage: 'converge',
    help: 'bring a metric to zero on a result branch',
    shared: 'all',
    run: async (flags) => (await import('./converge.js')).converge(flags),
  },
  {
    usage: 'resume',
    help: 'go on with the last run',
    shared: 'all',
    run: async (flags) => (await import('./resume.js')).resume(flags),
  },
];

const RESULTS: CommandSpec[] = [
  {
    usage: 'clean',
    help: 'remove clones, attempts and old journals',
    own: [{ flag: '--all', help: "the last run's journal too" }],
    run: async (flags) => (await import('./clean.js')).clean(flags),
  },
];

const AUTOMATION: CommandSpec[] = [
  {
    usage: 'merge <branches...>',
    help: "land the commits of shards' branches through the judge",
    shared: 'all',
    run: async (flags, branches) => (await import('./merge.js')).merge(flags, branches),
  },
];

export const COMMAND_GROUPS: Record<string, readonly CommandSpec[]> = {
  'The loop:': LOOP,
  'Read the result:': RESULTS,
  'In CI:': AUTOMATION,
};
