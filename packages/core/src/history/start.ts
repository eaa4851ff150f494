import { RalphError } from '../base/errors.js';
import { indent, plural, some } from '../base/text.js';
import { latestTake, successorName } from '../workspace/branch.js';
import type { Clone } from '../workspace/clone.js';
import type { Committer, Revision } from '../workspace/commits.js';
import { headCommit, isAncestor, type Repository, treeOf, unmergedPaths } from '../workspace/repository.js';
import { apply, diffTrees, snapshotCheckout, withFiles } from '../workspace/trees.js';
import { type Input, usersInputs } from './inputs.js';
import { MERGE_SUBJECT, REVERT_PHRASE } from './message.js';
import { addsWhatIsGone, type Base, groundAt, lastTakenIn, snapshotOf, withEarlierWork } from './taken-in.js';

export type Dirty = 'refuse' | 'include' | 'ignore';

export interface StartTools {
  repository: Repository;
  committer: Committer;
  /** Merges happen here. */
  clone: Clone;
  inputs: readonly Input[];
  inform(this: void, message: string): void;
}

interface StartOptions {
  fresh: boolean;
  take?: number | undefined;
  /** The user's commits that earlier runs on a branch began at. */
  basesOf(this: void, repository: Repository, branch: string): readonly string[];
}

export interface Start {
  branch: string;
  /** Where the branch is now, if it exists. */
  tip: string | undefined;
  /** Where the run starts. */
  revision: Revision;
  /** The user's side, as `revision` holds it. */
  side: Base;
  /** Why `branch` is a new successor, if it is. */
  successor?: 'fresh' | 'merged' | 'conflict';
}

/** Reads the user's side. Inputs are taken from disk, and an uncommitted change to an `unmeasured` path is no reason to refuse. */
export async function readBase(
  tools: StartTools,
  { dirty, unmeasured }: { dirty: Dirty; unmeasured: (path: string) => boolean },
): Promise<Base> {
  const { repository, committer, inform } = tools;
  const inputs = tools.inputs.map(({ path }) => path);
  const head = await headCommit(repository);
  const headTree = await treeOf(repository, head);
  if (dirty === 'include') await requireResolved(repository);
  if (dirty === 'refuse') {
    const status = await repository.git.list([
      'status',
      '--porcelain',
      '-z',
      '--no-renames',
      '--untracked-files=normal',
      '--ignore-submodules=dirty',
    ]);
    const entries = status.filter((entry) => !inputs.includes(entry.slice(3)) && !unmeasured(entry.slice(3)));
    const paths = (isNew: boolean): string[] =>
      entries.filter((entry) => entry.startsWith('??') === isNew).map((entry) => entry.slice(3));
    if (paths(false).length > 0) {
      throw new RalphError(
        'dirty-checkout',
        `You have uncommitted changes, which Ralph's clones would not see:\n${indent(some(paths(false), 10).join('\n'))}\n` +
          'Commit them, or pass --dirty include to start the result branch with them, or --dirty ignore to leave them out.',
      );
    }
    if (paths(true).length > 0) {
      inform(
        `Leaving out ${plural(paths(true).length, 'untracked path')} (--dirty include takes them in): ${some(paths(true), 3).join(', ')}`,
      );
    }
  }
  let tree = dirty === 'include' ? await snapshotCheckout(repository) : headTree;
  if (inputs.length > 0) tree = await withFiles(repository, tree, inputs);
  if (tree === headTree) return { head, commit: head, tree };
  return snapshotOf(committer, head, tree, dirty === 'include' ? 'uncommitted changes' : inputs.join(', '));
}

async function requireResolved(repository: Repository): Promise<void> {
  const paths = await unmergedPaths(repository);
  if (paths.length === 0) return;
  throw new RalphError(
    'dirty-checkout',
    `These files have unresolved conflicts, which --dirty include would commit:\n${indent(some(paths, 10).join('\n'))}\n` +
      'Resolve them and `git add` them, or pass --dirty ignore.',
  );
}

