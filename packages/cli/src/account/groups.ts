import type { EvidenceKind } from '@ralph/core';
import { isTestPath, oneLine, plural, shellWord } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import { shortHash } from '../text/figures.js';
import { byCause, notedAssertions } from './causes.js';
import { countOf, isReassuring, KINDS } from './kinds.js';
import type { ReviewItem } from './places.js';
import type { Review } from './review.js';

/** One decision for a reviewer. */
export interface Group {
  kind: EvidenceKind;
  /** The title is the label and then the subject. Only the subject holds text from outside. */
  label: string;
  subject: string;
  /** Why it is on the list. */
  meaning: string;
  places: ReviewItem[];
  /** The command that takes it back, which lacks only `--reason`. */
  drop: string | undefined;
}

/** Every view shows this many groups at once, and keeps the others one step away. */
export const FIRST_GROUPS = 10;

/** What a person should read, the most harmful first. */
export function groupsOf({ places, dropFrom }: Pick<Review, 'places' | 'dropFrom'>): Group[] {
  const listed = places.filter((place) => !isReassuring(place));
  const noted = new Set(notedAssertions(listed).values());
  const groups = byCause(listed).flatMap((own): Group | [] => {
    const [first] = own;
    if (!first) return [];
    const drop = dropFrom && dropCommand(own, dropFrom);
    return { kind: first.kind, ...headingOf(first, own), meaning: KINDS[first.kind].meaning, places: own, drop };
  });
  // An assertion under a `BUG:` note has been shown with that note, so it adds no weight to its own group.
  const weight = (group: Group): number =>
    group.kind === 'untested' ? untestedWeight(group) : group.places.filter((place) => !noted.has(place)).length;
  const isTest = (group: Group): number => Number(group.places.every(({ file }) => isTestPath(file)));
  const order = Object.keys(KINDS);
  // The kinds of one tier take turns, so that forty of one do not hide the first of another.
  return [...groupBy(groups, (group) => `${group.kind} ${isTest(group)}`).values()]
    .flatMap((same) => same.sort((a, b) => weight(b) - weight(a)).map((group, turn) => ({ group, turn })))
    .sort(
      ({ group: a, turn }, { group: b, turn: other }) =>
        KINDS[a.kind].tier - KINDS[b.kind].tier ||
        isTest(a) - isTest(b) ||
        turn - other ||
        order.indexOf(a.kind) - order.indexOf(b.kind),
    )
    .map(({ group }) => group);
}

/** A difference that a trial saw but could not vouch for comes first, then other changed functions, then whole files. */
function untestedWeight({ places }: Group): number {
  if (places.some(({ cause, detail }) => cause && detail.startsWith(`${cause} differs `))) return 2;
  return Number(places.some(({ cause }) => cause));
}

/** What speaks for the change, by kind. No one has to decide on these. */
export function countedOf({ places }: Pick<Review, 'places'>): Group[] {
  return [...groupBy(places.filter(isReassuring), ({ kind }) => kind).values()].flatMap((own) => {
    const [first] = own;
    if (!first) return [];
    const { kind } = first;
    const label = `${countOf(kind, own.length)}${kind === 'api' ? ' harmlessly' : ''}`;
    const meaning = kind === 'api' ? 'No caller of the package can break on it.' : KINDS[kind].meaning;
    return { kind, label, subject: '', meaning, places: own, drop: undefined };
  });
}

export function titleOf({ label, subject }: Group): string {
  return `${label} ${subject}`.trimEnd();
}

/** A place's own words, unless its group's title has said them. */
export function detailOf({ detail }: ReviewItem, { subject }: Group): string {
  return oneLine(detail, 400) === subject ? '' : detail;
}

/** Such as "2 suspected bugs, 150 unproven assertions". Assertions are counted by place, and the rest by group. */
export function tally(groups: readonly Group[]): string {
  return [...groupBy(groups, ({ kind }) => kind).values()]
    .flatMap(([first, ...rest]) => {
      if (!first) return [];
      const isByPlace = first.kind === 'unproven' || first.kind === 'added';
      return countOf(first.kind, isByPlace ? [first, ...rest].flatMap(({ places }) => places).length : 1 + rest.length);
    })
    .join(', ');
}

function headingOf(first: ReviewItem, places: readonly ReviewItem[]): Pick<Group, 'label' | 'subject'> {
  const { kind, file, cause, detail } = first;
  const heading = (label: string, subject: string): Pick<Group, 'label' | 'subject'> => ({
    label,
    subject: oneLine(subject, 400),
  });
  const { noun } = KINDS[kind];
  const name = `${noun.charAt(0).toUpperCase()}${noun.slice(1)}:`;
  if (kind === 'unproven') {
    const count = plural(places.length, 'assertion');
    const isShared = cause !== undefined && places.every((place) => place.cause === cause);
    return isShared ? heading(`${count} that`, cause) : heading(`${count} in`, file);
  }
  if (kind === 'added') return heading(`${countOf(kind, places.length)}:`, detail);
  if (kind === 'bug') return heading(name, detail);
  if (kind === 'suspicious') return heading(name, cause ?? detail);
  return heading(kind === 'api' ? 'Can break a caller:' : name, cause ?? file);
}

/** `--at` keeps the lines right after an earlier drop has moved them. */
function dropCommand(
  places: readonly ReviewItem[],
  { branch, tip }: { branch: string; tip: string },
): string | undefined {
  const changed = places.filter(({ extent }) => extent !== 'none');
  const words = [...groupBy(changed, ({ file }) => file)].map(([file, own]) => {
    // A leading `./` tells a file from a commit, and from a flag.
    if (own.some(({ extent }) => extent === 'file')) return shellWord(`./${file}${/:\d+$/.test(file) ? ':0' : ''}`);
    const lines = [...new Set(own.map(({ line }) => line))].sort((a, b) => a - b);
    const word = `${file.startsWith('-') ? './' : ''}${file}:`;
    return shellWord(`${word}${lines.join(',')}`);
  });
  if (words.length === 0) return undefined;
  return `ralph drop ${words.join(' ')} --branch ${shellWord(branch)} --at ${shortHash(tip)}`;
}
