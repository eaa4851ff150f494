import { type Agent } from '@ralph/core';
import {
  Committer,
  consult,
  headCommit,
  openRepository,
  type Repository,
  resolveCommit,
  snapshotCheckout,
  writeReviewPrompt,
} from '@ralph/core/internal';
import { readHistory } from '../account/account.js';
import { requireRun } from '../account/choose.js';
import { badInput } from '../base/errors.js';
import { agentOf } from '../config/goal.js';
import { type LoadedConfig, loadConfig } from '../config/load.js';
import type { Flags } from '../config/options.js';
import { print, printError } from '../text/terminal.js';
import { modelsOf } from './interactive.js';
import { cloneRequest } from './request.js';
import { askIfUnconfined } from './unconfined.js';

export interface Range {
  from: string;
  to: string;
  /** Completes "This is …". */
  what: string;
}

export async function review({ commits, base, run, ...flags }: Flags): Promise<number> {
  if ([commits, base, run].filter(Boolean).length > 1) throw badInput('Give only one of --commits, --base and --run.');
  const loaded = loadConfig(flags);
  const { config } = loaded;
  const repository = await openRepository(process.cwd());
  const range = await rangeOf(repository, { commits, base, run });
  const agent =
    config.review && !flags.agent ? agentOf(config.review, config) : (modelsOf(config).at(-1) ?? modelsOf(config)[0]);
  const answer = await reviewRange(loaded, agent, range);
  if (answer === undefined)
    printError(
      `There is nothing to review in ${range.what}. --commits N, --base BRANCH and --run choose something else.`,
    );
  else print(answer);
  return 0;
}

/** Undefined if the range changes nothing. */
export async function reviewRange(
  { cwd, config, home }: LoadedConfig,
  agent: Agent,
  { from, to, what }: Range,
): Promise<string | undefined> {
  const diff = await (await openRepository(cwd)).git.text(['diff-tree', '-p', '-M', from, to]);
  if (!diff) return undefined;
  const { sandbox, passEnv, agentTimeout } = config;
  const options = { cwd, metric: [], agents: [], sandbox, passEnv, agentTimeoutMs: agentTimeout };
  await askIfUnconfined({ sandbox, agents: [agent] }, home);
  const prompt = writeReviewPrompt({ aim: `This is ${what}.`, diff, veto: false });
  return consult(cloneRequest(options), { agent, prompt, commit: to });
}

/** The checkout as it is, as a commit that no ref leads to. */
export async function uncommitted(repository: Repository): Promise<string> {
  const committer = await Committer.open(repository.git, printError);
  return (
    await committer.unsigned(await snapshotCheckout(repository), [await headCommit(repository)], 'uncommitted work\n')
  ).commit;
}

async function rangeOf(repository: Repository, { commits, base, run }: Flags): Promise<Range> {
  const head = await headCommit(repository);
  if (run) {
    const { start, tip } = readHistory(repository, requireRun(repository, { run }));
    return { from: start.commit, to: tip, what: `the result of run ${start.run}` };
  }
  if (typeof base === 'string') {
    const other = await resolveCommit(repository, base);
    if (!other) throw badInput(`There is no branch ${base}.`);
    return { from: await repository.git.text(['merge-base', other, head]), to: head, what: `the work since ${base}` };
  }
  if (typeof commits !== 'string')
    return { from: head, to: await uncommitted(repository), what: 'the uncommitted work' };
  if (!/^[1-9]\d*$/.test(commits)) throw badInput(`--commits must be a whole number, 1 or more (got ${commits}).`);
  const emptyTree = (): Promise<string> => repository.git.text(['mktree'], '');
  return {
    from: (await resolveCommit(repository, `HEAD~${commits}`)) ?? (await emptyTree()),
    to: head,
    what: `the work of the last ${commits} commits`,
  };
}
