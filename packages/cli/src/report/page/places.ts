import { oneLine } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type { DiffLine } from '../../account/hunks.js';
import type { ReviewItem } from '../../account/places.js';
import { place } from '../../text/figures.js';
import { withVisibleControls } from '../../text/patch.js';
import { type Content, type Html, html } from './html.js';

const SIGNS: Record<DiffLine['kind'], string> = { added: '+', removed: '-', context: ' ' };
/** A row shows this much of its line of code. */
const ROW_CHARACTERS = 120;

type Card = Pick<ReviewItem, 'file' | 'line' | 'detail' | 'witness' | 'excerpt'>;

/** Each place beside its lines in the diff. */
export function cards(places: readonly Card[]): Html {
  return html`<ul class="rows places">${places.map(card)}</ul>`;
}

/** Each place as its line of code and its detail, under its file, so that thousands still make a small page. */
export function rows(places: readonly Card[]): Html {
  const row = ({ line, excerpt, detail }: Card): string => {
    const code = excerpt.find((each) => each.line === line && each.kind !== 'removed')?.text.trim() ?? '';
    const cut = code.length > ROW_CHARACTERS ? `${code.slice(0, ROW_CHARACTERS)}…` : code;
    const texts = [cut, oneLine(detail, 2000)].filter(Boolean).map(withVisibleControls);
    return `${String(line || '').padStart(5)}  ${texts.join(`\n${' '.repeat(7)}`)}`;
  };
  const files = [...groupBy(places, ({ file }) => file)].map(
    ([file, own]) => html`<span class="file">${file}</span><span>${own.map(row).join('\n')}</span>`,
  );
  return html`<pre class="patch">${files}</pre>`;
}

function card(at: Card): Html {
  const { detail, witness, excerpt } = at;
  const fields = witness && { Call: witness.input, Before: witness.before, After: witness.after };
  const shown = Object.entries(fields ?? {}).map(
    ([name, text]) => html`<dt>${name}</dt><dd><code>${text.slice(0, 2000)}</code></dd>`,
  );
  return html`<li><div><code class="place">${place(at)}</code><p class="detail">${prose(detail.slice(0, 4000))}</p>${witness && html`<dl class="witness">${shown}</dl>`}</div>${excerpt.length > 0 && html`<pre class="patch excerpt">${codeLines(at)}</pre>`}</li>
`;
}

/** Details quote code in backticks. */
export function prose(text: string): Content {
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
