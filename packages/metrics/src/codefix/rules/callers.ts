import type TS from 'typescript';
import { assignedAt, nullishIn, type View } from '../../typescript/analysis/nodes.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import { isDeclaredNullish, isPrinted } from './plausible.js';

/** The type that each caller passes for this parameter, or undefined for a caller where that cannot be told. */
export function typesPassedFor(view: View, parameter: TS.ParameterDeclaration): (TS.Type | undefined)[] {
  const { ts, checker } = view;
  const fn = parameter.parent;
  const index = fn.parameters.filter(({ name }) => name.getText() !== 'this').indexOf(parameter);
  const isConstructor = ts.isConstructorDeclaration(fn);
  const typeOf = (value: TS.Node): TS.Type => {
    const type = checker.getTypeAtLocation(value);
    // Without the doubtful `undefined` the call does not compile, and the parameter is left to someone who can judge.
    const isDoubtful =
      nullishIn(ts, type).length > 0 && (!isDeclaredNullish(view, value) || isPrinted(view, parameter));
    return isDoubtful ? checker.getNonNullableType(type) : type;
  };
  const passedAt = (use: TS.Node): (TS.Type | undefined)[] => {
    const call = use.parent;
    if (ts.isTypeNode(call) && !ts.isExpressionWithTypeArguments(call)) return [];
    if (ts.isSetAccessor(fn)) return [assignedAt(ts, use) ?? []].flat().map(typeOf);
    if (!ts.isCallOrNewExpression(call) || call.expression !== use) {
      if (isConstructor && (ts.isPropertyAccessExpression(call) || ts.isBinaryExpression(call))) return [];
      return [parameter.dotDotDotToken ? undefined : passedAsCallback(view, use, index)];
    }
    const values = [...(call.arguments ?? [])];
    if (values.slice(0, parameter.dotDotDotToken ? undefined : index + 1).some(ts.isSpreadElement)) return [undefined];
    if (parameter.dotDotDotToken) return values.slice(index).map(typeOf);
    const value = values[index];
    if (!value) return parameter.questionToken ? [] : [checker.getUndefinedType()];
    // Neither an empty list nor the parameter itself, handed on, tells anything.
    const isRecursive = ts.findAncestor(call, (it) => it === fn) && value.getText() === parameter.name.getText();
    return isRecursive || value.getText() === '[]' ? [] : [typeOf(value)];
  };
  return callersOf(view, fn).flatMap(passedAt);
}

/** The properties that each caller passes in this parameter, as an object or in JSX. Empty if one cannot be told. */
export function propertiesPassedFor(view: View, parameter: TS.ParameterDeclaration): ReadonlyMap<string, TS.Type>[] {
  const { ts, checker } = view;
  const ofElement = ({ attributes }: TS.JsxOpeningLikeElement): Map<string, TS.Type> | undefined => {
    const names = attributes.properties.filter(ts.isJsxAttribute).map(({ name }) => name);
    if (names.length < attributes.properties.length) return undefined;
    return new Map(names.map((name) => [name.getText(), checker.getTypeAtLocation(name)]));
  };
  const ofType = (type: TS.Type | undefined): Map<string, TS.Type> | undefined =>
    type && !(type.flags & ts.TypeFlags.Any)
      ? new Map(type.getProperties().map((it) => [it.name, checker.getTypeOfSymbol(it)]))
      : undefined;
  const sites = callersOf(view, parameter.parent)
    .map(({ parent }) => parent)
    .filter((it) => !ts.isJsxClosingElement(it));
  const isComponent = sites.length > 0 && parameter.parent.parameters[0] === parameter;
  const passed =
    isComponent && sites.every(ts.isJsxOpeningLikeElement)
      ? sites.map(ofElement)
      : typesPassedFor(view, parameter).map(ofType);
  return passed.every((it) => it !== undefined) ? passed : [];
}

function callersOf(view: View, fn: TS.SignatureDeclaration): readonly TS.Node[] {
  const { ts } = view;
  return usesOf(
    view,
    ts.isConstructorDeclaration(fn) || ts.isArrowFunction(fn) || ts.isFunctionExpression(fn) ? fn.parent : fn,
  );
}

/** `list.map(format)` calls `format` with the list's elements. */
function passedAsCallback({ ts, checker }: View, use: TS.Node, index: number): TS.Type | undefined {
  const expected =
    ts.isIdentifier(use) || ts.isPropertyAccessExpression(use) ? checker.getContextualType(use) : undefined;
  const [signature, overload] = expected ? checker.getNonNullableType(expected).getCallSignatures() : [];
  const symbol = overload ? undefined : signature?.parameters[index];
  const declaration = symbol?.valueDeclaration;
  const isRest = declaration && ts.isParameter(declaration) && declaration.dotDotDotToken;
  return symbol && !isRest ? checker.getTypeOfSymbol(symbol) : undefined;
}
