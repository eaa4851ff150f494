import type { Evidence, EvidenceKind } from '@ralph/core';
import { plural, shellWord } from '@ralph/core/base';
import { EVIDENCE_KINDS, type Repository } from '@ralph/core/internal';
import type { Changes } from './commits.js';
import { type Graph, type ReviewItem, readGraph, readPlaces } from './places.js';

/** What a person should read before merging. Every view of a branch or an audit is made from this. */
export interface Review {
  /** Ranked, with the kinds that are listed only on request. */
  places: ReviewItem[];
  /** How many commits there are, and how many of them are proven to run the same. */
  commits: { all: number; same: number };
  /** Old commit messages list only their first assertions. */
  unlistedAssertions: number;
  dependencies: string[];
  /** The result branch, if a place can be dropped from it. */
  dropOn?: string | undefined;
}

/** The places of one kind. */
export interface Group {
  kind: EvidenceKind;
  /** With the count, such as "2 bugs found". */
  title: string;
  meaning: string;
  /** `drop` is the command that takes the place back, less the reason's text. */
  places: (ReviewItem & { drop: string | undefined })[];
}

const WORDS: Record<EvidenceKind, { noun: string; rest?: string; meaning: string }> = {
  bug: { noun: 'bug', rest: 'found', meaning: 'The code could already fail here, and still can.' },
  differs: { noun: 'changed result', meaning: 'The same call gave one result before, and gives another now.' },
  swallows: { noun: 'swallowed error', meaning: 'The call used to throw, and now goes on quietly.' },
  suspicious: { noun: 'suspicious change', meaning: 'It may be a shortcut, or honest work.' },
  added: { noun: 'finding', rest: 'added', meaning: 'The metric did not report it before.' },
  api: { noun: 'exported type', rest: 'changed', meaning: 'Callers see another type than before.' },
  untested: { noun: 'untested change', meaning: 'Behaviour may have changed, and no trial ran the code.' },
  unproven: { noun: 'unproven assertion', meaning: 'The compiler takes it on trust.' },
  agrees: {
    noun: 'change',
    rest: 'with no difference found',
    meaning: 'Trials ran it. Other inputs may still differ.',
  },
  proven: { noun: 'proven assertion', meaning: 'The code around it guarantees it.' },
};

export const NO_REVIEW: Review = { places: [], commits: { all: 0, same: 0 }, unlistedAssertions: 0, dependencies: [] };

export async function readReview(repository: Repository, changes: Changes, graph?: Graph): Promise<Review> {
  const commits = changes.commits.filter(({ origin }) => origin !== 'snapshot');
  if (commits.length === 0) return NO_REVIEW;
  const { base, tip } = changes;
  const untold = commits.filter(({ evidence }) => !evidence.some(({ kind }) => kind.endsWith('proven')));
  return {
    places: await readPlaces(repository, changes, graph ?? (await readGraph(repository, base, tip))),
    commits: { all: commits.length, same: commits.filter(({ runtime }) => runtime === 'same').length },
    unlistedAssertions: untold.reduce((sum, commit) => sum + commit.unlistedAssertions, 0),
    dependencies: [...new Set(commits.flatMap((commit) => commit.dependencies))],
  };
}

/** These speak for a change, not against it, so they are only counted unless a person asks. */
export function isReassuring({ kind }: Pick<Evidence, 'kind'>): boolean {
  return kind === 'agrees' || kind === 'proven';
}

/** These come in dozens, and few of them are wrong. Views give them less room. */
export function isRoutine({ kind }: Pick<Evidence, 'kind'>): boolean {
  return EVIDENCE_KINDS.indexOf(kind) >= EVIDENCE_KINDS.indexOf('untested');
}

/** In the order of reading. The reassuring kinds are left out unless `all`. */
export function groupsOf({ places: every, dropOn }: Review, all = false): Group[] {
  return EVIDENCE_KINDS.flatMap((kind) => {
    const { noun, rest = '', meaning } = WORDS[kind];
    const places = every
      .filter((place) => place.kind === kind)
      .map((each) => ({
        ...each,
        drop: dropOn && `ralph drop ${shellWord(`${each.file}:${each.line}`)} --branch ${shellWord(dropOn)} --reason`,
      }));
    const title = `${plural(places.length, noun)} ${rest}`.trimEnd();
    return places.length > 0 && (all || !isReassuring({ kind })) ? { kind, title, meaning, places } : [];
  });
}

/** What is counted but not listed, as sentences. */
export function describeUnlisted(review: Review, all = false): string[] {
  const { commits, unlistedAssertions } = review;
  const counted = all ? [] : groupsOf(review, true).filter(isReassuring);
  const share = commits.same < commits.all ? `${commits.same} of ` : '';
  return [
    unlistedAssertions > 0 && `Commits from another clone add ${plural(unlistedAssertions, 'more assertion')}.`,
    counted.length > 0 && `Not listed: ${counted.map(({ title }) => title).join('; ')}.`,
    commits.same > 0 && `${share}${plural(commits.all, 'commit')} cannot change behaviour.`,
  ].filter((sentence) => sentence !== false);
}

/** For `--output json`. */
export function reviewJson(review: Review, all: boolean): { evidence: Evidence[]; counts: Record<string, number> } {
  const count = (kind: EvidenceKind): number => review.places.filter((place) => place.kind === kind).length;
  return {
    evidence: groupsOf(review, all).flatMap(({ places }) =>
      places.map(({ excerpt: _excerpt, drop: _drop, ...rest }) => rest),
    ),
    counts: Object.fromEntries(EVIDENCE_KINDS.map((kind) => [kind, count(kind)])),
  };
}
