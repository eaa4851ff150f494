import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { type Source, unwrap } from './parse.js';

/** An expression that depends on nothing: a literal, or a collection of them. */
export function isConstant(ts: Compiler, expression: TS.Expression): boolean {
  const node = unwrap(ts, expression);
  const is = (inner: TS.Expression): boolean => isConstant(ts, inner);
  if (ts.isAssertionExpression(node) || ts.isVoidExpression(node)) return is(node.expression);
  if (ts.isPrefixUnaryExpression(node)) return is(node.operand);
  if (ts.isArrayLiteralExpression(node)) return node.elements.every(is);
  if (ts.isObjectLiteralExpression(node))
    return node.properties.every((it) => ts.isPropertyAssignment(it) && is(it.initializer));
  if (ts.isCallExpression(node)) return node.expression.getText() === 'Promise.resolve' && node.arguments.every(is);
  if (ts.isNewExpression(node)) return /^(?:Map|Set)$/.test(node.expression.getText()) && !node.arguments?.length;
  return ts.isLiteralExpression(node) || /^(?:true|false|null|undefined|NaN|Infinity)$/.test(node.getText());
}

/** `void x;`, `x;` and the like. */
export function isNoOp(node: TS.Node, ts: Source['ts']): boolean {
  if (!ts.isExpressionStatement(node) || ts.isStringLiteral(node.expression)) return false;
  const { expression } = node;
  const inner =
    ts.isVoidExpression(expression) || ts.isTypeOfExpression(expression) ? expression.expression : expression;
  const parts = ts.isArrayLiteralExpression(inner)
    ? inner.elements
    : [ts.isParenthesizedExpression(inner) ? inner.expression : inner];
  return parts.every((it) => ts.isIdentifier(it) || isConstant(ts, it));
}