/** Decides where a run starts, given what earlier runs left on the branch. Moves no ref. */
export async function chooseStart(
  tools: StartTools,
  base: Base,
  name: string,
  { fresh, take = 1, basesOf }: StartOptions,
): Promise<Start> {
  const { repository, committer, inform } = tools;
  const latest = await latestTake(repository, name);
  if (!latest) return { branch: name, tip: undefined, revision: base, side: base };
  if (latest.take < take) return { branch: successorName(name, take), tip: undefined, revision: base, side: base };

  const branch = successorName(name, latest.take);
  let tip = { commit: latest.tip, tree: await treeOf(repository, latest.tip) };
  const from = (revision: Revision, side = base): Start => ({ branch, tip: latest.tip, revision, side });
  const successor = (cause: Start['successor'], why: string): Start => {
    const next = successorName(name, latest.take + 1);
    inform(`${why}, so ${next} starts from your commit. ${branch} stays as it is.`);
    return { branch: next, tip: undefined, revision: base, side: base, successor: cause };
  };
  if (await isAncestor(repository, tip.commit, base.head)) return from(base);
  if (fresh) return successor('fresh', 'You asked for a fresh start');
  const sides = { tip: tip.commit, head: base.head, bases: () => basesOf(repository, branch) };
  const { base: earlier, isRewritten = false } = (await lastTakenIn(repository, sides)) ?? {};
  const side = earlier ? await withEarlierWork(tools, base, earlier) : base;
  const isCurrent = earlier
    ? earlier.head === side.head && earlier.tree === side.tree
    : await isAncestor(repository, side.commit, tip.commit);
  if (isCurrent) return from(tip, side);

  tip = await upToReverts(tools, tip, side.head);
  const fork = await repository.git.maybe(['merge-base', tip.commit, side.head]);
  if (!fork) return successor('conflict', `${branch} shares no history with your commit (a shallow clone may hide it)`);
  const tree = await merge(tools, await groundAt(tools, fork, earlier), tip, side);
  if (tree === undefined) return successor('conflict', `Your newer work conflicts with ${branch}`);
  if (tree === side.tree && fork !== side.head)
    return successor('merged', `Your commit already holds the work of ${branch}`);
  // A merge that undid such commits would keep them in the history, and undo them again if the user ever restored them.
  const holdsDiscarded =
    earlier &&
    isRewritten &&
    (tree !== (await merge(tools, earlier.commit, tip, side)) ||
      (await addsWhatIsGone(repository, earlier.head, side.head)));
  if (holdsDiscarded) {
    const start = successor('conflict', `${branch} holds work of yours that your branch does not have now`);
    inform(`To keep the agents' commits without that work, run \`ralph merge ${branch}\` with the same flags.`);
    return start;
  }
  if (tree === tip.tree && fork === side.head) return from(tip, side);
  inform(`Merging your newer work into ${branch}.`);
  return from(await committer.commit(tree, [tip.commit, side.commit], `${MERGE_SUBJECT}\n`), side);
}

/**
 * A part of the result that was merged and then reverted leaves the base as it was, so a merge would not take it out of
 * the result. It does once the result holds the base as it was just before the revert.
 */
async function upToReverts(tools: StartTools, from: Revision, head: string): Promise<Revision> {
  const { repository, committer } = tools;
  const reverts = [
    'log',
    '--reverse',
    '--no-merges',
    '--format=%P',
    `--grep=${REVERT_PHRASE}`,
    head,
    `^${from.commit}`,
    '--',
  ];
  let tip = from;
  for (const commit of (await repository.git.text(reverts)).split('\n').filter(Boolean)) {
    const ground = await repository.git.maybe(['merge-base', tip.commit, commit]);
    if (!ground || ground === commit) continue;
    const tree = await merge(tools, ground, tip, { commit, tree: await treeOf(repository, commit) });
    if (tree) tip = await committer.commit(tree, [tip.commit, commit], `${MERGE_SUBJECT}\n`);
  }
  return tip;
}

/** The merged tree, or undefined after a conflict. In an input the user's version wins, and `reconcileInputs` mends it later. */
async function merge(tools: StartTools, ground: string, tip: Revision, base: Revision): Promise<string | undefined> {
  const { repository, committer, clone, inputs } = tools;
  const attempt = async (ours: Revision): Promise<string | undefined> =>
    (await clone.merge(ground, ours, base.commit)) ?? (await mergePastSquashes(tools, ground, ours, base));
  const tree = await attempt(tip);
  const resolved = tree ? [] : await usersInputs(repository, inputs, tip.commit, base.commit);
  if (resolved.length === 0) return tree;
  return attempt(
    await committer.unsigned(await apply(repository, tip.tree, resolved), [tip.commit], 'ralph: reconcile\n'),
  );
}

/**
 * A part of the result that was squashed into the base conflicts with any later work on the same lines. A file that the
 * base has exactly as the branch once had it is common ground, though git's history does not show that.
 */
async function mergePastSquashes(
  tools: StartTools,
  ground: string,
  tip: Revision,
  base: Revision,
): Promise<string | undefined> {
  const { repository, committer, clone } = tools;
  const { git } = repository;
  const history = await git.text([
    'log',
    '-m',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--format=',
    `${ground}..${tip.commit}`,
    '--',
  ]);
  const versions = new Set([...history.matchAll(/^:\d+ \d+ \w+ (\w+)/gm)].map(([, id]) => id));
  const squashed = (await diffTrees(git, ground, base.tree)).filter(({ after }) => after && versions.has(after.id));
  if (squashed.length === 0) return undefined;
  const common = await committer.unsigned(
    await apply(repository, ground, squashed),
    [ground],
    'ralph: common ground\n',
  );
  return clone.merge(common.commit, tip, base.commit);
}
