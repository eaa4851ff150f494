// Ralph's compiler may be newer than the project's, and must write only what the project's can read.
import type { Fix, TextEdit } from './fix.js';

const TYPE_IMPORTS = 3.8;
const INLINE_TYPE_IMPORTS = 4.5;

/** What a printed type may hold, by the first version that knows it. */
const SINCE: readonly (readonly [number, RegExp])[] = [
  [3.2, /\bbigint\b/],
  [3.4, /\breadonly (?:\[|\S+\[\])|\bglobalThis\b/],
  [3.5, /\bOmit</],
  [3.7, /\basserts /],
  [4.0, /\[\w+\??: [^\]]*\](?!\??:)/],
  [4.1, /`|\b(?:Upper|Lower)case<|\b(?:Unc|C)apitalize</],
  [4.2, /\babstract new\b/],
  [4.3, /\boverride\b/],
  [4.5, /\bAwaited</],
  [5.0, /<const /],
  [5.4, /\bNoInfer</],
  [5.6, /\b(?:Array|Map|Set|String|RegExpString)Iterator<|\bIteratorObject</],
  [5.7, /\b(?:\w+\d+(?:Clamped)?Array|DataView|Buffer)</],
];

export function isReadable({ kind, edits }: Fix, version = Infinity): boolean {
  // A fix that is about the `type` keyword is nothing without it.
  const keepsItsPoint = (edit: TextEdit): boolean =>
    kind !== 'import' || withOlderImports(edit, version).text === edit.text;
  return edits.every(
    (edit) => keepsItsPoint(edit) && SINCE.every(([since, form]) => version >= since || !form.test(edit.text)),
  );
}

/** An old compiler drops the import of a type from its output without being told. */
export function withOlderImports(edit: TextEdit, version = Infinity): TextEdit {
  let { text } = edit;
  if (version < INLINE_TYPE_IMPORTS) text = text.replace(/(^|[{,]\s*)type (?=[\w$]|$)/g, '$1');
  if (version < TYPE_IMPORTS) text = text.replace(/\b(import|export) type \{/g, '$1 {');
  return { ...edit, text };
}
