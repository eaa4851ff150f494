import { remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import {
  assertionKey,
  type Checked,
  EDITED_CAST,
  type Finder,
  isCast,
  type Mark,
  marksIn,
  newMarks,
  quote,
  type Unit,
} from '../../attempt/index.js';
import { allNodes, placeOf, type Source, textOf, unwrap } from '../../typescript/syntax/index.js';
import { type Attempt, type Fault, faultAt, type Rule, spanOf } from '../rule.js';
import { clearedInTeardown } from './teardown.js';

export const forcedCast: Rule = {
  name: 'types/forced-cast',
  effect: 'escape',
  instead: 'Correct the declared type, so that it says what the value can be.',
  check: (attempt) => [...forcedCasts(attempt), ...forcedNulls(attempt)],
};

/** New casts that no value can fail. */
function forcedCasts(attempt: Attempt): Fault[] {
  const isDouble = (node: TS.Node, { ts }: Source): boolean =>
    isCast(node, ts) && isCast(unwrap(ts, node.expression), ts);
  const anyCast: Finder = (node, source) =>
    isCast(node, source.ts) && `${assertionKey(node, source)} ${isDouble(node, source)}`;
  // Known by its operand, since the target of an old double cast may gain `| undefined` like any other type.
  const doubleCast: Finder = (node, source) => isDouble(node, source) && textOf(source, coreOf(node, source.ts));
  const newDoubles = new Set(newMarks(attempt.typed, doubleCast, ...EDITED_CAST).map(({ node }) => node));
  return newMarks(attempt.typed, anyCast, ...EDITED_CAST).flatMap(({ source, node }) => {
    if (!isCast(node, source.ts)) return [];
    const why = isDouble(node, source) ? newDoubles.has(node) && 'is a double cast' : whyForced(node, source, attempt);
    if (!why) return [];
    const reason = `${quote(node)} ${why}, which the compiler accepts for any value.`;
    return { file: source.path, places: [spanOf(node.type), spanOf(node)], reason };
  });
}

function forcedNulls({ typed }: Attempt): Fault[] {
  const cleared = clearedInTeardown(typed);
  return newMarks(
    typed,
    (node, { ts }) => ts.isNonNullExpression(node) && /^(?:null|undefined)$/.test(unwrap(ts, node).getText()) && '',
  )
    .filter(({ node }) => !cleared.has(node))
    .map((mark) => faultAt(mark, `${quote(mark.node)} is \`as never\` in other words.`));
}

function coreOf(node: TS.Node, ts: Source['ts']): TS.Node {
  return ts.isAssertionExpression(node) ? coreOf(unwrap(ts, node.expression), ts) : node;
}

function whyForced(node: TS.AssertionExpression, source: Source, attempt: Attempt): string | undefined {
  const { ts } = source;
  if (node.type.kind === ts.SyntaxKind.NeverKeyword) return 'casts to `never`';
  const wasAny = wasDeclaredAny(node, source, attempt);
  if (!wasAny && castsToAnything(node, source)) return 'casts to whatever type the caller wants';
  const { node: twin, checked } = attempt.resolve({ source, node }) ?? {};
  if (!checked || !twin || !isCast(twin, ts)) return undefined;
  if (checked.checker.getTypeFromTypeNode(twin.type).flags & ts.TypeFlags.Never) return 'casts to `never`';
  return !wasAny && isWidenedFirst(unwrap(ts, twin.expression), checked) ? 'is a double cast in two steps' : undefined;
}

/** The operand was an `any` in the same function, and is one no more. Its cast only says what that did unseen. */
function wasDeclaredAny(cast: TS.AssertionExpression, { ts, path }: Source, { typed }: Attempt): boolean {
  const name = unwrap(ts, cast.expression).getText();
  const countIn = (declared: Declared): number =>
    (declared.get(`${path} ${name}`) ?? []).filter(({ node }) =>
      `${placeOf(ts, cast)}.`.startsWith(placeOf(ts, node).slice(0, -name.length)),
    ).length;
  return countIn(declaredAny(typed.before)) > countIn(declaredAny(typed.after));
}

/** The variables and parameters of type `any`, by file and name. */
type Declared = Map<string, Mark[]>;

const declaredAny = remembered((units: readonly Unit[]): Declared => {
  const marks = marksIn(units, (node, { ts, path }) => {
    const isDeclaration = ts.isVariableDeclaration(node) || ts.isParameter(node);
    return isDeclaration && node.type?.kind === ts.SyntaxKind.AnyKeyword && `${path} ${node.name.getText()}`;
  });
  return groupBy(marks, ({ key }) => key);
});

/** `function cast<T>(value: unknown): T { return value as T; }` */
function castsToAnything(node: TS.AssertionExpression, { ts }: Source): boolean {
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  const [target, operand] = [node.type.getText(), unwrap(ts, node.expression).getText()];
  if (!owner?.typeParameters?.some(({ name, constraint }) => name.text === target && !constraint)) return false;
  const words = owner.parameters.flatMap((parameter) => allNodes(ts, parameter)).filter(ts.isIdentifier);
  const isOnlyStatement = ts.isReturnStatement(node.parent)
    ? ts.isBlock(node.parent.parent) &&
      node.parent.parent.parent === owner &&
      node.parent.parent.statements.length === 1
    : node.parent === owner;
  return isOnlyStatement && words.some(({ text }) => text === operand) && !words.some(({ text }) => text === target);
}

/** `const wide: unknown = typed; wide as Other` */
function isWidenedFirst(operand: TS.Expression, { ts, checker }: Checked): boolean {
  const declaration = ts.isIdentifier(operand) ? checker.getSymbolAtLocation(operand)?.valueDeclaration : undefined;
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  const flagsOf = (node: TS.Node): TS.TypeFlags => checker.getTypeAtLocation(node).flags;
  const origin = coreOf(unwrap(ts, declaration.initializer), ts);
  return (
    (flagsOf(operand) & ts.TypeFlags.Unknown) !== 0 && !(flagsOf(origin) & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))
  );
}
