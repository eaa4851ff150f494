import { resolve } from 'node:path';
import { RalphError } from '../../base/errors.js';
import { pathFrom } from '../../base/files.js';
import { excerpt, some } from '../../base/text.js';
import { type CheckoutEdit, editCheckout } from '../../checkout/edit.js';
import { elsewhere, unsettled } from '../../checkout/unsettled.js';
import type { RunContext } from '../../context/run-context.js';
import { SMALL, smaller } from '../../goal/batch-size.js';
import { isAmong, type TrackedFinding } from '../../goal/identity.js';
import type { MeasuredCommit } from '../../goal/measurement.js';
import { isOrdered } from '../../goal/measurement.js';
import type { Inspection } from '../../goal/policy.js';
import { commitMessage, describeGain, whatIsLeft } from '../../history/message.js';
import { readState, writeState } from '../../journal/state.js';
import { type Accepted, Judge, reject, type Verdict } from '../../judge/judge.js';
import { Parking } from '../../loop/parking.js';
import { tidy } from '../../loop/tidy.js';
import { redactor } from '../../process/secrets.js';
import { differing } from '../../workspace/on-disk.js';
import { currentBranch, headCommit, ignoredAmong, type Repository, treeOf } from '../../workspace/repository.js';
import { apply, diffTrees, pathsOf } from '../../workspace/trees.js';
import { type CloneRequest, withClones } from '../with-clones.js';
import { attendedName, clearMark, requireMark, type StepMark, track, writeMark } from './mark.js';
import { recordStep } from './steps.js';

export interface Finishing {
  /** What was done, for the commit's subject. */
  summary: string | undefined;
  /** A last edit, such as a tick. It is judged with the rest, and written only if the step is accepted. */
  amend(this: void, batch: readonly TrackedFinding[]): Promise<{ file: string; bytes: Uint8Array } | undefined>;
}

export type Finish =
  | { kind: 'committed'; before: number; after: number; commit: string; files: string[]; inspection: Inspection }
  | { kind: 'refused'; reason: string; detail: string };

/** A person reads each step, so it grows gently. */
const STEP_GROWTH = 1.5;

/** Judges what changed since the mark, and commits those files alone. A refusal changes nothing of the user's. */
export function finishStep(request: CloneRequest, { summary, amend }: Finishing): Promise<Finish> {
  return withClones(request, attendedName, async (context, name) => {
    const { repository, committer } = context;
    const branch = await requireReady(repository);
    const { mark, judge, batch } = await reopen(context);
    const { start, formatter } = judge;
    const { tree: edited } = await track(repository, mark);
    const amended = await amend(batch);
    const amendment = amended && {
      path: pathFrom(repository.root, resolve(repository.cwd, amended.file)),
      bytes: amended.bytes,
    };
    const tree = amendment ? await withBytes(repository, edited, amendment) : edited;
    const untidy = { ...(await committer.unsigned(tree, [start.commit], 'ralph: attempt\n')), isOwn: true };
    const { revision, problem } =
      tree === start.tree
        ? { revision: untidy }
        : await tidy(context, judge.lendClone(), formatter, { start, revision: untidy });
    if (problem) context.logger.warn(problem);
    context.logger.status('Judging the step');
    const verdict: Verdict =
      tree === start.tree
        ? reject('no-edit', 'Nothing has changed since `ralph next`.', null)
        : await judge.verdictOnWhole({ revision, batch });
    if (verdict.outcome === 'rejected') {
      const { reason } = verdict;
      const detail = redactor()(verdict.detail);
      await writeMark(repository, { ...mark, history: [{ agent: 'you', reason, detail: excerpt(detail, 5000) }] });
      return { kind: 'refused', reason, detail };
    }
    const gain = start.measurement.value - verdict.attempt.measurement.value;
    const did = summary ?? (isOrdered(start.measurement) ? mark.task : describeGain(gain, verdict.files));
    const { head, commit } = await commitChanges(context, mark, start, verdict, did);
    await requireStillThere(repository, start.tree, edited);
    const formatted = pathsOf(await diffTrees(repository.git, tree, revision.tree));
    const outcome = await editCheckout(repository, {
      ...{ branch, head, commit, reason: 'ralph done' },
      files: { from: edited, to: revision.tree },
      staged: pathsOf(await diffTrees(repository.git, start.tree, revision.tree)),
      verbatim: amendment && !formatted.includes(amendment.path) ? amendment : undefined,
    });
    if (outcome.kind === 'refused') throw notCommitted(outcome.why);
    recordStep(repository, mark, { commit, before: start.measurement.value, after: verdict.attempt.measurement.value });
    clearMark(repository);
    const { attempt: point, files, inspection } = verdict;
    const left = point.measurement.items.filter((item) => isAmong(item, mark.batch));
    const state = readState(repository, name);
    const size = state.batchSize ?? SMALL.first;
    const batchSize = left.length <= batch.length / 4 ? Math.min(Math.ceil(size * STEP_GROWTH), SMALL.most) : size;
    writeState(repository, name, { ...state, batchSize });
    return {
      kind: 'committed',
      before: start.measurement.value,
      after: point.measurement.value,
      commit,
      files,
      inspection,
    };
  });
}

