import type TS from 'typescript';
import { bodyOf, type View } from '../analysis/nodes.js';
import { allNodes, childrenOf } from '../syntax/parse.js';
import { bare, declarationOf, isSame, iterationBy, standardCall } from './expressions.js';
import { factsAt, split } from './facts.js';

/** What must stay as it was between a fact and its use. */
export interface Reliance {
  /** Where the fact was established. */
  from: TS.Node;
  skipped?: TS.Node;
  /** Must keep their values. */
  values: readonly TS.Expression[];
  /** Must lose no item. */
  collection?: TS.Expression;
}

const SHRINKING = /^(?:pop|shift|splice|delete|clear)$/;
const DEEPEST_CALL = 3;

/** False if anything that may run between the two places could undo the fact. */
export function isUndisturbed(view: View, reliance: Reliance, use: TS.Node): boolean {
  const { ts } = view;
  const { from, skipped, collection } = reliance;
  const parts = [...reliance.values, ...(collection ? [collection] : [])].flatMap((it) => allNodes(ts, it));
  const isOfObjects =
    collection !== undefined ||
    parts.some((it) => ts.isPropertyAccessExpression(it) || ts.isElementAccessExpression(it));
  const undoes = disturbances(view, parts, collection);
  const contains = (outer: TS.Node, inner: TS.Node): boolean => outer.pos <= inner.pos && inner.end <= outer.end;

  let end = use.getStart();
  let scope = use;
  for (; !contains(scope, from); scope = scope.parent) {
    const isFunction = ts.isFunctionLike(scope) || ts.isClassLike(scope);
    const isDeferred = isFunction && (!iterationBy(view, scope) || /^async\b/.test(scope.getText()));
    // By the time that such code runs, anything may have happened to an object.
    if (isDeferred) return !isOfObjects && !allNodes(ts, use.getSourceFile()).some(undoes);
    if (isFunction || ts.isIterationStatement(scope, false)) end = scope.end;
  }
  // The start of a `for` runs once, and all of its rounds come after.
  const isStart = ts.isForStatement(scope)
    ? scope.initializer && contains(scope.initializer, from)
    : (ts.isForOfStatement(scope) || ts.isForInStatement(scope)) && contains(scope.expression, from);
  if (isStart) end = scope.end;
  const between = allNodes(ts, scope).filter(
    (it) => it.pos >= from.end && it.end <= end && !(skipped && contains(skipped, it)),
  );

  const home = ts.findAncestor(from, ts.isFunctionLike);
  const isShared = (node: TS.Node): boolean => {
    const declaration = declarationOf(view, node);
    const isVariable = declaration && !(ts.isPropertyAccessExpression(node.parent) && node.parent.name === node);
    return node.kind === ts.SyntaxKind.ThisKeyword || (!!isVariable && !(home && contains(home, declaration)));
  };
  const isReadThrough = (node: TS.Node): boolean =>
    (ts.isPropertyAccessExpression(node.parent) || ts.isElementAccessExpression(node.parent)) &&
    node.parent.expression === node;
  const isObject = (node: TS.Expression): boolean =>
    parts.some((it) => isSame(view, it, node) && (it === collection || isReadThrough(it)));
  const visited = new Set<TS.Node>();
  const mayUndo = (node: TS.Node, depth: number): boolean => {
    if (undoes(node)) return true;
    if (ts.isAwaitExpression(node) || ts.isYieldExpression(node))
      return isOfObjects || (parts.some(isShared) && allNodes(ts, use.getSourceFile()).some(undoes));
    if (!ts.isCallOrNewExpression(node)) return false;
    const declaration = view.checker.getResolvedSignature(node)?.declaration;
    if (declaration && view.program.isSourceFileDefaultLibrary(declaration.getSourceFile())) {
      const [first] = node.arguments ?? [];
      return /^(?:Object\.assign|Reflect\.)/.test(node.expression.getText()) && first !== undefined && isObject(first);
    }
    const body = declaration && bodyOf(ts, declaration);
    if (body && visited.has(body)) return false;
    if (body && depth < DEEPEST_CALL)
      return visited.add(body) && allNodes(ts, body).some((it) => mayUndo(it, depth + 1));
    // Unknown code can change what it is handed, and call back into this file.
    const callee = bare(view, node.expression);
    const handed = [
      ...(node.arguments ?? []),
      ...(ts.isPropertyAccessExpression(callee) && !/^this$/.test(callee.expression.getText())
        ? [callee.expression]
        : []),
    ];
    return (
      body !== undefined ||
      handed.some(isObject) ||
      (parts.some(isShared) && allNodes(ts, use.getSourceFile()).some(undoes))
    );
  };
  return !between.some((node) => mayUndo(node, 0));
}

