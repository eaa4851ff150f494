import type TS from 'typescript';
import type { View } from '../../typescript/analysis/nodes.js';
import { withoutTypes } from '../changes/erased.js';
import { ANY, type Field, literal, once, type Shape, unionOf } from './shapes.js';
import { shapeOfType } from './types.js';

const STRING_METHODS =
  /^(?:trim\w*|to(?:Locale)?(?:Upper|Lower)Case|split|(?:starts|ends)With|replace(?:All)?|match(?:All)?|char(?:Code)?At|substr(?:ing)?|pad(?:Start|End)|localeCompare|repeat)$/;
const ITERATING = /^(?:map|filter|forEach|some|every|find(?:Last)?(?:Index)?|flatMap|sort|toSorted|reduce(?:Right)?)$/;
const LIST_METHODS = /^(?:push|pop|shift|unshift|splice|join|reverse|flat)$/;
/** Both strings and lists have these. */
const SHARED = /^(?:length|slice|includes|indexOf|lastIndexOf|concat|at)$/;
const BY_TYPEOF: Record<string, Shape> = {
  string: { kind: 'string' },
  number: { kind: 'number' },
  boolean: unionOf(['false', 'true'].map(literal)),
  function: { kind: 'object', fields: [], returns: () => ANY },
};

/** What the uses of one value say about it. */
interface Clues {
  kinds: Map<string, Shape>;
  members: Map<string, TS.Node[]>;
  items: TS.Node[];
  entries: TS.Node[];
  results: TS.Node[];
  awaited: TS.Node[];
  is: Set<'list' | 'record' | 'sized' | 'function' | 'promise' | 'tested' | 'null'>;
  /** The items that a pattern takes out of it. */
  parts?: TS.Node[][];
}

