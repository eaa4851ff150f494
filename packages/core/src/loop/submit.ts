import { msSince } from '../base/limits.js';
import type { TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { addUsage, type Usage } from '../goal/usage.js';
import type { AttemptEvent, IterationEvent } from '../journal/events.js';
import { lands, type Verdict } from '../judge/judge.js';
import { fromFolder } from '../workspace/repository.js';
import { diffTrees, pathsOf } from '../workspace/trees.js';
import { type Account, land } from './land.js';
import { record } from './record.js';
import { type Reviewed, review } from './review.js';
import type { Run } from './run.js';
import type { Worker } from './worker-pool.js';

/** Work that asks for a place on the result branch: an agent's attempt, or a commit that is merged or judged again. */
export interface Submission {
  heading: Pick<AttemptEvent, 'iteration' | 'agent' | 'task'>;
  worker: Worker;
  batch: readonly TrackedFinding[];
  /** Undefined if nothing was edited. */
  edits: { from: string; commit: string } | undefined;
  /** Is called while nothing else is judged and the branch stands still. */
  verdictAt(this: void, tip: MeasuredCommit): Promise<Verdict>;
  /** What the commit and the journal say of the work. The last step is its summary. */
  describe(this: void, judged: Judged): Pick<Account, 'steps' | 'next' | 'source'>;
  signal: string | null;
  usage: Usage;
  began: number;
}

/** A verdict, and where the branch was when it was given. */
export interface Judged {
  tip: MeasuredCommit;
  verdict: Verdict;
}

export type Submitted =
  | ({ kind: 'recorded'; event: IterationEvent; reviewerAtLimit: boolean } & Judged)
  /** The run's time was up before the work had its turn. */
  | { kind: 'late' };

/** Judges the work, lands what is kept of it, and records the iteration. */
export async function submit(run: Run, submission: Submission): Promise<Submitted> {
  const { review: reviewer } = run.context.settings;
  if (!reviewer) return run.serially(async () => conclude(run, submission, await judge(run, submission)));
  // A reviewer takes minutes, so it works outside the queue, where other attempts are judged meanwhile.
  const first = await run.serially(() => judge(run, submission));
  if (first === 'late') return { kind: 'late' };
  const reviewed = await review(run, reviewer, submission, first);
  return run.serially(async () => conclude(run, submission, await atTip(run, submission, reviewed), reviewed));
}

async function judge(run: Run, { worker, edits, verdictAt }: Submission): Promise<Judged | 'late'> {
  worker.signal.throwIfAborted();
  if (edits && !run.setup.time.admit()) return 'late';
  return { tip: run.tip, verdict: await verdictAt(run.tip) };
}

/** The branch may have moved while the work was reviewed. */
async function atTip(run: Run, { batch }: Submission, judged: Judged): Promise<Judged | 'late'> {
  const { tip: base, verdict: first } = judged;
  if (base === run.tip || !lands(first)) return { tip: base, verdict: first };
  if (!run.setup.time.admit()) return 'late';
  const verdict = await run.verdictOn({ base, revision: first.attempt, batch });
  if (verdict.outcome !== 'kept' || first.outcome === 'kept') return { tip: run.tip, verdict };
  const inspection = { ...verdict.inspection, objections: first.inspection.objections };
  return { tip: run.tip, verdict: { ...verdict, outcome: 'salvaged', detail: first.detail, inspection } };
}

async function conclude(
  run: Run,
  submission: Submission,
  judged: Judged | 'late',
  reviewed?: Reviewed,
): Promise<Submitted> {
  if (judged === 'late') return { kind: 'late' };
  const { heading, worker, edits, signal, began } = submission;
  const { tip, verdict } = judged;
  worker.signal.throwIfAborted();
  const account = submission.describe(judged);
  const commit = lands(verdict) ? await land(run, verdict, { ...heading, ...account }) : null;
  const event = record(run, verdict, {
    ...heading,
    worker: worker.id,
    before: tip.measurement.value,
    summary: account.steps.at(-1) ?? '',
    signal,
    attempt: edits?.commit ?? null,
    commit,
    files: verdict.outcome === 'rejected' ? await editedFiles(run, submission) : verdict.files,
    usage: reviewed?.usage ? addUsage(submission.usage, reviewed.usage) : submission.usage,
    durationMs: msSince(began),
  });
  return { kind: 'recorded', tip, verdict, event, reviewerAtLimit: reviewed?.isAtLimit ?? false };
}

async function editedFiles({ context: { repository } }: Run, { edits }: Submission): Promise<string[]> {
  const differences = edits ? await diffTrees(repository.git, edits.from, edits.commit) : [];
  return pathsOf(differences).map((path) => fromFolder(repository, path));
}
