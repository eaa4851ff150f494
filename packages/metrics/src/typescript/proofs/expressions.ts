import type TS from 'typescript';
import { membersOf, type View } from '../analysis/nodes.js';
import { childrenOf } from '../syntax/parse.js';

/** The expression inside parentheses and assertions. */
export function bare({ ts }: Pick<View, 'ts'>, expression: TS.Expression): TS.Expression {
  let inner = expression;
  while (ts.isParenthesizedExpression(inner) || ts.isNonNullExpression(inner) || ts.isAssertionExpression(inner)) {
    inner = inner.expression;
  }
  return inner;
}

/** Whether two expressions are written alike and name the same variables. `a?.b` is `a.b` wherever it has a value. */
export function isSame(view: View, first: TS.Node, second: TS.Node): boolean {
  const { ts, checker } = view;
  const [a, b] = [first, second].map((node) => (ts.isExpression(node) ? bare(view, node) : node));
  if (!a || !b || a.kind !== b.kind) return false;
  if (ts.isIdentifier(a) && ts.isIdentifier(b)) {
    return a.text === b.text && checker.getSymbolAtLocation(a) === checker.getSymbolAtLocation(b);
  }
  if (ts.isPropertyAccessExpression(a) && ts.isPropertyAccessExpression(b)) {
    return a.name.text === b.name.text && isSame(view, a.expression, b.expression);
  }
  if (ts.isStringLiteralLike(a) && ts.isStringLiteralLike(b)) return a.text === b.text;
  // Any other call, and `i++`, may give something else the second time.
  if (ts.isCallExpression(a) && !/^(?:get|at|to(?:Lower|Upper)Case|trim)$/.test(standardCall(view, a)?.name ?? ''))
    return false;
  if (ts.isPostfixUnaryExpression(a) || ts.isAwaitExpression(a) || ts.isNewExpression(a)) return false;
  if (ts.isPrefixUnaryExpression(a)) return /^-\d/.test(a.getText()) && a.getText() === b.getText();
  const partsOf = (node: TS.Node): TS.Node[] =>
    childrenOf(ts, node).filter(({ kind }) => kind !== ts.SyntaxKind.QuestionDotToken);
  const [these, those] = [partsOf(a), partsOf(b)];
  if (these.length === 0) return a.getText() === b.getText();
  return these.length === those.length && these.every((part, at) => those[at] && isSame(view, part, those[at]));
}

export interface MethodCall {
  name: string;
  receiver: TS.Expression;
  args: readonly TS.Expression[];
}

/** A call of a method of the standard library. A `get` of the project's own promises nothing. */
export function standardCall(view: View, node: TS.Node): MethodCall | undefined {
  const { ts, checker, program } = view;
  const call = ts.isExpression(node) ? bare(view, node) : node;
  if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return undefined;
  const { name, expression } = call.expression;
  const declarations = checker.getSymbolAtLocation(name)?.declarations ?? [];
  const isStandard = declarations.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));
  return isStandard ? { name: name.text, receiver: bare(view, expression), args: call.arguments } : undefined;
}

/** True also where the type says nothing. */
export function mayBeAbsent({ ts }: View, type: TS.Type | undefined): boolean {
  const { Undefined, Null, Void, Any, Unknown } = ts.TypeFlags;
  return !type || membersOf(type).some(({ flags }) => flags & (Undefined | Null | Void | Any | Unknown));
}

export function declarationOf({ ts, checker }: View, node: TS.Node): TS.Declaration | undefined {
  return ts.isIdentifier(node) ? checker.getSymbolAtLocation(node)?.valueDeclaration : undefined;
}

/** The initialiser of a `const`. */
export function constantValueOf(view: View, node: TS.Node): TS.Expression | undefined {
  const { ts } = view;
  const declaration = declarationOf(view, node);
  const isConstant =
    declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  return isConstant && declaration.initializer ? bare(view, declaration.initializer) : undefined;
}

/** The call of `map`, `forEach` or the like whose callback has this parameter, and the parameter's place after any sum. */
export function iterationOf(view: View, parameter: TS.Node | undefined): (MethodCall & { place: number }) | undefined {
  if (!parameter || !view.ts.isParameter(parameter)) return undefined;
  const call = iterationBy(view, parameter.parent);
  return (
    call && { ...call, place: parameter.parent.parameters.indexOf(parameter) - Number(call.name.startsWith('reduce')) }
  );
}

/** The call that runs this function at once, for each item. */
export function iterationBy(view: View, callback: TS.Node): MethodCall | undefined {
  const call = standardCall(view, callback.parent);
  const iterates = /^(?:map|flatMap|filter|forEach|some|every|find(?:Last)?(?:Index)?|reduce(?:Right)?|sort|toSorted)$/;
  return call && call.args[0] === callback && iterates.test(call.name) ? call : undefined;
}

/** The function that `new Promise` runs at once. */
export function isExecutor({ ts }: View, fn: TS.Node): boolean {
  const { parent } = fn;
  return ts.isNewExpression(parent) && parent.expression.getText() === 'Promise' && parent.arguments?.[0] === fn;
}
