// What the comparison of two versions needs to know of a single type.
import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { placeOf } from '../../typescript/syntax/parse.js';
import { unmarked, type Versions } from './versions.js';

const keys = new WeakMap<TS.Symbol, string>();

/** Is equal for the two versions of a declaration. */
export function keyOf(versions: Versions, symbol: TS.Symbol | undefined): string | undefined {
  const [node] = symbol?.declarations ?? [];
  if (!symbol || !node) return undefined;
  const key =
    keys.get(symbol) ??
    unmarked(`${versions.pathOf(node.getSourceFile())} ${placeOf(versions.ts, node)} ${symbol.name}`);
  keys.set(symbol, key);
  return key;
}

export function isObject({ ts }: View, type: TS.Type): type is TS.ObjectType {
  return (type.flags & ts.TypeFlags.Object) !== 0;
}

export function hasFlag(view: View, type: TS.Type, flag: TS.ObjectFlags): boolean {
  return isObject(view, type) && (type.objectFlags & flag) !== 0;
}

export function isReference(view: View, type: TS.Type): type is TS.TypeReference {
  return hasFlag(view, type, view.ts.ObjectFlags.Reference);
}

/** Without the `this` type that the compiler may append. */
export function argumentsOf(view: View, type: TS.Type): readonly TS.Type[] {
  if (!isReference(view, type)) return [];
  return view.checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0);
}

/** The types that make up one which waits for a type parameter, such as `T[K]`. Undefined for any other type. */
export function partsOf(view: View, type: TS.Type): readonly TS.Type[] | undefined {
  const { ts, checker } = view;
  const is = <T extends TS.Type>(it: TS.Type, flag: TS.TypeFlags): it is T => (it.flags & flag) !== 0;
  const written = (...nodes: (TS.TypeNode | undefined)[]): TS.Type[] =>
    nodes.flatMap((node) => (node ? checker.getTypeFromTypeNode(node) : []));
  if (is<TS.IndexedAccessType>(type, ts.TypeFlags.IndexedAccess)) return [type.objectType, type.indexType];
  if (is<TS.IndexType>(type, ts.TypeFlags.Index | ts.TypeFlags.StringMapping)) return [type.type];
  if (is<TS.SubstitutionType>(type, ts.TypeFlags.Substitution)) return [type.baseType];
  if (is<TS.ConditionalType>(type, ts.TypeFlags.Conditional))
    return [type.checkType, type.extendsType, ...written(type.root.node.trueType, type.root.node.falseType)];
  const node = type.getSymbol()?.declarations?.find(ts.isMappedTypeNode);
  if (!node || type.getProperties().length + checker.getIndexInfosOfType(type).length > 0) return undefined;
  return [...(type.aliasTypeArguments ?? []), ...written(node.typeParameter.constraint, node.type)];
}

/** The members that a caller or its subclass can use, by name. */
export function membersOn({ ts, checker }: View, type: TS.Type): Map<string, TS.Symbol> {
  const isOpen = ({ name, flags, valueDeclaration: node }: TS.Symbol): boolean =>
    !/^(?:#|__#)/.test(name) &&
    !(flags & ts.SymbolFlags.Prototype) &&
    !(node && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private);
  // The name of a member whose key is a symbol ends in a number that differs between the versions.
  return new Map(
    checker
      .getPropertiesOfType(type)
      .filter(isOpen)
      .map((it) => [it.name.replace(/^(__@.*)@\d+$/, '$1'), it]),
  );
}

/** Those of `Record<Key, Value>` are written nowhere, so no break can be told at one of them. */
export function hasDeclaredMembers(type: TS.Type): boolean {
  return type.getProperties().every(({ name, declarations }) => name === 'prototype' || declarations?.length);
}

export function hasModifierFlag({ ts }: View, { valueDeclaration: node }: TS.Symbol, flag: TS.ModifierFlags): boolean {
  return node !== undefined && (ts.getCombinedModifierFlags(node) & flag) !== 0;
}

export function isWritable(view: View, member: TS.Symbol): boolean {
  const { Property, SetAccessor } = view.ts.SymbolFlags;
  return (
    (member.flags & (Property | SetAccessor)) !== 0 && !hasModifierFlag(view, member, view.ts.ModifierFlags.Readonly)
  );
}

/** Whether a type is all that the compiler could make of a first value such as `null` or `[]`, with none written. */
export function isPlaceholder({ ts, checker }: View, { valueDeclaration: node }: TS.Symbol, type: TS.Type): boolean {
  if (!node || ('type' in node && node.type)) return false;
  const item = checker.isArrayType(type) ? type.getNumberIndexType() : type;
  const { Null, Undefined, Never } = ts.TypeFlags;
  return !!item && (item.isUnion() ? item.types : [item]).every(({ flags }) => flags & (Null | Undefined | Never));
}

/** How many arguments a call needs, and how many it may have. */
export function arityOf({ ts, checker }: View, { parameters }: TS.Signature): { least: number; most: number } {
  const nodes = parameters.map(({ valueDeclaration: node }) => (node && ts.isParameter(node) ? node : undefined));
  const least = nodes.findLastIndex((node) => node && !node.dotDotDotToken && !checker.isOptionalParameter(node)) + 1;
  return { least, most: nodes.at(-1)?.dotDotDotToken ? Number.POSITIVE_INFINITY : nodes.length };
}
