import type TS from 'typescript';
import type { Nullish, View } from '../typescript/analysis/nodes.js';

/** The summary of a commit that holds one kind of fix. */
const SUMMARIES = {
  null: 'declare the null that the code already uses',
  undefined: 'declare the undefined that the code already uses',
  optional: 'mark fields that start out unset as optional',
  required: 'mark what is always there as required',
  narrower: 'narrow fields to what is stored in them',
  parameter: 'give parameters the types that they are used with',
  result: 'give methods the return types of their implementations',
  variable: 'give variables and fields the types that they hold',
  record: 'type lookup tables as records',
  override: 'correct override modifiers',
  import: 'tidy imports and exports of types',
  signature: "apply the compiler's fixes to signatures",
  filled: 'assert the fields that are always filled',
  present: 'assert the values that the code shows to be there',
} as const;

export type Kind = keyof typeof SUMMARIES;

export function summaryOf(kinds: readonly Kind[]): string {
  const [first = 'variable'] = kinds;
  if (kinds.every((kind) => kind === first)) return SUMMARIES[first];
  return first === 'filled' || first === 'present'
    ? 'assert the fields and values that are always there'
    : 'write the types that the code already shows';
}

/** Positions are those of the text that the search started from. */
export interface TextEdit {
  file: string;
  start: number;
  end: number;
  text: string;
  /** Sorts insertions at one position. */
  order?: number;
}

/** The smallest change that makes sense alone. */
export interface Fix {
  kind: Kind;
  /** The declaration whose type changes, or the value that is asserted, in the program that the search started from. */
  subject: TS.Node;
  edits: readonly TextEdit[];
  adds?: Nullish;
  /** The code proves it right, so it may expose fewer errors than it removes. Any other fix must expose none. */
  proven?: boolean;
  /** Why an assertion holds. */
  reason?: string;
}

/** A program with some fixes applied. */
export interface Draft extends View {
  /** The same node in the program that the search started from, unless a fix wrote it. */
  original(node: TS.Node): TS.Node | undefined;
}

/** An error, with the node that the compiler marked. */
export interface Marked {
  code: number;
  node: TS.Node;
  start: number;
  end: number;
  /** A fix on trial brought it about. */
  isExposed?: boolean;
}

/** The fixes that together should remove an error, or none. */
export type Fixer = (draft: Draft, error: Marked) => Fix[];

/** The compiler's API throws on some odd code, which must not cost the fixes for all other errors. */
export function fixesBy(rule: Fixer, draft: Draft, error: Marked): Fix[] {
  try {
    return rule(draft, error);
  } catch {
    return [];
  }
}

export function insertion(node: TS.Node, at: number, text: string, order = 0): TextEdit {
  return { file: node.getSourceFile().fileName, start: at, end: at, text, order };
}
