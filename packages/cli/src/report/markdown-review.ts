import { plural } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import { countedOf, detailOf, FIRST_GROUPS, type Group, groupsOf, tally } from '../account/groups.js';
import type { ReviewItem } from '../account/places.js';
import { describeRuntime, describeUnlisted, type Review } from '../account/review.js';
import { place } from '../text/figures.js';
import { list, type Section } from './markdown-sections.js';
import { code, fence } from './markdown-text.js';

const TITLE = '### To review';
/** So many places of a group come with their detail. The others are given by file and line. */
const FIRST_PLACES = 3;
/** Among the first groups, a longer command would take the room of the next group. */
const SHORT_COMMAND = 400;

/** The first groups are open. The folds after them hold everything else, and get only the room that is left over. */
export function reviewSections(review: Review, all: boolean): Section[] {
  const groups = groupsOf(review);
  const [first, rest] = [groups.slice(0, FIRST_GROUPS), groups.slice(FIRST_GROUPS)];
  const long = first.filter((group) => !isBrief(group));
  const fold = (summary: string, items: string[]): Section => ({
    head: `<details><summary>${summary}</summary>\n`,
    items,
    tail: '\n\n</details>',
  });
  const whole = (group: Group): string => describeGroup(group, groups.indexOf(group) + 1, 'whole');
  const opening = [describeRuntime(review) ?? [], describeUnlisted(review, all)].flat().join(' ');
  return [
    { head: `${TITLE}\n`, items: opening ? [opening] : [] },
    {
      head: `#### ${rest.length > 0 ? `The first ${FIRST_GROUPS} of ` : ''}${plural(groups.length, 'group')}, by harm\n`,
      items: first.map((group, at) => describeGroup(group, at + 1, isBrief(group) ? 'whole' : 'start')),
    },
    fold(`${plural(rest.length, 'more group')}: ${tally(rest)}`, rest.map(whole)),
    fold('Every place of the larger groups above', long.map(whole)),
    ...(all ? countedOf(review) : []).map((group) =>
      fold(
        group.label,
        group.places.map((each) => describePlace(each, group)),
      ),
    ),
    list(
      'New dependencies',
      review.dependencies.map((name) => code(name)),
    ),
  ];
}

/** For an earlier night's report, whose places the latest lists again with today's lines. */
export function withoutReview(report: string): string {
  return report.replace(new RegExp(`^${TITLE}\\n[^]*?(?=^### |(?![^]))`, 'm'), '').trimEnd();
}

function isBrief({ places, drop = '' }: Group): boolean {
  return places.length <= FIRST_GROUPS && drop.length <= SHORT_COMMAND;
}

/** The number is written out, because Markdown would count a list's items anew. */
function describeGroup(group: Group, number: number, how: 'whole' | 'start'): string {
  const { label, subject, meaning, places, drop } = group;
  const others = places.slice(FIRST_PLACES);
  const byFile = [...groupBy(others, ({ file }) => file)].map(([file, own]) => {
    const lines = own.flatMap(({ line }) => line || []).join(', ');
    return `- ${code(file, 1000)} ${lines}`.trimEnd();
  });
  return [
    `**${number}. ${label}** ${code(subject.replaceAll('`', ''), 400)}<br>${meaning}\n`,
    ...places.slice(0, FIRST_PLACES).map((each) => describePlace(each, group)),
    ...(how === 'whole' ? byFile : [`- All ${places.length} places, and how to drop them, are in the fold below.`]),
    ...(how === 'whole' && drop ? [`\n${fence(`${drop} --reason "…"`, 'sh')}`] : []),
    '',
  ].join('\n');
}

function describePlace(item: ReviewItem, group: Group): string {
  const { witness } = item;
  const head = `- ${code(place(item), 1000)} ${code(detailOf(item, group), 400)}`.trimEnd();
  if (!witness) return head;
  return `${head}\n  - ${code(witness.input, 1000)}\n  - before: ${code(witness.before)}\n  - after: ${code(witness.after)}`;
}
