import type { Finding } from '@ralph/core';
import type TS from 'typescript';
import type { Edit } from '../../attempt/edits.js';
import { asksForDeletion } from '../../attempt/findings.js';
import { surplus } from '../../attempt/pairing.js';
import { isTestMaterial } from '../../attempt/paths.js';
import { allNodes, hasModifier, lineOf, nameOf, type Source, spansLine } from '../../typescript/syntax/parse.js';
import { textOf, wordsOf } from '../../typescript/syntax/tokens.js';
import { type Fault, onLine, spanOf } from '../faults.js';

/** What a module offers, by name: its exports, and the public methods of its exported classes. */
type Surface = Map<string, TS.Node>;

/** Exports that are gone, unless they moved to another changed file, were renamed, or a finding called them unused. */
export function lostExports(edits: readonly Edit[], removed: readonly Finding[]): Fault[] {
  const surfaces = edits.map((edit) => ({ ...edit, had: surfaceOf(edit.before), has: withMembers(edit.after) }));
  const gained = surfaces.flatMap(({ after, had, has }) =>
    [...has].flatMap(([name, node]) =>
      after && !had.has(name) ? { file: after.path, name, body: bodyOf(after, name, node) } : [],
    ),
  );
  const lost = surfaces.flatMap(({ change, before, after, had, has }) =>
    [...had].flatMap(([name, node]) => (before && !has.has(name) ? { change, source: before, after, name, node } : [])),
  );
  const lastPart = (name: string): string => name.split('.').at(-1) ?? name;
  // A naming rule may ask for another case or an `I`.
  const plain = (name: string): string =>
    lastPart(name)
      .replace(/^I(?=[A-Z][a-z])|_/g, '')
      .toLowerCase();
  const isNamed =
    (name: string) =>
    (it: { name: string }): boolean =>
      plain(it.name) === plain(name);
  const excused = lost.filter(({ change, source, after, name, node }) => {
    const body = bodyOf(source, name, node);
    const isDead = (it: Finding): boolean =>
      asksForDeletion(it) &&
      it.file === source.path &&
      (it.line <= 1 || spansLine(node, it.line)) &&
      isAbout(it, lastPart(name));
    // A class that only held static methods may give way to plain functions.
    const methods = lost.filter((it) => it.source === source && it.name.startsWith(`${name}.`));
    const isDissolved = methods.length > 0 && methods.every((it) => gained.some(isNamed(it.name)));
    const isEmpty = (it: Finding): boolean =>
      /empty/i.test(it.code) && it.file === source.path && spansLine(node, it.line) && body.endsWith('{ }');
    return (
      isDissolved ||
      isStillPassedOn(node, after) ||
      removed.some(isEmpty) ||
      gained.some(
        (it) => isNamed(name)(it) || isAlike(it.body, body) || (name === 'default' && it.file === change.path),
      ) ||
      removed.some(isDead)
    );
  });
  // What is renamed or dead at its source goes from the files that pass it on, too.
  const isExcused = (name: string): boolean => excused.some((it) => [name, name.split('.')[0]].includes(it.name));
  return lost
    .filter(({ name, change }) => !isExcused(name) && !(isTestMaterial(change.oldPath) && change.after !== undefined))
    .map(({ change, name, node }) => ({
      file: change.path,
      places: [...onLine(lineOf(node), 'before'), spanOf(node, 'before')],
      reason: `\`${name}\` is no longer exported.`,
      instead: 'Keep it and mend it. If it should go, say so and stop: the user can free the file with --allow-edit.',
    }));
}

/** A list of names from a module gave way to `export *` from it, or the other way round. */
function isStillPassedOn(node: TS.Node, after: Source | undefined): boolean {
  if (!after) return false;
  const { ts, file } = after;
  const old = ts.findAncestor(node, ts.isExportDeclaration);
  const moduleOf = ({ moduleSpecifier }: TS.ExportDeclaration): string | undefined =>
    moduleSpecifier && textOf(after, moduleSpecifier);
  return file.statements
    .filter(ts.isExportDeclaration)
    .some((it) => old?.moduleSpecifier && moduleOf(it) === moduleOf(old) && !it.exportClause !== !old.exportClause);
}

/** A renamed declaration may be mended at the same time. Short ones are too much like each other to tell. */
function isAlike(one: string, other: string): boolean {
  const [these, those] = [wordsOf(one), wordsOf(other)];
  return one === other || (those.length >= 10 && surplus(those, these, String).length * 5 <= those.length);
}

