import { oneLine } from '@ralph/core/base';
import type { DiffLine } from '../../account/hunks.js';
import type { ReviewItem } from '../../account/places.js';
import { describeUnlisted, type Group, groupsOf, isReassuring, isRoutine, type Review } from '../../account/review.js';
import { place } from '../../text/figures.js';
import { withVisibleControls } from '../../text/patch.js';
import { type Content, type Html, html } from './html.js';

/** Of each kind. The rest are folded. */
const OPEN = { urgent: 8, routine: 3 };
const MOST_LISTED = 1000;
/** So many places fit on the first screen as they are. With more, an overview comes first. */
const FEW = 3;
const OVERVIEW_ROWS = 14;
const SIGNS: Record<DiffLine['kind'], string> = { added: '+', removed: '-', context: ' ' };

type Card = Omit<ReviewItem, 'kind' | 'commit'> & { drop?: string | undefined };

/** Each place beside its lines in the diff, kind by kind. */
export function placeList(review: Review): Html {
  const groups = groupsOf(review);
  const counted = groupsOf(review, true).filter(isReassuring);
  const count = groups.reduce((sum, { places }) => sum + places.length, 0);
  return html`${count > FEW && overview(groups)}${groups.map(openGroup)}
${describeUnlisted(review, true).map((sentence) => html`<p class="aside">${sentence}</p>`)}
${counted.map(({ kind, title, meaning, places }) => html`<details class="card fold"><summary><span class="what"><b>${title}</b> <span class="muted">${meaning}</span></span></summary>${cards(places, kind, 0)}</details>`)}`;
}

/** A line each for the first places of every kind, so that no kind pushes another off the first screen. */
function overview(groups: readonly Group[]): Html {
  const shown = groups.map(() => 1);
  const urgent = groups.filter((group) => !isRoutine(group));
  let room = OVERVIEW_ROWS - groups.length;
  for (let round = 2; round <= OPEN.urgent; round++) {
    for (const [at, { places }] of urgent.entries()) if (places.length >= round && room-- > 0) shown[at] = round;
  }
  const rows = groups.map(({ kind, title, places }, at) => {
    const links = places.slice(0, shown[at]).map((each, index) => {
      const { detail, witness } = each;
      const why = witness
        ? html`<code>${oneLine(witness.input, 48)}</code>: <code>${oneLine(witness.before, 40)}</code> → <code>${oneLine(witness.after, 40)}</code>`
        : prose(oneLine(detail));
      return html`<a href="#${kind}-${index}"><code class="place">${place(each)}</code> ${why}</a>`;
    });
    return html`<li><a class="kind ${isRoutine({ kind }) ? 'routine' : 'urgent'}" href="#${kind}">${title}</a><div>${links}</div></li>`;
  });
  return html`<ul class="card rows overview">${rows}</ul>`;
}

function openGroup(group: Group): Html {
  const { kind, title, meaning, places } = group;
  const open = OPEN[isRoutine(group) ? 'routine' : 'urgent'];
  const rest = places.slice(open);
  return html`<h3 id="${kind}">${title}</h3><p class="muted">${meaning}</p>${cards(places.slice(0, open), kind, 0)}
${rest.length > 0 && html`<details class="card fold"><summary>${rest.length} more</summary>${cards(rest, kind, open)}</details>`}`;
}

/** Each gets an id from `name` and its number, which starts at `first`. */
export function cards(places: readonly Card[], name: string, first: number): Html {
  const rest = places.length - MOST_LISTED;
  return html`<ul class="card rows places">${places.slice(0, MOST_LISTED).map((each, at) => card(each, `${name}-${first + at}`))}${rest > 0 && html`<li>… and ${rest} more: <code>ralph diff --review</code></li>`}</ul>`;
}

function card(at: Card, id: string): Html {
  const { detail, witness, excerpt, drop } = at;
  const fields = witness && { Call: witness.input, Before: witness.before, After: witness.after };
  const shown = Object.entries(fields ?? {}).map(
    ([name, text]) => html`<dt>${name}</dt><dd><code>${text.slice(0, 2000)}</code></dd>`,
  );
  return html`<li id="${id}"><div><code class="place">${place(at)}</code><p class="detail">${prose(detail.slice(0, 4000))}</p>${witness && html`<dl class="witness">${shown}</dl>`}${drop && html`<p class="muted drop">To take it back: <code>${drop} "…"</code></p>`}</div>${excerpt.length > 0 && html`<pre class="patch excerpt">${codeLines(at)}</pre>`}</li>
`;
}

/** Details quote code in backticks. */
function prose(text: string): Content {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}

/** Without the indentation that all the lines share, which would only make them wrap. */
function codeLines({ excerpt, line: marked }: Card): Html[] {
  const indent = Math.min(...excerpt.filter(({ text }) => text.trim()).map(({ text }) => text.search(/\S/)));
  return excerpt.map(({ kind, line, text }) => {
    const isNew = kind !== 'removed';
    return html`<span class="${kind}${isNew && line === marked && ' marked'}" data-line="${isNew && line} ${SIGNS[kind]}">${withVisibleControls(text.slice(indent, indent + 400))}</span>`;
  });
}
