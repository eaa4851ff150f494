import type TS from 'typescript';
import type { Compiler } from '../compiler.js';

/** One version of a file, parsed. */
export interface Source {
  ts: Compiler;
  /** Relative to `cwd`. */
  path: string;
  /** For a component: its scripts and its template's expressions, each on the line where it is written. */
  file: TS.SourceFile;
  component?: Component;
}

/** A file that holds both scripts and a template. */
export interface Component {
  /** The scripts, and the template's expressions as statements, each on the line where it is written. */
  code: string;
  extension: 'ts' | 'tsx' | 'js' | 'jsx';
  /** The `lang` of the template, if it is not HTML. */
  templateLanguage: string | undefined;
  /** The comments outside scripts and styles, as offsets into the file. */
  comments: Range[];
  errors: { line: number; message: string }[];
  /** How many parts are not compiled as they stand here, by `v-pre` or `src`. */
  unread: number;
}

export interface Range {
  start: number;
  end: number;
}

const flattened = new WeakMap<TS.Node, TS.Node[]>();

/** The nodes of one kind under `root`, itself included, in the order of the text. */
export function nodesOf<T extends TS.Node>(
  { ts, file }: Source,
  isWanted: (node: TS.Node) => node is T,
  root: TS.Node = file,
): T[] {
  return allNodes(ts, root).filter((node) => isWanted(node));
}

/** No recursion: generated code can nest deeper than the stack. */
export function allNodes(ts: Compiler, root: TS.Node): TS.Node[] {
  const known = flattened.get(root);
  if (known) return known;
  const nodes: TS.Node[] = [];
  for (let stack = [root], node; (node = stack.pop()); ) {
    nodes.push(node);
    for (const child of childrenOf(ts, node).reverse()) stack.push(child);
  }
  flattened.set(root, nodes);
  return nodes;
}

export function childrenOf(ts: Compiler, node: TS.Node): TS.Node[] {
  const children: TS.Node[] = [];
  ts.forEachChild(node, (child) => void children.push(child));
  return children;
}

/** From 1. */
export function lineOf(node: TS.Node, position = node.getStart()): number {
  return node.getSourceFile().getLineAndCharacterOfPosition(position).line + 1;
}

export function spansLine(node: TS.Node, line: number): boolean {
  return lineOf(node) <= line && line <= lineOf(node, node.end);
}

/** The expression inside parentheses, `!` and `satisfies`. */
export function unwrap(ts: Compiler, expression: TS.Expression): TS.Expression {
  let inner = expression;
  while (ts.isParenthesizedExpression(inner) || ts.isNonNullExpression(inner) || ts.isSatisfiesExpression(inner)) {
    inner = inner.expression;
  }
  return inner;
}

export function nameOf(ts: Compiler, node: TS.Node): string | undefined {
  const { name } = node as TS.NamedDeclaration;
  if (!name || ts.isPropertyAccessExpression(node)) return undefined;
  return ts.isMemberName(name) || ts.isStringLiteralLike(name) ? name.text : undefined;
}

/** The names of the declarations around a node and its own, outermost first, as in `Cart.total.line`. */
export function placeOf(ts: Compiler, node: TS.Node): string {
  const names: string[] = [];
  for (let at: TS.Node | undefined = node; at; at = at.parent) {
    const name = ts.isConstructorDeclaration(at) ? 'constructor' : nameOf(ts, at);
    if (name !== undefined) names.unshift(name);
  }
  return names.join('.');
}

export function hasModifier(ts: Compiler, node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (ts.canHaveModifiers(node) && ts.getModifiers(node)?.some((modifier) => modifier.kind === kind)) === true;
}

export type FunctionWithBody = TS.FunctionLikeDeclaration & { body: TS.ConciseBody };

export function isFunctionWithBody(ts: Compiler, node: TS.Node): node is FunctionWithBody {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined;
}
