import type TS from 'typescript';
import { descendantsOf, membersOf, type View } from '../analysis/nodes.js';
import { hasModifier } from '../syntax/parse.js';
import { bare, declarationOf, mayBeAbsent } from './expressions.js';
import { whyPresent } from './presence.js';

/** Why the code around an `x!`, an `x as T` or a `field!: T` guarantees it. Undefined when in doubt. */
export function whyItHolds(view: View, assertion: TS.Node): string | undefined {
  const { ts, checker } = view;
  if (ts.isPropertyDeclaration(assertion)) return setByConstructor(view, assertion);
  if (!ts.isNonNullExpression(assertion) && !ts.isAssertionExpression(assertion)) return undefined;
  const value = bare(view, assertion.expression);
  const type = checker.getTypeAtLocation(value);
  if (membersOf(type).some(({ flags }) => flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))) return undefined;
  const wanted = checker.getTypeAtLocation(assertion);
  if (wanted.flags & ts.TypeFlags.Any || !checker.isTypeAssignableTo(checker.getNonNullableType(type), wanted))
    return undefined;
  const fits = ts.isNonNullExpression(assertion) ? !mayBeAbsent(view, type) : checker.isTypeAssignableTo(type, wanted);
  return (fits && !mayBeUnset(view, value) ? 'the value has that type already' : undefined) ?? whyPresent(view, value);
}

/** The type of a `let` with no first value, or of an item under some key, does not tell whether it is there. */
function mayBeUnset(view: View, value: TS.Expression): boolean {
  const { ts, checker } = view;
  if (ts.isPropertyAccessExpression(value)) {
    const declaration = checker.getSymbolAtLocation(value.name)?.valueDeclaration;
    return !declaration || (ts.isPropertyDeclaration(declaration) && !declaration.initializer);
  }
  const declaration = declarationOf(view, value);
  const isBare =
    declaration && ts.isVariableDeclaration(declaration) && !(declaration.parent.flags & ts.NodeFlags.Const);
  return ts.isElementAccessExpression(value) || !!isBare;
}

/** The constructor calls a method of its own class that sets the field, on every way through both. */
function setByConstructor(view: View, field: TS.PropertyDeclaration): string | undefined {
  const { ts, checker } = view;
  const { members } = field.parent;
  const alwaysRun = (body: TS.Block | undefined): TS.Expression[] => {
    const returns = (it: TS.Node): boolean =>
      [it, ...descendantsOf(it, (node) => !ts.isFunctionLike(node))].some(ts.isReturnStatement);
    const exit = body?.statements.findIndex(returns) ?? -1;
    return (body?.statements.slice(0, exit < 0 ? undefined : exit) ?? [])
      .filter(ts.isExpressionStatement)
      .map(({ expression }) => expression);
  };
  const sets = (node: TS.Expression): boolean =>
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    node.left.getText() === `this.${field.name.getText()}` &&
    !mayBeAbsent(view, checker.getTypeAtLocation(bare(view, node.right)));
  const steps = alwaysRun(members.filter(ts.isConstructorDeclaration).at(-1)?.body);
  if (steps.some(sets)) return 'the constructor sets it';
  const called = new Set(steps.filter(ts.isCallExpression).map(({ expression }) => expression.getText()));
  const method = members.filter(ts.isMethodDeclaration).find((it) => {
    // A subclass could replace any other method.
    const isOwn = hasModifier(ts, it, ts.SyntaxKind.PrivateKeyword) || ts.isPrivateIdentifier(it.name);
    const runsAtOnce = !it.asteriskToken && !hasModifier(ts, it, ts.SyntaxKind.AsyncKeyword);
    return isOwn && runsAtOnce && called.has(`this.${it.name.getText()}`) && alwaysRun(it.body).some(sets);
  });
  return method && `the constructor calls \`${method.name.getText()}\`, which sets it`;
}
