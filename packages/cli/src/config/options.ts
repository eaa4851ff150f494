// The options of a run. A row gives the flag, its help, the config key, the parser and the library's option.
// `ralph --help` loads this file, so it imports nothing.

/** The word in `--flag <word>`. It also chooses the parser, in schema.ts. */
type Placeholder =
  | 'cmd'
  | 'agent'
  | 'file'
  | 'glob'
  | 'name'
  | 'heading'
  | 'text'
  | 'i/n'
  | 'n'
  | 'dollars'
  | 'time'
  | 'package@version';

export interface OptionSpec {
  /** A placeholder, or the words to choose from. A switch takes nothing. */
  takes?: Placeholder | readonly [string, ...string[]];
  /** The flag may be given more than once. */
  list?: true;
  /** The switch is on by default, so its flag is `--no-name`. */
  negated?: true;
  /** The help of `--no-name`, for a switch that has both flags because its default depends on the run. */
  off?: string;
  /** The name in `ConvergeOptions` where that differs, or false for an option that only the CLI reads. */
  library?: string | false;
  help: string;
}

/** By the option's name, which is its flag and its config key in camel case. */
type Table = Readonly<Record<string, OptionSpec>>;

const GOAL = {
  metric: { takes: 'cmd', list: true, help: 'a command whose findings must reach zero' },
  format: { takes: 'name', list: true, library: false, help: "the metric's output format (default: detected)" },
  metricFile: { takes: 'file', list: true, library: false, help: 'a report that the metric writes, such as JUnit XML' },
  goal: {
    takes: ['suppressions', 'any', 'deprecated', 'javascript'],
    library: false,
    help: 'instead of --metric: a built-in goal',
  },
  upgrade: {
    takes: 'package@version',
    list: true,
    help: 'bump a package, and mend what that breaks in types and tests',
  },
  tasks: {
    takes: 'file',
    library: false,
    help: 'instead of --metric: count the open tasks of a Markdown file or prd.json',
  },
  section: { takes: 'heading', library: false, help: 'count only the tasks under this heading' },
  only: { takes: 'glob', list: true, help: 'count only the findings in these paths; the others may not rise' },
  target: { takes: 'n', help: 'the value to reach (default: 0)' },
  check: { takes: 'cmd', list: true, library: 'checks', help: 'a command that must keep passing' },
  hold: { takes: 'cmd', list: true, help: 'a command that may fail already, but must not get worse' },
  project: { takes: 'file', list: true, help: 'the tsconfig for guards and codefix (default: found)' },
  metricTimeout: { takes: 'time', library: 'metricTimeoutMs', help: 'for a metric, check or hook (default: 10m)' },
} as const satisfies Table;

const AGENTS = {
  agent: {
    takes: 'agent',
    list: true,
    library: 'agents',
    help: 'claude, codex, copilot, opencode, gemini or pi, each with an optional :model; codefix or codefix:assert; or a shell command. Several make a ladder',
  },
  plan: { takes: 'file', help: 'your goal and principles, given to every attempt' },
  prompt: { takes: 'file', help: 'further instructions (default: .ralph/prompt.md, if there is one)' },
  memory: { takes: 'file', help: 'start from this memory file' },
  review: { takes: 'agent', help: 'an agent that may veto each attempt' },
  tidy: { takes: 'cmd', help: "a formatter to run after each agent (default: the project's)" },
  agentTimeout: {
    takes: 'time',
    library: 'agentTimeoutMs',
    help: 'for one agent call (default: 20m, and a second for each finding of a large batch)',
  },
  workers: { takes: 'n', help: 'attempts at once (default: 1)' },
  batchSize: { takes: 'n', help: 'findings per attempt (default: automatic)' },
  shard: { takes: 'i/n', help: 'take one share of the findings, by file' },
} as const satisfies Table;

