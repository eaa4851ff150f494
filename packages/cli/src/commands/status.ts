import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { oneLine, pathFrom, plural } from '@ralph/core/base';
import {
  listRuns,
  liveRuns,
  openRepository,
  type Repository,
  readMark,
  readSteps,
  redactor,
  type Steps,
} from '@ralph/core/internal';
import type { Account } from '../account/account.js';
import { withCommits } from '../account/authors.js';
import { chooseRun } from '../account/choose.js';
import { reviewJson } from '../account/review.js';
import { badInput } from '../base/errors.js';
import { checkConfig } from '../config/file.js';
import { loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { describePlan, describeRun, type PlanStatus } from '../display/status.js';
import { readPlan } from '../plans/files.js';
import { PLAN_FILES } from '../plans/standard-files.js';
import { namedPlan } from '../plans/store.js';
import { shortHash } from '../text/figures.js';
import { paragraphs } from '../text/sections.js';
import { type Line, printJson, printLines } from '../text/terminal.js';
import { readCurrentAccount } from './current-review.js';

const SHOWN = 3;

export async function status({ run, branch, all, ...flags }: Flags): Promise<number> {
  const { output } = checkConfig(flags, (key) => `--${key}`);
  const repository = await openRepository(process.cwd());
  const record = chooseRun(repository, { run, branch });
  const account = record && (await readCurrentAccount(repository, record));
  const later = run === undefined && branch === undefined ? laterRun(repository, account) : undefined;
  const plan = await planStatus(flags);
  const step = readMark(repository)?.task;
  const steps = readSteps(repository);
  if (output === 'json') {
    const shown = later?.isLive
      ? { status: 'running', run: later.run }
      : account
        ? await runJson(repository, account, all === true)
        : {};
    printJson({ status: null, run: null, ...shown, plan: plan ?? null, step: step ?? null, steps: steps?.steps ?? [] });
    return 0;
  }
  const stepLines: Line[] = [
    [['bold', 'A step is under way: '], oneLine(step ?? '')],
    ['`ralph tracked` lists its changes, and `ralph done` judges and commits them.'],
  ];
  const blocks = paragraphs([
    plan ? describePlan(plan) : [],
    steps ? describeSteps(steps) : [],
    step === undefined ? [] : stepLines,
    later?.isLive ? [[['cyan', 'running'], `: run ${later.run} is setting up and measuring its baseline.`]] : [],
    later?.isLive === false ? [[`Run ${later.run}, the latest, ended before it had a baseline.`]] : [],
    account ? describeRun(account, all === true) : [],
  ]);
  printLines(
    blocks.length > 0
      ? blocks
      : [['No run and no plan yet. `ralph goals` lists what this repository could bring to zero.']],
  );
  return 0;
}

function describeSteps({ goal, steps }: Steps): Line[] {
  if (steps.length === 0) return [];
  const shown = steps
    .slice(-SHOWN)
    .map(({ commit, before, after }): Line => [`  ${shortHash(commit)}  ${before} -> ${after}`]);
  const title = `${plural(steps.length, 'step')} done on ${oneLine(redactor()(goal.join(' + ')))}: `;
  return [[['bold', title], `${steps[0]?.before} -> ${steps.at(-1)?.after}`], ...(steps.length > 1 ? shown : [])];
}

/** A run has no journal until its baseline is valid. */
function laterRun(repository: Repository, account: Account | undefined): { run: string; isLive: boolean } | undefined {
  const later = listRuns(repository).filter((run) => run > (account?.start.run ?? ''));
  const live = liveRuns(repository).find((run) => later.includes(run));
  const run = live ?? (account?.status === 'running' ? undefined : later[0]);
  return run === undefined ? undefined : { run, isLive: run === live };
}

async function planStatus(flags: Flags): Promise<PlanStatus | undefined> {
  const { config, cwd, home } = loadConfig(flags);
  const current = namedPlan(home);
  const usual = [process.cwd(), home].map((folder) => join(folder, PLAN_FILES.tasks)).find((each) => existsSync(each));
  const path = config.tasks ? resolve(cwd, config.tasks) : current ? join(home, current) : usual;
  if (!path) return undefined;
  const file = pathFrom(process.cwd(), path);
  if (flags.tasks && !existsSync(path)) throw badInput(`The task file ${file} does not exist.`);
  const { title, counts, open, notes, problem } = await readPlan(path, config.section);
  return {
    file,
    title: title ?? null,
    ...counts,
    next: open.slice(0, SHOWN).map(({ text }) => text),
    // `ralph note` puts the newest on top.
    notes: notes.slice(0, SHOWN),
    problem: existsSync(path) ? (problem ?? null) : 'does not exist. Choose a plan with `ralph switch`.',
  };
}

/** The fields of an `end` event, and some more. */
async function runJson(repository: Repository, account: Account, all: boolean): Promise<object> {
  const { status, detail, start, value, iterations, tip, parked, flaky, durationMs, usage, unjudged } = account;
  const commits = account.commits.filter(({ origin }) => origin !== 'snapshot');
  const { review } = account;
  const isKept = review.value !== undefined;
  const places = isKept ? await withCommits(repository, account.shown, review.places) : review.places;
  return {
    ...{ status, detail, run: start.run, start: start.value, value, iterations: iterations.length },
    ...{ branch: start.branch, commit: tip, parked, flaky, durationMs, usage },
    target: start.target,
    startedAt: start.time,
    commits: account.commits.length,
    review: {
      ...reviewJson({ ...review, places }, all),
      commits: commits.flatMap(({ hash, runtime }) => (runtime === 'same' ? [] : hash)),
      runtime: review.runtime,
      assertions: review.assertions,
      escapes: review.escapes,
      dependencies: review.dependencies,
    },
    unjudged: unjudged.map(({ iteration, worker, agent, task, time, wait }) => ({
      ...{ iteration, worker, agent, task, startedAt: time },
      waitsUntil: wait?.until ?? null,
    })),
  };
}
