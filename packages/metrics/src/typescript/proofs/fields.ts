import type TS from 'typescript';
import { lineageOf, lineagesThrough } from '../analysis/classes.js';
import { assignedAt, nullishIn, type View } from '../analysis/nodes.js';
import { testsPresence } from '../analysis/presence.js';
import { declarationsAt, mentionsOf, usesOf } from '../analysis/uses.js';
import { hasModifier, lineOf } from '../syntax/parse.js';
import { definesFields, setDuringConstruction } from './construction.js';
import { bare, constantValueOf } from './expressions.js';

/** These watch or read a field, and give it no value. */
const ONLY_WATCHES =
  /^(?:observable|computed|action|tracked|state|track|reactive|readonly|deprecated|override|enumerable|nonenumerable|exclude|output|hostbinding|watch)$/i;
/** With these, the framework may leave the field empty. */
const MAY_STAY_EMPTY =
  /^@[\w.]*(?:Optional|ValidateIf|DeleteDateColumn)|\b(?:nullable|optional|allowNull)\s*:\s*true|\b(?:required|select)\s*:\s*false/;

/** Why a field that has no initialiser has a value by the time that it is read. Undefined when in doubt. */
export function whyFilled(view: View, field: TS.PropertyDeclaration): string | undefined {
  const { ts } = view;
  if (!ts.isMemberName(field.name) || hasModifier(ts, field, ts.SyntaxKind.StaticKeyword)) return undefined;
  return byConstructors(view, field, field.name.text) ?? byPrototype(view, field) ?? byDecorator(view, field);
}

/** A subclass may replace the method that sets the field, so each class that can be built is followed. */
function byConstructors(view: View, field: TS.PropertyDeclaration, name: string): string | undefined {
  const { ts } = view;
  const all = lineagesThrough(view, field.parent);
  const built = all.filter(([it]) => it && !hasModifier(ts, it, ts.SyntaxKind.AbstractKeyword));
  let first: TS.Node | undefined;
  for (const lineage of built.length > 0 ? built : all) {
    const write = setDuringConstruction(view, lineage, name);
    if (!write) return undefined;
    first ??= write;
  }
  const member = ts.findAncestor(first, ts.isClassElement);
  if (!member || !ts.isClassLike(member.parent)) return undefined;
  const isOwn = member.parent === field.parent;
  const owner = `\`${member.parent.name?.text ?? 'class'}\``;
  if (!isOwn && !lineageOf(view, field.parent).includes(member.parent))
    return `every subclass sets it while it is built, as ${owner} does`;
  if (ts.isConstructorDeclaration(member) || member.name?.getText() === name)
    return isOwn ? 'the constructor sets it' : `the base class ${owner} sets it`;
  return `the constructor calls \`${member.name?.getText()}\`${isOwn ? '' : ` of ${owner}`}, which sets it`;
}

/** `Shape.prototype.kind = 'shape'`, also by way of a constant, in code that runs when the class's file is loaded. */
function byPrototype(view: View, field: TS.PropertyDeclaration): string | undefined {
  const { ts, checker } = view;
  if (definesFields(view)) return undefined;
  const lineage = new Set<TS.Node>(lineageOf(view, field.parent));
  const write = mentionsOf(view, field).find(({ parent }) => {
    const value = assignedAt(ts, parent);
    if (!value || !ts.isPropertyAccessExpression(parent)) return false;
    const target = constantValueOf(view, parent.expression) ?? bare(view, parent.expression);
    if (!ts.isPropertyAccessExpression(target) || target.name.text !== 'prototype') return false;
    const owner = declarationsAt(view, target.expression).find((it) => lineage.has(it));
    return (
      owner?.getSourceFile() === parent.getSourceFile() &&
      runsOnLoad(view, parent.parent) &&
      nullishIn(ts, checker.getTypeAtLocation(bare(view, value))).length === 0
    );
  });
  if (!write) return undefined;
  const where = write.getSourceFile() === field.getSourceFile() ? `line ${lineOf(write)}` : "its base class's file";
  return `${where} sets it on the prototype`;
}

function runsOnLoad(view: View, node: TS.Node): boolean {
  const { ts } = view;
  const { parent } = node;
  if (ts.isSourceFile(parent)) return true;
  const isCalled = ts.isCallExpression(parent) && parent.expression === node;
  if (ts.isFunctionLike(node)) {
    const call = ts.findAncestor(parent, (it) => !ts.isParenthesizedExpression(it));
    if (!call || !ts.isCallExpression(call) || bare(view, call.expression) !== node) return false;
  }
  const isStraight =
    isCalled ||
    ts.isExpressionStatement(parent) ||
    ts.isParenthesizedExpression(parent) ||
    ts.isFunctionExpression(parent) ||
    ts.isArrowFunction(parent) ||
    ts.isClassStaticBlockDeclaration(parent) ||
    ts.isClassDeclaration(parent) ||
    (ts.isBlock(parent) && !parent.statements.some((it) => it.end <= node.pos && /\breturn\b/.test(it.getText()))) ||
    (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) ||
    (ts.isPropertyDeclaration(parent) && hasModifier(ts, parent, ts.SyntaxKind.StaticKeyword));
  return isStraight && runsOnLoad(view, parent);
}

/** This takes the framework at its word, unless the decorators or the class itself reckon with an empty field. */
function byDecorator(view: View, field: TS.PropertyDeclaration): string | undefined {
  const { ts } = view;
  const decorators = (ts.getDecorators(field) ?? []).map((it) => it.getText());
  const name = decorators
    .map((it) => /^@([\w$.]+)/.exec(it)?.[1])
    .find((it) => it && !it.split('.').some((word) => ONLY_WATCHES.test(word)));
  if (!name || decorators.some((it) => MAY_STAY_EMPTY.test(it))) return undefined;
  const isDoubted = usesOf(view, field).some(
    (use) => ts.findAncestor(use, ts.isClassLike) === field.parent && testsPresence(view, use) && !isFlag(view, field),
  );
  return isDoubted ? undefined : `the framework behind \`@${name}\` fills it`;
}

/** A test of a boolean asks for its value, and not whether it has one. */
function isFlag({ ts }: View, { type }: TS.PropertyDeclaration): boolean {
  return type?.kind === ts.SyntaxKind.BooleanKeyword;
}
