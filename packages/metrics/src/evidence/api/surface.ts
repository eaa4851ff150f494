import type TS from 'typescript';
import { allNodes, hasModifier, nameOf, type Source } from '../../typescript/syntax/parse.js';
import { withoutTypes } from '../changes/erased.js';

/** One typed place that other files can rely on. */
export interface Member {
  /** The top-level declaration that holds it. */
  owner: string;
  /** As a reviewer would name it, such as `Order.total` or `refund(amount)`. */
  name: string;
  /** Undefined where the type is inferred, from `node`. */
  written: string | undefined;
  /** Callers may leave it out. */
  isOptional: boolean;
  /** Code that uses the old type has to supply it, were it new. */
  isDemand: boolean;
  node: TS.Node;
}

/** The members of a file's exports, and of the local types that those mention, by a key that outlasts an edit. */
export function surfaceOf(source: Source): Map<string, Member> {
  const { ts } = source;
  const members = new Map<string, Member>();
  const textOf = (node: TS.Node | undefined): string | undefined =>
    node
      ?.getText()
      .replace(/\/\*[^]*?\*\/|(?<!:)\/\/.*/g, '')
      .replace(/\s+/g, ' ')
      .replace(/^\| /, '');

  const add = (owner: string, key: string, node: TS.Node, fields: Partial<Member>): void => {
    let unique = key;
    while (members.has(unique)) unique += "'";
    members.set(unique, { owner, name: key, node, written: undefined, isOptional: false, isDemand: false, ...fields });
  };

  const addSignature = (owner: string, name: string, node: TS.SignatureDeclaration): void => {
    addTypeParameters(owner, name, node);
    for (const [at, parameter] of node.parameters.filter((it) => it.name.getText() !== 'this').entries()) {
      const isOptional = (parameter.questionToken ?? parameter.initializer) !== undefined;
      const label = `${name}(${ts.isIdentifier(parameter.name) ? parameter.name.text : `argument ${at + 1}`})`;
      const written = textOf(parameter.type ?? ts.getJSDocType(parameter));
      add(owner, `${name}(${at})`, parameter, {
        name: label,
        written,
        isOptional,
        isDemand: !isOptional && !parameter.dotDotDotToken,
      });
    }
    if (!ts.isConstructorDeclaration(node) && !ts.isSetAccessor(node)) {
      add(owner, `${name}()`, node, { written: textOf(node.type ?? ts.getJSDocReturnType(node)) });
    }
  };

  const addTypeParameters = (
    owner: string,
    name: string,
    node: TS.Node & { typeParameters?: readonly TS.TypeParameterDeclaration[] },
  ): void => {
    for (const [at, it] of (node.typeParameters ?? []).entries()) {
      add(owner, `${name}<${at}>`, it, {
        name: `${name}<${it.name.text}>`,
        written: textOf(it.constraint) ?? 'unknown',
        isDemand: !it.default && !ts.isFunctionLike(node),
      });
    }
  };

  const addMembers = (owner: string, name: string, all: readonly TS.Node[], isDemanded: boolean): void => {
    const hasBody = (node: TS.Node): boolean => 'body' in node && node.body !== undefined;
    for (const node of all) {
      const own = ts.isConstructorDeclaration(node) ? `new ${name}` : `${name}.${nameOf(ts, node) ?? '[…]'}`;
      const isOverloaded =
        hasBody(node) && all.some((it) => it.kind === node.kind && nameOf(ts, it) === nameOf(ts, node) && !hasBody(it));
      if (hasModifier(ts, node, ts.SyntaxKind.PrivateKeyword) || own.includes('.#') || isOverloaded) continue;
      const isOptional = 'questionToken' in node && node.questionToken !== undefined;
      if (ts.isEnumMember(node)) add(owner, own, node, { written: textOf(node.initializer) ?? 'a member' });
      else if (ts.isFunctionLike(node)) {
        if (ts.isMethodSignature(node))
          add(owner, own, node, { written: 'a method', isOptional, isDemand: !isOptional });
        addSignature(owner, own, node);
      } else if (ts.isPropertySignature(node) || ts.isPropertyDeclaration(node)) {
        addHolder(owner, own, node, { isOptional, isDemand: isDemanded && !isOptional });
      }
    }
  };

  const addHolder = (
    owner: string,
    name: string,
    node: TS.Node & { type?: TS.TypeNode; initializer?: TS.Node },
    fields: Partial<Member> = {},
  ): void => {
    const value = node.initializer && withoutTypes(ts, node.initializer);
    if (node.type && ts.isTypeLiteralNode(node.type)) {
      add(owner, name, node, { ...fields, written: '{ … }' });
      addMembers(owner, name, node.type.members, true);
    } else if (!node.type && value && ts.isFunctionLike(value)) addSignature(owner, name, value);
    else add(owner, name, node, { ...fields, written: textOf(node.type ?? ts.getJSDocType(node)) });
  };

  const addDeclaration = (name: string, node: TS.Node): void => {
    if (ts.isFunctionDeclaration(node)) addSignature(name, name, node);
    else if (ts.isVariableDeclaration(node)) addHolder(name, name, node);
    else if (ts.isTypeLiteralNode(node)) addMembers(name, name, node.members, true);
    else if (ts.isEnumDeclaration(node)) addMembers(name, name, node.members, false);
    else if (ts.isTypeAliasDeclaration(node)) {
      addTypeParameters(name, name, node);
      if (ts.isTypeLiteralNode(node.type)) addMembers(name, name, node.type.members, true);
      else addHolder(name, name, node);
    } else if (ts.isInterfaceDeclaration(node) || ts.isClassDeclaration(node)) {
      addTypeParameters(name, name, node);
      const [base] = node.heritageClauses?.filter(({ token }) => token === ts.SyntaxKind.ExtendsKeyword) ?? [];
      if (base) add(name, `${name} extends`, base, { written: base.types.map(textOf).join(', '), isDemand: true });
      addMembers(name, name, node.members, ts.isInterfaceDeclaration(node));
    }
  };

  for (const [name, node] of publicDeclarations(source)) addDeclaration(name, node);
  return members;
}

