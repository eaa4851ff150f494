import { plural } from '@ralph/core/base';
import type { Account } from './account.js';
import type { Commit, Remark } from './commits.js';

/** What on the branch needs a person. */
export interface Review {
  /** False if no guard could tell for any commit, as with files that are not JavaScript. */
  isCompared: boolean;
  /** Such as "17 of 21 commits cannot change behaviour; review these 4". */
  verdict: string;
  risky: Commit[];
  assertions: Remark[];
  /** With those that are not listed. */
  assertionCount: number;
  escapes: Remark[];
  dependencies: string[];
}

export const UNCHANGED = 'Each leaves the JavaScript that runs as it was.';

export function reviewOf({ commits: all }: Pick<Account, 'commits'>): Review {
  const commits = all.filter(({ origin }) => origin !== 'snapshot');
  const risky = commits.filter(({ runtime }) => runtime !== 'same');
  const isCompared = commits.some(({ runtime }) => runtime !== 'unknown');
  const assertions = commits.flatMap((commit) => commit.assertions);
  const these = risky.length === 1 ? 'this one' : `these ${risky.length}`;
  const count = plural(commits.length, 'commit');
  const proven =
    risky.length === commits.length
      ? `${count} may change behaviour`
      : `${commits.length - risky.length} of ${count} cannot change behaviour`;
  return {
    isCompared,
    verdict: !isCompared
      ? `${plural(risky.length, 'commit')} to review`
      : risky.length > 0
        ? `${proven}; review ${these}`
        : proven,
    risky,
    assertions,
    assertionCount: commits.reduce((sum, commit) => sum + commit.unlistedAssertions, assertions.length),
    escapes: commits.flatMap((commit) => commit.escapes),
    dependencies: [...new Set(commits.flatMap((commit) => commit.dependencies))],
  };
}

/** Where a commit comes from, and whether its behaviour is known to change. */
export function tagsOf({ origin, iteration, runtime }: Commit, { isCompared }: Pick<Review, 'isCompared'>): string {
  const from = {
    'this-run': `iteration ${iteration}`,
    'earlier-run': 'earlier run',
    snapshot: 'your uncommitted work',
    other: 'not made by Ralph',
  }[origin];
  return isCompared && runtime === 'unknown' ? `${from}, behaviour unknown` : from;
}
