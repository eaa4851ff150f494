import { oneLine, plural } from '@ralph/core/base';
import { countedOf, detailOf, FIRST_GROUPS, type Group, groupsOf, tally, titleOf } from '../account/groups.js';
import type { DiffLine } from '../account/hunks.js';
import { isRoutine } from '../account/kinds.js';
import type { ReviewItem } from '../account/places.js';
import { describeRuntime, describeUnlisted, type Review } from '../account/review.js';
import { place } from '../text/figures.js';
import { withVisibleControls } from '../text/patch.js';
import { paragraphs, section } from '../text/sections.js';
import type { Line, Style } from '../text/terminal.js';

/** The places of a group that a summary shows. */
const FIRST_PLACES = 2;
/** The columns before a place and between it and its detail. */
const INDENTS = 6;
const MARKS: Record<DiffLine['kind'], [Style, string]> = {
  added: ['green', '+'],
  removed: ['red', '-'],
  context: ['dim', ' '],
};

/** The first groups with their first places, or with `all` everything. `opener` is the command that shows the rest. */
export function listReview(review: Review, all: boolean, opener: string): Line[] {
  const groups = groupsOf(review);
  const shown = all ? [...groups, ...countedOf(review)] : groups.slice(0, FIRST_GROUPS);
  const placesOf = ({ places }: Group): ReviewItem[] => (all ? places : places.slice(0, FIRST_PLACES));
  const list = shown.flatMap((group, at) => [
    ...heading(group, at < groups.length ? at + 1 : undefined),
    ...placesOf(group)
      .flatMap((each) => describePlace(each, group, all ? 2000 : 200))
      .map((line): Line => ['    ', ...line]),
  ]);
  const rest = groups.slice(shown.length);
  const hidden = review.places.length - shown.flatMap(placesOf).length;
  const closing = [
    ...(rest.length > 0 ? [`Then ${plural(rest.length, 'more group')}: ${tally(rest)}.`] : []),
    ...describeUnlisted(review, all),
    ...(hidden > 0 ? [`\`${opener}\` lists all ${plural(review.places.length, 'place')}.`] : []),
  ];
  return paragraphs([opening(review), list, dependenciesOf(review), closing.map((sentence) => [sentence])]);
}

/** Every place with its lines of the diff, and how to say no to each group. */
export function showReview(review: Review, all: boolean): Line[] {
  const groups = groupsOf(review);
  const blocks = [...groups, ...(all ? countedOf(review) : [])].flatMap((group, at): Line[][] => [
    heading(group, at < groups.length ? at + 1 : undefined),
    ...group.places.map((each) => [
      ...describePlace(each, group, 2000),
      ...each.excerpt.map((line) => codeLine(line, each)),
    ]),
    group.drop ? [[['dim', 'To take it back: '], `${group.drop} --reason "…"`]] : [],
  ]);
  const closing = describeUnlisted(review, all).map((sentence) => [sentence]);
  return paragraphs([opening(review), ...blocks, dependenciesOf(review), closing]);
}

function opening(review: Review): Line[] {
  const sentence = describeRuntime(review);
  return sentence ? [[[review.runtime === 'same' ? 'green' : 'bold', sentence]]] : [];
}

/** A group that is only counted has no number. */
function heading(group: Group, number: number | undefined): Line[] {
  const { places, meaning, kind } = group;
  const style = number === undefined ? 'green' : isRoutine(group) ? 'bold' : 'yellow';
  const isCounted = number === undefined || kind === 'unproven' || kind === 'added';
  const count = places.length > 1 && !isCounted ? ` (${plural(places.length, 'place')})` : '';
  return [
    [number === undefined ? '' : `${String(number).padStart(2)}. `, [style, titleOf(group)], count],
    [['dim', `    ${meaning}`]],
  ];
}

function describePlace(item: ReviewItem, group: Group, length: number): Line[] {
  const { witness } = item;
  const field = (name: string, text: string): Line => [['dim', `  ${name.padEnd(8)}`], oneLine(text, length)];
  return [
    ...beside(oneLine(place(item), 1000), oneLine(detailOf(item, group), length)),
    ...(witness ? [field('call', witness.input), field('before', witness.before), field('after', witness.after)] : []),
  ];
}

/** What does not fit beside its place goes below it, broken between words. A pipe gets one line. */
function beside(where: string, detail: string): Line[] {
  const room = (process.stdout.columns || Number.POSITIVE_INFINITY) - INDENTS;
  if (where.length + detail.length <= room) return [[['cyan', where], detail && `  ${detail}`]];
  const rows = detail.match(new RegExp(`\\S.{0,${Math.max(room - 1, 20)}}(?= |$)|\\S+`, 'g')) ?? [];
  return [[['cyan', where]], ...rows.map((row) => [`  ${row}`])];
}

function codeLine({ kind, line, text }: DiffLine, at: ReviewItem): Line {
  const [style, sign] = MARKS[kind];
  const number = kind === 'removed' ? '' : `${line === at.line ? '> ' : ''}${line}`;
  return [
    [number.startsWith('>') ? 'bold' : 'dim', number.padStart(8)],
    [style, ` ${sign} ${withVisibleControls(text.slice(0, 400))}`],
  ];
}

function dependenciesOf({ dependencies }: Review): Line[] {
  const names = dependencies.map((name) => [oneLine(name)]);
  return section('New dependencies', names, names.length);
}