function publicDeclarations({ ts, file, component }: Source): [string, TS.Node][] {
  const listed = file.statements
    .flatMap((it) =>
      ts.isExportAssignment(it) || (ts.isExportDeclaration(it) && !it.moduleSpecifier) ? allNodes(ts, it) : [],
    )
    .filter(ts.isIdentifier);
  const reached = new Set(listed.map(({ text }) => text));
  const declared: { name: string; node: TS.Node; isExported: boolean }[] = [];
  const visit = (statements: readonly TS.Statement[], prefix: string, isAmbient: boolean): void => {
    for (const statement of statements) {
      const isExported = isAmbient || hasModifier(ts, statement, ts.SyntaxKind.ExportKeyword);
      const isImplementation = (it: TS.Node): boolean =>
        ts.isFunctionDeclaration(it) &&
        !!it.body &&
        statements.some(
          (other) => other !== it && ts.isFunctionDeclaration(other) && other.name?.text === it.name?.text,
        );
      if (ts.isModuleDeclaration(statement) && statement.body && ts.isModuleBlock(statement.body)) {
        const isDeclared = isAmbient || hasModifier(ts, statement, ts.SyntaxKind.DeclareKeyword);
        if (isExported || isDeclared) visit(statement.body.statements, `${prefix}${statement.name.text}.`, isDeclared);
      } else if (!isImplementation(statement)) {
        const nodes = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
        declared.push(...nodes.map((node) => ({ name: prefix + (nameOf(ts, node) ?? 'default'), node, isExported })));
      }
    }
  };
  visit(file.statements, '', file.isDeclarationFile);
  // A component's props and events are what it offers.
  const macros = component ? allNodes(ts, file).filter(ts.isCallExpression) : [];
  for (const { expression, typeArguments: [node] = [] } of macros) {
    const name = /^define(Props|Emits)$/.exec(expression.getText())?.[1]?.toLowerCase();
    if (name && node) declared.push({ name, node, isExported: true });
  }
  const found = new Set(declared.filter(({ name, isExported }) => isExported || reached.has(name)));
  for (const { node } of found) {
    const isOutsideBodies = (it: TS.Node): boolean => !ts.findAncestor(it, ts.isBlock);
    const names = allNodes(ts, node)
      .filter(ts.isTypeReferenceNode)
      .filter(isOutsideBodies)
      .map((it) => it.typeName.getText());
    for (const it of declared) if (names.includes(it.name)) found.add(it);
  }
  return [...found].map(({ name, node }) => [name, node]);
}
