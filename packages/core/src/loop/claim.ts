import { join } from 'node:path';
import { explainSystemError, RalphError } from '../base/errors.js';
import { remove, requireRoom } from '../base/files.js';
import { recoverCheckout } from '../checkout/transaction.js';
import type { Confinement } from '../context/confinement.js';
import { type Logger, RunContext } from '../context/run-context.js';
import type { Settings } from '../context/settings.js';
import { lock } from '../journal/lock.js';
import { branchKey, clonesFolder } from '../workspace/home.js';
import type { Repository } from '../workspace/repository.js';
import { retireClones } from './clean.js';
import { recoverAttempts } from './in-flight.js';

export interface Claim {
  settings: Settings;
  repository: Repository;
  logger: Omit<Logger, 'status'>;
  signal: AbortSignal;
  /** The result branch, without a successor's suffix. Clones, lock and state go by it. */
  name: string;
  /** Shown to whoever is refused meanwhile. */
  run: string;
  confinement: Confinement;
}

export interface Recovery {
  afterCrash: boolean;
  /** The memory files that a dead run's agents were writing. */
  memories: string[];
}

/** Locks a branch's clones, saves what a dead run left in them, and lends them out. */
export async function withRunContext<T>(
  claim: Claim,
  use: (context: RunContext, recovery: Recovery) => Promise<T>,
): Promise<T> {
  const { repository, name, run } = claim;
  const folder = join(clonesFolder(repository), branchKey(name));
  const locking = await lock(repository, branchKey(name), run);
  if (locking.kind === 'busy') {
    const { holder } = locking;
    throw new RalphError(
      'branch-busy',
      `Run ${holder.run} (process ${holder.pid} on ${holder.machine.split(' ')[0]}) is working on ${name}. Wait for it, stop it, or name another branch with --branch.`,
    );
  }
  let context: RunContext | undefined;
  try {
    await recoverCheckout(repository);
    context = await RunContext.open({ ...claim, folder });
    return await use(context, { afterCrash: locking.afterCrash, ...(await recoverAttempts(context)) });
  } catch (error) {
    const explained = explainSystemError(causeOf(error, [folder, repository.store]));
    // Each mistyped metric has a branch name, and so clones, of its own. The first error is the one to tell.
    if (context && !claim.signal.aborted) await retireClones(context, false).catch(() => {});
    throw explained;
  } finally {
    await context?.stopPreparing();
    locking.release();
  }
}

/** Git often says only that it could not write. */
function causeOf(error: unknown, folders: readonly string[]): unknown {
  try {
    if (error instanceof RalphError && error.code === 'git-failed') folders.forEach(requireRoom);
    return error;
  } catch (full) {
    return full;
  }
}

/** A kill in the middle of a ref update leaves git's own lock behind. */
export function unlockBranch({ commonDir }: Repository, branch: string): void {
  remove(join(commonDir, 'refs', 'heads', `${branch}.lock`));
}
