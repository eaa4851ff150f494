import { some } from '../base/text.js';
import type { Base } from '../history/taken-in.js';
import { differing, foldersOf } from '../workspace/on-disk.js';
import { headCommit, isAncestor, type Repository } from '../workspace/repository.js';
import { changesByPath } from '../workspace/trees.js';
import { editCheckout } from './edit.js';
import type { Refusal } from './transaction.js';
import { elsewhere, unsettled } from './unsettled.js';

/** The user's checkout when a run began. */
export interface Origin {
  branch: string | undefined;
  /** As the result holds it. */
  side: Base;
}

export type FastForward = { kind: 'applied' | 'current' } | Refusal;

/**
 * Brings the user's branch and files to `commit`, unless anything of theirs would be lost or anything that they threw
 * away would return. Uncommitted files that the run took in, and that have not changed since, are no obstacle.
 */
export async function fastForward(repository: Repository, origin: Origin, commit: string): Promise<FastForward> {
  const { branch, side } = origin;
  const head = await headCommit(repository);
  if (await isAncestor(repository, commit, head)) return { kind: 'current' };
  const why = (await unsettled(repository)) ?? (await strayed(repository, origin, head, commit));
  if (why) return { kind: 'refused', why };

  // The user may have merged the first part of the result meanwhile.
  const from = (await isAncestor(repository, side.commit, head)) ? head : side.commit;
  const outcome = await editCheckout(repository, {
    ...{ branch, head, commit, reason: 'ralph: apply' },
    files: { from, to: commit },
    obstacle: () => atRisk(repository, { head, from, commit }),
  });
  return outcome.kind === 'edited' ? { kind: 'applied' } : outcome;
}

async function strayed(
  repository: Repository,
  { branch, side }: Origin,
  head: string,
  commit: string,
): Promise<string | undefined> {
  const moved = await elsewhere(repository, branch);
  if (moved || !branch) return moved ?? 'you are not on a branch.';
  if (!(await isAncestor(repository, head, commit))) return `${branch} has moved on since the run started.`;
  if (await isAncestor(repository, side.head, head)) return undefined;
  return `the result holds commits that you have taken off ${branch} since the run started.`;
}

/** Beyond the files that are written: the work that the run took in, which is committed now, and what is staged. */
async function atRisk(
  repository: Repository,
  { head, from, commit }: Record<'head' | 'from' | 'commit', string>,
): Promise<string | undefined> {
  const { git } = repository;
  const incoming = [...(await changesByPath(git, head, commit)).keys()];
  const changed = await differing(repository, commit, await differing(repository, from, incoming));
  if (changed.length > 0) return `it would undo your changes to ${some(changed, 5).join(', ')}.`;

  const unlike = (tree: string): Promise<string[]> =>
    git.list(['diff-index', '--cached', '--ita-invisible-in-index', '--name-only', '-z', tree, '--']);
  const [staged = [], ...others] = await Promise.all([head, from, commit].map(unlike));
  const onlyStaged = others.map((paths) => new Set(paths));
  // An entry also gives way to a folder of its name, or to a file with the name of one of its folders.
  const [files, folders] = [new Set(incoming), new Set(incoming.flatMap(foldersOf))];
  const lost = staged.filter(
    (path) =>
      onlyStaged.every((paths) => paths.has(path)) &&
      (folders.has(path) || [path, ...foldersOf(path)].some((each) => files.has(each))),
  );
  return lost.length > 0 ? `it would overwrite what you staged of ${some(lost, 5).join(', ')}.` : undefined;
}
