import type { Finding } from '@ralph/core';
import type TS from 'typescript';
import {
  assignedAt,
  descendantsOf,
  isHolder,
  nameOf,
  nodeAt,
  nullishIn,
  POSSIBLY_NULLISH,
  type View,
} from './nodes.js';
import { declarationAround, originsOf, valueAt } from './origins.js';
import { isNullishLiteral, isWrittenNullable } from './presence.js';
import { slotFor } from './slots.js';
import { inheritedBy } from './uses.js';

/** The marked name is that of a declaration which lacks a type or a value. */
const ABOUT_DECLARATION = new Set([2564, 7008, 7010, 7022, 7023, 7034]);
const ABOUT_PARAMETER = new Set([7006, 7019, 7031]);
const NOT_ASSIGNABLE = new Set([2322, 2345, 2375, 2379, 2412, 2739, 2740, 2741, 2769]);
const NO_SUCH_MEMBER = new Set([2339, 2551, 7015, 7053]);

/** The declaration to look at first for this error. It is never one of the standard library, which nobody can change. */
export function causeOf(view: View, file: TS.SourceFile, finding: Finding): TS.Node | undefined {
  const { ts } = view;
  const code = Number(finding.code.replace(/^TS/, ''));
  const lineStart = file.getLineStarts()[finding.line - 1];
  if (lineStart === undefined || finding.column === undefined) return undefined;
  const marked = markedAt(view, file, lineStart + finding.column - 1, code, finding.message);
  if (!marked) return undefined;
  if (ABOUT_DECLARATION.has(code)) return marked.parent;
  if (ABOUT_PARAMETER.has(code)) return ts.findAncestor(marked, ts.isFunctionLike);
  if (code === 2416) return inheritedBy(view, marked.parent).findLast((it) => isOwn(view, it));
  const value = valueAt(view, marked);
  const target = NOT_ASSIGNABLE.has(code) ? receiverOf(view, marked, value) : undefined;
  if (isNullishLiteral(ts, value) || ts.isReturnStatement(value)) return target ?? nearest(view, marked);
  if (nullishIn(ts, view.checker.getTypeAtLocation(value)).length === 0) return target ?? nearest(view, value);
  const origin = nullishOrigin(view, value);
  return failedGuard(view, value, origin) ?? origin;
}

/** The declaration whose type the value does not fit. */
function receiverOf(view: View, marked: TS.Node, value: TS.Node): TS.Node | undefined {
  const { ts } = view;
  const slot = slotFor(view, value);
  if (slot && isOwn(view, slot)) return declarationAround(view, slot);
  // What `list.push(x)` or `f.apply(0, x)` takes is decided by `list` and `f`.
  const callee = ts.isCallExpression(value.parent) ? value.parent.expression : undefined;
  if (callee && callee !== value && ts.isPropertyAccessExpression(callee)) return nearest(view, callee.expression);
  const inferred = assignedAt(ts, marked) && nearest(view, marked);
  return inferred && startsEmpty(view, inferred) ? inferred : undefined;
}

function nullishOrigin(view: View, value: TS.Node): TS.Node | undefined {
  const { ts, checker } = view;
  // A member that only some types of a union promise is explained by whatever was declared as that union.
  const owner = ts.isPropertyAccessExpression(value) ? value.expression : undefined;
  if (owner && checker.getNonNullableType(checker.getTypeAtLocation(owner)).isUnion()) return nearest(view, owner);
  const isOrigin = (it: TS.Node): boolean => isOwn(view, it) && (isWrittenNullable(view, it) || startsEmpty(view, it));
  return originsOf(view, [value], isOrigin)[0] ?? nearest(view, value);
}

/** `let point = null` and `{ point: null }` are as nullable as if it were written. */
function startsEmpty({ ts }: View, declaration: TS.Node): boolean {
  const isUntyped = ts.isPropertyAssignment(declaration) || (isHolder(ts, declaration) && !declaration.type);
  return isUntyped && declaration.initializer !== undefined && isNullishLiteral(ts, declaration.initializer);
}

/** A finding gives only the start of its span, which several nested expressions share. */
function markedAt(view: View, file: TS.SourceFile, start: number, code: number, message: string): TS.Node | undefined {
  const { ts, checker } = view;
  const first = nodeAt(file, start, start + 1);
  if (ts.isSourceFile(first)) return undefined;
  const chain = [first];
  for (let node = first.parent; ts.isExpression(node) && node.getStart() === start; node = node.parent)
    chain.push(node);
  if (POSSIBLY_NULLISH.has(code)) {
    const empty = chain.filter((node) => nullishIn(ts, checker.getTypeAtLocation(node)).length > 0);
    return empty.find((node) => message.includes(`'${node.getText()}'`)) ?? empty.at(-1) ?? first;
  }
  if (NO_SUCH_MEMBER.has(code)) {
    const access = chain.find(ts.isElementAccessExpression) ?? first.parent;
    return ts.isElementAccessExpression(access) || ts.isPropertyAccessExpression(access) ? access.expression : first;
  }
  return NOT_ASSIGNABLE.has(code) ? (chain.find((node) => assignedAt(ts, node)) ?? chain.at(-1)) : first;
}

/** A test such as `isNil(v): v is null` that was meant to rule out both null and undefined, and did not. */
function failedGuard(view: View, value: TS.Node, origin: TS.Node | undefined): TS.Node | undefined {
  const { ts, checker } = view;
  const scope = ts.findAncestor(value, ts.isFunctionLike);
  const names = [value.getText(), origin && nameOf(ts, origin)?.getText()];
  for (const call of scope ? descendantsOf(scope).filter(ts.isCallExpression) : []) {
    if (call.pos > value.pos || !call.arguments[0] || !names.includes(call.arguments[0].getText())) continue;
    const signature = checker.getResolvedSignature(call);
    const type = signature && checker.getTypePredicateOfSignature(signature)?.type;
    if (type && signature.declaration && nullishIn(ts, type).length === 1)
      return declarationAround(view, signature.declaration);
  }
  return undefined;
}

/** The first declaration on the way back that is more than another name for something. */
function nearest(view: View, value: TS.Node): TS.Node | undefined {
  const { ts } = view;
  const isAlias = (node: TS.Node): boolean => {
    const initial = ts.isVariableDeclaration(node) && !node.type ? node.initializer : undefined;
    const isAccess = initial && (ts.isPropertyAccessExpression(initial) || ts.isElementAccessExpression(initial));
    return ts.isBindingElement(node) || !!isAccess || (!!initial && ts.isIdentifier(initial));
  };
  return originsOf(
    view,
    [value],
    (it) => isOwn(view, it) && !ts.isSourceFile(it) && !isAlias(it) && !isWrapper(view, it),
  )[0];
}

/** A library's `value: T`, as in Vue's `Ref`, only passes on the type that its owner was given. */
function isWrapper({ ts, checker }: View, node: TS.Node): boolean {
  if (!node.getSourceFile().isDeclarationFile) return false;
  const isValue = ts.isPropertySignature(node) || ts.isPropertyDeclaration(node) || ts.isAccessor(node);
  const symbol = isValue ? checker.getSymbolAtLocation(node.name) : undefined;
  return !!symbol && checker.getTypeOfSymbol(symbol).isTypeParameter();
}

function isOwn({ program }: View, node: TS.Node): boolean {
  return !program.isSourceFileDefaultLibrary(node.getSourceFile());
}
