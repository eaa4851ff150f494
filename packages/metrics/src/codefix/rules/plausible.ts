import type TS from 'typescript';
import { assignedAt, branchesOf, nullishIn, type View } from '../../typescript/analysis/nodes.js';
import { declarationAround } from '../../typescript/analysis/origins.js';
import { isNullishLiteral, isTreatedAsOptional } from '../../typescript/analysis/presence.js';
import { declarationsAt, overridesOf, usesOf } from '../../typescript/analysis/uses.js';
import { isTypeTested } from './demand.js';
import type { Gap } from './widening.js';

const DEEPEST = 5;

/**
 * Whether to believe the compiler that `slot` gets null or undefined from this value. It also says so of an index, a
 * generic result, a variable that is set in a branch and an option that has a default, where mostly it is not so.
 */
export function isPlausible(view: View, { slot, lacks }: Gap, value: TS.Node): boolean {
  const { ts } = view;
  const subject = declarationAround(view, slot);
  if (ts.isTupleTypeNode(slot.parent)) return false;
  // Nobody wants a predicate with a third answer.
  if (ts.isFunctionLike(slot.parent) && slot.kind === ts.SyntaxKind.BooleanKeyword) return false;
  if (isTreatedAsOptional(view, subject)) return true;
  // An interface is a promise to all its readers, which one writer's lack of a default does not undo.
  if (ts.isPropertySignature(subject) && lacks === 'undefined') return false;
  if (isPrinted(view, subject) || (ts.isParameter(subject) && !copesWithout(view, subject))) return false;
  const isProperty = ts.isPropertySignature(subject) || ts.isPropertyDeclaration(subject);
  return isDeclaredNullish(view, value, { trustsOptions: !isProperty });
}

/**
 * A function that neither tests its argument nor hands it on was not written for a missing one, even if it compiles.
 * Where it does hand it on, the next type has to cope in turn.
 */
function copesWithout(view: View, parameter: TS.ParameterDeclaration): boolean {
  const { ts, checker } = view;
  const index = parameter.parent.parameters.indexOf(parameter);
  const others = overridesOf(view, parameter.parent).filter(ts.isFunctionLike);
  const family = [parameter, ...others.flatMap((it) => it.parameters[index] ?? [])];
  const isHandedOn = (use: TS.Node): boolean => {
    // A choice among named cases has a default for the rest.
    const { parent } = use;
    if (ts.isSwitchStatement(parent)) return parent.caseBlock.clauses.some(ts.isDefaultClause);
    if (ts.isBinaryExpression(parent) && /^[!=]==?$/.test(parent.operatorToken.getText()))
      return ts.isStringLiteral(parent.right);
    const target = ts.isExpression(use) ? checker.getContextualType(use) : undefined;
    return !!target && !(target.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown));
  };
  const uses = family.flatMap((it) => usesOf(view, it));
  const isTested = family.some((it) => isTreatedAsOptional(view, it)) || uses.some((use) => isTypeTested(view, use));
  return isTested || (uses.length > 0 && uses.every(isHandedOn));
}

/** The compiler lets `undefined` into a string, where it would be a bug. */
export function isPrinted(view: View, declaration: TS.Node): boolean {
  const { ts } = view;
  return usesOf(view, declaration).some(
    ({ parent }) =>
      ts.isTemplateSpan(parent) || (ts.isBinaryExpression(parent) && /^\+=?$/.test(parent.operatorToken.getText())),
  );
}

/** Whether someone wrote down that this value can be null or undefined. */
export function isDeclaredNullish(view: View, value: TS.Node, { trustsOptions = true, depth = 0 } = {}): boolean {
  const { ts, checker } = view;
  const recur = (it: TS.Node): boolean =>
    depth < DEEPEST && isDeclaredNullish(view, it, { trustsOptions, depth: depth + 1 });
  if (isNullishLiteral(ts, value) || ts.isOptionalChain(value)) return true;
  if (ts.isObjectLiteralExpression(value)) {
    return value.properties.some((it) => recur(ts.isPropertyAssignment(it) ? it.initializer : (it.name ?? it)));
  }
  if (branchesOf(ts, value).length > 0) return branchesOf(ts, value).some(recur);
  if (ts.isCallExpression(value)) return returnsNullish(view, value);
  if (nullishIn(ts, checker.getTypeAtLocation(value)).length === 0) return false;
  const name = ts.isPropertyAccessExpression(value) ? value.name : value;
  const [declaration] = ts.isMemberName(name) ? declarationsAt(view, name) : [];
  if (!declaration || ts.isIndexSignatureDeclaration(declaration)) return false;
  if (name !== value) return trustsOptions || !(ts.isPropertySignature(declaration) && declaration.questionToken);
  const assigned = usesOf(view, declaration).flatMap((use) => assignedAt(ts, use) ?? []);
  if (ts.isParameter(declaration)) return assigned.length === 0 || assigned.some(recur);
  if (!ts.isVariableDeclaration(declaration))
    return trustsOptions && ts.isObjectBindingPattern(declaration.parent) && assigned.length === 0;
  return declaration.type !== undefined || [declaration.initializer ?? [], assigned].flat().some(recur);
}

/** As declared, before any type argument is filled in. `pop` and its kin are mostly called on what is not empty. */
function returnsNullish({ ts, checker }: View, call: TS.CallExpression): boolean {
  const declaration = checker.getResolvedSignature(call)?.declaration;
  if (!declaration || ts.isJSDocSignature(declaration) || /\.(pop|shift|at)$/.test(call.expression.getText()))
    return false;
  const type = checker.getSignatureFromDeclaration(declaration)?.getReturnType();
  return !!type && nullishIn(ts, checker.getAwaitedType(type) ?? type).length > 0;
}