/** The surface, and what its objects hold: a name may move into one. */
function withMembers(source: Source | undefined): Surface {
  const surface = surfaceOf(source);
  if (!source) return surface;
  const { ts } = source;
  const held = [...surface].flatMap(([name, node]) => {
    const value = ts.isVariableDeclaration(node) ? node.initializer : node;
    const object =
      value && allNodes(ts, value).find((it) => !ts.isAssertionExpression(it) && !ts.isSatisfiesExpression(it));
    const members = object && ts.isObjectLiteralExpression(object) ? object.properties : [];
    return members.map((it): [string, TS.Node] => [`${name}.${nameOf(ts, it) ?? ''}`, it]);
  });
  return new Map([...held, ...surface]);
}

/** An unused variable inside a function does not make the function unused. */
function isAbout({ code, message }: Finding, name: string): boolean {
  return message.includes(name) || /\b(?:files?|modules?)\b/i.test(`${code} ${message}`);
}

/** The declaration with its name left out, by which a renamed one is recognised. */
function bodyOf(source: Source, name: string, node: TS.Node): string {
  const own = name.split('.').at(-1);
  const { ts } = source;
  const body = 'body' in node && ts.isFunctionLike(node) && node.body ? node.body : node;
  if (ts.isExportSpecifier(node)) return `export ${node.propertyName?.text ?? name}`;
  return textOf(source, body)
    .split(' ')
    .filter((token) => token !== own)
    .join(' ');
}

export function surfaceOf(source: Source | undefined): Surface {
  if (!source || source.component) return new Map();
  const { ts, file } = source;
  const exported = new Map(file.statements.flatMap((statement) => exportsOf(statement, source)));
  const methods = file.statements
    .filter(ts.isClassDeclaration)
    .filter(({ name }) => exported.has(name?.text ?? 'default'))
    .flatMap(({ name, members }) =>
      members
        .filter((it) => !ts.isConstructorDeclaration(it) && (ts.isFunctionLike(it) || ts.isPropertyDeclaration(it)))
        .filter((it) => !hasModifier(ts, it, ts.SyntaxKind.PrivateKeyword) && /^[^#_]/.test(nameOf(ts, it) ?? ''))
        .map((it) => ({ name: `${name?.text ?? 'default'}.${nameOf(ts, it)}`, member: it })),
    );
  // A method may become a property that holds a function, but a plain field may go: it is often redeclared.
  const isCallable = (it: TS.ClassElement): boolean =>
    !ts.isPropertyDeclaration(it) || (it.initializer !== undefined && ts.isFunctionLike(it.initializer));
  for (const { name, member } of methods) if (isCallable(member)) exported.set(name, member);
  return exported;
}

function exportsOf(node: TS.Statement, source: Source): [string, TS.Node][] {
  const { ts } = source;
  if (ts.isExportDeclaration(node)) {
    const clause = node.exportClause;
    if (!clause) return [[`* from ${node.moduleSpecifier?.getText().replace(/^.*\/|(?:\.\w+)?["']/g, '')}`, node]];
    return ts.isNamedExports(clause) ? clause.elements.map((it) => [it.name.text, it]) : [[clause.name.text, node]];
  }
  if (ts.isExportAssignment(node)) return namesOfValue(node.expression, ts);
  if (ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression)) {
    const target = /^(?:module\.exports|(?:module\.)?exports\.(\w+))$/.exec(node.expression.left.getText());
    if (!target) return [];
    return target[1] ? [[target[1], node]] : namesOfValue(node.expression.right, ts);
  }
  if (!hasModifier(ts, node, ts.SyntaxKind.ExportKeyword)) return [];
  if (!ts.isVariableStatement(node)) return [[nameOf(ts, node) ?? 'default', node]];
  return node.declarationList.declarations.flatMap((declaration): [string, TS.Node][] =>
    [declaration, ...allNodes(ts, declaration.name).filter(ts.isBindingElement)].flatMap((it) =>
      ts.isIdentifier(it.name) ? [[it.name.text, it]] : [],
    ),
  );
}

/** A default export goes by its own name where it has one, so that it may become a named export. */
function namesOfValue(value: TS.Expression, ts: Source['ts']): [string, TS.Node][] {
  if (ts.isIdentifier(value)) return [[value.text, value]];
  const isList =
    ts.isObjectLiteralExpression(value) &&
    value.properties.length > 0 &&
    value.properties.every(ts.isShorthandPropertyAssignment);
  return isList ? value.properties.map((it) => [nameOf(ts, it) ?? '', it]) : [['default', value]];
}
