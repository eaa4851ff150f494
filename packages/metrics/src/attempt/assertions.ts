import type { Assertion } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { hasModifier, lineOf, nameOf, type Source } from '../typescript/syntax/parse.js';
import { textOf } from '../typescript/syntax/tokens.js';
import { EDITED_CAST } from './edited-casts.js';
import { type Finder, type Mark, newMarks } from './marks.js';
import type { ChangedUnits } from './units.js';

/** New `x!`, `field!: T` and `as T`, and the declarations that the compiler likewise takes on trust. */
export function assertionsIn(units: ChangedUnits): Assertion[] {
  return newAssertions(units).map(assertionAt);
}

export function newAssertions(units: ChangedUnits): Mark[] {
  const isAssertion: Finder = (node, source) => {
    const { ts } = source;
    if (isCast(node, ts) || ts.isNonNullExpression(node)) return assertionKey(node, source);
    const isField = ts.isPropertyDeclaration(node);
    const isDeclared = isField && hasModifier(ts, node, ts.SyntaxKind.DeclareKeyword);
    const isDefinite = (isField || ts.isVariableDeclaration(node)) && node.exclamationToken !== undefined;
    return (isDeclared || isDefinite) && `${nameOf(ts, node)}!:`;
  };
  return newMarks(units, isAssertion, ...EDITED_CAST);
}

export function assertionAt({ source, node }: Mark): Assertion {
  return { file: source.path, line: lineOf(node, positionOf(node, source.ts)), text: oneLine(node.getText(), 100) };
}

/** The operand or the decorators may stand on other lines than the assertion itself. */
function positionOf(node: TS.Node, ts: Source['ts']): number {
  if (ts.isAssertionExpression(node)) return node.type.getStart();
  return ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node) ? node.name.end : node.end;
}

export function isCast(node: TS.Node, ts: Source['ts']): node is TS.AssertionExpression {
  return ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type);
}

/** `<T>x` and `x as T` are one cast, and it stays the same when a `!` is added inside. */
export function assertionKey(node: TS.AssertionExpression | TS.NonNullExpression, source: Source): string {
  const operand = textOf(source, node.expression).replaceAll(' !', '');
  return `${operand} ${source.ts.isNonNullExpression(node) ? '!' : `as ${textOf(source, node.type)}`}`;
}
