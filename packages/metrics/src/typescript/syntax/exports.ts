import type TS from 'typescript';
import { allNodes, hasModifier, nameOf, type Source } from './parse.js';

/** What a module offers, by name: its exports, and the public methods of its exported classes. */
export type Surface = Map<string, TS.Node>;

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
