import type TS from 'typescript';
import type { Source } from './parse.js';

const PUNCTUATION = new Set([';', ',', '(', ')', '']);

/** The tokens of a node, free of layout: no comments, quote style, semicolons, commas or parentheses. */
export function tokensOf(source: Source, root: TS.Node, skipped?: ReadonlySet<TS.Node>): string[] {
  const { ts } = source;
  return leavesOf(source, root, skipped)
    .map((leaf) => (ts.isStringLiteralLike(leaf) ? JSON.stringify(leaf.text) : leaf.getText().replace(/\s+/g, ' ')))
    .filter((token) => !PUNCTUATION.has(token));
}

export function textOf(source: Source, node: TS.Node): string {
  return tokensOf(source, node).join(' ');
}

export function leavesOf({ ts }: Source, root: TS.Node, skipped?: ReadonlySet<TS.Node>): TS.Node[] {
  const leaves: TS.Node[] = [];
  for (let stack = [root], node; (node = stack.pop()); ) {
    if (skipped?.has(node) || ts.isJSDoc(node)) continue;
    if (ts.isToken(node)) leaves.push(node);
    else for (const child of node.getChildren().toReversed()) stack.push(child);
  }
  return leaves;
}

/** The words of a text in any language. */
export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

/** The words with a space around each, so that `includes` finds only whole ones. */
export function squash(text: string): string {
  return ` ${wordsOf(text).join(' ')} `;
}