const GUARDS = {
  protect: { takes: 'glob', list: true, help: 'paths that no attempt may change' },
  allowEdit: { takes: 'glob', list: true, help: 'tests or config that attempts may change' },
  allowEscapes: { takes: 'n', help: 'let this many escapes through, each with a written reason' },
  assertions: { takes: ['report', 'deny'], help: 'new `x!` and `as T` (default: report)' },
  runtime: {
    takes: ['report', 'preserve', 'frozen'],
    help: 'changes to what the code does (default: preserve for type errors, else report)',
  },
  bugs: { takes: ['note', 'leave', 'fix'], help: 'a type error that shows a real bug (default: note)' },
  disableGuard: { takes: 'name', list: true, library: 'disableGuards', help: 'switch a guard off' },
} as const satisfies Table;

const LIMITS = {
  maxIterations: { takes: 'n', help: 'model iterations (default: 25)' },
  maxTime: { takes: 'time', library: 'maxTimeMs', help: 'such as 90s or 2h' },
  maxCost: { takes: 'dollars', help: 'stop once this much is spent' },
  maxTokens: { takes: 'n', help: 'stop once this many are used' },
  retries: { takes: 'n', help: 'further tries of a batch per agent (default: 2)' },
  repairs: { takes: 'n', help: 'iterations to repair what a fix exposes (default: 2)' },
  stall: { takes: 'n', help: 'iterations in a row without progress, per model (default: 6)' },
  requireAgent: { help: 'exit 1, not 2, if the agent could not work at all' },
  retryParked: { help: 'try what earlier runs parked' },
} as const satisfies Table;

const CLONES = {
  dirty: { takes: ['refuse', 'include', 'ignore'], help: 'what to do with uncommitted changes (default: refuse)' },
  setup: { takes: 'cmd', help: 'prepares a clone, instead of installing or copying dependencies' },
  carry: { takes: 'glob', list: true, help: 'ignored files to copy into the clones' },
  compare: { negated: true, help: 'do not compare the baseline with your checkout' },
  sandbox: {
    help: 'confine a shell agent too, as a built-in CLI is by default (Linux)',
    off: 'run the agent, the metric and the checks with your full rights',
  },
  passEnv: { takes: 'name', list: true, help: 'a variable that agents get although it holds a key' },
} as const satisfies Table;

const RESULT = {
  branch: { takes: 'name', help: 'the result branch; an existing one is continued (default: ralph/…)' },
  fresh: { help: 'start a successor branch from your commit' },
  commitTemplate: { takes: 'text', help: 'the subject (default: "ralph: {did} | next: {next}")' },
  signoff: { help: 'add your Signed-off-by trailer to each commit' },
  apply: { library: false, help: 'fast-forward your branch at the end, if that is safe' },
  push: { library: false, help: 'go on from the remote, and push each kept commit, never by force' },
  remote: { takes: 'name', library: false, help: 'for --push and --pr (default: origin, or the only one)' },
  pr: { library: false, help: 'push, and open or update a draft pull request through gh' },
} as const satisfies Table;

const HOOKS = {
  beforeIteration: { takes: 'cmd', help: "runs in the agent's clone; a failure stops the run" },
  afterIteration: { takes: 'cmd', help: "runs in the agent's clone" },
  afterRun: { takes: 'cmd', help: 'runs in your checkout' },
} as const satisfies Table;

const DISPLAY = {
  output: { takes: ['text', 'json'], library: false, help: 'json prints events, one per line (default: text)' },
  verbose: { library: false, help: "show the agent's output" },
  pause: { library: false, help: 'ask after each iteration' },
  dryRun: { library: false, help: 'print the first prompt, and call no agent' },
} as const satisfies Table;

export const OPTION_GROUPS = {
  'Goal:': GOAL,
  'Agents:': AGENTS,
  'Guards:': GUARDS,
  'Limits:': LIMITS,
  'Clones:': CLONES,
  'Result:': RESULT,
  'Hooks (each gets an event as JSON on stdin):': HOOKS,
  'Display:': DISPLAY,
};

const OPTIONS = { ...GOAL, ...AGENTS, ...GUARDS, ...LIMITS, ...CLONES, ...RESULT, ...HOOKS, ...DISPLAY };
export type Options = typeof OPTIONS;
export type OptionName = keyof Options;

export const OPTION_LIST = Object.entries<OptionSpec>(OPTIONS);

/** What commander makes of a command line, before any of it is checked. */
export type Flags = Record<string, unknown>;

export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagOf(name: string): string {
  return `--${kebab(name)}`;
}