/** Guesses the shape of an untyped value from what `nodes` do with things of that name. `f()` is the result of `f`. */
export function guesser(
  view: View,
  nodes: readonly TS.Node[],
  isChecked: (node: TS.Node) => boolean,
): (name: string) => Shape {
  const { ts, checker } = view;
  const byName = once(() => {
    const uses = new Map<string, TS.Node[]>();
    for (const node of nodes) {
      const name = nameOfUse(view, node);
      if (name !== undefined) uses.set(name, [...(uses.get(name) ?? []), node]);
    }
    return uses;
  });
  /** A declared name stands for its uses in the function around it, and a pattern for itself. */
  const usesOf = (name: TS.BindingName | undefined): TS.Node[] => {
    if (!name || !ts.isIdentifier(name)) return name ? [name] : [];
    const scope = ts.findAncestor(name, ts.isFunctionLike) ?? name.getSourceFile();
    const isInScope = (use: TS.Node): boolean => ts.isIdentifier(use) && !!ts.findAncestor(use, (it) => it === scope);
    return (byName().get(name.text) ?? []).filter(isInScope);
  };
  const parameterOf = (call: TS.Node, at = 0): TS.Node[] => {
    const callback = ts.isCallExpression(call) ? call.arguments[0] : undefined;
    return callback && ts.isFunctionLike(callback) ? usesOf(callback.parameters[at]?.name) : [];
  };

  const readMember = (clues: Clues, access: TS.PropertyAccessExpression, follow: (node: TS.Node) => void): void => {
    const name = access.name.text;
    const call = ts.isCallExpression(access.parent) && access.parent.expression === access ? access.parent : undefined;
    if (call && STRING_METHODS.test(name)) clues.kinds.set('string', { kind: 'string' });
    else if (call && /^to(?:Fixed|Precision)$/.test(name)) clues.kinds.set('number', { kind: 'number' });
    else if (call && /^(?:getTime|toISOString|getFullYear)$/.test(name))
      clues.kinds.set('date', literal('new Date(0)'));
    else if (call && /^(?:then|catch|finally)$/.test(name)) {
      clues.is.add('promise');
      if (name === 'then') clues.awaited.push(...parameterOf(call));
    } else if (call && ITERATING.test(name) && call.arguments.every(ts.isFunctionLike) !== name.startsWith('reduce')) {
      clues.is.add('list');
      clues.items.push(...parameterOf(call, Number(name.startsWith('reduce'))), ...(name === 'find' ? [call] : []));
      if (/^(?:filter|sort|toSorted)$/.test(name)) follow(call);
    } else if (call && LIST_METHODS.test(name)) clues.is.add('list');
    else if (SHARED.test(name)) clues.is.add('sized');
    else if (!(name in Object.prototype)) clues.members.set(name, [...(clues.members.get(name) ?? []), access]);
  };

  const readOperator = (
    clues: Clues,
    use: TS.Node,
    parent: TS.BinaryExpression,
    follow: (node: TS.Node) => void,
  ): void => {
    const [operator, other] = [parent.operatorToken.getText(), parent.left === use ? parent.right : parent.left];
    if (/^(?:\?\?|\|\||&&)=?$/.test(operator) && parent.left === use) clues.is.add('tested');
    if (/^(?:\?\?|\|\|)$/.test(operator)) follow(parent);
    if (other.kind === ts.SyntaxKind.NullKeyword) clues.is.add('null').add('tested');
    else if (other.getText() === 'undefined') clues.is.add('tested');
    else if (operator === 'in' && parent.right === use) clues.is.add('record');
    else if (operator === '&&' || operator === ',') return;
    else if (ts.isStringLiteralLike(other)) clues.kinds.set('string', { kind: 'string' });
    else if (/^(?:true|false)$/.test(other.getText())) clues.kinds.set('boolean', BY_TYPEOF.boolean ?? ANY);
    else if (ts.isNumericLiteral(other) || /^(?:[-*/%]|\*\*|[<>])=?$|^\+=$/.test(operator))
      clues.kinds.set('number', { kind: 'number' });
  };

  const read = (clues: Clues, use: TS.Node, follow: (node: TS.Node) => void): void => {
    const { parent } = use;
    const isSubject = 'expression' in parent && parent.expression === use;
    if (isSubject && 'questionDotToken' in parent && parent.questionDotToken) clues.is.add('tested');
    if (ts.isObjectBindingPattern(use)) {
      for (const { name, propertyName = name, dotDotDotToken } of use.elements) {
        if (!dotDotDotToken) clues.members.set(propertyName.getText(), usesOf(name));
      }
    } else if (ts.isArrayBindingPattern(use)) {
      clues.parts = use.elements.map((it) => (ts.isBindingElement(it) ? usesOf(it.name) : []));
    } else if (withoutTypes(ts, parent) !== parent || ts.isAwaitExpression(parent)) follow(parent);
    else if (ts.isVariableDeclaration(parent)) usesOf(parent.name).forEach(follow);
    else if (ts.isPropertyAccessExpression(parent)) readMember(clues, parent, follow);
    else if (ts.isBinaryExpression(parent)) readOperator(clues, use, parent, follow);
    else if (ts.isElementAccessExpression(parent) && isSubject) {
      const isIndex = /^(?:\d+|[ijn]|i?ndex|idx)\b|\.length\b/.test(parent.argumentExpression.getText());
      clues.is.add(isIndex ? 'list' : 'record');
      clues[isIndex ? 'items' : 'entries'].push(parent);
    } else if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer)) {
      clues.is.add('list');
      clues.items.push(...usesOf(parent.initializer.declarations[0]?.name));
    } else if (ts.isSpreadElement(parent)) clues.is.add('list');
    else if (ts.isForInStatement(parent) || ts.isSpreadAssignment(parent)) clues.is.add('record');
    else if (ts.isCallOrNewExpression(parent) && isSubject) {
      clues.is.add('function');
      clues.results.push(parent);
    } else if (ts.isCallExpression(parent)) readArgument(clues, use, parent);
    else if (ts.isTypeOfExpression(parent)) {
      const kind = /["'](\w+)["']/.exec(parent.parent.getText())?.[1] ?? '';
      if (BY_TYPEOF[kind]) clues.kinds.set(kind, BY_TYPEOF[kind]);
      else if (kind === 'undefined') clues.is.add('tested');
    } else if (ts.isTemplateSpan(parent) || ts.isElementAccessExpression(parent)) clues.is.add('sized');
    else if (ts.isIfStatement(parent) || (ts.isConditionalExpression(parent) && parent.condition === use))
      clues.is.add('tested');
    else if (ts.isPrefixUnaryExpression(parent) && parent.operator === ts.SyntaxKind.ExclamationToken)
      clues.is.add('tested');
  };

  const readArgument = (clues: Clues, use: TS.Node, call: TS.CallExpression): void => {
    const callee = call.expression.getText();
    if (callee === 'Array.isArray') clues.is.add('list');
    else if (callee.startsWith('Object.')) clues.is.add('record');
    else if (isChecked(use) && ts.isExpression(use)) {
      const wanted = checker.getContextualType(use);
      const shape = wanted && shapeOfType(view, checker.getNonNullableType(wanted));
      const isTelling =
        shape && (/^(?:string|number|list)$/.test(shape.kind) || (shape.kind === 'object' && shape.fields.length > 0));
      if (isTelling) clues.kinds.set(shape.kind, shape);
    }
  };

  const shapeOf = (uses: readonly TS.Node[]): Shape => {
    const clues: Clues = {
      kinds: new Map(),
      members: new Map(),
      items: [],
      entries: [],
      results: [],
      awaited: [],
      is: new Set(),
    };
    const all = new Set(uses);
    for (const use of all) read(clues, use, (node) => void all.add(node));
    return shapeFrom(clues, (inner) => once(() => shapeOf(inner)));
  };

  const known = new Map<string, Shape>();
  return (name) => {
    const shape = known.get(name) ?? shapeOf(byName().get(name) ?? []);
    known.set(name, shape);
    return shape;
  };
}

