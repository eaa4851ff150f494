import type TS from 'typescript';
import type { Compiler } from '../compiler.js';
import { annotationOf, assignedAt, expressionAround, nullishIn, type View, withoutParentheses } from './nodes.js';
import { propertiesBoundBy } from './origins.js';
import { mentionsOf, usesOf } from './uses.js';

/** Whether the code reckons with this declaration being empty: it tests for that, or empties it. */
export function isTreatedAsOptional(view: View, declaration: TS.Node): boolean {
  const { ts } = view;
  const isTested = (use: TS.Node, depth: number): boolean => {
    const { parent } = use;
    if (testsPresence(view, use)) return true;
    const isCopy = ts.isVariableDeclaration(parent) && parent.initializer === use && depth === 0;
    return isCopy && usesOf(view, parent).some((copy) => isTested(copy, depth + 1));
  };
  const isTestedCopy = (element: TS.BindingElement): boolean =>
    propertiesBoundBy(view, element).some((it) => it === declaration) &&
    (element.initializer !== undefined || usesOf(view, element).some((use) => testsPresence(view, use)));
  const patterns = mentionsOf(view, declaration)
    .map(({ parent }) => parent)
    .filter(ts.isBindingElement);
  return (
    patterns.some(isTestedCopy) ||
    usesOf(view, declaration).some((use) => {
      const value = assignedAt(ts, use);
      // `while ((next = queue.shift()))` tests what it assigns.
      return value
        ? isNullishLiteral(ts, value) || testsPresence(view, expressionAround(ts, use.parent))
        : isTested(use, 0);
    })
  );
}

export function isWrittenNullable({ ts, checker }: View, declaration: TS.Node): boolean {
  const written = annotationOf(ts, declaration);
  const isOptional = 'questionToken' in declaration && declaration.questionToken !== undefined;
  return isOptional || (!!written && nullishIn(ts, checker.getTypeFromTypeNode(written)).length > 0);
}

/** `null`, `undefined` or `void 0`, also at the end of `a = b = null`. */
export function isNullishLiteral(ts: Compiler, expression: TS.Node): boolean {
  const node = withoutParentheses(ts, expression);
  if (ts.isBinaryExpression(node) && assignedAt(ts, node.left)) return isNullishLiteral(ts, node.right);
  return (
    node.kind === ts.SyntaxKind.NullKeyword ||
    ts.isVoidExpression(node) ||
    (ts.isIdentifier(node) && node.text === 'undefined')
  );
}

/** Whether this use only asks if there is a value, or removes it. */
export function testsPresence(view: View, use: TS.Node): boolean {
  const { ts } = view;
  const { parent } = use;
  if (ts.isOptionalChain(parent))
    return parent.expression === use && 'questionDotToken' in parent && !!parent.questionDotToken;
  if (ts.isDeleteExpression(parent)) return true;
  if (ts.isTypeOfExpression(parent)) return /['"](undefined|function)['"]/.test(parent.parent.getText());
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken;
  if (ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent)) return true;
  if (ts.isConditionalExpression(parent) || ts.isForStatement(parent)) return parent.condition === use;
  if (!ts.isBinaryExpression(parent)) return false;
  const operator = parent.operatorToken.getText();
  if (/^[!=]==?$/.test(operator)) return isNullishLiteral(ts, parent.left) || isNullishLiteral(ts, parent.right);
  if (!/^(&&|\|\||\?\?)=?$/.test(operator)) return false;
  return parent.left === use || (operator !== '??' && isCondition(ts, parent));
}

function isCondition(ts: Compiler, node: TS.Node): boolean {
  const whole = expressionAround(ts, node);
  const { parent } = whole;
  if (ts.isConditionalExpression(parent)) return parent.condition === whole;
  if (!ts.isBinaryExpression(parent)) return ts.isIfStatement(parent) || ts.isWhileStatement(parent);
  return /^(&&|\|\|)$/.test(parent.operatorToken.getText()) && (parent.left === whole || isCondition(ts, parent));
}
