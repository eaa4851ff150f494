import { describeUnlisted, type Group, groupsOf, type Review } from '../account/review.js';
import { place } from '../text/figures.js';
import { FIRST_FEW, list, type Section } from './markdown-sections.js';
import { code } from './markdown-text.js';

const TITLE = '### To review';

export function reviewSections(review: Review, all: boolean): Section[] {
  const groups = groupsOf(review, all);
  const overview = groups.length > 0 ? `**${groups.map(({ title }) => title).join(', ')}.**` : [];
  const summary = [overview, describeUnlisted(review, all)].flat().join(' ');
  return [
    { head: `${TITLE}\n`, items: summary ? [summary] : [] },
    ...groups.flatMap(sectionsOf),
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

/** All but the first few are folded, so that the next kind is on the same screen. */
function sectionsOf({ title, meaning, places }: Group): Section[] {
  const items = places.map(describePlace);
  const rest = items.slice(FIRST_FEW);
  return [
    { head: `#### ${title}\n\n${meaning}\n`, items: items.slice(0, FIRST_FEW) },
    { head: `<details><summary>${rest.length} more</summary>\n`, items: rest, tail: '\n\n</details>' },
  ];
}

function describePlace({ file, line, detail, witness, drop }: Group['places'][number]): string {
  const head = `- ${code(place({ file, line }), 1000)} ${code(detail, 400)}${drop ? `<br>${code(`${drop} "…"`, 1200)}` : ''}`;
  if (!witness) return head;
  return `${head}\n  - ${code(witness.input, 1000)}\n  - before: ${code(witness.before)}\n  - after: ${code(witness.after)}`;
}
