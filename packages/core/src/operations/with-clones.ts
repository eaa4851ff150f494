import { RalphError } from '../base/errors.js';
import { unsettled } from '../checkout/unsettled.js';
import { type Confinement, chooseConfinement, confinementOfResult } from '../context/confinement.js';
import type { RunOptions } from '../context/options.js';
import type { RunContext } from '../context/run-context.js';
import { resolveSettings, type Settings } from '../context/settings.js';
import { readState } from '../journal/state.js';
import { type Recovery, withRunContext } from '../loop/claim.js';
import { retireClones } from '../loop/clean.js';
import { branchName } from '../loop/lifecycle.js';
import { redactor } from '../process/secrets.js';
import { isBranchOf, latestTake, moveBranch, successorName } from '../workspace/branch.js';
import type { Revision } from '../workspace/commits.js';
import { currentBranch, headCommit, openRepository, type Repository, treeOf } from '../workspace/repository.js';

/** A command that needs clones but is not a run: it has no journal and moves no result branch. */
export interface CloneRequest {
  options: RunOptions;
  tell(this: void, message: string): void;
  /** By default there is none unless the user asks for it, since the code that runs is their own. */
  confinement?: Confinement;
}

export async function withClones<T>(
  { options, tell, confinement: chosen }: CloneRequest,
  nameFor: (repository: Repository, settings: Settings) => string | Promise<string>,
  use: (context: RunContext, name: string, recovery: Recovery) => Promise<T>,
  clones: 'kept' | 'removed' = 'kept',
): Promise<T> {
  const settings = resolveSettings(options);
  const repository = await openRepository(settings.cwd);
  await headCommit(repository);
  const name = await nameFor(repository, settings);
  const say = (message: string): void => tell(redactor()(message));
  const logger = { inform: say, warn: say, log: (): void => {} };
  const signal = settings.signal ?? new AbortController().signal;
  const confinement = chosen ?? (await chooseConfinement({ sandbox: settings.sandbox, agents: [] }));
  return withRunContext(
    { settings, repository, logger, signal, name, run: 'of another command', confinement },
    async (context, recovery) => {
      const result = await use(context, name, recovery);
      await retireClones(context, clones === 'removed');
      return result;
    },
  );
}

export interface ResultBranch {
  /** Without a successor's suffix. */
  name: string;
  branch: string;
  tip: Revision;
}

/** For a command that works on the result of earlier runs, under the same lock as they. */
export async function withResultBranch<T>(
  request: CloneRequest,
  use: (context: RunContext, found: ResultBranch) => Promise<T>,
): Promise<T> {
  const confinement = await confinementOfResult(request.options, request.tell);
  return withClones({ ...request, confinement }, branchName, async (context, name) => {
    const { repository, settings } = context;
    // What the result adds is reckoned from HEAD, which says little while git is halfway through something.
    const problem = await unsettled(repository);
    if (problem) throw new RalphError('dirty-checkout', `${name} is left as it is: ${problem}`);
    await settings.onLocked?.(repository, name);
    // A reviewer's clone may only have fetched it.
    const [own, fetched] = await Promise.all([
      latestTake(repository, name),
      latestTake(repository, name, 'refs/remotes/origin/'),
    ]);
    if (fetched && fetched.take > (own?.take ?? 0))
      await moveBranch(repository, successorName(name, fetched.take), undefined, fetched.tip);
    const latest = await latestTake(repository, name);
    if (!latest)
      throw new RalphError(
        'invalid-option',
        `There is no result branch ${name}. Fetch it, or name another with --branch.`,
      );
    if (latest.take < (readState(repository, name).take ?? 1))
      throw new RalphError(
        'invalid-option',
        `${name} was left for a successor, which is gone. Run the goal again first.`,
      );
    await requireHistory(repository, name, latest.tip);
    const tip = { commit: latest.tip, tree: await treeOf(repository, latest.tip) };
    return use(context, { name, branch: successorName(name, latest.take), tip });
  });
}

/** In a shallow clone, a history that ends without meeting HEAD's hides what the branch adds. */
async function requireHistory({ git }: Repository, name: string, tip: string): Promise<void> {
  if ((await git.text(['rev-parse', '--is-shallow-repository'])) !== 'true') return;
  if (!(await git.text(['rev-list', '--max-parents=0', tip, '^HEAD', '--']))) return;
  throw new RalphError(
    'invalid-option',
    `This clone is shallow, and lacks the commit at which ${name} left yours. Run \`git fetch --unshallow\`, or add --push, which fetches it.`,
  );
}

/** Whether the checkout stands on the result or on one of its parts, as a reviewer's does, and so is no base for it. */
export async function isReviewing(repository: Repository, name: string): Promise<boolean> {
  const current = await currentBranch(repository);
  if (current) return isBranchOf(name, current);
  const containing = ['for-each-ref', '--format=%(refname)', '--contains=HEAD', 'refs/heads', 'refs/remotes'];
  const holders = [...(await repository.git.text(containing)).matchAll(/^refs\/(?:heads|remotes\/[^/]+)\/(.+)/gm)];
  return holders.length > 0 && holders.every(([, branch = '']) => isBranchOf(name, branch));
}