/** Sets the step's batch aside, so that `next` moves on. The edits stay. Returns the batch in a few words. */
export function parkStep(request: CloneRequest, reason: string): Promise<string> {
  return withClones(request, attendedName, async (context, name) => {
    const { mark, judge, batch } = await reopen(context);
    const state = readState(context.repository, name);
    const parking = new Parking(context.repository, state.parked);
    const history = [...mark.history, { agent: 'you', reason: 'blocked', detail: reason }];
    await parking.park(
      batch.map((item) => ({ item, history })),
      judge.start,
    );
    const batchSize = smaller(state.batchSize ?? SMALL.first);
    writeState(context.repository, name, { ...state, parked: parking.lasting, batchSize });
    recordStep(context.repository, mark);
    clearMark(context.repository);
    return mark.task;
  });
}

async function reopen(context: RunContext): Promise<{ mark: StepMark; judge: Judge; batch: TrackedFinding[] }> {
  const mark = requireMark(context.repository);
  const judge = await Judge.open(context, { ...mark.revision, isOwn: true });
  return { mark, judge, batch: judge.start.measurement.items.filter((item) => isAmong(item, mark.batch)) };
}

/** Returns the branch. A mark of an earlier release does not say where its step began. */
async function requireReady(repository: Repository): Promise<string | undefined> {
  const branch = await currentBranch(repository);
  const problem = await unsettled(repository);
  if (problem) throw notCommitted(problem);
  const { branch: began = branch } = requireMark(repository);
  const moved = await elsewhere(repository, began ?? undefined);
  if (moved) throw notCommitted(`${moved} Switch back, or run \`ralph next\` to go on here.`);
  return branch;
}

/** Judging takes a while. Further edits meanwhile stay uncommitted, but one that was taken back must not be committed. */
async function requireStillThere(repository: Repository, start: string, edited: string): Promise<void> {
  const paths = pathsOf(await diffTrees(repository.git, start, edited));
  const since = await differing(repository, edited, paths);
  const changed = new Set(await differing(repository, start, since));
  const undone = since.filter((path) => !changed.has(path));
  if (undone.length > 0)
    throw notCommitted(`you took back your changes to ${some(undone, 5).join(', ')} while they were judged.`);
}

function notCommitted(why: string): RalphError {
  return new RalphError('dirty-checkout', `Nothing was committed: ${why}\nThe step stays open for \`ralph done\`.`);
}

async function withBytes(
  repository: Repository,
  tree: string,
  { path, bytes }: NonNullable<CheckoutEdit['verbatim']>,
): Promise<string> {
  const id = await repository.git.text(['hash-object', '-w', '--stdin', '--path', path], bytes);
  const [mode] = (await repository.git.text(['ls-tree', tree, '--', path])).split(' ');
  return apply(repository, tree, [{ after: { path, mode: mode || '100644', id } }]);
}

/** The step's changes alone, on top of the user's HEAD. Moves no ref. */
async function commitChanges(
  context: RunContext,
  { inputs }: StepMark,
  start: MeasuredCommit,
  { attempt: point, inspection }: Accepted,
  did: string,
): Promise<{ head: string; commit: string }> {
  const { repository, settings, committer } = context;
  const { git } = repository;
  const unshared = await ignoredAmong(repository, inputs);
  const differences = (await diffTrees(git, start.tree, point.tree)).filter(
    ({ after }) => !(after && unshared.includes(after.path)),
  );
  const head = await headCommit(repository);
  const tree = await apply(repository, head, differences);
  if (tree === (await treeOf(repository, head))) return { head, commit: head };

  const [before, after] = [start.measurement.value, point.measurement.value];
  const next = whatIsLeft(after, settings.target);
  const message = commitMessage(
    settings.commitTemplate,
    { did, next, before, after, agent: 'attended', iteration: 1 },
    inspection,
    [],
  );
  const { commit } = await committer.commit(tree, [head], message);
  return { head, commit };
}
