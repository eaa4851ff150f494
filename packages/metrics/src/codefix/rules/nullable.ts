import type TS from 'typescript';
import { annotationOf, bodyOf, branchesOf, membersOf, nameOf, type View } from '../../typescript/analysis/nodes.js';
import { valueAt } from '../../typescript/analysis/origins.js';
import { isNullishLiteral, isTreatedAsOptional, isWrittenNullable } from '../../typescript/analysis/presence.js';
import { returnSlotOf, slotFor } from '../../typescript/analysis/slots.js';
import { declarationsAt, inheritedBy } from '../../typescript/analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { isPlausible } from './plausible.js';
import { gapsBetween, makeOptional, memberGaps, widen } from './widening.js';

/** A value that may be null or undefined goes where the written type has no room for it. */
export function nullishValue(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const value = valueAt(draft, node);
  const isBare = ts.isReturnStatement(value);
  const source = isBare ? checker.getUndefinedType() : checker.getTypeAtLocation(value);
  const gaps = gapsBetween(draft, source, slotFor(draft, value));
  if (!gaps) return [];
  // A function that cannot cope with its argument is not the place to fix.
  const isArgument = ts.isCallOrNewExpression(value.parent) && gaps.some(({ slot }) => ts.isParameter(slot.parent));
  if (isBare || hasNullishLiteral(draft, value)) return widen(draft, gaps, !isArgument);
  return gaps.every((gap) => isPlausible(draft, gap, value)) ? widen(draft, gaps) : [];
}

/** A function is handed to someone who may call it with null or undefined, as React does with a `ref`. */
export function narrowCallback(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const value = valueAt(draft, node);
  const expected = ts.isExpression(value) ? checker.getContextualType(value) : undefined;
  const [wanted, other] = expected ? membersOf(expected).flatMap((it) => it.getCallSignatures()) : [];
  const [given, overload] = checker.getTypeAtLocation(value).getCallSignatures();
  const fn = given?.declaration;
  if (!wanted || other || overload || !fn || ts.isJSDocSignature(fn) || !bodyOf(ts, fn)) return [];
  const gaps = fn.parameters.flatMap(({ type: slot, dotDotDotToken }, index) => {
    const symbol = dotDotDotToken ? undefined : wanted.parameters[index];
    const declaration = symbol?.valueDeclaration;
    // An `undefined` that comes from a type argument, such as the elements of a list, was put there by someone else.
    const isStated = declaration && isWrittenNullable(draft, declaration);
    return (isStated && gapsBetween(draft, checker.getTypeOfSymbol(symbol), slot)) || [];
  });
  return widen(draft, gaps);
}

/** A member is wider than the one that it overrides or implements. */
export function widerMember(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const owner = node.parent;
  const isWhole = ts.isClassLike(owner) || ts.isInterfaceDeclaration(owner);
  const members: readonly TS.Node[] = isWhole ? owner.members : [owner];
  const gaps = members.flatMap((member) => {
    const symbol = checker.getSymbolAtLocation(nameOf(ts, member) ?? member);
    return symbol ? inheritedBy(draft, member).flatMap((base) => memberGaps(draft, symbol, base) ?? []) : [];
  });
  return widen(draft, gaps, true);
}

/** A function can end without a `return`. After a `switch`, that is more often a case that cannot happen. */
export function missingReturn(draft: Draft, { node }: Marked): Fix[] {
  const { ts } = draft;
  const fn = ts.findAncestor(node.parent, ts.isFunctionLike);
  const slot = returnSlotOf(draft, fn);
  const body = fn && bodyOf(ts, fn);
  const last = body && ts.isBlock(body) ? body.statements.at(-1) : undefined;
  return slot && last && !ts.isSwitchStatement(last) ? widen(draft, [{ slot, lacks: 'undefined' }]) : [];
}

/** A variable is read before it is set, by code that expects as much. */
export function unassignedVariable(draft: Draft, { node }: Marked): Fix[] {
  const [variable] = declarationsAt(draft, node);
  const slot = variable && annotationOf(draft.ts, variable);
  return slot && isTreatedAsOptional(draft, variable) ? widen(draft, [{ slot, lacks: 'undefined' }], true) : [];
}

export function deletedProperty(draft: Draft, { node }: Marked): Fix[] {
  const { ts } = draft;
  const [declaration] = ts.isPropertyAccessExpression(node) ? declarationsAt(draft, node.name) : [];
  const property = declaration && draft.original(declaration);
  const isProperty = property && (ts.isPropertyDeclaration(property) || ts.isPropertySignature(property));
  return isProperty && !property.questionToken ? [makeOptional(property, true)] : [];
}

/** `null as string` was the way to type a null before strict mode. It can go unless a declaration's type rests on it. */
export function castNull(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const cast = draft.original(node);
  if (!cast || !ts.isAsExpression(cast) || !ts.isAsExpression(node) || !isNullishLiteral(ts, cast.expression))
    return [];
  const isReturned = ts.isPropertyAssignment(node.parent) && ts.isReturnStatement(node.parent.parent.parent);
  if (ts.isParenthesizedExpression(cast.parent) || !(isReturned || checker.getContextualType(node))) return [];
  const edit = { file: cast.getSourceFile().fileName, start: cast.expression.end, end: cast.end, text: '' };
  return [{ kind: 'null', subject: cast.parent, edits: [edit] }];
}

function hasNullishLiteral(view: View, value: TS.Node): boolean {
  return isNullishLiteral(view.ts, value) || branchesOf(view.ts, value).some((it) => hasNullishLiteral(view, it));
}
