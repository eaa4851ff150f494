import type TS from 'typescript';
import { lineageOf } from '../../typescript/analysis/classes.js';
import { assignedAt, bodyOf, descendantsOf, isAssignment, type View } from '../../typescript/analysis/nodes.js';
import { isTreatedAsOptional } from '../../typescript/analysis/presence.js';
import { declarationsAt, inheritedBy, mentionsOf, usesOf } from '../../typescript/analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { isPrinted } from './plausible.js';
import { makeOptional } from './widening.js';

const SETUP_METHOD = /^_*(init|setup|setUp|created|mounted|connectedCallback|componentDidMount)|Init(ialize)?$/;

/** A field that the constructor does not set. It is optional only if it really can be unset. */
export function unsetField(draft: Draft, { node }: Marked): Fix[] {
  const { ts } = draft;
  const field = node.parent;
  const original = draft.original(field);
  if (!original || !ts.isPropertyDeclaration(original) || !ts.isPropertyDeclaration(field)) return [];
  // A framework sets a decorated field, and the base class one that is only declared again here.
  if (ts.getDecorators(field)?.length || !ts.isMemberName(field.name)) return [];
  const lineage = new Set<TS.Node>(lineageOf(draft, field.parent));
  if (inheritedBy(draft, field).some((base) => lineage.has(base.parent) && !isAbstract(draft, base))) return [];
  const setup = setupOf(draft, field.parent, field.name.text);
  if (setup === 'always' || isSetOnPrototype(draft, field)) return [];
  if (isTreatedAsOptional(draft, field)) return [makeOptional(original, true)];
  return setup === 'never' && isSetLater(draft, field) && !isPrinted(draft, field)
    ? [makeOptional(original, false)]
    : [];
}

/** With no write in sight, reflection or a mixin sets it. A subclass or a life-cycle hook sets it before any use. */
function isSetLater(view: View, field: TS.PropertyDeclaration): boolean {
  const { ts } = view;
  const writers = usesOf(view, field)
    .filter((use) => assignedAt(ts, use))
    .map((use) => ts.findAncestor(use, ts.isClassElement));
  const isSetup = (member: TS.ClassElement | undefined): boolean =>
    !!member && (ts.isConstructorDeclaration(member) || SETUP_METHOD.test(member.name?.getText() ?? ''));
  return writers.length > 0 && !writers.some(isSetup) && !ts.getDecorators(field.parent)?.length;
}

function isAbstract({ ts }: View, member: TS.Declaration): boolean {
  return (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Abstract) !== 0;
}

type Setup = 'always' | 'sometimes' | 'never';

/** Whether the constructors, or the methods that they call, set this field. */
function setupOf(view: View, owner: TS.ClassLikeDeclaration, field: string): Setup {
  const { ts, checker } = view;
  const classes = lineageOf(view, owner);
  const methodsNamed = (name: string): TS.Node[] =>
    classes.flatMap(({ members }) =>
      members.filter((it) => it.name && ts.isMemberName(it.name) && it.name.text === name),
    );
  const results = new Map<TS.Node, Setup>();
  const best = (list: Setup[]): Setup => (['always', 'sometimes'] as const).find((it) => list.includes(it)) ?? 'never';
  const ofMethod = (method: TS.Node): Setup => {
    const body = bodyOf(ts, ts.isPropertyDeclaration(method) ? (method.initializer ?? method) : method);
    if (body && !results.has(method)) results.set(method, 'never').set(method, ofNode(body));
    return results.get(method) ?? 'never';
  };
  const isOwn = (it: TS.Node): it is TS.PropertyAccessExpression =>
    ts.isPropertyAccessExpression(it) &&
    (it.expression.kind === ts.SyntaxKind.SuperKeyword || checker.getTypeAtLocation(it.expression).isTypeParameter());
  const ofNode = (node: TS.Node): Setup => {
    if (ts.isFunctionLike(node)) return 'never';
    if (isAssignment(ts, node) && isOwn(node.left) && node.left.name.text === field) return 'always';
    if (ts.isIfStatement(node)) {
      const arms = [ofNode(node.thenStatement), node.elseStatement ? ofNode(node.elseStatement) : 'never'];
      return arms[0] === arms[1] ? best([ofNode(node.expression), ofNode(node.thenStatement)]) : 'sometimes';
    }
    const inner = descendantsOf(node, () => false).map(ofNode);
    const callee = ts.isCallExpression(node) ? node.expression : isAssignment(ts, node) ? node.left : undefined;
    const called = callee && isOwn(callee) ? methodsNamed(callee.name.text) : [];
    const result = best([
      ...inner,
      ...called.filter((it) => ts.isCallExpression(node) || ts.isSetAccessor(it)).map(ofMethod),
    ]);
    const isShortCircuit = ts.isBinaryExpression(node) && /^(&&|\|\||\?\?)$/.test(node.operatorToken.getText());
    return result === 'always' && (isShortCircuit || ts.isIterationStatement(node, false)) ? 'sometimes' : result;
  };
  return best(classes.flatMap(({ members }) => members.filter(ts.isConstructorDeclaration)).map(ofMethod));
}

/** `Shape.prototype.kind = 'shape'`, also by way of a variable. */
function isSetOnPrototype(view: View, field: TS.PropertyDeclaration): boolean {
  const { ts } = view;
  const isPrototype = (node: TS.Node | undefined): boolean =>
    !!node && ts.isPropertyAccessExpression(node) && node.name.text === 'prototype';
  return mentionsOf(view, field).some(({ parent }) => {
    if (!ts.isPropertyAccessExpression(parent) || !assignedAt(ts, parent)) return false;
    const variables = ts.isIdentifier(parent.expression) ? declarationsAt(view, parent.expression) : [];
    return (
      isPrototype(parent.expression) ||
      variables.some((it) => ts.isVariableDeclaration(it) && isPrototype(it.initializer))
    );
  });
}
