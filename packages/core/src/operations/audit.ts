import { RalphError } from '../base/errors.js';
import { resolveSettings, type Settings } from '../context/settings.js';
import { type Audit, chooseGuards, Judge } from '../judge/judge.js';
import { Committer, type Revision } from '../workspace/commits.js';
import { openRepository, type Repository, resolveCommit, treeOf } from '../workspace/repository.js';
import { stagedTree, withoutFilters, withScratch } from '../workspace/scratch.js';
import { diffTrees, snapshotCheckout, undo } from '../workspace/trees.js';
import { auditTrees } from './audit-trees.js';
import { type CloneRequest, withClones } from './with-clones.js';

const FETCH_ALL = 'Run `git fetch --unshallow`; under GitHub Actions, give actions/checkout `fetch-depth: 0`.';

/** Which of the user's edits to judge. */
export interface AuditScope {
  /** The edits since HEAD's merge base with this commit are judged. Default: HEAD. */
  base?: string | undefined;
  /** Judges the index, and not the files. */
  staged?: boolean | undefined;
}

/** Judges the user's edits as one attempt. The audit's commits can be read only while `read` runs, in its repository. */
export async function auditCheckout<T>(
  request: CloneRequest,
  scope: AuditScope,
  read: (audit: Audit, repository: Repository) => T | Promise<T>,
): Promise<T> {
  const settings = resolveSettings(request.options);
  const { metric, checks, hold, dirty, cwd } = settings;
  chooseGuards(settings);
  if (scope.staged && dirty === 'ignore')
    throw new RalphError(
      'invalid-option',
      '--staged judges uncommitted edits, and --dirty ignore leaves them out. Drop one.',
    );
  if (metric.length + checks.length + hold.length > 0) {
    return withClones(
      request,
      () => 'ralph/audit',
      async (context) => {
        const { repository, logger } = context;
        const { base, head } = await revisionsOf(repository, scope, settings, logger.warn);
        // The checks may fail at the base, and the metric is never run in the user's checkout.
        const judge = await Judge.open(context, { ...base, isOwn: true });
        logger.status('Measuring your changes');
        return read(await judge.audit(head), repository);
      },
    );
  }
  return withScratch(await withoutFilters(await openRepository(cwd)), async (repository) => {
    const { base, head } = await revisionsOf(repository, scope, settings, request.tell);
    const onDisk = scope.staged || dirty === 'ignore' ? undefined : head.tree;
    return read(await auditTrees(repository, request.options, { base, head, onDisk }), repository);
  });
}

async function revisionsOf(
  repository: Repository,
  { base: baseName = 'HEAD', staged }: AuditScope,
  { dirty }: Settings,
  warn: (message: string) => void,
): Promise<{ base: Revision; head: Revision }> {
  const [committer, born] = await Promise.all([
    Committer.open(repository.git, warn),
    resolveCommit(repository, 'HEAD'),
  ]);
  // Before the first commit, every file is new.
  const commit = born ?? (await committer.unsigned(await repository.git.text(['mktree']), [], 'ralph: empty\n')).commit;
  const committed = { commit, tree: await treeOf(repository, commit) };
  const start = baseName === 'HEAD' ? commit : await mergeBase(repository, baseName, commit);
  const base = start === commit ? committed : { commit: start, tree: await treeOf(repository, start) };
  const tree = staged
    ? await stagedTree(repository)
    : dirty === 'ignore'
      ? committed.tree
      : await workingTree(repository, committed.tree);
  const head = tree === committed.tree ? committed : await committer.unsigned(tree, [commit], 'ralph: uncommitted\n');
  if (start === head.commit && baseName !== 'HEAD')
    warn(`HEAD has no commit that ${baseName} lacks, so there is nothing to judge.`);
  return { base, head };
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
