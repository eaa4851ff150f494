import type { Line } from './terminal.js';

const MOST_SHOWN = 10;

/** The blocks that are not empty, with a blank line between them. */
export function paragraphs(blocks: readonly (readonly Line[])[]): Line[] {
  return blocks.filter((block) => block.length > 0).flatMap((block, at) => (at === 0 ? block : [[], ...block]));
}

/** A title and the first few items, or nothing if there are none. `opener` is the command that lists them all. */
export function section(title: string, items: readonly Line[], most = MOST_SHOWN, opener?: string): Line[] {
  if (items.length === 0) return [];
  const rest: Line[] =
    items.length > most ? [[['dim', `… and ${items.length - most} more${opener ? `: \`${opener}\`` : ''}`]]] : [];
  return [[['bold', `${title}:`]], ...[...items.slice(0, most), ...rest].map((line) => ['  ', ...line])];
}
