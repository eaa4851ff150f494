import { countWhile } from '@ralph/core/base';
import type TS from 'typescript';
import type { Compiler } from '../compiler.js';

/** A program, with the compiler that made it. */
export interface View {
  ts: Compiler;
  program: TS.Program;
  checker: TS.TypeChecker;
}

export function viewOf(ts: Compiler, program: TS.Program): View {
  return { ts, program, checker: program.getTypeChecker() };
}

/** The innermost node that covers this span. */
export function nodeAt(file: TS.SourceFile, start: number, end: number): TS.Node {
  const covers = (child: TS.Node | undefined): TS.Node | undefined =>
    child && child.end >= end && child.end > start && child.pos <= start && child.getStart(file) <= start
      ? child
      : undefined;
  // A list may hold thousands of statements, so it is searched by halves.
  const among = (list: readonly TS.Node[]): TS.Node | undefined =>
    covers(list[countWhile(list, (child) => child.end < end || child.end <= start)]);
  let node: TS.Node = file;
  for (;;) {
    const inner: TS.Node | undefined = node.forEachChild(covers, among);
    if (!inner) return node;
    node = inner;
  }
}

/** All nodes below `root`, in source order, but none below a node that `enters` refuses. */
export function descendantsOf(root: TS.Node, enters: (node: TS.Node) => boolean = () => true): TS.Node[] {
  const found: TS.Node[] = [];
  const visit = (node: TS.Node): void => {
    found.push(node);
    if (enters(node)) node.forEachChild(visit);
  };
  root.forEachChild(visit);
  return found;
}

export function withoutParentheses(ts: Compiler, node: TS.Node): TS.Node {
  return ts.isParenthesizedExpression(node) ? withoutParentheses(ts, node.expression) : node;
}

/** The whole expression that a name stands for: `a.b` for the `b` in it, and with the parentheses around it. */
export function expressionAround(ts: Compiler, node: TS.Node): TS.Node {
  const { parent } = node;
  const isPart =
    ts.isParenthesizedExpression(parent) || (ts.isPropertyAccessExpression(parent) && parent.name === node);
  return isPart ? expressionAround(ts, parent) : node;
}

export function isAssignment(ts: Compiler, node: TS.Node): node is TS.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { EqualsToken, BarBarEqualsToken, QuestionQuestionEqualsToken } = ts.SyntaxKind;
  return [EqualsToken, BarBarEqualsToken, QuestionQuestionEqualsToken].includes(node.operatorToken.kind);
}

/** The value that this use of a name is given, if it is the target of an assignment. */
export function assignedAt(ts: Compiler, use: TS.Node): TS.Expression | undefined {
  const { parent } = use;
  return isAssignment(ts, parent) && parent.left === use ? parent.right : undefined;
}

/** The expressions that this one may evaluate to, if it only chooses among them or passes one on. */
export function branchesOf(ts: Compiler, node: TS.Node): TS.Expression[] {
  if (ts.isParenthesizedExpression(node) || ts.isAwaitExpression(node)) return [node.expression];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (!ts.isBinaryExpression(node)) return [];
  const { AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken, CommaToken } = ts.SyntaxKind;
  const { kind } = node.operatorToken;
  if (kind === AmpersandAmpersandToken) return [node.left, node.right];
  return isAssignment(ts, node) || [BarBarToken, QuestionQuestionToken, CommaToken].includes(kind) ? [node.right] : [];
}

export function bodyOf(ts: Compiler, node: TS.Node): TS.Node | undefined {
  return ts.isFunctionLike(node) && 'body' in node ? node.body : undefined;
}

export function returnedBy(ts: Compiler, fn: TS.Node): TS.Node[] {
  const body = bodyOf(ts, fn);
  if (!body) return [];
  if (!ts.isBlock(body)) return [body];
  return descendantsOf(body, (node) => !ts.isFunctionLike(node)).flatMap((node) =>
    ts.isReturnStatement(node) && node.expression ? [node.expression] : [],
  );
}

export type Holder = TS.VariableDeclaration | TS.ParameterDeclaration | TS.PropertyDeclaration;

/** A declaration that can have both a type and an initial value. */
export function isHolder(ts: Compiler, node: TS.Node): node is Holder {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isPropertyDeclaration(node);
}

/** The written type of a variable, parameter or property, or the written return type of a function. */
export function annotationOf(ts: Compiler, node: TS.Node): TS.TypeNode | undefined {
  return isHolder(ts, node) || ts.isPropertySignature(node) || ts.isFunctionLike(node) ? node.type : undefined;
}

export function nameOf(ts: Compiler, node: TS.Node): TS.Node | undefined {
  const isNamed =
    isHolder(ts, node) ||
    ts.isBindingElement(node) ||
    ts.isClassElement(node) ||
    ts.isTypeElement(node) ||
    ts.isObjectLiteralElement(node) ||
    ts.isFunctionLike(node) ||
    ts.isClassLike(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isTypeParameterDeclaration(node);
  return isNamed ? node.name : undefined;
}

export function membersOf(type: TS.Type): readonly TS.Type[] {
  return type.isUnion() ? type.types : [type];
}

export type Nullish = 'null' | 'undefined';

/** The errors that say that a value is possibly null, undefined or both. */
export const POSSIBLY_NULLISH = new Set([2531, 2532, 2533, 2721, 2722, 2723, 18047, 18048, 18049]);

export function nullishIn(ts: Compiler, type: TS.Type): Nullish[] {
  const has = (flag: TS.TypeFlags): boolean => membersOf(type).some((member) => member.flags & flag);
  return (['null', 'undefined'] as const).filter((it) =>
    has(it === 'null' ? ts.TypeFlags.Null : ts.TypeFlags.Undefined),
  );
}
