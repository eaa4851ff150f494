import { isLarge } from '../goal/batch-size.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import type { Revision } from '../workspace/commits.js';
import { fromFolder } from '../workspace/repository.js';
import { changesByPath, diffTrees, pathsOf, undo } from '../workspace/trees.js';
import type { Bench } from './bench.js';
import { type Candidate, reject, type Verdict } from './verdict.js';

const MOVED_ON = 'The branch moved on meanwhile';

/** Merges an attempt that began at `base` onto the tip, and has `decide` judge as much of it as can be merged. */
export async function verdictAfterMerge(
  { context: { repository, committer }, site }: Bench,
  { base, tip }: { base: MeasuredCommit; tip: MeasuredCommit },
  candidate: Candidate,
  decide: (candidate: Candidate) => Promise<Verdict>,
): Promise<Verdict> {
  const merge = (onConflict?: 'ours' | 'theirs'): Promise<string | undefined> =>
    site.lend().merge(base.commit, tip, candidate.revision.commit, onConflict);
  const onTip = (tree: string): Promise<Revision> => committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n');
  const whole = await merge();
  if (whole === tip.tree)
    return reject('conflict', `${MOVED_ON}, and already holds these edits.`, tip.measurement.value);
  if (whole) return decide({ ...candidate, revision: await onTip(whole) });

  // A small batch is simply tried again. In a large one a single shared line would cost hundreds of fixes.
  const lost = reject('conflict', `${MOVED_ON}, and the attempt conflicts with it.`, null);
  const rest = isLarge(candidate.batch?.length ?? 0) && (await merge('ours'));
  if (!rest) return lost;
  const decidePart = async (tree: string): Promise<Verdict> =>
    decide({ ...candidate, revision: await onTip(tree), mayPend: false });
  let verdict = await decidePart(rest);
  if (verdict.outcome === 'rejected') {
    // Half of an edit can break its file. So the files that conflict go whole: those that are blamed, or else all.
    const { detail } = verdict;
    const conflicting = pathsOf(await diffTrees(repository.git, rest, (await merge('theirs')) ?? rest));
    const blamed = conflicting.filter((path) => detail.includes(fromFolder(repository, path)));
    const changes = await changesByPath(repository.git, tip.tree, rest);
    const unwanted = (blamed.length > 0 ? blamed : conflicting).flatMap((path) => changes.get(path) ?? []);
    if (unwanted.length > 0) verdict = await decidePart(await undo(repository, rest, unwanted));
  }
  if (verdict.outcome === 'rejected') return lost;
  const detail = [`${MOVED_ON}, and the hunks that conflict with it were dropped.`, verdict.detail ?? []].flat();
  return { ...verdict, outcome: 'salvaged', conflicted: true, detail: detail.join('\n') };
}
