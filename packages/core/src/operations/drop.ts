import { posix } from 'node:path';
import { RalphError } from '../base/errors.js';
import { indent, some } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import { compareItems } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { DROPPED } from '../goal/tries.js';
import { dropMessage } from '../history/message.js';
import { blame, takeBack } from '../history/take-back.js';
import { undoingsIn } from '../history/undoings.js';
import type { Parked } from '../journal/events.js';
import { readState, writeState } from '../journal/state.js';
import { Judge } from '../judge/judge.js';
import { type Position, withNewDrops } from '../loop/drops.js';
import { moveBranch, requireNotCheckedOut } from '../workspace/branch.js';
import type { Revision } from '../workspace/commits.js';
import { type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { type CloneRequest, isReviewing, type ResultBranch, withResultBranch } from './with-clones.js';

export interface Dropped {
  /** The branch's name without a successor's suffix, and with it. */
  name: string;
  branch: string;
  /** The new commit, and the one whose work it takes back. */
  commit: string;
  from: string;
  /** Null if nothing was measured. */
  before: number | null;
  after: number | null;
  parked: Parked[];
}

interface DropOrder {
  /** A commit, or `FILE:LINE` for the hunk there. */
  what: string;
  reason: string;
  /** False in a clone that does not know the goal. */
  measures: boolean;
}

/** A column, as tools print one, is passed over. */
const PLACE = /^(.+?):(\d+)(?::\d+)?$/;

/** Takes work back with a new commit on the result branch. */
export function dropFromBranch(request: CloneRequest, { what, reason, measures }: DropOrder): Promise<Dropped> {
  return withResultBranch(request, async (context, found) => {
    const { repository, committer } = context;
    const { name, branch, tip } = found;
    await requireNotCheckedOut(repository, branch);
    const { from, tree } = await locate(repository, what, found);
    const title = PLACE.test(what) ? `the change at ${what}` : from.slice(0, 8);
    const message = dropMessage(title, reason, from);
    const revision = await committer.commit(tree, [tip.commit], message);
    let values: Pick<Dropped, 'before' | 'after'> = { before: null, after: null };
    let position: Position = { tip: revision };
    if (measures) {
      const judge = await Judge.open(context, tip, { notices: false });
      const before = judge.start;
      const after = await requireSound(context, judge, { from, before, revision });
      values = { before: before.measurement.value, after: after.measurement.value };
      position = { tip: after, judge };
    }
    const earlier = readState(repository, name);
    const state = await withNewDrops(context, name, earlier, position);
    await moveBranch(repository, branch, tip.commit, revision.commit);
    writeState(repository, name, state);
    const parked = state.parked
      .filter((entry) => !earlier.parked.includes(entry) && entry.tried.at(-1)?.reason === DROPPED)
      .map(({ finding, tried }) => ({ finding, tried }));
    return { name, branch, commit: revision.commit, from, ...values, parked };
  });
}

async function locate(
  repository: Repository,
  what: string,
  { name, branch, tip }: ResultBranch,
): Promise<{ from: string; tree: string }> {
  const refuse = (problem: string): RalphError => new RalphError('invalid-option', problem);
  const [, file, line] = PLACE.exec(what) ?? [];
  const at =
    file === undefined
      ? undefined
      : { path: posix.join(repository.folder, file.replaceAll('\\', '/')), line: Number(line) };
  const named = at ? undefined : await resolveCommit(repository, what);
  if (!at && !named)
    throw refuse(
      `${what} is neither a commit nor FILE:LINE. \`ralph log\` lists the commits, and \`ralph diff --review\` the places.`,
    );
  // A reviewer may well have the very commits checked out that are to be dropped.
  const others = [`--exclude=${name}*`, '--branches', `--exclude=*/${name}*`, '--remotes'];
  const unmerged = [tip.commit, '--not', ...((await isReviewing(repository, name)) ? others : ['HEAD'])];
  // A place means the work that was done there. Taking back an earlier drop of it would bring that work back.
  const passed = new Set(at ? (await undoingsIn(repository, unmerged)).map(({ commit }) => commit) : []);
  const listing = ['rev-list', '--no-merges', '--topo-order', ...unmerged, '--', ...(at ? [at.path] : [])];
  for (const from of (await repository.git.text(listing)).split('\n')) {
    if (!from || passed.has(from) || (named && from !== named)) continue;
    const taken = await takeBack(repository, from, tip.commit, at);
    if (taken.kind === 'overwritten') throw await dependents(repository, 'change the same lines', taken.by);
    if (taken.kind === 'already-back') throw refuse(`${what} is taken back on ${branch} already.`);
    if (taken.kind === 'tree') return { from, tree: taken.tree };
  }
  throw refuse(
    at
      ? `${branch} changes nothing at ${what}. Lines are counted as that branch has them, which is how \`ralph diff\` shows them.`
      : `${what} is not among the commits that ${branch} adds to yours, or is a merge. If it is merged already, use \`git revert\`, which counts as a drop.`,
  );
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

async function dependents(repository: Repository, how: string, commits: readonly string[]): Promise<RalphError> {
  const list = await listCommits(repository, commits);
  return new RalphError(
    'invalid-option',
    `Nothing was dropped, because later commits depend on it: they ${how}.\n${list}\nDrop those first, newest first.`,
  );
}

async function listCommits({ git }: Repository, commits: readonly string[]): Promise<string> {
  const lines = await git.text(
    ['log', '--no-walk', '--stdin', '--abbrev=8', '--format=%h %s'],
    `${commits.join('\n')}\n`,
  );
  return indent(some(lines.split('\n'), 20).join('\n'));
}
