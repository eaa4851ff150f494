import { oneLine, plural } from '@ralph/core/base';
import { countedOf, detailOf, FIRST_GROUPS, type Group, groupsOf, tally } from '../../account/groups.js';
import { isRoutine } from '../../account/kinds.js';
import { describeRuntime, describeUnlisted, type Review } from '../../account/review.js';
import { place } from '../../text/figures.js';
import { type Content, type Html, html } from './html.js';
import { cards, prose, rows } from './places.js';

/** A card weighs as much as ten rows. The groups get them in their order, a few each. */
const CARDS = { group: 3, page: 80 };

/** The first groups are a line or two each, and open to their places. One fold holds all the others. */
export function groupList(review: Review): Html {
  const groups = groupsOf(review);
  let left = CARDS.page;
  const items = groups.map((group, at) => {
    const count = Math.max(Math.min(group.places.length, CARDS.group, left), 0);
    left -= count;
    return item(group, at + 1, count, groups.length === 1);
  });
  const rest = groups.slice(FIRST_GROUPS);
  const fold = (title: string, note: string, body: Content): Html =>
    html`<details class="card fold"><summary><span class="what"><b>${title}</b> <span class="muted">${note}</span></span></summary>${body}</details>`;
  return html`<p class="runtime">${describeRuntime(review)}</p>
${groups.length > 0 && html`<ol class="card rows groups">${items.slice(0, FIRST_GROUPS)}</ol>`}
${rest.length > 0 && fold(plural(rest.length, 'more group'), tally(rest), html`<ol class="rows groups">${items.slice(FIRST_GROUPS)}</ol>`)}
${countedOf(review).map(({ label, meaning, places }) => fold(label, meaning, html`<div class="body">${rows(places.map((each) => ({ ...each, excerpt: [] })))}</div>`))}
${describeUnlisted(review, true).map((sentence) => html`<p class="aside">${sentence}</p>`)}`;
}

function item(group: Group, number: number, cardCount: number, isOpen: boolean): Html {
  const { label, subject, places, drop } = group;
  // A witness is the proof of a change, so it is never left out.
  const isCard = places.map(({ witness }, at) => at < cardCount || witness !== undefined);
  const shown = places.filter((_, at) => isCard[at]).map((each) => ({ ...each, detail: detailOf(each, group) }));
  // The code of a line says enough of an assertion. Any other place needs its detail.
  const others = places
    .filter((_, at) => !isCard[at])
    .map((each) => ({ ...each, detail: each.kind === 'unproven' ? '' : detailOf(each, group) }));
  const hint = places.length > 1 && number <= FIRST_GROUPS && ', or name only some of its places';
  return html`<li><details${isOpen && ' open'}><summary><span class="number">${number}</span><span class="what"><b${!isRoutine(group) && html` class="urgent"`}>${label}</b> ${prose(subject)}<small>${why(group, number)}</small></span></summary><div class="body">${shown.length > 0 && cards(shown)}${others.length > 0 && rows(others)}${drop && html`<p class="drop">To take it back${hint}: <code>${drop} --reason "…"</code></p>`}</div></details></li>
`;
}

/** Where the group is and, among the first, why it is there. */
function why(group: Group, number: number): Content {
  const { kind, places, meaning } = group;
  const [first] = places;
  if (!first) return false;
  const files = new Set(places.map(({ file }) => file)).size;
  const where =
    places.length === 1 ? place(first) : `${places.length} places in ${files === 1 ? first.file : `${files} files`}`;
  if (number > FIRST_GROUPS) return where;
  const { witness } = first;
  const said = kind === 'unproven' ? '' : detailOf(first, group);
  const reason = witness
    ? html`<code>${oneLine(witness.input, 60)}</code>: <code>${oneLine(witness.before, 40)}</code> → <code>${oneLine(witness.after, 40)}</code>`
    : prose(oneLine(said, 200) || meaning);
  return html`<span class="place">${where}</span> ${reason}`;
}
