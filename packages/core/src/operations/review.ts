import type { Span } from '../journal/reviews.js';
import { Judge } from '../judge/judge.js';
import { reviewTip } from '../loop/tip-review.js';
import { treeOf } from '../workspace/repository.js';
import { type CloneRequest, withClones } from './with-clones.js';

/** Reviews a branch that people have changed since `run`, and keeps the review with that run. */
export function reviewAgain(request: CloneRequest, run: string, { base, tip }: Span): Promise<void> {
  const nameClones = (): string => 'ralph/review';
  return withClones(
    request,
    nameClones,
    async (context) => {
      const revision = { commit: tip, tree: await treeOf(context.repository, tip) };
      const judge = await Judge.open(context, revision, { notices: false });
      await reviewTip(context, judge, { run, base, tip: judge.start });
    },
    'removed',
  );
}