/** Whether a condition that holds at `use` was already true when it was tested earlier. */
export function holdsAgain(view: View, condition: TS.Expression, use: TS.Node): boolean {
  const facts = factsAt(view, use);
  return split(view, condition, true).every(
    (part) =>
      facts.some((it) => it.holds === part.holds && isSame(view, it.condition, part.condition)) &&
      !allNodes(view.ts, part.condition).some(view.ts.isCallExpression) &&
      !/\.(?:length|size)\b/.test(part.condition.getText()) &&
      isUndisturbed(view, { from: condition, values: [part.condition] }, use),
  );
}

/** Tells the nodes that write to one of `parts`, or take from the collection, under any name. */
function disturbances(
  view: View,
  parts: readonly TS.Node[],
  collection: TS.Expression | undefined,
): (node: TS.Node) => boolean {
  const { ts, checker } = view;
  const variables = new Set(parts.flatMap((it) => declarationOf(view, it) ?? []));
  const properties = new Set(parts.filter(ts.isPropertyAccessExpression).map(({ name }) => name.text));
  const hasItems = parts.some(ts.isElementAccessExpression);
  const typeOf = (node: TS.Node): TS.Type => checker.getNonNullableType(checker.getTypeAtLocation(node));
  const mayBeCollection = (node: TS.Expression): boolean => {
    if (!collection) return false;
    const [theirs, ours] = [typeOf(node), typeOf(collection)];
    return (
      isSame(view, node, collection) ||
      checker.isTypeAssignableTo(ours, theirs) ||
      checker.isTypeAssignableTo(theirs, ours)
    );
  };
  const isAffected = (written: TS.Node): boolean => {
    const target = ts.isExpression(written) ? bare(view, written) : written;
    if (ts.isArrayLiteralExpression(target) || ts.isObjectLiteralExpression(target)) {
      return childrenOf(ts, target).some(
        (it) => !ts.isExpression(it) || ts.isSpreadElement(it) || ts.isBinaryExpression(it) || isAffected(it),
      );
    }
    if (ts.isElementAccessExpression(target)) return hasItems;
    if (ts.isPropertyAccessExpression(target)) {
      return target.name.text === 'length' ? mayBeCollection(target.expression) : properties.has(target.name.text);
    }
    const declaration = declarationOf(view, target);
    return declaration !== undefined && variables.has(declaration);
  };
  return (node) => {
    const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
    if (ts.isBinaryExpression(node)) {
      return (
        node.operatorToken.kind >= FirstAssignment && node.operatorToken.kind <= LastAssignment && isAffected(node.left)
      );
    }
    if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
      return (node.operator === PlusPlusToken || node.operator === MinusMinusToken) && isAffected(node.operand);
    }
    if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return isAffected(node.initializer);
    if (ts.isDeleteExpression(node)) return collection !== undefined || isAffected(node.expression);
    const call = ts.isCallExpression(node) ? standardCall(view, node) : undefined;
    return call !== undefined && SHRINKING.test(call.name) && mayBeCollection(call.receiver);
  };
}

/** The code under `scope` that may give a variable another value. */
export function writesTo(view: View, variable: TS.Expression, scope: TS.Node): TS.Node[] {
  return allNodes(view.ts, scope).filter(disturbances(view, [variable], undefined));
}

/** Whether nothing in its file takes an item from the collection, or gives its variable another value. */
export function isNeverShrunk(view: View, collection: TS.Expression): boolean {
  return !allNodes(view.ts, collection.getSourceFile()).some(disturbances(view, [collection], collection));
}
