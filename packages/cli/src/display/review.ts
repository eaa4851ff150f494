import type { EvidenceKind } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type { DiffLine } from '../account/hunks.js';
import type { ReviewItem } from '../account/places.js';
import { describeUnlisted, type Group, groupsOf, isReassuring, isRoutine, type Review } from '../account/review.js';
import { place } from '../text/figures.js';
import { withVisibleControls } from '../text/patch.js';
import { paragraphs, section } from '../text/sections.js';
import type { Line, Style } from '../text/terminal.js';

/** A summary shows a few of each kind, so that many bug notes do not push a changed result off the screen. */
const SHOWN = { bugs: 5, others: 3 };
/** The columns before a place and between it and its detail. */
const INDENTS = 4;
const MARKS: Record<DiffLine['kind'], [Style, string]> = {
  added: ['green', '+'],
  removed: ['red', '-'],
  context: ['dim', ' '],
};

/** The first few places of each kind, or with `all` every one. */
export function listReview(review: Review, all = false): Line[] {
  const groups = groupsOf(review, all).map((group) => {
    const most = all ? group.places.length : SHOWN[group.kind === 'bug' ? 'bugs' : 'others'];
    // "… and 1 more" would take the room of the place that it hides.
    const shown = group.places.length > most + 1 ? group.places.slice(0, most) : group.places;
    const rest = group.places.length - shown.length;
    return [
      heading(group),
      ...shown.flatMap((each) => describePlace(each, all ? 2000 : 200)).map((line): Line => ['  ', ...line]),
      ...(rest > 0 ? [[['dim', `  … and ${rest} more`]] satisfies Line] : []),
    ];
  });
  return paragraphs([...groups, ...closing(review, all)]);
}

/** Every place, with its lines of the diff. */
export function showReview(review: Review, all: boolean): Line[] {
  const groups = groupsOf(review, all).flatMap((group) => [
    [heading(group)],
    ...group.places.map((each) => [...describePlace(each, 2000), ...each.excerpt.map((line) => codeLine(line, each))]),
  ]);
  return paragraphs([...groups, ...closing(review, all)]);
}

function heading({ kind, title, meaning }: Group): Line {
  return [
    [styleOf(kind), `${title}:`],
    ['dim', ` ${meaning}`],
  ];
}

function styleOf(kind: EvidenceKind): Style {
  return isReassuring({ kind }) ? 'green' : isRoutine({ kind }) ? 'bold' : 'yellow';
}

function describePlace({ file, line, detail, witness }: ReviewItem, length: number): Line[] {
  const field = (name: string, text: string): Line => [['dim', `  ${name.padEnd(8)}`], oneLine(text, length)];
  return [
    ...beside(oneLine(place({ file, line }), 1000), oneLine(detail, length)),
    ...(witness ? [field('call', witness.input), field('before', witness.before), field('after', witness.after)] : []),
  ];
}

/** What does not fit beside its place goes below it, broken between words. A pipe gets one line. */
function beside(where: string, detail: string): Line[] {
  const room = (process.stdout.columns || Number.POSITIVE_INFINITY) - INDENTS;
  if (where.length + detail.length <= room) return [[['cyan', where], `  ${detail}`]];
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

function closing(review: Review, all: boolean): Line[][] {
  const dependencies = review.dependencies.map((name) => [oneLine(name)]);
  return [section('New dependencies', dependencies), describeUnlisted(review, all).map((sentence) => [sentence])];
}
