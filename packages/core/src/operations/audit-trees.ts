import type { RunOptions } from '../context/options.js';
import { resolveSettings } from '../context/settings.js';
import { type Audit, auditInFolder, type GoalState } from '../judge/judge.js';
import type { Revision } from '../workspace/commits.js';
import type { Repository } from '../workspace/repository.js';
import { snapshotCheckout } from '../workspace/trees.js';

export interface Trees {
  /** Each is the id of a tree, or a commit with its tree. */
  base: string | Revision;
  head: string | Revision;
  /** The tree of the files as they are, if the caller has just taken it. */
  onDisk?: string | undefined;
  /** It belongs to the metrics of the options. Without both, the edits are held only to what suits any work. */
  goal?: GoalState | undefined;
}

/**
 * Judges the step between any two trees, in the repository's own folder. It runs no metric, check or install. It writes
 * only the objects of a snapshot, where `onDisk` is not given; `withScratch` keeps those out of the repository.
 */
export async function auditTrees(repository: Repository, options: RunOptions, trees: Trees): Promise<Audit> {
  const settings = resolveSettings(options);
  const { signal = new AbortController().signal, onStatus } = settings;
  const quiet = (): void => {};
  const logger = { inform: quiet, warn: quiet, log: quiet, status: onStatus ?? quiet };
  const { base, head, goal, onDisk = await snapshotCheckout(repository) } = trees;
  const edits = { base: revisionOf(base), head: revisionOf(head), onDisk, goal };
  return auditInFolder({ settings, repository, logger, signal }, edits);
}

function revisionOf(given: string | Revision): Revision {
  return typeof given === 'string' ? { commit: given, tree: given } : given;
}
