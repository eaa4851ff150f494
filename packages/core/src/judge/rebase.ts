import { weave } from '../change/weave.js';
import { isLarge } from '../goal/batch-size.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { apply } from '../workspace/trees.js';
import type { Bench } from './bench.js';
import { type Candidate, reject, type Verdict } from './verdict.js';

const MOVED_ON = 'The branch moved on meanwhile';
/** A compiler may name only the first file that does not parse, so one round is not always enough. */
const BLAMING_ROUNDS = 3;

/** Merges an attempt that began at `base` onto the tip, and has `decide` judge as much of it as can be merged. */
export async function verdictAfterMerge(
  { context: { repository, committer }, site }: Bench,
  { base, tip }: { base: MeasuredCommit; tip: MeasuredCommit },
  candidate: Candidate,
  decide: (candidate: Candidate) => Promise<Verdict>,
): Promise<Verdict> {
  const decideOnTip = async (tree: string, mayPend: boolean | undefined): Promise<Verdict> =>
    decide({
      ...candidate,
      mayPend,
      revision: await committer.unsigned(tree, [tip.commit], 'ralph: rebased attempt\n'),
    });
  const whole = await site.lend().merge(base.commit, tip, candidate.revision.commit);
  if (whole === tip.tree)
    return reject('conflict', `${MOVED_ON}, and already holds these edits.`, tip.measurement.value);
  if (whole) return decideOnTip(whole, candidate.mayPend);

  // A small batch is simply tried again. In a large one a single shared line would cost hundreds of fixes.
  const lost = reject('conflict', `${MOVED_ON}, and the attempt conflicts with it.`, null);
  if (!isLarge(candidate.batch?.length ?? 0)) return lost;
  const woven = await weave(repository, base.tree, tip.tree, candidate.revision.tree);
  let { tree } = woven;
  for (let round = 1; ; round++) {
    const verdict = await decideOnTip(tree, false);
    if (verdict.outcome !== 'rejected') {
      const detail = [`${MOVED_ON}, and the hunks that conflict with it were dropped.`, verdict.detail ?? []].flat();
      return { ...verdict, outcome: 'salvaged', conflicted: true, detail: detail.join('\n') };
    }
    // Half of an edit can break its file. So the files that both sides edited go whole: those that are blamed, or else all.
    const mixed = [...woven.mixed];
    const blamed = mixed.filter(([path]) => round <= BLAMING_ROUNDS && verdict.detail.includes(path));
    const unwanted = blamed.length > 0 ? blamed : mixed;
    if (unwanted.length === 0) return lost;
    for (const [path] of unwanted) woven.mixed.delete(path);
    tree = await apply(
      repository,
      tree,
      unwanted.map(([, back]) => back),
    );
  }
}
