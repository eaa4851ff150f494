import type TS from 'typescript';
import { assignedAt, nullishIn, type View } from '../../analysis/nodes.js';
import { isTreatedAsOptional } from '../../analysis/presence.js';
import { inheritedBy, usesOf } from '../../analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { annotate } from './annotation.js';
import { demandedOf, isTypeTested } from './demand.js';
import { isDeclaredNullish, isPrinted } from './plausible.js';
import { arrayOf, spell, unite } from './spelling.js';

/** A parameter without a type gets the one of the method it overrides, of its JSDoc, of its callers or of its uses. */
export function untypedParameter(draft: Draft, { code, node }: Marked): Fix[] {
  const { ts } = draft;
  const parameter = [7006, 7019, 7031].includes(code) ? ts.findAncestor(node, ts.isParameter) : undefined;
  if (!parameter || ts.getDecorators(parameter)?.length) return [];
  const type = inheritedType(draft, parameter) ?? documentedType(draft, parameter) ?? inferredType(draft, parameter);
  return annotate(draft, parameter, type, 'parameter');
}

function inheritedType(view: View, parameter: TS.ParameterDeclaration): string | undefined {
  const { ts, checker } = view;
  const method = parameter.parent;
  if (!ts.isMethodDeclaration(method) || !ts.isClassLike(method.parent) || parameter.dotDotDotToken) return undefined;
  // The base as this class sees it, with its type arguments filled in.
  const bases = (method.parent.heritageClauses ?? []).flatMap(({ types }) =>
    types.map((it) => checker.getTypeAtLocation(it)),
  );
  const [member] = bases.flatMap((base) => base.getProperty(method.name.getText()) ?? []);
  const [signature, overload] = member
    ? checker.getNonNullableType(checker.getTypeOfSymbol(member)).getCallSignatures()
    : [];
  const symbol = overload ? undefined : signature?.parameters[method.parameters.indexOf(parameter)];
  return symbol && spell(view, checker.getTypeOfSymbol(symbol), parameter);
}

function documentedType({ ts }: View, parameter: TS.ParameterDeclaration): string | undefined {
  const [tag] = ts.getJSDocParameterTags(parameter);
  const text = tag?.typeExpression?.type.getText().replace(/\b(Number|String|Boolean)\b/g, (it) => it.toLowerCase());
  const type = text
    ?.replace(/^Array\.?<(\w+)>$/, '$1[]')
    .split('|')
    .map((it) => it.trim());
  return type?.every((it) => /^[\w.]+(\[\])*$/.test(it) && it !== 'Array') && !parameter.dotDotDotToken
    ? type.join(' | ')
    : undefined;
}

function inferredType(view: View, parameter: TS.ParameterDeclaration): string | undefined {
  const { ts } = view;
  const given = givenTo(view, parameter);
  const known = given.filter((type) => type !== undefined);
  const isComplete = given.length > 0 && known.length === given.length;
  if (ts.isObjectBindingPattern(parameter.name))
    return patternType(view, parameter.name, isComplete ? unite(known) : undefined);
  if (!ts.isIdentifier(parameter.name)) return isComplete ? unite(known) : undefined;
  const uses = usesOf(view, parameter);
  // An override of a method that takes anything has callers that cannot be seen from here.
  const isOpen = !isComplete || inheritedBy(view, parameter.parent).length > 0;
  const type = isOpen ? demandedOf(view, parameter) : unite(known);
  if (isOpen && known.some((it) => it !== type && it !== 'undefined')) return undefined;
  // The callers in sight do not show all that the function is ready for.
  if (uses.some((use) => isTypeTested(view, use)) && !type?.includes(' | ')) return undefined;
  const isDefaulted = uses.some((use) => assignedAt(ts, use)) && isTreatedAsOptional(view, parameter);
  return isOpen && isDefaulted && !parameter.questionToken ? undefined : type;
}

/** The callers' named type, or else what each property is used as. */
function patternType(view: View, pattern: TS.ObjectBindingPattern, given: string | undefined): string | undefined {
  const { ts, checker } = view;
  if (given && !given.startsWith('{')) return given;
  const members = pattern.elements.map((element) => {
    const name = element.propertyName ?? element.name;
    if (element.dotDotDotToken || !ts.isIdentifier(name) || !ts.isIdentifier(element.name)) return undefined;
    const { initializer } = element;
    const type = initializer ? spell(view, checker.getTypeAtLocation(initializer), pattern) : demandedOf(view, element);
    return type && `${name.text}${initializer ? '?' : ''}: ${type}`;
  });
  return members.every((member) => member !== undefined) ? `{ ${members.join('; ')} }` : given;
}

/** The type that each caller passes, or undefined for one that cannot be told. */
function givenTo(view: View, parameter: TS.ParameterDeclaration): (string | undefined)[] {
  const { ts, checker } = view;
  const fn = parameter.parent;
  const index = fn.parameters.filter(({ name }) => name.getText() !== 'this').indexOf(parameter);
  const typeOf = (value: TS.Node): string | undefined => {
    const type = checker.getTypeAtLocation(value);
    // Without the doubtful `undefined` the call does not compile, and the parameter is left to someone who can judge.
    const isDoubtful =
      nullishIn(ts, type).length > 0 && (!isDeclaredNullish(view, value) || isPrinted(view, parameter));
    return spell(view, isDoubtful ? checker.getNonNullableType(type) : type, parameter);
  };
  const isExpression = ts.isArrowFunction(fn) || ts.isFunctionExpression(fn);
  const named = ts.isConstructorDeclaration(fn) || isExpression ? fn.parent : fn;
  const uses = usesOf(view, named).filter((use) => !ts.isTypeReferenceNode(use.parent));
  return uses.flatMap((use): (string | undefined)[] => {
    const call = use.parent;
    if (ts.isSetAccessor(fn)) return [assignedAt(ts, use) ?? []].flat().map(typeOf);
    if (!ts.isCallOrNewExpression(call) || call.expression !== use) {
      if (ts.isConstructorDeclaration(fn) && (ts.isPropertyAccessExpression(call) || ts.isBinaryExpression(call)))
        return [];
      return [parameter.dotDotDotToken ? undefined : passedAsCallback(view, use, parameter, index)];
    }
    const values = [...(call.arguments ?? [])];
    if (values.slice(0, index + 1).some(ts.isSpreadElement)) return [undefined];
    if (parameter.dotDotDotToken)
      return values
        .slice(index)
        .map(typeOf)
        .map((type) => type && arrayOf(type));
    const value = values[index];
    if (!value) return parameter.questionToken ? [] : ['undefined'];
    // Handing itself on tells nothing new.
    const isRecursive = ts.findAncestor(call, (it) => it === fn) && value.getText() === parameter.name.getText();
    return isRecursive || (ts.isArrayLiteralExpression(value) && value.elements.length === 0) ? [] : [typeOf(value)];
  });
}

/** `list.map(format)` calls `format` with the list's elements. */
function passedAsCallback(view: View, use: TS.Node, parameter: TS.Node, index: number): string | undefined {
  const { ts, checker } = view;
  const expected =
    ts.isIdentifier(use) || ts.isPropertyAccessExpression(use) ? checker.getContextualType(use) : undefined;
  const [signature, overload] = expected ? checker.getNonNullableType(expected).getCallSignatures() : [];
  const symbol = overload ? undefined : signature?.parameters[index];
  const isRest =
    symbol?.valueDeclaration && ts.isParameter(symbol.valueDeclaration) && symbol.valueDeclaration.dotDotDotToken;
  return symbol && !isRest ? spell(view, checker.getTypeOfSymbol(symbol), parameter) : undefined;
}
