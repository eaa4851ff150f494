import { plainText } from '@ralph/core/base';

export interface Element {
  tag: string;
  attributes: Readonly<Record<string, string | undefined>>;
  children: Element[];
  text: string;
}

const ENTITY = /&(?:#x([\da-f]{1,6})|#(\d{1,7})|(lt|gt|amp|quot|apos));/gi;
const NAMED: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Undefined for text that is not well-formed. Entities that a document declares are never expanded. */
export async function parseXml(xml: string): Promise<Element[] | undefined> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    processEntities: false,
  });
  try {
    return contentOf(parser.parse(xml, true)).children;
  } catch {
    return undefined;
  }
}

/** The parser gives a list of `{ '#text': … }` and `{ [tag]: content, ':@': attributes }`. */
function contentOf(nodes: unknown): Pick<Element, 'children' | 'text'> {
  const children: Element[] = [];
  let text = '';
  for (const node of Array.isArray(nodes) ? nodes : []) {
    const fields = entriesOf(node);
    const [tag, content] = fields.find(([key]) => key !== ':@') ?? [''];
    const written = entriesOf(fields.find(([key]) => key === ':@')?.[1]);
    const attributes = Object.fromEntries(written.map(([name, value]) => [name, decode(String(value))]));
    if (typeof content === 'string') text += decode(content);
    else children.push({ tag, attributes, ...contentOf(content) });
  }
  return { children, text };
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

function decode(text: string): string {
  if (!text.includes('&')) return text;
  return plainText(
    text.replace(ENTITY, (whole, hex?: string, decimal?: string, name?: string) => {
      if (name) return NAMED[name] ?? whole;
      return String.fromCodePoint(Math.min(hex ? Number.parseInt(hex, 16) : Number(decimal), 0x10ffff));
    }),
  );
}
