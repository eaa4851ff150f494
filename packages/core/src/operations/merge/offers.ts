// Which commits of other branches `merge` takes up.
import { RalphError } from '../../base/errors.js';
import type { RunOptions } from '../../context/options.js';
import { resolveSettings } from '../../context/settings.js';
import { GROUNDWORK_TRAILER, METRIC_TRAILER, SNAPSHOT_TRAILER, SOURCE_KEY } from '../../history/message.js';
import { lastTakenIn } from '../../history/taken-in.js';
import { earlierTips, undoesRalphsWork, undoingsIn } from '../../history/undoings.js';
import { basesOf } from '../../journal/runs.js';
import { branchName } from '../../loop/lifecycle.js';
import { latestTake } from '../../workspace/branch.js';
import { headCommit, openRepository, type Repository, resolveCommit } from '../../workspace/repository.js';
import type { CloneRequest } from '../with-clones.js';

export interface Source {
  branch: string;
  end: string;
}

export interface Offer {
  branch: string;
  commit: string;
  tree: string;
  parent: string;
  subject: string;
  /** Whether it is a drop or a revert of Ralph's work, or of such a commit. */
  isUndoing: boolean;
}

export async function requireSources(repository: Repository, branches: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const branch of new Set(branches)) {
    const end =
      (await resolveCommit(repository, branch)) ?? (await resolveCommit(repository, `refs/remotes/origin/${branch}`));
    if (!end)
      throw new RalphError(
        'invalid-option',
        `There is no branch ${branch} to merge. If it is on a remote, fetch it first.`,
      );
    sources.push({ branch, end });
  }
  return sources;
}

/** The result branch of a merge, which is that of the whole goal even if the flags name a shard. */
export function mergeTarget(repository: Repository, options: RunOptions): Promise<string> {
  return branchName(repository, resolveSettings({ ...options, shard: undefined }));
}

/** What a merge would take up now. Nothing is measured, and no ref moves. */
export async function previewMerge({ options }: CloneRequest, branches: readonly string[]): Promise<Offer[]> {
  const repository = await openRepository(options.cwd ?? process.cwd());
  const name = await mergeTarget(repository, options);
  const result = options.fresh ? undefined : await latestTake(repository, name);
  const offers: Offer[] = [];
  for (const source of await requireSources(repository, branches))
    offers.push(...(await offersOf(repository, source, { name, tip: result?.tip ?? 'HEAD' })));
  return offers;
}

/** Oldest first, without those that an earlier merge landed on `tip` and those that only bring in the user's own work. */
export async function offersOf(
  repository: Repository,
  source: Source,
  { name, tip }: { name: string; tip: string },
): Promise<Offer[]> {
  const { git } = repository;
  const { branch, end } = source;
  const line = ['--first-parent', '--no-merges', end, `^${tip}`, '^HEAD'];
  const range = [...line, ...(await discardedUnder(repository, source, line)).map((commit) => `^${commit}`)];
  const unlessSnapshot = [
    '--invert-grep',
    '--fixed-strings',
    `--grep=${SNAPSHOT_TRAILER}`,
    `--grep=${GROUNDWORK_TRAILER}`,
  ];
  const takenBy = (tips: readonly string[]): Promise<string> =>
    git.text(['log', `--format=%(trailers:key=${SOURCE_KEY},valueonly)`, ...tips, `^${end}`, '--']);
  const [log, earlier, undoings] = await Promise.all([
    git.list(['log', '-z', '--reverse', ...unlessSnapshot, '--format=%H %T %P %s', ...range, '--']),
    takenBy([tip]),
    undoingsIn(repository, range),
  ]);
  const own = new Set<string>();
  for (const undoing of undoings) if (await undoesRalphsWork(repository, undoing, [end])) own.add(undoing.commit);
  // A successor inherits the drops of earlier takes, with whatever people have decided on them since.
  const ever = own.size > 0 ? await takenBy([tip, ...(await earlierTips(repository, name))]) : '';
  return log.flatMap((entry) => {
    const [, commit, tree, parent, subject = ''] = /^(\w+) (\w+) (\w+) (.*)$/s.exec(entry) ?? [];
    if (!commit || !tree || !parent || earlier.includes(commit)) return [];
    const isUndoing = own.has(commit);
    return isUndoing && ever.includes(commit) ? [] : { branch, commit, tree, parent, subject, isUndoing };
  });
}

/** The user's commit that Ralph's work on the branch began at, if they have taken it off their own branch since. */
async function discardedUnder(repository: Repository, { branch }: Source, line: readonly string[]): Promise<string[]> {
  const parents = await repository.git.text(['log', '--format=%P', `--grep=^${METRIC_TRAILER}`, ...line, '--']);
  const tip = parents.split('\n').at(-1);
  if (!tip) return [];
  const head = await headCommit(repository);
  const earlier = await lastTakenIn(repository, { tip, head, bases: () => basesOf(repository, branch) });
  return earlier?.isRewritten ? [earlier.base.head] : [];
}
