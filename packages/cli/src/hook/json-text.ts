// Edits of JSON text that leave every other character alone. The parser's own `modify` reformats the lines that it
// touches, and removes the comments beside what it removes.
import { createScanner, type Node, type ParseError, parseTree } from 'jsonc-parser/lib/esm/main.js';

export type Parsed = { kind: 'valid'; root: Node | undefined } | { kind: 'broken'; line: number };

/** Comments and trailing commas pass. A text with no value has no root. */
export function parseText(text: string): Parsed {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return errors[0]
    ? { kind: 'broken', line: text.slice(0, errors[0].offset).split('\n').length }
    : { kind: 'valid', root };
}

/** Of two keys with one name the last counts, as it does for `JSON.parse`. */
export function valueAt(object: Node | undefined, key: string): Node | undefined {
  if (object?.type !== 'object') return undefined;
  return object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
}

/** Adds a value to the end of a list, or under `key` to the end of an object, in the text's own layout. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const close = endOf(container) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[\t ]+(?=")/m.exec(text)?.[0] ?? '  ';
  const margin = /^[\t ]*/.exec(text.slice(text.lastIndexOf('\n', container.offset) + 1))?.[0] ?? '';
  const isInline = last !== undefined && !text.slice(container.offset, close).includes('\n');
  const item = `${key === undefined ? '' : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, isInline ? '' : step)}`;
  const added = isInline ? ` ${item}` : `\n${item}`.replaceAll('\n', `${eol}${margin}${step}`);
  if (!last) return `${text.slice(0, at)}${added}${eol}${margin}${text.slice(close)}`;
  const [before, after] = commaAfter(text, last) === undefined ? [',', ''] : ['', ','];
  return `${text.slice(0, endOf(last))}${before}${text.slice(endOf(last), at)}${added}${after}${text.slice(at)}`;
}

/** Removes an item of a list, or a value with its key. It undoes `append`. */
export function removeValue(text: string, value: Node): string {
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const space = text.slice(0, node.offset).trimEnd().length;
  // The line break before the node may be all that ends a comment.
  const mayJoin = !text.slice(space, node.offset).includes('\n') || /^,?[\t ]*\r?\n/.test(text.slice(endOf(node)));
  const cuts = [[mayJoin ? space : node.offset, endOf(node)], ...(comma === undefined ? [] : [[comma, comma + 1]])];
  return cuts
    .sort(([a = 0], [b = 0]) => b - a)
    .reduce((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
