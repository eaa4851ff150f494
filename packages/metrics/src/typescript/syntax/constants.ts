import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { unwrap } from './parse.js';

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
