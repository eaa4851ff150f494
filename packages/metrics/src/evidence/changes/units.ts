import type TS from 'typescript';
import type { Compiler } from '../../typescript/compiler.js';
import { allNodes, hasModifier, isFunctionWithBody, nameOf, type Source } from '../../typescript/syntax/parse.js';
import { isTypeOnly, withoutTypes } from './erased.js';

/** A part of a module that can be run by itself. */
export interface Unit {
  /** `construction` is a class's constructor with its field initialisers, and `module` the loose statements. */
  kind: 'function' | 'value' | 'import' | 'method' | 'construction' | 'module';
  /** The same on both sides of an attempt. */
  key: string;
  /** How the module's own code reaches it, such as `['api', 'load']`. For a method, its class and then its name. */
  path: string[];
  nodes: TS.Node[];
  /** The function itself. A class with no constructor has none. */
  signature?: TS.SignatureDeclaration;
  owner?: TS.ClassLikeDeclaration;
  /** Code in other files can reach it. */
  isPublic: boolean;
}

type UnitHome = Pick<Unit, 'path' | 'isPublic'>;

/** Splits the statements of a module. Those of a component's template are to be left out. */
export function unitsOf({ ts, file }: Source, statements: readonly TS.Statement[], isComponent: boolean): Unit[] {
  const units: Unit[] = [];
  const loose: TS.Node[] = [];
  const exported = exportedNames(ts, file);
  const add = (kind: Unit['kind'], place: UnitHome, nodes: TS.Node[], rest: Partial<Unit> = {}): void => {
    const isSetter = rest.signature !== undefined && ts.isSetAccessor(rest.signature);
    const group = kind === 'method' || kind === 'construction' ? kind : '';
    units.push({ kind, key: `${group} ${place.path.join('.')}${isSetter ? '=' : ''}`, ...place, nodes, ...rest });
  };
  const within = ({ path, isPublic }: UnitHome, name: string, member?: TS.Node): UnitHome => ({
    path: [...path, name],
    isPublic: isPublic && !(member && isHidden(ts, member)),
  });

  const addValue = (place: UnitHome, holder: TS.Node, value: TS.Node | undefined): void => {
    const inner = value && withoutTypes(ts, value);
    if (inner && isFunctionWithBody(ts, inner)) add('function', place, [holder], { signature: inner });
    else if (inner && ts.isClassLike(inner)) addClass(place, inner);
    // The methods in a component's options get their `this` from the framework.
    else if (inner && ts.isObjectLiteralExpression(inner) && !isComponent) {
      const methods = inner.properties.filter((it) => nameOf(ts, it) !== undefined && functionIn(ts, it));
      for (const it of methods) addValue(within(place, nameOf(ts, it) ?? ''), it, functionIn(ts, it));
      add('value', place, methods.length > 0 ? inner.properties.filter((it) => !methods.includes(it)) : [holder]);
    } else add('value', place, [holder]);
  };

  const addClass = (place: UnitHome, owner: TS.ClassLikeDeclaration): void => {
    const parts: TS.Node[] = [...(ts.getDecorators(owner) ?? []), ...(owner.heritageClauses ?? [])];
    // Instances leave a module even where their class does not.
    const open = { ...place, isPublic: true };
    for (const member of owner.members.filter((it) => !isTypeOnly(ts, it))) {
      const [name, signature] = [nameOf(ts, member) ?? member.name?.getText(), functionIn(ts, member)];
      if (ts.isClassStaticBlockDeclaration(member)) loose.push(member);
      else if (name !== undefined && hasModifier(ts, member, ts.SyntaxKind.StaticKeyword))
        addValue(within(place, name, member), member, signature);
      else if (name !== undefined && signature)
        add('method', within(open, name, member), [member], { signature, owner });
      else parts.push(member);
    }
    add('construction', open, parts, { signature: parts.find(ts.isConstructorDeclaration), owner });
  };

  const addStatement = (node: TS.Statement, outer?: UnitHome): void => {
    const isExported = hasModifier(ts, node, ts.SyntaxKind.ExportKeyword);
    const named = (name: string): UnitHome => ({
      path: [...(outer?.path ?? []), name],
      isPublic: isExported || isComponent || exported === 'all' || exported.has(name),
    });
    const byDefault = { path: ['exports', 'default'], isPublic: true };
    const assigned = assignedPath(ts, node);
    if (isTypeOnly(ts, node) || (ts.isExportDeclaration(node) && node.exportClause)) return;
    if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node)) {
      addValue(node.name ? named(node.name.text) : byDefault, node, node);
    } else if (ts.isVariableStatement(node)) {
      for (const it of node.declarationList.declarations) {
        const [first] = boundNames(ts, it.name);
        if (first !== undefined) addValue(named(first), it, ts.isIdentifier(it.name) ? it.initializer : undefined);
      }
    } else if (ts.isImportDeclaration(node) && node.importClause) {
      for (const it of importedBy(ts, node.importClause))
        add('import', { path: [it.name?.text ?? ''], isPublic: false }, [it, node.moduleSpecifier]);
    } else if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
      if (!node.isTypeOnly) add('import', { path: [node.name.text], isPublic: false }, [node]);
    } else if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) {
      for (const inner of node.body.statements) addStatement(inner, named(node.name.text));
    } else if (ts.isExportAssignment(node)) {
      addValue(
        node.isExportEquals ? { path: ['module', 'exports'], isPublic: true } : byDefault,
        node,
        node.expression,
      );
    } else if (assigned) addValue({ path: assigned.path, isPublic: true }, node, assigned.value);
    else loose.push(node);
  };

  for (const statement of statements) addStatement(statement);
  add('module', { path: [], isPublic: true }, loose);
  return units;
}

