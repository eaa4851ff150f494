import type { Evidence, Runtime } from '@ralph/core';
import { plural } from '@ralph/core/base';
import { EVIDENCE_KINDS, isTrialResult, keptReview, type Repository, type TipReview } from '@ralph/core/internal';
import { carriedMarks } from './carried/carry.js';
import type { Changes } from './commits.js';
import { countedOf, groupsOf, titleOf } from './groups.js';
import { marksOf } from './marks.js';
import { readDiffs } from './patches.js';
import { type ReviewItem, readPlaces } from './places.js';

/** What a person should read before merging. Every view of a branch or an audit is made from this. */
export interface Review {
  /** By kind, with those that are listed only on request. */
  places: ReviewItem[];
  runtime: Runtime;
  /** How many files differ between the base and the tip. */
  files: number;
  assertions: number;
  escapes: number;
  dependencies: string[];
  /** Set if the tip was never reviewed as a whole. Old commit messages list only their first assertions. */
  carried?: { unlistedAssertions: number } | undefined;
  /** The metric's value at the tip, if that was measured for the review. */
  value?: number | undefined;
  /** The result branch, if a place can be dropped from it, and the commit at which the lines are counted. */
  dropFrom?: { branch: string; tip: string } | undefined;
}

export const NO_REVIEW: Review = { places: [], runtime: 'same', files: 0, assertions: 0, escapes: 0, dependencies: [] };

/** The kept review of the tip against the base. Where there is none, each commit's evidence is carried to the tip. */
export async function readReview(repository: Repository, changes: Changes): Promise<Review> {
  const commits = changes.commits.filter(({ origin }) => origin !== 'snapshot');
  if (commits.length === 0) return NO_REVIEW;
  const kept = keptReview(repository, changes);
  if (kept) {
    // A review starts after the bump, but the same code may behave otherwise with another version of a package.
    const isUpgrade = commits.some(({ origin, summary }) => origin === 'groundwork' && /\bupgrade /.test(summary));
    const runtime = isUpgrade && kept.runtime === 'same' ? 'unknown' : kept.runtime;
    return { ...(await reviewOfWhole(repository, kept, changes.folder)), runtime, value: kept.value };
  }

  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const untold = commits.filter(({ evidence }) => !evidence.some(({ kind }) => kind.endsWith('proven')));
  const unlistedAssertions = sum(untold.map((commit) => commit.unlistedAssertions));
  const runtimes = commits.map(({ runtime }) => runtime);
  return {
    ...(await readPlaces(repository, changes, await carriedMarks(repository, changes))),
    runtime: runtimes.includes('changed') ? 'changed' : runtimes.includes('unknown') ? 'unknown' : 'same',
    assertions: sum(commits.map((commit) => commit.assertions.length + commit.unlistedAssertions)),
    escapes: sum(commits.map(({ escapes }) => escapes.length)),
    dependencies: [...new Set(commits.flatMap((commit) => commit.dependencies))],
    carried: commits.length > 1 || unlistedAssertions > 0 ? { unlistedAssertions } : undefined,
  };
}

/** For what the judge found between two commits. The places' paths start at `folder`. */
export async function reviewOfWhole(
  repository: Repository,
  whole: Omit<TipReview, 'value'>,
  folder: string,
): Promise<Review> {
  const { base, tip, runtime, runtimeFiles, assertions, escapes, dependencies } = whole;
  if (base === tip) return NO_REVIEW;
  const [diffs = []] = await readDiffs(repository, [`${tip} ${base}`], ['-U0']);
  const marks = marksOf({ ...whole, hash: tip, origin: 'this-run', notRun: runtimeFiles }, diffs, folder);
  return {
    ...(await readPlaces(repository, { base, tip, folder }, marks)),
    ...{ runtime, dependencies, assertions: assertions.length, escapes: escapes.length },
  };
}

/** The sentence that comes before the list. Undefined if nothing changed. */
export function describeRuntime({ runtime, files, places }: Review): string | undefined {
  if (files === 0) return undefined;
  if (runtime === 'same') return 'The JavaScript is the same as before, so the branch cannot change behaviour.';
  const open = new Set(places.filter(isTrialResult).map(({ file }) => file)).size;
  const where = `${open > 0 && open < files ? `${open} of ` : ''}${plural(files, 'changed file')}`;
  return runtime === 'changed'
    ? `The JavaScript is not the same as before: behaviour may differ in ${where}.`
    : `Behaviour may differ in ${where}, which nothing proves to run the same.`;
}

/** What the list leaves out, as sentences. With `all`, the view shows the places that are otherwise only counted. */
export function describeUnlisted(review: Review, all = false): string[] {
  const { carried } = review;
  const counted = all ? [] : countedOf(review);
  return [
    counted.length > 0 && `Only counted: ${counted.map(titleOf).join('; ')}.`,
    carried && 'This tip has no review of its own here, so the list follows what each commit said.',
    carried?.unlistedAssertions &&
      `Commits from another clone add ${plural(carried.unlistedAssertions, 'assertion')} that their messages do not list.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** For `--output json`. `evidence` has the kinds `agrees` and `proven` only with `all`. */
export function reviewJson(
  review: Review,
  all: boolean,
): { evidence: Evidence[]; counts: Record<string, number>; groups: object[] } {
  const { places } = review;
  return {
    evidence: places
      .filter(({ kind }) => all || (kind !== 'agrees' && kind !== 'proven'))
      .map(({ excerpt: _excerpt, extent: _extent, ...rest }) => rest),
    counts: Object.fromEntries(EVIDENCE_KINDS.map((kind) => [kind, places.filter((it) => it.kind === kind).length])),
    groups: groupsOf(review).map((group) => ({
      kind: group.kind,
      title: titleOf(group),
      places: group.places.map(({ file, line }) => ({ file, line })),
      drop: group.drop ?? null,
    })),
  };
}