function shapeFrom({ kinds, members, is, parts, ...inner }: Clues, later: (uses: TS.Node[]) => () => Shape): Shape {
  const fieldOf = (name: string, uses: TS.Node[]): Field => ({ name, isOptional: false, shape: later(uses) });
  const fields = [...members].map(([name, uses]) => fieldOf(name, uses));
  const options = [...kinds.values()];
  if (parts) options.push({ kind: 'tuple', items: parts.map((uses, at) => fieldOf(String(at), uses)) });
  else if (is.has('promise')) options.push({ kind: 'promise', value: later(inner.awaited) });
  else if (is.has('list')) options.push({ kind: 'list', item: later(inner.items) });
  else if (is.has('function')) options.push({ kind: 'object', fields, returns: later(inner.results), isOpen: true });
  else if (!kinds.has('object') && (fields.length > 0 || is.has('record'))) {
    const index = is.has('record') ? { key: { kind: 'string' } as const, value: later(inner.entries) } : undefined;
    options.push({ kind: 'object', fields, index, isOpen: true });
  } else if (options.length === 0) options.push(is.has('sized') ? { kind: 'string' } : ANY);
  return unionOf(options, is.has('tested') ? ['undefined', ...(is.has('null') ? ['null'] : [])] : []);
}

function nameOfUse(view: View, node: TS.Node): string | undefined {
  const { ts } = view;
  if (ts.isPropertyAccessExpression(node)) return node.name.text;
  if (node.kind === ts.SyntaxKind.ThisKeyword) return 'this';
  if (ts.isCallOrNewExpression(node)) return `${nameOfUse(view, node.expression)}()`;
  const isName = 'name' in node.parent && node.parent.name === node && !ts.isShorthandPropertyAssignment(node.parent);
  return ts.isIdentifier(node) && !isName ? node.text : undefined;
}