/** Whether only its own class is meant to use a member. */
export function isHidden(ts: Compiler, member: TS.Node): boolean {
  const { PrivateKeyword, ProtectedKeyword } = ts.SyntaxKind;
  const isMarked = hasModifier(ts, member, PrivateKeyword) || hasModifier(ts, member, ProtectedKeyword);
  return isMarked || /^[_#]/.test(nameOf(ts, member) ?? '');
}

export function boundNames(ts: Compiler, name: TS.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((it) => (ts.isBindingElement(it) ? boundNames(ts, it.name) : []));
}

function functionIn(ts: Compiler, member: TS.Node): TS.SignatureDeclaration | undefined {
  const value = ts.isPropertyAssignment(member) || ts.isPropertyDeclaration(member) ? member.initializer : member;
  const inner = value && withoutTypes(ts, value);
  return inner && isFunctionWithBody(ts, inner) ? inner : undefined;
}

function importedBy(ts: Compiler, clause: TS.ImportClause): (TS.Node & { name?: TS.Identifier })[] {
  const { name, namedBindings } = clause;
  const named = namedBindings && (ts.isNamedImports(namedBindings) ? namedBindings.elements : [namedBindings]);
  return [...(name ? [clause] : []), ...(named ?? [])].filter((it) => !ts.isTypeOnlyImportDeclaration(it));
}

/** `exports.load = …`, `module.exports = …` and `Cart.prototype.add = …` declare something. */
function assignedPath(ts: Compiler, node: TS.Statement): { path: string[]; value: TS.Node } | undefined {
  if (!ts.isExpressionStatement(node) || !ts.isBinaryExpression(node.expression)) return undefined;
  const { left, operatorToken, right } = node.expression;
  const target = left.getText();
  if (operatorToken.kind !== ts.SyntaxKind.EqualsToken || !/^[\w$]+(?:\.[\w$]+)+$/.test(target)) return undefined;
  const declares = /^(?:module\.)?exports\b/.test(target) || isFunctionWithBody(ts, withoutTypes(ts, right));
  return declares ? { path: target.replace(/^exports\b/, 'module.exports').split('.'), value: right } : undefined;
}

/** The names that are exported apart from their declaration. A script with no exports shares all of its own. */
function exportedNames(ts: Compiler, file: TS.SourceFile): Set<string> | 'all' {
  const isExport = (node: TS.Statement): boolean =>
    ts.isExportDeclaration(node) || ts.isExportAssignment(node) || /^(?:module\.)?exports\b/.test(node.getText());
  const lists = file.statements.filter(isExport);
  if (lists.length === 0 && !ts.isExternalModule(file)) return 'all';
  const names = lists.flatMap((node) => allNodes(ts, node)).filter(ts.isIdentifier);
  return new Set(names.filter((it) => !ts.findAncestor(it.parent, ts.isFunctionLike)).map(({ text }) => text));
}
