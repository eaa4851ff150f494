import { messageOf } from '../base/errors.js';
import { oneLine } from '../base/text.js';
import type { RunContext } from '../context/run-context.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { GROUNDWORK_TRAILER, SNAPSHOT_TRAILER } from '../history/message.js';
import { keepReview, keptReview } from '../journal/reviews.js';
import type { Judge } from '../judge/judge.js';
import type { Revision } from '../workspace/commits.js';
import { type Repository, treeOf } from '../workspace/repository.js';

interface Reviewed {
  /** The run whose folder keeps the review. */
  run: string;
  /** The user's commit. */
  base: string;
  tip: MeasuredCommit;
}

/**
 * Reviews all that a branch adds to the user's commit, and keeps that for every view. The work on the branch does not
 * depend on it, so a failure is only a warning: views then fall back on what each commit said.
 */
export async function reviewTip(context: RunContext, judge: Judge, { run, base, tip }: Reviewed): Promise<void> {
  const { repository, logger, settings } = context;
  const span = { base, tip: tip.commit };
  try {
    const from = await ownWork(repository, base, tip.commit);
    if (from.commit === tip.commit) return;
    const review = keptReview(repository, span) ?? (await judge.review(from, tip));
    // A copy outlasts `ralph clean`, which spares only the last run.
    if (review) keepReview(repository, run, span, review);
  } catch (error) {
    settings.signal?.throwIfAborted();
    const why = context.signal.aborted ? 'The time was up.' : oneLine(messageOf(error), 400);
    logger.warn(`The branch could not be reviewed as a whole, so its list follows what each commit said. ${why}`);
  }
}

/** The user's commit or, if a run took in their uncommitted work or laid groundwork, the commit that holds that. */
async function ownWork(repository: Repository, base: string, tip: string): Promise<Revision> {
  const marked = [`--grep=^${SNAPSHOT_TRAILER}$`, `--grep=^${GROUNDWORK_TRAILER}`];
  const snapshots = ['rev-list', '-1', '--ancestry-path', ...marked, `${base}..${tip}`];
  const commit = (await repository.git.text(snapshots)) || base;
  return { commit, tree: await treeOf(repository, commit) };
}
