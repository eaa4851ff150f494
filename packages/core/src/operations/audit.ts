import { RalphError } from '../base/errors.js';
import { type Audit, chooseGuards, Judge } from '../judge/judge.js';
import { headCommit, type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { diffTrees, snapshotCheckout, undo } from '../workspace/trees.js';
import { type CloneRequest, withClones } from './with-clones.js';

const FETCH_ALL = 'Run `git fetch --unshallow`; under GitHub Actions, give actions/checkout `fetch-depth: 0`.';

/** Judges the user's files against HEAD's merge base with `baseName`, as one attempt. */
export function auditBranch(request: CloneRequest, baseName: string): Promise<Audit> {
  const nameClones = (): string => 'ralph/audit';
  return withClones(request, nameClones, async (context) => {
    const { repository, settings, logger, committer } = context;
    chooseGuards(settings);
    const commit = await headCommit(repository);
    const base = await mergeBase(repository, baseName, commit);
    const committed = { commit, tree: await treeOf(repository, commit) };
    const tree = settings.dirty === 'ignore' ? committed.tree : await workingTree(repository, committed.tree);
    const head = tree === committed.tree ? committed : await committer.unsigned(tree, [commit], 'ralph: uncommitted\n');
    if (base === head.commit) logger.warn(`HEAD has no commit that ${baseName} lacks, so there is nothing to judge.`);
    // The checks may fail at the base, and the metric is never run in the user's checkout.
    const judge = await Judge.open(context, { commit: base, tree: await treeOf(repository, base), isOwn: true });
    logger.status('Measuring your changes');
    return judge.audit(head);
  });
}

/** The user's files as they are, without new ones in `.ralph`, which set the audit up and are not its subject. */
async function workingTree(repository: Repository, committed: string): Promise<string> {
  const tree = await snapshotCheckout(repository);
  const differences = await diffTrees(repository.git, committed, tree);
  const own = differences.filter(({ before, after }) => !before && /(^|\/)\.ralph\//.test(after?.path ?? ''));
  return own.length > 0 ? undo(repository, tree, own) : tree;
}

/** CI checks out one branch, and has the others only as the remote's. */
async function mergeBase(repository: Repository, name: string, head: string): Promise<string> {
  const { git } = repository;
  const tip =
    (await resolveCommit(repository, name)) ?? (await resolveCommit(repository, `refs/remotes/origin/${name}`));
  const base = tip && (await git.maybe(['merge-base', tip, head]));
  if (base) return base;
  const isShallow = (await git.text(['rev-parse', '--is-shallow-repository'])) === 'true';
  const problem = !tip
    ? `There is no branch or commit ${name} here. ${isShallow ? `This clone is shallow, so fetch that branch and its history. ${FETCH_ALL}` : 'Check the name, or fetch it first.'}`
    : isShallow
      ? `This clone is shallow, and lacks the commit at which HEAD left ${name}. ${FETCH_ALL}`
      : `HEAD and ${name} have no common history. Name the branch that this one was started from.`;
  throw new RalphError('invalid-option', problem);
}
