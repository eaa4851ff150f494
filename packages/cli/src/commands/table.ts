import type { Flags, OptionName } from '../config/options.js';

/** A flag of one command, which is no config key. */
interface OwnFlag {
  flag: string;
  help: string;
}

export interface CommandSpec {
  usage: string;
  help: string;
  /** Options of `converge` that it takes too. */
  shared?: 'all' | readonly OptionName[];
  own?: readonly OwnFlag[];
  /** Those of `shared` that most people need. Its help lists them before the rest. */
  first?: readonly OptionName[];
  /** Arguments, for its help. */
  examples?: readonly string[];
  /** Gives the exit code. Each loads its own code, so that `--help` loads none. */
  run(this: void, flags: Flags, args: readonly string[]): Promise<number>;
}

const METRIC = ['metric', 'format', 'metricFile', 'goal', 'tasks', 'section', 'only'] as const;

const WHICH_RUN: OwnFlag[] = [
  { flag: '--run <id>', help: 'a run, by its id or a part of it (default: the last)' },
  { flag: '--branch <name>', help: 'the last run on this result branch' },
];

const JSON_OBJECT: OwnFlag = { flag: '--output <text|json>', help: 'json prints one object (default: text)' };
const ALL: OwnFlag = { flag: '--all', help: 'list every place, with what trials and the code speak for' };

const FIRST: CommandSpec[] = [
  {
    usage: 'goals',
    help: 'list what this repository could bring to zero, each with its count and command',
    shared: ['setup', 'carry', 'sandbox', 'metricTimeout'],
    own: [JSON_OBJECT],
    run: async (flags) => (await import('./goals.js')).goals(flags),
  },
  {
    usage: 'converge',
    help: "run an agent until a command's findings reach zero, on a result branch",
    shared: 'all',
    first: ['metric', 'check', 'agent', 'maxTime', 'workers', 'pr', 'dryRun'],
    examples: ['--metric "npx tsc" --check "npm test"', '--metric "npm test" --agent claude --max-time 1h --pr'],
    run: async (flags) => (await import('./converge.js')).converge(flags),
  },
  {
    usage: 'status',
    help: 'show the current plan and the last run, also while it goes on',
    own: [
      ...WHICH_RUN,
      { flag: '--tasks <file>', help: 'show this task file instead of the current plan' },
      { flag: '--section <heading>', help: 'count only the tasks under this heading' },
      ALL,
      JSON_OBJECT,
    ],
    run: async (flags) => (await import('./status.js')).status(flags),
  },
  {
    usage: 'diff',
    help: 'show what the result branch changes',
    own: [
      { flag: '--run [id]', help: 'only what one run added (default: the last)' },
      { flag: '--branch <name>', help: "this result branch (default: the last run's)" },
      { flag: '--iteration <n>', help: 'only one iteration, even if it was rejected' },
      { flag: '--review', help: 'only the places that need a person, ranked, each with its lines' },
      ALL,
      { flag: '--stat', help: 'only the files, with counts of lines' },
      { flag: '--runtime-only', help: 'only what is not proven to run the same, commit by commit' },
    ],
    run: async (flags) => (await import('./diff.js')).diff(flags),
  },
  {
    usage: 'report',
    help: 'write a page with the chart, what needs a person, and each iteration',
    own: [
      {
        flag: '--out <file>',
        help: 'HTML, or Markdown for a .md name or for -, which is stdout (default: beside the journal)',
      },
      ...WHICH_RUN,
      ALL,
    ],
    run: async (flags) => (await import('./report.js')).report(flags),
  },
];

const LOOP: CommandSpec[] = [
  {
    usage: 'resume',
    help: 'go on with the last run',
    shared: 'all',
    run: async (flags) => (await import('./resume.js')).resume(flags),
  },
  {
    usage: 'watch',
    help: 'run, and run again when the plan, tasks, prompt or config change',
    shared: 'all',
    run: async (flags) => (await import('./watch.js')).watch(flags),
  },
  {
    usage: 'doctor',
    help: 'check git, config, agents, sandbox and the baseline',
    shared: 'all',
    run: async (flags) => (await import('./doctor.js')).doctor(flags),
  },
];

