// The head of a declaration is what it says of its type: all its text but for a body, a first value or members.
import type TS from 'typescript';
import { bodyOf, isHolder } from '../../typescript/analysis/nodes.js';
import type { Compiler } from '../../typescript/compiler.js';
import { hasModifier, placeOf, type Source } from '../../typescript/syntax/parse.js';

/** The first and last position of a declaration's head. */
export function headOf(ts: Compiler, node: TS.Node): { start: number; end: number } {
  const value = valueOf(ts, node);
  const inner = value && ts.isFunctionLike(value) ? value : node;
  const rest = bodyOf(ts, inner) ?? value ?? membersIn(ts, node);
  return { start: node.getStart(), end: rest?.pos ?? node.end };
}

/** The heads of a file's exports and types, and of their members, by name. Overloads share one entry. */
export function headsOf({ ts, file }: Source): Map<string, { text: string; nodes: TS.Node[] }> {
  const heads = new Map<string, { text: string; nodes: TS.Node[] }>();
  const add = (node: TS.Node): void => {
    if (hasModifier(ts, node, ts.SyntaxKind.PrivateKeyword) || ts.isClassStaticBlockDeclaration(node)) return;
    const name = placeOf(ts, node) || 'default';
    const { start, end } = headOf(ts, node);
    const head = heads.get(name) ?? { text: '', nodes: [] };
    const written = file.text
      .slice(start, end)
      .replace(/\/\*[^]*?\*\/|(?<!:)\/\/.*/g, '')
      .replace(/\s+/g, ' ');
    // A `!` after a field's name is an assertion, and is listed as one.
    head.text += `${head.text && '; '}${written.replace('!:', ':').replace(/^(?:export |declare )+| ?(?:=>|[=;,{]) ?$/g, '')}`;
    head.nodes.push(node);
    if (!name.includes('#')) heads.set(name, head);
    membersIn(ts, node)?.forEach(add);
  };
  const visit = (node: TS.Statement): void => {
    const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
    if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) node.body.statements.forEach(visit);
    else if (!isType && !hasModifier(ts, node, ts.SyntaxKind.ExportKeyword)) return;
    else if (ts.isVariableStatement(node)) node.declarationList.declarations.forEach(add);
    else add(node);
  };
  file.statements.forEach(visit);
  return heads;
}

export function valueOf(ts: Compiler, node: TS.Node): TS.Node | undefined {
  return isHolder(ts, node) || ts.isPropertyAssignment(node) ? node.initializer : undefined;
}

function membersIn(ts: Compiler, node: TS.Node): TS.NodeArray<TS.Node> | undefined {
  const inner = ts.isTypeAliasDeclaration(node) ? node.type : node;
  const hasMembers = ts.isClassLike(inner) || ts.isInterfaceDeclaration(inner) || ts.isTypeLiteralNode(inner);
  return hasMembers ? inner.members : undefined;
}
