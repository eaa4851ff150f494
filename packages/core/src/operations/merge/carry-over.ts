import { RalphError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { readChangeSet } from '../../change/change-set.js';
import { withSource } from '../../history/message.js';
import { droppedChanges, repeatsOfDrops } from '../../judge/judge.js';
import type { Run } from '../../loop/run.js';
import type { Repository } from '../../workspace/repository.js';
import type { Offer } from './offers.js';

/**
 * Repeats a person's drop or revert on the result branch. The judge would refuse it for raising the value, and the work
 * that it takes back would stay. Its message is kept, so that later runs know it for a drop. Returns false if there is
 * nothing to take back, as for one that restores work: that is for the judge.
 */
export async function carryOver(run: Run, offer: Offer): Promise<boolean> {
  const { context, setup, judge, tip, journal } = run;
  const { repository, committer } = context;
  const title = `${offer.commit.slice(0, 8)} of ${offer.branch} (${oneLine(offer.subject, 80)})`;
  const refuse = (problem: string): RalphError =>
    new RalphError(
      'check-fails',
      `${title} takes back work that ${setup.branch} now holds, but cannot be repeated there. ${problem}\n` +
        'Take that work back with `ralph drop`, or merge again with --fresh and this branch first.',
    );
  const tree = await judge.merge(offer.parent, tip, offer.commit);
  if (tree === tip.tree) return true;
  if (tree === undefined) {
    if (await holdsWorkOf(repository, offer, tip.commit)) throw refuse('It conflicts with what has landed.');
    return false;
  }
  const message = await repository.git.text(['log', '-1', '--format=%B', offer.commit, '--']);
  const revision = await committer.commit(tree, [tip.commit], withSource(`${message}\n\n`, offer.commit));
  const measurement = await judge.measure(revision);
  if (measurement.kind === 'invalid') throw refuse(measurement.reason);
  if (measurement.value < tip.measurement.value) return false;
  const failure = await judge.failingCheck(revision);
  if (failure) throw refuse(failure);
  await run.advance({ ...revision, measurement }, offer.subject, 0);
  journal.inform(`${title} takes work back, here too: ${tip.measurement.value} → ${measurement.value}.`);
  return true;
}

async function holdsWorkOf(repository: Repository, { parent, commit }: Offer, tip: string): Promise<boolean> {
  const [undone, since] = await Promise.all([
    readChangeSet(repository, parent, commit),
    readChangeSet(repository, commit, tip),
  ]);
  const drop = { commit, reason: '', files: [], changes: droppedChanges(undone) };
  return repeatsOfDrops(since, [drop]).length > 0;
}
