import type TS from 'typescript';
import { membersOf, type View } from '../analysis/nodes.js';
import { bare, declarationOf, mayBeAbsent } from './expressions.js';
import { whyFilled } from './fields.js';
import { whyPresent } from './presence.js';

/** Why the code around an `x!`, an `x as T` or a `field!: T` guarantees it. Undefined when in doubt. */
export function whyItHolds(view: View, assertion: TS.Node): string | undefined {
  const { ts, checker } = view;
  if (ts.isPropertyDeclaration(assertion)) return whyFilled(view, assertion);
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
