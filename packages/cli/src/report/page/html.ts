import { plainText } from '@ralph/core/base';

/** Markup of our own. Everything else that goes into a page is text. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Escapes each value that is not itself `Html`. Attributes must be in double quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, at) => part + markupOf(values[at])).join(''));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === 'number') return String(content);
  if (typeof content === 'string') return plainText(content).replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
  return content ? content.map(markupOf).join('') : '';
}
