import { existsSync, lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { isInside, pathFrom, realPath, realPathFrom } from '../base/files.js';
import type { RunContext } from '../context/run-context.js';
import type { Settings } from '../context/settings.js';
import { isOrdered, type Measurement } from '../goal/measurement.js';
import { shareOf } from '../goal/shard.js';
import type { Usage } from '../goal/usage.js';
import { NO_USAGE } from '../goal/usage.js';
import { type Input, reconcileInputs } from '../history/inputs.js';
import { recoverSquashedDrops } from '../history/squash.js';
import { chooseStart, readBase, type Start } from '../history/start.js';
import type { Base } from '../history/taken-in.js';
import { basesOf, readRun } from '../journal/runs.js';
import { type BranchState, readState } from '../journal/state.js';
import { chooseGuards, Judge, matcher } from '../judge/judge.js';
import { redactor } from '../process/secrets.js';
import { mergeMemory } from '../prompt/memory.js';
import { readTexts, readUserFile } from '../prompt/texts.js';
import { requireNotCheckedOut } from '../workspace/branch.js';
import { lacksHistory } from '../workspace/partial.js';
import { currentBranch, type Repository } from '../workspace/repository.js';
import { recentCommits } from './briefing.js';
import type { Recovery } from './claim.js';
import { describeDiskUse } from './disk.js';
import { withNewDrops } from './drops.js';
import { withGroundwork } from './groundwork.js';
import { buildLadder, prepareModels } from './ladder.js';
import { isDropped } from './parking.js';
import { digestOfRules } from './rejudge.js';
import type { RunSetup } from './run.js';

export interface Survey extends Omit<RunSetup, 'base' | 'journal' | 'time'> {
  base: Base;
  /** Where the branch is now, if it exists. */
  tip: Start['tip'];
}

/** All that can go wrong before the first agent call goes wrong here. It moves no ref and costs no token. */
export async function survey(context: RunContext, name: string, { memories }: Recovery): Promise<Survey> {
  const { repository, settings, committer, logger } = context;
  const texts = readTexts(settings);
  const seed = settings.memory === undefined ? '' : readUserFile(settings.cwd, settings.memory, 'memory');
  chooseGuards(settings);
  requireProjects(settings);
  if (await lacksHistory(repository))
    logger.warn(
      "This is a partial clone, so `git blame` and `git show` fail on old files in Ralph's clones. `git fetch --refetch --no-filter` in your checkout mends that.",
    );
  await settings.onLocked?.(repository, name);
  const stored = readState(repository, name);

  const inputs = inputsOf(repository, settings);
  const tools = { repository, committer, clone: context.clone('judge'), inputs, inform: logger.inform };
  const ownBranch = await currentBranch(repository);
  const base = await readBase(tools, {
    dirty: settings.dirty,
    unmeasured: unmeasured(repository, settings),
  });
  await requireNamedFiles(repository, settings, base.tree);
  await recoverSquashedDrops(tools, name, base.head);
  const chosen = await chooseStart(tools, base, name, { fresh: settings.fresh, take: stored.take, basesOf });
  const { branch, tip, side } = chosen;
  await settings.onOrigin?.({ branch: ownBranch, side });
  await requireNotCheckedOut(repository, branch);
  const found = tip ? await reconcileInputs(tools, { tip, user: side, revision: chosen.revision }) : chosen.revision;
  if (!settings.metric.some(({ inputs }) => inputs)) await requireFolder(repository, found.tree);
  const revision = await withGroundwork(context, { ...found, isOwn: found.tree === base.tree }, base.head);

  const hasModel = settings.models.length > 0;
  if (hasModel && settings.maxIterations > 0) context.prepareEarly(1, revision);
  const judge = await Judge.open(context, revision, {
    compare: settings.compare && settings.dirty !== 'ignore' && revision.tree === base.tree,
    checks: true,
    before:
      settings.excusesOld && revision.tree !== base.tree
        ? { commit: base.commit, tree: base.tree, isOwn: true }
        : undefined,
    onInstalled: (installed) => prepareModels(context, installed),
    onMeasured: (first) => context.prepareEarly(hasModel ? busyWorkers(settings, first) : 0, revision),
  });
  const { start, formatter } = judge;
  requireShardable(settings, start.measurement);
  if (isOrdered(start.measurement) && settings.checks.length === 0) warnOfUncheckedTicks(context, start.measurement);
  if (formatter && start.measurement.value > settings.target)
    logger.inform(
      `${formatter.name} formats the files that an attempt changes, if they were formatted before; --tidy CMD replaces it.`,
    );
  const ladder = await buildLadder(context, judge);
  const { disk } = tools.clone.supplies;
  const clones = 1 + (ladder.models.length > 0 ? settings.workers : 0);
  const diskUse = disk && start.measurement.value > settings.target && describeDiskUse(disk, clones, context.folder);
  if (diskUse) logger.inform(diskUse);

  // A successor starts over, and a new agent or a new permission deserves its own try.
  const rules = digestOfRules(settings);
  const hasNewRules = tip !== undefined && stored.rules !== rules;
  const isNewcomer = ladder.models.some((agent) => !stored.ladder.includes(redactor()(agent.name)));
  const startsOver = tip === undefined || settings.fresh || isNewcomer || (hasNewRules && stored.rules !== undefined);
  const known = await withNewDrops(context, name, stored, { tip: start, judge });
  const state: BranchState = {
    ...known,
    rules,
    memory: memories.reduce(
      (all, left) => mergeMemory(stored.memory, left || stored.memory, all),
      stored.memory || mergeMemory('', seed, ''),
    ),
    parked: settings.retryParked ? [] : known.parked.filter((entry) => !startsOver || isDropped(entry)),
  };
  return {
    context,
    judge,
    name,
    branch,
    base,
    tip,
    ladder,
    state,
    texts,
    hasNewRules,
    commits: await recentCommits(repository, start.commit),
    spent: carriedSpending(repository, stored.run),
  };
}

/** How many workers are sure to get a batch. Each takes files of its own, and tasks go one at a time. */
function busyWorkers({ workers, target, shard, maxIterations }: Settings, measurement: Measurement): number {
  if (measurement.value <= target || isOrdered(measurement)) return 0;
  const files = new Set(shareOf(measurement.items, shard).map(({ file }) => file));
  return Math.min(workers, files.size, maxIterations);
}

/** An input that is a link brings the file that it leads to. */
export function inputsOf({ root, cwd }: Repository, { metric }: Pick<Settings, 'metric'>): Input[] {
  return metric
    .flatMap(({ inputs = [], reconcile }) => inputs.map((file) => ({ file, reconcile })))
    .flatMap(({ file, reconcile }) => {
      const path = resolve(cwd, file);
      if (!existsSync(path))
        throw new RalphError(
          'invalid-option',
          `The task file ${file} does not exist in ${cwd}. Check the path given to --tasks.`,
        );
      if (!isInside(root, path))
        throw new RalphError(
          'invalid-option',
          `The task file ${file} lies outside the repository. Move it in; it need not be committed.`,
        );
      // Git knows a file only as the disk spells it, whereas Windows and macOS open it in any case.
      const real = isInside(realPath(root), realPath(path)) ? [realPathFrom(root, path)] : [];
      const given = real.length === 0 || lstatSync(path).isSymbolicLink() ? [pathFrom(root, path)] : [];
      return [...given, ...real].map((each) => ({ path: each, source: path, reconcile }));
    });
}

/** These are read from the checkout, so having just edited one is no reason to refuse. */
function unmeasured({ root, cwd }: Repository, { plan, prompt, memory }: Settings): (path: string) => boolean {
  const own = [plan, prompt, memory].flatMap((file) =>
    file ? [pathFrom(root, resolve(cwd, file)), realPathFrom(root, resolve(cwd, file))] : [],
  );
  return (path) => own.includes(path) || /(^|\/)\.ralph\//.test(path);
}

function requireProjects({ cwd, project }: Settings): void {
  const missing = project.find((file) => !existsSync(resolve(cwd, file)));
  if (missing) throw new RalphError('invalid-option', `--project names ${missing}, which does not exist in ${cwd}.`);
}

/** A slip in a glob would leave nothing to count, and that would pass for the target. */
async function requireNamedFiles(repository: Repository, { only }: Settings, tree: string): Promise<void> {
  if (only.length === 0) return;
  const { git, root, cwd } = repository;
  const files = await git.list(['ls-tree', '-r', '-z', '--full-tree', '--name-only', tree]);
  const paths = files.map((file) => pathFrom(cwd, resolve(root, file)));
  const idle = only.find((glob) => !paths.some(matcher([glob], repository)));
  if (idle) throw new RalphError('invalid-option', `--only ${idle} matches no committed file. Globs start at ${cwd}.`);
}

/** In an empty folder most tools find nothing, and that would pass for the target. Only a plan may start from nothing. */
async function requireFolder({ git, folder }: Repository, tree: string): Promise<void> {
  if (!folder || (await git.try(['cat-file', '-e', `${tree}:${folder}`])).ok) return;
  throw new RalphError(
    'dirty-checkout',
    `Nothing in ${folder} is committed, so Ralph's clones would not see it. Commit it or, unless git ignores it, pass --dirty include.`,
  );
}

function warnOfUncheckedTicks({ logger }: RunContext, { readings }: Measurement): void {
  if (readings.some(({ value, taskFile }) => value === 0 || taskFile?.hasVerify)) return;
  logger.warn(
    "This plan has no check at all, so a tick is only the agent's word. Add --check CMD, or give tasks a verify sub-item.",
  );
}

function requireShardable({ shard }: Settings, measurement: Measurement): void {
  if (!shard || !(isOrdered(measurement) || measurement.items.some(({ unlisted }) => unlisted))) return;
  throw new RalphError(
    'invalid-option',
    '--shard shares out findings by file, so it needs a metric that lists them all: not tasks, a bare number or a list that is cut short.',
  );
}

/** A run that was cut short hands on what it spent. One that ended by itself does not, so each night has its own cap. */
function carriedSpending(repository: Repository, run: string): Usage {
  const record = run ? readRun(repository, run) : undefined;
  if (!record || (record.end && record.end.status !== 'interrupted')) return NO_USAGE;
  return record.end?.usage ?? record.events.findLast((event) => 'spent' in event)?.spent ?? NO_USAGE;
}
