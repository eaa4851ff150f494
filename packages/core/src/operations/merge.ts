import { RalphError } from '../base/errors.js';
import { indent, oneLine, plural, some } from '../base/text.js';
import type { CliHooks } from '../context/cli-hooks.js';
import type { ConvergeOptions } from '../context/options.js';
import { reachedGoal } from '../goal/stop.js';
import { NO_USAGE } from '../goal/usage.js';
import type { ConvergeResult } from '../journal/events.js';
import { reject } from '../judge/assess.js';
import { fromFolder } from '../judge/changes.js';
import { judge } from '../judge/verdict.js';
import { land } from '../loop/land.js';
import { withRun } from '../loop/lifecycle.js';
import { record } from '../loop/record.js';
import type { Run } from '../loop/run.js';
import { whatIsLeft } from '../prompt/commit-message.js';
import { openRepository, type Repository, resolveCommit } from '../workspace/repository.js';
import { SNAPSHOT_TRAILER } from '../workspace/taken-in.js';
import { diffTrees, pathsOf } from '../workspace/trees.js';

interface Offer {
  branch: string;
  commit: string;
  tree: string;
  parent: string;
  subject: string;
}

/** Lands each commit of these branches, such as those of shards, on the result branch if the judge keeps it there. */
export async function mergeFor(
  hooks: CliHooks,
  options: ConvergeOptions,
  branches: readonly string[],
): Promise<ConvergeResult> {
  const repository = await openRepository(options.cwd ?? process.cwd());
  const tips = new Map<string, string>();
  for (const branch of branches) tips.set(branch, await requireTip(repository, branch));
  return withRun(
    { ...hooks, defaultLadder: false },
    { ...options, agents: [], review: undefined, shard: undefined },
    async (run) => {
      const dropped: string[] = [];
      for (const [branch, tip] of tips) {
        for (const offer of await offersOf(run, branch, tip)) {
          if (run.remainingMs <= 0) return { status: 'limit', detail: 'The time is up (--max-time).' };
          const problem = await offerToJudge(run, offer);
          if (problem)
            dropped.push(`${offer.commit.slice(0, 8)} of ${branch} (${problem}): ${oneLine(offer.subject, 80)}`);
        }
      }
      if (dropped.length > 0)
        run.journal.warn(`Dropped ${plural(dropped.length, 'commit')}:\n${indent(some(dropped, 50).join('\n'))}`);
      const less = dropped.length > 0 ? `, less ${plural(dropped.length, 'dropped commit')}` : '';
      const detail = `The branches are merged${less}. \`ralph converge --branch ${run.opening.name}\` takes on the rest.`;
      return reachedGoal(run.state, run.context.settings) ?? { status: 'stalled', detail };
    },
  );
}

async function requireTip(repository: Repository, branch: string): Promise<string> {
  const tip =
    (await resolveCommit(repository, branch)) ?? (await resolveCommit(repository, `refs/remotes/origin/${branch}`));
  if (tip) return tip;
  throw new RalphError(
    'invalid-option',
    `There is no branch ${branch} to merge. If it is on a remote, fetch it first.`,
  );
}

/** Oldest first, without those that an earlier merge landed and those that only bring in the user's uncommitted work. */
async function offersOf({ context, tip }: Run, branch: string, end: string): Promise<Offer[]> {
  const { git } = context.repository;
  const [log, earlier] = await Promise.all([
    git.list([
      'log',
      '-z',
      '--reverse',
      '--first-parent',
      '--no-merges',
      ...['--invert-grep', '--fixed-strings', `--grep=${SNAPSHOT_TRAILER}`],
      '--format=%H %T %P %s',
      end,
      `^${tip.commit}`,
      '--',
    ]),
    git.text(['log', '--format=%(trailers:key=Ralph-Source,valueonly)', tip.commit, `^${end}`, '--']),
  ]);
  return log.flatMap((entry) => {
    const [, commit, tree, parent, subject = ''] = /^(\w+) (\w+) (\w+) (.*)$/s.exec(entry) ?? [];
    return commit && tree && parent && !earlier.includes(commit) ? { branch, commit, tree, parent, subject } : [];
  });
}

/** Returns why the commit was dropped, if it was. One whose changes the branch already holds is not. */
async function offerToJudge(run: Run, { branch, commit, tree, parent, subject }: Offer): Promise<string | undefined> {
  const { context, opening, tip } = run;
  const { repository, settings, committer } = context;
  const began = Date.now();
  context.signal.throwIfAborted();
  context.hooks.status?.(`Judging ${commit.slice(0, 8)} of ${branch}`);
  const merged = await opening.meter.merge(parent, tip, commit);
  if (merged === tip.tree) return undefined;
  const revision =
    merged === undefined ? undefined : await committer.unsigned(merged, [tip.commit], 'ralph: rebased attempt\n');
  const escapes = run.escapesLeft;
  const batch = tip.measurement.items;
  const verdict = revision
    ? await judge(context, opening.meter, tip, { base: tip, start: tip, revision, batch, mayPend: false, escapes })
    : reject('conflict', 'The commit conflicts with what has landed.', null);

  const iteration = run.number();
  const before = tip.measurement.value;
  const facts = {
    iteration,
    worker: 1,
    agent: branch,
    task: `merge ${branch}`,
    before,
    summary: oneLine(subject),
    signal: null,
    attempt: commit,
    usage: NO_USAGE,
  };
  if (verdict.outcome === 'rejected') {
    const files = pathsOf(await diffTrees(repository.git, parent, tree)).map((path) => fromFolder(repository, path));
    record(run, verdict, { ...facts, commit: null, files, durationMs: Date.now() - began });
    return verdict.reason;
  }
  const after = verdict.attempt.measurement.value;
  const did = subject.replace(/(?<=next: )[\d.]+ to go$/, whatIsLeft(after, settings.target));
  const landed = await land(run, verdict, { steps: [did], next: '', agent: branch, iteration, source: commit });
  await context.hooks.proceed?.(
    record(run, verdict, {
      ...facts,
      summary: oneLine(did),
      commit: landed,
      files: verdict.files,
      durationMs: Date.now() - began,
    }),
  );
  return undefined;
}
