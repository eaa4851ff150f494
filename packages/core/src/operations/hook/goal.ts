// A goal that the user's own agent is held to. The judge measures in its clone, as for a run.
import { join } from 'node:path';
import * as z from 'zod';
import { RalphError } from '../../base/errors.js';
import { readText, remove, writeWhole } from '../../base/files.js';
import { digest } from '../../base/text.js';
import type { RunContext } from '../../context/run-context.js';
import type { Finding } from '../../goal/metric.js';
import type { Inspection } from '../../goal/policy.js';
import { formatStored, parseStored } from '../../journal/stored.js';
import { Judge, requireGuardsRan } from '../../judge/judge.js';
import { withGroundwork } from '../../loop/groundwork.js';
import { inputsOf } from '../../loop/open.js';
import type { Revision } from '../../workspace/commits.js';
import { headCommit, type Repository } from '../../workspace/repository.js';
import { diffTrees, pathsOf, snapshotCheckout } from '../../workspace/trees.js';
import { type CloneRequest, withClones } from '../with-clones.js';
import { absorb } from './absorb.js';
import { arrivalsSince, positionOf, positionSchema } from './arrivals.js';
import { hookFolder } from './turn.js';

const goalSchema = z.object({
  /** Whatever the caller needs to name the same goal again. */
  invocation: z.unknown(),
  /** The user's commit and the value, when the goal was set. */
  commit: z.string(),
  start: z.number(),
  /** The files that the metric takes even if git ignores them. */
  inputs: z.array(z.string()),
  /** The tree of the user's files without the agent's work, as of `position`. */
  base: z.string(),
  position: positionSchema,
  /** The files at the agent's last stop, unless a turn has begun since. */
  stopped: z.string().optional(),
  /** The files that changed between a stop and the next prompt, which counts as the user's doing. */
  unjudged: z.array(z.string()),
  /** The fewest findings and objections so far, and the number of stops since then. */
  best: z.number(),
  idle: z.number(),
});

export type HeldGoal = z.infer<typeof goalSchema>;

export interface GoalVerdict {
  kind: 'reached' | 'stalled' | 'sent back';
  /** Null if the metric cannot be read. */
  value: number | null;
  target: number;
  findings: readonly Finding[];
  inspection: Inspection;
}

export function readGoal(repository: Repository): HeldGoal | undefined {
  const path = goalPath(repository);
  return parseStored(readText(path), goalSchema, path, 'Run `ralph hook goal --off`.');
}

export async function clearGoal(repository: Repository): Promise<void> {
  remove(goalPath(repository));
  await repository.git.text(['update-ref', '-d', goalRef(repository)]);
}

/** Refuses a baseline that a run would refuse. Sets no goal if the target is reached already. */
export function setGoal(request: CloneRequest, invocation: unknown): Promise<{ value: number; target: number }> {
  return withClones(request, nameOf, async (context) => {
    const { repository, settings } = context;
    const inputs = inputsOf(repository, settings).map(({ path }) => path);
    const [base, position] = await Promise.all([snapshotCheckout(repository, inputs), positionOf(repository)]);
    const commit = await headCommit(repository);
    const revision = { ...(await commitOf(context, base, commit)), isOwn: true };
    if ((await withGroundwork(context, revision, commit)).tree !== base)
      throw new RalphError(
        'invalid-option',
        'This goal needs that first commit, and the hook makes none. Make the change yourself, or use `ralph converge`.',
      );
    const judge = await Judge.open(context, revision, { compare: settings.compare, checks: true });
    const { value } = judge.start.measurement;
    const goal = { invocation, commit, start: value, inputs, base, position, stopped: base };
    if (value <= settings.target) await clearGoal(repository);
    else await writeGoal(repository, { ...goal, unjudged: [], best: value, idle: 0 });
    return { value, target: settings.target };
  });
}

/** At a prompt. What changed since the agent stopped is the user's, and joins the base. */
export async function resumeGoal(repository: Repository, { stopped, ...goal }: HeldGoal): Promise<void> {
  if (stopped === undefined) return;
  const [now, position] = await Promise.all([snapshotCheckout(repository, goal.inputs), positionOf(repository)]);
  const hasWorked = goal.base !== stopped;
  const base = hasWorked ? await absorb(repository, goal.base, now, [{ from: stopped, to: now }]) : now;
  // After the first stop these may also be the edits of an agent that was interrupted, so the user is told of them.
  const isFirst = !hasWorked && goal.idle === 0;
  const edited = isFirst ? [] : pathsOf(await diffTrees(repository.git, stopped, now));
  await writeGoal(repository, { ...goal, base, position, unjudged: [...new Set([...goal.unjudged, ...edited])] });
}

/** At a stop. Judges all of the agent's work since the goal was set, and ends the goal if it is reached or stalled. */
export function judgeGoal(request: CloneRequest, goal: HeldGoal): Promise<GoalVerdict> {
  return withClones(request, nameOf, async (context) => {
    const { repository, settings } = context;
    const { target, stall } = settings;
    const [now, position] = await Promise.all([snapshotCheckout(repository, goal.inputs), positionOf(repository)]);
    const base = await absorb(repository, goal.base, now, await arrivalsSince(repository, goal.position));
    const start = await commitOf(context, base, goal.commit);
    const head = await commitOf(context, now, start.commit);
    const judge = await Judge.open(context, { ...start, isOwn: true }, { notices: false });
    const measured = await judge.measure(head);
    const isValid = measured.kind === 'valid';
    // Checks, trials and a fresh install are slow, and only a claim to be done needs them.
    const through = isValid && measured.value <= target ? 'evidence' : 'guards';
    const { after: value, inspection } = await judge.audit(head, through, judge.policy.runtime);
    requireGuardsRan(inspection);

    const open = (value ?? Infinity) + inspection.objections.length;
    const idle = open < goal.best ? 0 : goal.idle + 1;
    const isReached = through === 'evidence' && value !== null && value <= target && inspection.objections.length === 0;
    const kind = isReached ? 'reached' : idle >= stall ? 'stalled' : 'sent back';
    const next = { ...goal, base, position, stopped: now, best: Math.min(open, goal.best), idle };
    // The user may have ended or replaced the goal while it was judged.
    if (JSON.stringify(readGoal(repository)) === JSON.stringify(goal))
      await (kind === 'sent back' ? writeGoal(repository, next) : clearGoal(repository));
    return { kind, value, target, findings: isValid ? measured.items : [], inspection };
  });
}

function commitOf({ committer }: RunContext, tree: string, parent: string): Promise<Revision> {
  return committer.unsigned(tree, [parent], 'ralph: uncommitted\n');
}

async function writeGoal(repository: Repository, goal: HeldGoal): Promise<void> {
  await repository.git.text(['update-ref', goalRef(repository), goal.base]);
  writeWhole(goalPath(repository), formatStored(goal));
}

function nameOf({ gitDir, commonDir }: Repository): string {
  return `hook-${digest(gitDir.slice(commonDir.length), 8)}`;
}

/** Keeps the base from being collected as garbage. */
function goalRef(repository: Repository): string {
  return `refs/ralph/marks/${nameOf(repository)}`;
}

function goalPath(repository: Repository): string {
  return join(hookFolder(repository), 'goal.json');
}