/** A clone with no run needs these to know the goal. */
const ON_RESULT = [...METRIC, 'upgrade', 'check', 'hold', 'setup', 'carry', 'signoff', 'remote'] as const;
const PUBLISHING: OwnFlag[] = [
  { flag: '--branch <name>', help: "the result branch (default: the last run's)" },
  { flag: '--push', help: 'go on from the remote and push, never by force' },
  JSON_OBJECT,
];

const RESULTS: CommandSpec[] = [
  {
    usage: 'log',
    help: "list a run's iterations",
    own: [
      ...WHICH_RUN,
      { flag: '--iteration <n>', help: 'one in full, with its prompt and transcript' },
      { flag: '--output <text|json>', help: 'json prints events, one per line (default: text)' },
    ],
    run: async (flags) => (await import('./log.js')).log(flags),
  },
  {
    usage: 'drop [commit|file:line...]',
    help: 'take a commit or some places back, so that no later run makes it again',
    shared: ON_RESULT,
    own: [
      { flag: '--reason <text>', help: 'why; the report and later prompts show it' },
      { flag: '--at <commit>', help: "where the lines are counted (default: the branch's tip)" },
      ...PUBLISHING,
    ],
    run: async (flags, what) => (await import('./drop.js')).drop(flags, what),
  },
  {
    usage: 'split',
    help: 'cut the result into branches that pass alone, by owner or by package',
    shared: ON_RESULT,
    own: [
      { flag: '--by <owner|package>', help: 'by CODEOWNERS, or by workspace package' },
      { flag: '--pr', help: 'push, and open or update a pull request for each part' },
      { flag: '--max-open <n>', help: 'pull requests that may be open at once (default: 5)' },
      ...PUBLISHING,
    ],
    run: async (flags) => (await import('./split.js')).split(flags),
  },
  {
    usage: 'clean',
    help: 'remove clones, attempts and old journals',
    own: [{ flag: '--all', help: "the last run's journal too" }],
    run: async (flags) => (await import('./clean.js')).clean(flags),
  },
];

const plans = (): Promise<typeof import('./plans.js')> => import('./plans.js');
const unattended = (): Promise<typeof import('./unattended.js')> => import('./unattended.js');
const attended = (): Promise<typeof import('./attended.js')> => import('./attended.js');

const PLANS: CommandSpec[] = [
  {
    usage: 'init <description...>',
    help: 'make a plan, and a config if there is none',
    run: async (_, words) => (await plans()).init(words.join(' ')),
  },
  {
    usage: 'interview',
    help: 'have the agent question you, and write spec and plan',
    shared: ['agent'],
    run: async (flags) => (await import('./interview.js')).interview(flags),
  },
  { usage: 'list', help: 'list the plans', run: async () => (await plans()).list() },
  {
    usage: 'switch [plan]',
    help: 'make a plan current, by its number or part of its name',
    run: async (_, [choice]) => (await plans()).switchPlan(choice),
  },
  { usage: 'plan', help: 'open the current plan in your editor', run: async () => (await plans()).edit() },
  {
    usage: 'note <text...>',
    help: 'add a note to the current plan',
    run: async (_, words) => (await plans()).note(words.join(' ')),
  },
  {
    usage: 'yolo',
    help: 'run the current plan unattended, and apply the result',
    shared: 'all',
    own: [{ flag: '-y, --yes', help: 'do not ask for confirmation' }],
    run: async (flags) => (await unattended()).yolo(flags),
  },
  {
    usage: 'run',
    help: 'converge on SPEC.md, IMPLEMENTATION_PLAN.md and PROMPT.md',
    shared: 'all',
    run: async (flags) => (await unattended()).run(flags),
  },
];

const JUDGING: OptionName[] = [
  ...(['check', 'hold', 'project', 'metricTimeout', 'commitTemplate', 'signoff', 'setup', 'carry'] as const),
  ...(['protect', 'allowEdit', 'allowEscapes', 'assertions', 'runtime', 'disableGuard'] as const),
];

