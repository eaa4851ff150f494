import { posix } from 'node:path';
import { RalphError } from '../base/errors.js';
import type { RunContext } from '../context/run-context.js';
import { compareItems } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { DROPPED } from '../goal/tries.js';
import { dropMessage } from '../history/message.js';
import { blame } from '../history/take-back.js';
import type { Parked } from '../journal/events.js';
import { findRun } from '../journal/runs.js';
import { readState, writeState } from '../journal/state.js';
import { Judge } from '../judge/judge.js';
import { type Position, withNewDrops } from '../loop/drops.js';
import { reviewTip } from '../loop/tip-review.js';
import { moveBranch, requireNotCheckedOut } from '../workspace/branch.js';
import type { Revision } from '../workspace/commits.js';
import { resolveCommit, treeOf } from '../workspace/repository.js';
import { dependents, listCommits, type Unwanted, withoutUnwanted } from './unwanted.js';
import { type CloneRequest, withResultBranch } from './with-clones.js';

interface Dropped {
  /** The branch's name without a successor's suffix, and with it. */
  name: string;
  branch: string;
  /** The new commit, and the latest whose work it takes back. */
  commit: string;
  from: string;
  /** Null if nothing was measured. */
  before: number | null;
  after: number | null;
  parked: Parked[];
}

/** `already-back` made no commit. Its `commit` is the branch's tip, which may still have to be pushed. */
export type DropOutcome =
  ({ kind: 'dropped' } & Dropped) | ({ kind: 'already-back' } & Pick<Dropped, 'name' | 'branch' | 'commit'>);

interface DropOrder extends Unwanted {
  reason: string;
  /** False in a clone that does not know the goal. */
  measures: boolean;
}

/** Takes work back with a new commit on the result branch. */
export function dropFromBranch(request: CloneRequest, order: DropOrder): Promise<DropOutcome> {
  return withResultBranch(request, async (context, found) => {
    const { repository, committer } = context;
    const { name, branch, tip } = found;
    await requireNotCheckedOut(repository, branch);
    const { tree, commits, title } = await withoutUnwanted(repository, order, found);
    const [from, oldest] = [commits[0], commits.at(-1)];
    if (!from || !oldest || tree === tip.tree) return { kind: 'already-back', name, branch, commit: tip.commit };
    const revision = await committer.commit(tree, [tip.commit], dropMessage(title, order.reason, from));
    let values: Pick<Dropped, 'before' | 'after'> = { before: null, after: null };
    let position: Position = { tip: revision };
    if (order.measures) {
      const judge = await Judge.open(context, tip, { notices: false });
      const before = judge.start;
      const after = await requireSound(context, judge, { from: oldest, before, revision });
      values = { before: before.measurement.value, after: after.measurement.value };
      position = { tip: after, judge };
    }
    const earlier = readState(repository, name);
    const state = await withNewDrops(context, name, earlier, position);
    await moveBranch(repository, branch, tip.commit, revision.commit);
    writeState(repository, name, state);
    const run = findRun(repository, ({ start }) => start.branch === branch)?.start.run;
    const base = await repository.git.maybe(['merge-base', 'HEAD', revision.commit]);
    if (run && base && position.judge) await reviewTip(context, position.judge, { run, base, tip: position.tip });
    const parked = state.parked
      .filter((entry) => !earlier.parked.includes(entry) && entry.tried.at(-1)?.reason === DROPPED)
      .map(({ finding, tried }) => ({ finding, tried }));
    return { kind: 'dropped', name, branch, commit: revision.commit, from, ...values, parked };
  });
}

/** A drop may bring findings back, but must not break later work, the metric or a check. */
async function requireSound(
  { repository }: RunContext,
  judge: Judge,
  { from, before, revision }: { from: string; before: MeasuredCommit; revision: Revision },
): Promise<MeasuredCommit> {
  const measurement = await judge.measure(revision);
  const failure = measurement.kind === 'invalid' ? measurement.reason : await judge.failingCheck(revision);
  if (measurement.kind === 'invalid' || failure) {
    const since = ['rev-list', '--no-merges', `${from}..${before.commit}`, '^HEAD'];
    const later = (await repository.git.text(since)).split('\n').filter(Boolean);
    const suspects =
      later.length > 0 ? `\nLater commits may depend on it:\n${await listCommits(repository, later)}` : '';
    throw new RalphError(
      'check-fails',
      `Nothing was dropped, because the branch would break without it. ${failure}${suspects}`,
    );
  }
  const parent = await judge.measure({
    commit: `${await resolveCommit(repository, `${from}^`)}`,
    tree: await treeOf(repository, `${from}^`),
  });
  const unheardOf = [before.measurement, parent].reduce(
    (left, known) => (known.kind === 'valid' ? compareItems(known.items, left).added : left),
    [...measurement.items],
  );
  const broken = new Set<string>();
  for (const file of new Set(unheardOf.map((item) => item.file))) {
    const lines = unheardOf.flatMap((item) => (item.file === file ? item.line : []));
    const range = { commit: from, tip: revision.commit };
    for (const id of await blame(repository, range, posix.join(repository.folder, file), lines)) broken.add(id);
  }
  broken.delete(revision.commit);
  if (broken.size > 0) throw await dependents(repository, 'would gain findings without it', [...broken]);
  return { ...revision, measurement };
}
