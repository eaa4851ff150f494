import type TS from 'typescript';
import {
  annotationOf,
  assignedAt,
  branchesOf,
  descendantsOf,
  expressionAround,
  isHolder,
  nameOf,
  returnedBy,
  type View,
} from './nodes.js';
import { declarationsAt, usesOf } from './uses.js';

/** Keeps one odd expression from costing more than a moment. */
const MOST_STEPS = 200;

/**
 * Follows the types of these expressions back through variables, properties and calls. Gives the declarations that
 * `isOrigin` accepts, nearest first, and looks no further behind those.
 */
export function originsOf(
  view: View,
  start: readonly TS.Node[],
  isOrigin: (declaration: TS.Node) => boolean,
): TS.Node[] {
  const origins = new Set<TS.Node>();
  const queue = new Set(start);
  for (const node of queue) {
    if (queue.size > MOST_STEPS) break;
    const declarations = declarationsBehind(view, node);
    const found = declarations.filter(isOrigin);
    for (const origin of found) origins.add(origin);
    if (found.length > 0) continue;
    for (const next of [...declarations.flatMap((it) => inputsOf(view, it)), ...operandsOf(view, node)])
      queue.add(next);
  }
  return [...origins];
}

/** The value that an error is about. The compiler often marks the target of an assignment instead. */
export function valueAt({ ts }: View, marked: TS.Node): TS.Node {
  const { parent } = marked;
  if (ts.isSourceFile(marked)) return marked;
  if (ts.isReturnStatement(marked)) return marked.expression ?? marked;
  if (ts.isParameter(marked)) return marked.initializer ?? marked;
  if (nameOf(ts, parent) === marked && (isHolder(ts, parent) || ts.isPropertyAssignment(parent))) {
    return parent.initializer ?? marked;
  }
  if (ts.isJsxAttribute(parent) && parent.initializer && ts.isJsxExpression(parent.initializer)) {
    return parent.initializer.expression ?? marked;
  }
  return assignedAt(ts, expressionAround(ts, marked)) ?? marked;
}

/** The parameter that receives this argument. */
export function parameterFor({ ts, checker }: View, argument: TS.Node): TS.ParameterDeclaration | undefined {
  const call = argument.parent;
  if (!ts.isCallOrNewExpression(call)) return undefined;
  const index = call.arguments?.findIndex((it) => it === argument) ?? -1;
  if (index < 0 || call.arguments?.slice(0, index + 1).some(ts.isSpreadElement)) return undefined;
  const parameters = (checker.getResolvedSignature(call)?.parameters ?? []).map((it) => it.valueDeclaration);
  const parameter = parameters[Math.min(index, parameters.length - 1)];
  if (!parameter || !ts.isParameter(parameter)) return undefined;
  return index < parameters.length || parameter.dotDotDotToken ? parameter : undefined;
}

/** The declaration that a written type is part of. */
export function declarationAround({ ts }: View, node: TS.Node): TS.Node {
  return ts.findAncestor(node, (it) => !ts.isTypeNode(it)) ?? node;
}

function declarationsBehind(view: View, node: TS.Node): readonly TS.Node[] {
  const { ts, checker } = view;
  if (ts.isMemberName(node)) {
    const isPattern = ts.isBindingElement(node.parent) && node.parent.name === node;
    return isPattern ? [node.parent, ...propertiesBoundBy(view, node.parent)] : declarationsAt(view, node);
  }
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
    const owner = checker.getNonNullableType(checker.getTypeAtLocation(node.expression));
    const named = ts.isPropertyAccessExpression(node)
      ? declarationsAt(view, node.name)
      : propertiesNamed(owner, checker.getTypeAtLocation(node.argumentExpression));
    return named.length > 0 ? named : checker.getIndexInfosOfType(owner).flatMap((it) => it.declaration ?? []);
  }
  if (ts.isIndexedAccessTypeNode(node)) {
    return propertiesNamed(checker.getTypeFromTypeNode(node.objectType), checker.getTypeFromTypeNode(node.indexType));
  }
  const signature = ts.isCallExpression(node) ? checker.getResolvedSignature(node)?.declaration : undefined;
  return signature ? [declarationAround(view, signature)] : [];
}

function propertiesNamed(owner: TS.Type, key: TS.Type): TS.Declaration[] {
  const names = (key.isUnion() ? key.types : [key]).flatMap((it) => (it.isStringLiteral() ? [it.value] : []));
  return names.flatMap((name) => owner.getProperty(name)?.declarations ?? []);
}

export function propertiesBoundBy({ ts, checker }: View, element: TS.BindingElement): TS.Declaration[] {
  const name = element.propertyName ?? element.name;
  if (!ts.isObjectBindingPattern(element.parent) || !ts.isIdentifier(name)) return [];
  return (
    checker.getNonNullableType(checker.getTypeAtLocation(element.parent)).getProperty(name.text)?.declarations ?? []
  );
}

/** What the compiler infers or narrows a declaration's type from. */
function inputsOf(view: View, declaration: TS.Node): TS.Node[] {
  const { ts } = view;
  if (declaration.getSourceFile().isDeclarationFile) return [];
  const written = annotationOf(ts, declaration);
  const lookups = written ? [written, ...descendantsOf(written)].filter(ts.isIndexedAccessTypeNode) : [];
  if (ts.isFunctionLike(declaration)) return written ? lookups : returnedBy(ts, declaration);
  if (ts.isPropertyAssignment(declaration)) return [declaration.initializer];
  if (ts.isShorthandPropertyAssignment(declaration)) return [declaration.name];
  if (ts.isBindingElement(declaration)) return [declaration.name, ...inputsOf(view, declaration.parent.parent)];
  if (!isHolder(ts, declaration)) return lookups;
  const initial = declaration.initializer ? [declaration.initializer] : [];
  if (ts.isPropertyDeclaration(declaration)) return written ? lookups : initial;
  const outer = declaration.parent.parent;
  const context = ts.isForOfStatement(outer) || (ts.isCallExpression(outer) && !written) ? [outer.expression] : [];
  const siblings = ts.isCallExpression(outer) && !written ? outer.arguments.filter((it) => !ts.isFunctionLike(it)) : [];
  const isConstant = ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
  const assigned = isConstant ? [] : usesOf(view, declaration).flatMap((use) => assignedAt(ts, use) ?? []);
  return [...lookups, ...initial, ...context, ...siblings, ...assigned];
}

/** The parts of an expression that its type may come from. */
function operandsOf({ ts, checker }: View, node: TS.Node): readonly TS.Node[] {
  if (ts.isCallOrNewExpression(node)) {
    const declaration = checker.getResolvedSignature(node)?.declaration;
    const isGeneric = ts.isNewExpression(node) || declaration?.typeParameters !== undefined;
    return [node.expression, ...(isGeneric ? (node.arguments ?? []) : [])];
  }
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) return [node.expression];
  if (ts.isAssertionExpression(node) || ts.isSpreadElement(node) || ts.isSpreadAssignment(node))
    return [node.expression];
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  if (ts.isObjectLiteralExpression(node)) return node.properties;
  if (ts.isPropertyAssignment(node)) return [node.initializer];
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (ts.isFunctionLike(node)) return returnedBy(ts, node);
  const branches = branchesOf(ts, node);
  return branches.length === 0 && ts.isBinaryExpression(node) ? [node.left, node.right] : branches;
}
