/** `ralph --help` loads this file, so it imports nothing. */
export interface OptionSpec {
  flag: string;
  help: string;
  /** May be given more than once. */
  list?: true;
}

const GOAL = {
  metric: { flag: '--metric <cmd>', help: 'a command whose findings must reach zero', list: true },
  format: { flag: '--format <name>', help: "the metric's output format (default: detected)", list: true },
  metricFile: { flag: '--metric-file <file>', help: 'a report that the metric writes, such as JUnit XML', list: true },
  tasks: { flag: '--tasks <file>', help: 'instead of --metric: count the open tasks of a Markdown file or prd.json' },
  section: { flag: '--section <heading>', help: 'count only the tasks under this heading' },
  target: { flag: '--target <n>', help: 'the value to reach (default: 0)' },
  check: { flag: '--check <cmd>', help: 'a command that must keep passing', list: true },
  hold: { flag: '--hold <cmd>', help: 'a command that may fail already, but must not get worse', list: true },
  project: { flag: '--project <file>', help: 'the tsconfig for guards and codefix (default: found)', list: true },
  metricTimeout: { flag: '--metric-timeout <time>', help: 'for a metric, check or hook (default: 10m)' },
} as const;

const AGENTS = {
  agent: {
    flag: '--agent <agent>',
    help: 'claude, codex, copilot, opencode, gemini or pi, each with an optional :model; codefix or codefix:assert; or a shell command. Several make a ladder',
    list: true,
  },
  plan: { flag: '--plan <file>', help: 'your goal and principles, given to every attempt' },
  prompt: { flag: '--prompt <file>', help: 'further instructions (default: .ralph/prompt.md, if there is one)' },
  memory: { flag: '--memory <file>', help: 'start from this memory file' },
  review: { flag: '--review <agent>', help: 'an agent that may veto each attempt' },
  tidy: { flag: '--tidy <cmd>', help: "a formatter to run after each agent (default: the project's)" },
  agentTimeout: { flag: '--agent-timeout <time>', help: 'for one agent call (default: 20m)' },
  workers: { flag: '--workers <n>', help: 'attempts at once (default: 1)' },
  batchSize: { flag: '--batch-size <n>', help: 'findings per attempt (default: automatic)' },
  shard: { flag: '--shard <i/n>', help: 'take one share of the findings, by file' },
} as const;

const GUARDS = {
  protect: { flag: '--protect <glob>', help: 'paths that no attempt may change', list: true },
  allowEdit: { flag: '--allow-edit <glob>', help: 'tests or config that attempts may change', list: true },
  allowEscapes: { flag: '--allow-escapes <n>', help: 'let this many escapes through, each with a written reason' },
  assertions: { flag: '--assertions <report|deny>', help: 'new `x!` and `as T` (default: report)' },
  runtime: { flag: '--runtime <report|preserve|frozen>', help: 'changes to what the code does (default: report)' },
  bugs: { flag: '--bugs <note|leave|fix>', help: 'a type error that shows a real bug (default: note)' },
  disableGuard: { flag: '--disable-guard <name>', help: 'switch a guard off', list: true },
} as const;

const LIMITS = {
  maxIterations: { flag: '--max-iterations <n>', help: 'model iterations (default: 25)' },
  maxTime: { flag: '--max-time <time>', help: 'such as 90s or 2h' },
  maxCost: { flag: '--max-cost <dollars>', help: 'stop once this much is spent' },
  maxTokens: { flag: '--max-tokens <n>', help: 'stop once this many are used' },
  retries: { flag: '--retries <n>', help: 'further tries of a batch per agent (default: 2)' },
  repairs: { flag: '--repairs <n>', help: 'iterations to repair what a fix exposes (default: 2)' },
  stall: { flag: '--stall <n>', help: 'iterations in a row without progress, per model (default: 6)' },
  requireAgent: { flag: '--require-agent', help: 'exit 1, not 2, if the agent could not work at all' },
  retryParked: { flag: '--retry-parked', help: 'try what earlier runs parked' },
} as const;

const CLONES = {
  dirty: { flag: '--dirty <refuse|include|ignore>', help: 'what to do with uncommitted changes (default: refuse)' },
  setup: { flag: '--setup <cmd>', help: 'prepares a clone, instead of installing or copying dependencies' },
  carry: { flag: '--carry <glob>', help: 'ignored files to copy into the clones', list: true },
  compare: { flag: '--no-compare', help: 'do not compare the baseline with your checkout' },
  sandbox: { flag: '--sandbox', help: 'agent, metric and checks can write only in their clone (Linux)' },
} as const;

const RESULT = {
  branch: { flag: '--branch <name>', help: 'the result branch; an existing one is continued (default: ralph/…)' },
  fresh: { flag: '--fresh', help: 'start a successor branch from your commit' },
  commitTemplate: { flag: '--commit-template <text>', help: 'the subject (default: "ralph: {did} | next: {next}")' },
  apply: { flag: '--apply', help: 'fast-forward your branch at the end, if that is safe' },
  push: { flag: '--push', help: 'go on from the remote, and push each kept commit, never by force' },
  remote: { flag: '--remote <name>', help: 'for --push and --pr (default: origin, or the only one)' },
  pr: { flag: '--pr', help: 'push, and open or update a draft pull request through gh' },
} as const;

const HOOKS = {
  beforeIteration: { flag: '--before-iteration <cmd>', help: "runs in the agent's clone; a failure stops the run" },
  afterIteration: { flag: '--after-iteration <cmd>', help: "runs in the agent's clone" },
  afterRun: { flag: '--after-run <cmd>', help: 'runs in your checkout' },
} as const;

const DISPLAY = {
  output: { flag: '--output <text|json>', help: 'json prints events, one per line (default: text)' },
  verbose: { flag: '--verbose', help: "show the agent's output" },
  pause: { flag: '--pause', help: 'ask after each iteration' },
  dryRun: { flag: '--dry-run', help: 'print the first prompt, and call no agent' },
} as const;

export const OPTION_GROUPS = {
  'Goal:': GOAL,
  'Agents:': AGENTS,
  'Guards:': GUARDS,
  'Limits:': LIMITS,
  'Clones:': CLONES,
  'Result:': RESULT,
  'Hooks (each gets an event as JSON on stdin):': HOOKS,
  'Display:': DISPLAY,
} satisfies Record<string, Record<string, OptionSpec>>;

export type OptionName = {
  [Group in keyof typeof OPTION_GROUPS]: keyof (typeof OPTION_GROUPS)[Group];
}[keyof typeof OPTION_GROUPS];

/** What commander makes of a command line, before any of it is checked. */
export type Flags = Record<string, unknown>;

export function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
