import { digest, slug } from '../../base/text.js';
import type { RunContext } from '../../context/run-context.js';
import { PART_TRAILER } from '../../history/message.js';
import type { Judge } from '../../judge/judge.js';
import { moveBranch, partPrefix } from '../../workspace/branch.js';
import type { Revision } from '../../workspace/commits.js';
import { isAncestor, resolveCommit, treeOf } from '../../workspace/repository.js';

/** Slugs are lossy, and the digest keeps their owners apart. */
export function partBranch(name: string, owners: readonly string[]): string {
  return `${partPrefix(name)}${slug(owners.join(' '), 40) || 'rest'}-${digest(owners.join('\n'), 4)}`;
}

/**
 * Brings a part's branch to `tree` with new commits, and gives its tip. Ralph's own commits form a line of their own,
 * which is merged with whatever people have added, so that no update takes their work out.
 */
export async function updatePart(
  { repository, committer, logger }: RunContext,
  judge: Judge,
  { branch, base, tree, message }: { branch: string; base: Revision; tree: string; message: string },
): Promise<string> {
  const tip = await resolveCommit(repository, `refs/heads/${branch}`);
  const isMerged = tip === undefined || (await isAncestor(repository, tip, base.commit));
  const own = isMerged
    ? ''
    : await repository.git.text(['rev-list', '-1', '--grep', `^${PART_TRAILER}$`, tip, `^${base.commit}`]);
  const hasBase = own !== '' && (await isAncestor(repository, base.commit, own));
  if (tip && hasBase && (await treeOf(repository, own)) === tree) return tip;

  const parents = [...(own ? [own] : []), ...(hasBase ? [] : [base.commit])];
  let { commit } = await committer.commit(tree, parents, `${message}${PART_TRAILER}\n`);
  if (tip && !isMerged && tip !== own) {
    const ground = own || (await repository.git.text(['merge-base', tip, base.commit]));
    const merged = await judge.merge(ground, { commit: tip, tree: await treeOf(repository, tip) }, commit);
    if (merged === undefined) {
      logger.warn(
        `${branch} is left as it is: someone's commits there conflict with the result. Merge or delete it, and split again.`,
      );
      return tip;
    }
    ({ commit } = await committer.commit(merged, [tip, commit], 'ralph: merge the result\n'));
  }
  await moveBranch(repository, branch, tip, commit);
  return commit;
}
