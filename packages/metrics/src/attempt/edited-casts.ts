import type TS from 'typescript';
import { allNodes, lineOf, placeOf, type Source, unwrap } from '../typescript/syntax/parse.js';
import { textOf } from '../typescript/syntax/tokens.js';
import type { Mark } from './marks.js';

/** Keys that pair a cast with its old self after an edit to its operand. They pair no mark that is outside a cast. */
export const EDITED_CAST: readonly ((mark: Mark) => string)[] = [
  byCast(({ spotOf, source }, cast) => {
    const { expression, type } = cast;
    const isLong = lineOf(expression) < lineOf(expression, expression.end);
    const [name] = allNodes(source.ts, expression).filter(source.ts.isIdentifier);
    return `${spotOf(lineOf(type))} ${isLong ? outlineOf(expression, source) : name?.text}`;
  }),
  byCast(({ spotOf, source }, cast) => {
    const outline = outlineOf(cast.expression, source);
    // Any two literals have the same outline, so they must also stand in the same hunk.
    return `${outline.startsWith('#') ? spotOf(lineOf(cast.type)) : `${source.path} ${placeOf(source.ts, cast)}`} ${outline}`;
  }),
];

/** The cast that a node is, or whose type it is part of. */
export function castAround(node: TS.Node, { ts }: Source): TS.AssertionExpression | undefined {
  const outer = ts.findAncestor(node, (it) => !ts.isTypeNode(it));
  return outer && ts.isAssertionExpression(outer) ? outer : undefined;
}

function byCast(keyOf: (mark: Mark, cast: TS.AssertionExpression) => string): (mark: Mark) => string {
  return (mark) => {
    const { source, node, key } = mark;
    const cast = castAround(node, source);
    return cast ? `${keyOf(mark, cast)} as ${textOf(source, cast.type)}` : `${placeOf(source.ts, node)} ${key}`;
  };
}

/** An expression without its arguments and contents, as in `new Parser()` or `rows[].read()`. */
function outlineOf(expression: TS.Expression, source: Source): string {
  const { ts } = source;
  const node = unwrap(ts, expression);
  if (ts.isAssertionExpression(node) || ts.isAwaitExpression(node)) return outlineOf(node.expression, source);
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return `${outlineOf(node.expression, source)}()`;
  if (ts.isElementAccessExpression(node)) return `${outlineOf(node.expression, source)}[]`;
  if (ts.isPropertyAccessExpression(node)) return `${outlineOf(node.expression, source)}.${node.name.text}`;
  return ts.isToken(node) ? node.getText() : `#${node.kind}`;
}
