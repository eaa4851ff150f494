import type TS from 'typescript';
import { assignedAt, type View } from '../../typescript/analysis/nodes.js';
import { isTreatedAsOptional } from '../../typescript/analysis/presence.js';
import { inheritedBy, usesOf } from '../../typescript/analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { annotate } from './annotation.js';
import { propertiesPassedFor, typesPassedFor } from './callers.js';
import { demandedOf, isTypeTested } from './demand.js';
import { implementedType } from './methods.js';
import { arrayOf, spell, unite } from './spelling.js';

/** A parameter without a type gets the one of the method it overrides, of its JSDoc, of its callers or of its uses. */
export function untypedParameter(draft: Draft, { node }: Marked): Fix[] {
  const { ts } = draft;
  const parameter = ts.findAncestor(node, ts.isParameter);
  if (!parameter || ts.getDecorators(parameter)?.length) return [];
  const type =
    inheritedType(draft, parameter) ??
    implementedType(draft, parameter) ??
    documentedType(draft, parameter) ??
    inferredType(draft, parameter);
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
  const spelt = typesPassedFor(view, parameter).map((type) => type && spell(view, type, parameter));
  const given = parameter.dotDotDotToken ? spelt.map((type) => type && arrayOf(type)) : spelt;
  if (!ts.isIdentifier(parameter.name)) {
    const named = unite(given);
    const isNamed = named !== undefined && !named.startsWith('{');
    return !isNamed && ts.isObjectBindingPattern(parameter.name) ? patternType(view, parameter, parameter.name) : named;
  }
  const uses = usesOf(view, parameter);
  // An override of a method that takes anything has callers that cannot be seen from here.
  const isOpen = given.length === 0 || given.includes(undefined) || inheritedBy(view, parameter.parent).length > 0;
  const type = isOpen ? demandedOf(view, parameter) : unite(given);
  if (isOpen && given.some((it) => it !== undefined && it !== type && it !== 'undefined')) return undefined;
  // The callers in sight do not show all that the function is ready for.
  if (uses.some((use) => isTypeTested(view, use)) && !type?.includes(' | ')) return undefined;
  const keyed = type === 'string' ? uses.flatMap((use) => keyedBy(view, use) ?? []) : [];
  if (keyed.length > 0) return unite(keyed.map((it) => spell(view, it, parameter)))?.replace(/^/, 'keyof ');
  const isDefaulted = uses.some((use) => assignedAt(ts, use)) && isTreatedAsOptional(view, parameter);
  return isOpen && isDefaulted && !parameter.questionToken ? undefined : type;
}

/** The declared type that this use is a key of, where any other string would be an error. */
function keyedBy({ ts, checker }: View, use: TS.Node): TS.Type | undefined {
  const { parent } = use;
  if (!ts.isElementAccessExpression(parent) || parent.argumentExpression !== use) return undefined;
  const type = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression));
  const isDeclared = type.aliasSymbol !== undefined || type.isClassOrInterface();
  return isDeclared && !type.getStringIndexType() ? type : undefined;
}

/** Each property gets the type of its default, of what callers pass for it, or of its uses. */
function patternType(
  view: View,
  parameter: TS.ParameterDeclaration,
  pattern: TS.ObjectBindingPattern,
): string | undefined {
  const { ts, checker } = view;
  const passed = propertiesPassedFor(view, parameter);
  const members = pattern.elements.map((element) => {
    const { initializer, name, propertyName = name } = element;
    if (element.dotDotDotToken || !ts.isIdentifier(name) || !ts.isIdentifier(propertyName)) return undefined;
    const given = passed.map((properties) => properties.get(propertyName.text));
    const types = [...given, initializer && checker.getTypeAtLocation(initializer)].filter(
      (type) => type !== undefined,
    );
    const type = unite(types.map((it) => spell(view, it, pattern))) ?? demandedOf(view, element);
    return type && `${propertyName.text}${initializer || given.includes(undefined) ? '?' : ''}: ${type}`;
  });
  return members.every(Boolean) ? `{ ${members.join('; ')} }` : undefined;
}
