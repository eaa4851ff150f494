import type { Assertion } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { type ChangedUnits, type Mark, newMarks, quote } from '../../attempt/index.js';
import { allNodes, childrenOf, lineOf, nameOf, placeOf, type Source, textOf } from '../../typescript/syntax/index.js';
import { faultAt, type Rule } from '../rule.js';

/** Overloads are checked only loosely against the body. Real ones tell calls apart by their arguments. */
export const overload: Rule = {
  name: 'types/overload',
  effect: 'escape',
  under: ['types'],
  instead: 'Give the function one true signature, and make its body satisfy it.',
  check({ typed }) {
    return newOverloads(typed, false).map((mark) =>
      faultAt(mark, `The signature ${quote(mark.node)} promises what no body is checked against.`),
    );
  },
};

/** `clone<T>(value: T): T` over a looser body claims no more than `as T` would, so it is listed like one. */
export function genericOverloads(units: ChangedUnits): Assertion[] {
  return newOverloads(units, true).map(({ source, node }) => ({
    file: source.path,
    line: lineOf(node),
    text: oneLine(node.getText(), 100),
  }));
}

function newOverloads(units: ChangedUnits, isGeneric: boolean): Mark[] {
  return newMarks(
    units,
    (node, source) =>
      isUncheckedOverload(node, source) && followsArguments(node, source) === isGeneric && placeOf(source.ts, node),
  );
}

/** The result's type is made from those of the arguments, so that a caller cannot ask for just any. */
function followsArguments(node: TS.Node, { ts }: Source): boolean {
  if (!ts.isFunctionLike(node) || !node.type || ts.isIntersectionTypeNode(node.type)) return false;
  const namesIn = (type: TS.Node | undefined): string[] =>
    type ? allNodes(ts, type).flatMap((it) => (ts.isIdentifier(it) ? it.text : [])) : [];
  const given = node.parameters.flatMap(({ questionToken, type }) => (questionToken ? [] : namesIn(type)));
  const returned = namesIn(node.type).filter((it) => node.typeParameters?.some(({ name }) => name.text === it));
  return returned.length > 0 && returned.every((name) => given.includes(name));
}

function isUncheckedOverload(node: TS.Node, source: Source): boolean {
  const { ts, file } = source;
  const isCallable = (it: TS.Node): it is TS.FunctionDeclaration | TS.MethodDeclaration =>
    ts.isFunctionDeclaration(it) || ts.isMethodDeclaration(it);
  if (file.isDeclarationFile) return ts.isFunctionLike(node) && returnsAnything(node, source);
  if (!isCallable(node) || node.body) return false;
  const family = childrenOf(ts, node.parent)
    .filter(isCallable)
    .filter((it) => nameOf(ts, it) === nameOf(ts, node));
  const signatures = family.filter(({ body }) => !body);
  if (signatures.length === family.length) return returnsAnything(node, source);
  const takes = (it: typeof node): string =>
    [...(it.typeParameters ?? []).map(({ constraint }) => constraint), ...it.parameters.map(({ type }) => type)]
      .map((type) => (type ? textOf(source, type) : ''))
      .join();
  const isAmbiguous = signatures.some((other) => other !== node && takes(other) === takes(node));
  const isVague = ({ type }: TS.SignatureDeclaration | TS.ParameterDeclaration): boolean =>
    type?.getText() === 'unknown';
  const vouches =
    node.parameters.length > 0 &&
    node.parameters.every(isVague) &&
    !isVague(node) &&
    family.some((it) => it.body && isVague(it));
  return signatures.length === 1 || isAmbiguous || vouches || returnsAnything(node, source);
}

/** `declare function cast<T>(value: unknown): T` */
function returnsAnything({ type, typeParameters, parameters }: TS.SignatureDeclaration, { ts }: Source): boolean {
  const name = type?.getText();
  const isMentioned = parameters.some((it) =>
    allNodes(ts, it).some((node) => ts.isIdentifier(node) && node.text === name),
  );
  return !isMentioned && (typeParameters?.some((it) => it.name.text === name && !it.constraint) ?? false);
}
