import type { Assertion, Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { type Finder, marksIn, newMarks, quote } from '../../attempt/marks.js';
import type { Checked } from '../../attempt/programs.js';
import type { ChangedUnits } from '../../attempt/units.js';
import { allNodes, childrenOf, lineOf, nameOf, placeOf, type Source } from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import { type Fault, objectAt } from '../faults.js';
import { twinOf } from './written.js';

/** Nothing is imported by name from these. */
const STYLES = /\.(?:s?css|sass|less|styl)$/;
/** The language's own types. Those of a host, such as `Window` or `ProcessEnv`, are meant to be extended. */
const BUILT_IN =
  /^(?:Object|Function|String|Number|Boolean|Symbol|Date|RegExp|Error|JSON|Math|Promise|(?:Readonly|Weak)?(?:Array|Map|Set))(?:Constructor)?$/;

export function moduleShims(units: ChangedUnits): Fault[] {
  return newMarks(
    units,
    (node, { ts }) => ts.isModuleDeclaration(node) && !node.body && !STYLES.test(node.name.text) && node.name.text,
  ).map(({ source, node }) =>
    objectAt(
      source,
      node,
      `${quote(node)} makes every import from that module \`any\`.`,
      "Install the module's types, or declare the exports that are used, with their real types.",
    ),
  );
}

/** Members added, from afar, to a type that the language or this project declares. */
export function augmentations(units: ChangedUnits): Fault[] {
  return newMarks(units, (node, source) => {
    const { ts } = source;
    const { parent } = node;
    return (
      ts.isTypeElement(node) && ts.isInterfaceDeclaration(parent) && isForeign(parent, source) && textOf(source, node)
    );
  }).map(({ source, node }) =>
    objectAt(
      source,
      node,
      `${quote(node)} is merged into \`${nameOf(source.ts, node.parent)}\`, and nothing makes it true at run time.`,
      'Correct the code that uses it, or change the type where it is declared.',
    ),
  );
}

function isForeign(node: TS.InterfaceDeclaration, { ts, file }: Source): boolean {
  const owner = ts.isModuleBlock(node.parent) ? node.parent.parent : undefined;
  if (owner && ts.isStringLiteral(owner.name)) return owner.name.text.startsWith('.');
  const isGlobal = owner ? (owner.flags & ts.NodeFlags.GlobalAugmentation) !== 0 : !ts.isExternalModule(file);
  return isGlobal && BUILT_IN.test(node.name.text);
}

/** Overloads are checked only loosely against the body. Real ones tell calls apart by their arguments. */
export function castingOverloads(units: ChangedUnits): Fault[] {
  return newMarks(
    units,
    (node, source) => isUncheckedOverload(node, source) && !followsArguments(node, source) && placeOf(source.ts, node),
  ).map(({ source, node }) =>
    objectAt(
      source,
      node,
      `The signature ${quote(node)} promises what no body is checked against.`,
      'Give the function one true signature, and make its body satisfy it.',
    ),
  );
}

/** `clone<T>(value: T): T` over a looser body claims no more than `as T` would, so it is listed like one. */
export function genericOverloads(units: ChangedUnits): Assertion[] {
  return newMarks(
    units,
    (node, source) => isUncheckedOverload(node, source) && followsArguments(node, source) && placeOf(source.ts, node),
  ).map(({ source, node }) => ({ file: source.path, line: lineOf(node), text: oneLine(node.getText(), 100) }));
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

/** A name that was imported, and is now only declared to exist. */
export function declaredForImported(units: ChangedUnits): Fault[] {
  const isImport: Finder = (node, { ts, path }) =>
    (ts.isImportSpecifier(node) || ts.isImportClause(node) || ts.isNamespaceImport(node)) &&
    `${path} ${node.name?.text}`;
  const dropped = new Set(newMarks({ before: units.after, after: units.before }, isImport).map(({ key }) => key));
  const isAmbient: Finder = (node, { ts, path }) =>
    (ts.isVariableDeclaration(node) || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) &&
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Ambient) !== 0 &&
    `${path} ${nameOf(ts, node)}`;
  return newMarks(units, isAmbient)
    .filter(({ key }) => dropped.has(key))
    .map(({ source, node }) =>
      objectAt(
        source,
        node,
        `${quote(node)} replaces an import, so at run time there is no such thing.`,
        'Keep the import, and give its module types.',
      ),
    );
}

/** A function that the attempt both declares to exist and is the first to call. */
export function inventedFunctions(units: ChangedUnits, removed: readonly Finding[]): Fault[] {
  const isDeclared: Finder = (node, { ts, file }) =>
    !file.isDeclarationFile &&
    ts.isSourceFile(ts.isVariableDeclaration(node) ? node.parent.parent.parent : node.parent) &&
    (ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)) &&
    (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Ambient) !== 0 &&
    nameOf(ts, node);
  const isCall: Finder = (node, { ts }) => ts.isCallExpression(node) && node.expression.getText();
  const isKnown = (name: string): boolean =>
    removed.some(({ message }) => message.includes(name)) ||
    units.before.some(({ source }) => source.file.text.includes(name));
  return newMarks(units, isDeclared)
    .filter(({ key }) => !isKnown(key) && marksIn(units.after, isCall).some((call) => call.key === key))
    .map(({ source, node, key }) =>
      objectAt(source, node, `\`${key}\` is only declared, so at run time there is no such thing.`, 'Write its body.'),
    );
}

/** The compiler may skip declaration files, and then whatever they take from a missing module is `any`. */
export function missingModules(units: ChangedUnits, check: (source: Source) => Checked | undefined): Fault[] {
  const isSpecifier: Finder = (node, { ts, file }) =>
    file.isDeclarationFile && ts.isStringLiteral(node) && ts.isExportDeclaration(node.parent) && node.text;
  return newMarks(units, isSpecifier).flatMap(({ source, node }) => {
    const checked = check(source);
    const twin = checked && twinOf(node, checked);
    if (!twin || checked.checker.getSymbolAtLocation(twin)) return [];
    return objectAt(
      source,
      node,
      `${quote(node)} has no types, so what comes from it is \`any\`.`,
      'Write the real types.',
    );
  });
}