const AUDITING = JUDGING.filter((name) => name !== 'commitTemplate' && name !== 'signoff');

const HOOKED: CommandSpec[] = [
  {
    usage: 'hook [install|uninstall|goal] [agent]',
    help: 'judge each turn of your own claude, codex, copilot, gemini or pi, or hold it to a goal',
    shared: [...AUDITING, ...METRIC, 'target', 'stall', 'compare', 'sandbox'],
    own: [
      { flag: '--off', help: 'end the goal' },
      { flag: '--host <agent>', help: 'whose settings run the hook; `install` writes this' },
    ],
    examples: ['install claude', 'goal --metric "npx tsc" --check "npm test"', 'goal --off'],
    run: async (flags, words) => (await import('./hook.js')).hook(flags, words),
  },
];

const ATTENDED: CommandSpec[] = [
  {
    usage: 'next',
    help: 'open the agent on the next batch or task',
    shared: [...JUDGING, ...METRIC, 'target', 'agent', 'plan', 'prompt', 'batchSize', 'compare', 'retryParked'],
    own: [
      { flag: '--print', help: 'print the prompt instead' },
      { flag: '--restart', help: 'forget the step that is under way; its edits stay' },
    ],
    run: async (flags) => (await attended()).next(flags),
  },
  { usage: 'tracked', help: 'list what changed since `next`', run: async () => (await attended()).tracked() },
  {
    usage: 'done [summary...]',
    help: 'judge those changes, tick the task and commit them',
    shared: [...JUDGING, ...METRIC],
    run: async (flags, words) => (await attended()).done(flags, words.join(' ')),
  },
  {
    usage: 'stuck [question...]',
    help: 'ask a second agent for advice, or park the step',
    shared: ['agent', 'agentTimeout', 'sandbox', 'passEnv'],
    own: [{ flag: '--park <reason>', help: 'set the batch or task aside instead' }],
    run: async (flags, words) => (await import('./stuck.js')).stuck(flags, words.join(' ')),
  },
  {
    usage: 'review',
    help: 'have an agent review uncommitted work, the last commits or a run',
    shared: ['agent', 'agentTimeout', 'sandbox', 'passEnv'],
    own: [
      { flag: '--commits <n>', help: 'the last commits' },
      { flag: '--base <branch>', help: 'all commits since this branch' },
      { flag: '--run [id]', help: 'the result of a run (default: the last)' },
    ],
    run: async (flags) => (await import('./review.js')).review(flags),
  },
];

const AUTOMATION: CommandSpec[] = [
  {
    usage: 'audit [base]',
    help: 'judge your uncommitted edits, or a branch against its base; needs no agent',
    shared: [...AUDITING, ...METRIC, 'target', 'dirty', 'sandbox', 'output'],
    own: [
      { flag: '--staged', help: 'judge the index, as a pre-commit hook should' },
      { flag: '--out <file>', help: 'write a report too: HTML, or Markdown for a .md name or for -' },
      ALL,
    ],
    run: async (flags, [base]) => (await import('./audit.js')).audit(flags, base),
  },
  {
    usage: 'merge <branches...>',
    help: "land the commits of shards' branches through the judge",
    shared: 'all',
    run: async (flags, branches) => (await import('./merge.js')).merge(flags, branches),
  },
  {
    usage: 'ratchet',
    help: 'fail on any finding that is not in the baseline; needs no agent',
    shared: [...METRIC.filter((name) => name !== 'only'), 'metricTimeout', 'output'],
    own: [
      { flag: '--update', help: "write today's findings as the baseline" },
      { flag: '--baseline <file>', help: 'where the baseline is (default: .ralph/ratchet.txt)' },
    ],
    run: async (flags) => (await import('./ratchet.js')).ratchet(flags),
  },
];

export const COMMAND_GROUPS: Record<string, readonly CommandSpec[]> = {
  'Start here:': FIRST,
  'More ways to run:': [...HOOKED, ...LOOP],
  'After a run:': RESULTS,
  'In CI:': AUTOMATION,
  'As in other Ralph loops (task plans, and step by step in your checkout):': [...PLANS, ...ATTENDED],
};
