import type TS from 'typescript';
import type { View } from '../analysis/nodes.js';
import { bare, constantValueOf, declarationOf, isSame, iterationOf, standardCall } from './expressions.js';
import { comparisonOf, type Fact, factsAt, statementsBefore } from './facts.js';
import { isNeverShrunk, isUndisturbed, writesTo } from './stability.js';

/** A variable, the length of a list, or zero; plus a whole number. */
interface Term {
  base: TS.Expression | undefined;
  isLength: boolean;
  offset: number;
}

/** `low` is at most `high`. */
interface Bound {
  low: Term;
  high: Term;
  /** The code that says so. */
  from: TS.Node;
  skipped?: TS.Node;
  /** The part that may go on changing, since it only moves away from the other. */
  moving?: Term;
  /** Nothing can undo it. */
  isLasting?: boolean;
}

const LONGEST_CHAIN = 3;

/** The code that shows an index to lie within a list. */
export function boundsOf(
  view: View,
  use: TS.Node,
  list: TS.Expression,
  index: TS.Expression | number,
): TS.Node[] | undefined {
  const term = typeof index === 'number' ? constant(index) : termOf(view, index);
  if (!term || (term.base && /\/|random/.test(constantValueOf(view, term.base)?.getText() ?? ''))) return undefined;
  const length: Term = { base: list, isLength: true, offset: 0 };
  const known = [...factsAt(view, use).flatMap((fact) => boundsIn(view, fact)), ...pushesBefore(view, use)];
  const isSameBase = (a: Term, b: Term): boolean =>
    a.base && b.base ? a.isLength === b.isLength && isSame(view, a.base, b.base) : a.base === b.base;
  const stillHolds = ({ low, high, from, skipped, moving, isLasting }: Bound): boolean =>
    isLasting ||
    [low, high].every((it) => {
      const { base, isLength } = it;
      return (
        !base ||
        it === moving ||
        isUndisturbed(view, { from, skipped, values: [base], collection: isLength ? base : undefined }, use)
      );
    });
  const prove = (low: Term, high: Term, steps: number): TS.Node[] | undefined => {
    if (isSameBase(low, high)) return low.offset <= high.offset ? [] : undefined;
    if (!low.base && high.isLength && low.offset <= high.offset) return [];
    if (steps === 0) return undefined;
    for (const bound of [...known, ...[low, high].flatMap((it) => boundsByDeclaration(view, it))]) {
      const fromBelow = isSameBase(bound.low, low) && (low.base !== undefined || isSameBase(bound.high, high));
      const rest = fromBelow
        ? prove(shifted(bound.high, low.offset - bound.low.offset), high, steps - 1)
        : isSameBase(bound.high, high) && prove(low, shifted(bound.low, high.offset - bound.high.offset), steps - 1);
      if (rest && stillHolds(bound)) return [bound.from, ...rest];
    }
    return undefined;
  };
  const above = prove(shifted(term, 1), length, LONGEST_CHAIN);
  const below = above && prove(constant(0), term, LONGEST_CHAIN);
  return below && [...above, ...below];
}

/** The list of which this one is a sorted, mapped or plain copy, made on the spot. */
export function asLongAs(view: View, list: TS.Expression): TS.Expression {
  const { ts } = view;
  const [only, another] = ts.isArrayLiteralExpression(list) ? list.elements : [];
  if (only && !another && ts.isSpreadElement(only)) return asLongAs(view, bare(view, only.expression));
  const call = standardCall(view, list);
  const keepsLength =
    /^(?:map|sort|toSorted|reverse|toReversed)$/.test(call?.name ?? '') ||
    (call?.name === 'slice' && call.args.length === 0);
  return call && keepsLength ? asLongAs(view, call.receiver) : list;
}

/** `i % list.length` and `Math.floor(Math.random() * list.length)` lie within any list that is not empty. */
export function staysBelowLength(view: View, index: TS.Expression, list: TS.Expression): boolean {
  const { ts } = view;
  const isLength = (node: TS.Expression): boolean =>
    ts.isPropertyAccessExpression(node) && node.name.text === 'length' && isSame(view, node.expression, list);
  const floor = standardCall(view, index);
  const [whole] = floor?.name === 'floor' ? floor.args : [index];
  if (!whole || !ts.isBinaryExpression(whole)) return false;
  const { left, right, operatorToken } = whole;
  if (floor) {
    const isRandom = (node: TS.Expression): boolean => standardCall(view, node)?.name === 'random';
    const isScaled = (isRandom(left) && isLength(right)) || (isLength(left) && isRandom(right));
    return operatorToken.kind === ts.SyntaxKind.AsteriskToken && isScaled;
  }
  const counter = termOf(view, left);
  if (operatorToken.kind !== ts.SyntaxKind.PercentToken || !isLength(right) || !counter?.base) return false;
  return (
    writesTo(view, counter.base, index.getSourceFile()).every((it) => /^\w+\+\+$|^\+\+\w+$/.test(it.getText())) &&
    boundsByDeclaration(view, counter).some(
      ({ low, high }) => !low.base && high.base === counter.base && low.offset + counter.offset >= 0,
    )
  );
}

function boundsIn(view: View, fact: Fact): Bound[] {
  const { condition: from, skipped, holds } = fact;
  const alone = termOf(view, from);
  if (alone)
    return holds && alone.isLength && alone.offset === 0 ? [{ low: constant(1), high: alone, from, skipped }] : [];
  const comparison = comparisonOf(view, fact);
  const [left, right] = comparison ? [termOf(view, comparison.left), termOf(view, comparison.right)] : [];
  if (!comparison || !left || !right) return [];
  const atMost = (low: Term, high: Term, gap = 0): Bound => ({ low: shifted(low, gap), high, from, skipped });
  const { operator } = comparison;
  if (/^<=?$/.test(operator)) return [atMost(left, right, Number(operator === '<'))];
  if (/^>=?$/.test(operator)) return [atMost(right, left, Number(operator === '>'))];
  if (/^===?$/.test(operator)) return [atMost(left, right), atMost(right, left)];
  // To differ from the least value that it can have is to be above it.
  const least = left.isLength ? 0 : left.base && searchedBy(view, left.base) ? -1 : undefined;
  return /^!==?$/.test(operator) && !right.base && right.offset - left.offset === least ? [atMost(right, left, 1)] : [];
}

/** What follows from the way that a variable gets its values. */
function boundsByDeclaration(view: View, term: Term): Bound[] {
  const { ts } = view;
  const { base } = term;
  const declaration = base && declarationOf(view, base);
  if (!base || !declaration) return [];
  const own: Term = { ...term, offset: 0 };
  if (term.isLength) {
    const value = constantValueOf(view, base);
    const items =
      value && ts.isArrayLiteralExpression(value) ? value.elements.filter((it) => !ts.isSpreadElement(it)) : [];
    const isKept =
      items.length > 0 && declaration.getSourceFile() === base.getSourceFile() && isNeverShrunk(view, base);
    return isKept ? [{ low: constant(items.length), high: own, from: declaration, isLasting: true }] : [];
  }
  const iteration = iterationOf(view, declaration);
  const list = iteration?.place === 1 && !/sort/i.test(iteration.name) ? iteration.receiver : searchedBy(view, base);
  if (list) {
    const from = iteration ? list : declaration;
    const end: Bound = { low: shifted(own, 1), high: { base: list, isLength: true, offset: 0 }, from };
    return iteration ? [end, { low: constant(0), high: own, from }] : [end];
  }
  const start =
    ts.isVariableDeclaration(declaration) && declaration.initializer && termOf(view, declaration.initializer);
  if (!start) return [];
  const scope = ts.findAncestor(declaration, ts.isFunctionLike) ?? declaration.getSourceFile();
  const directions = writesTo(view, base, scope).flatMap((write) => directionsOf(write, base));
  const shared = { from: declaration, moving: own, isLasting: !start.base };
  return [
    ...(directions.includes('down') ? [] : [{ ...shared, low: start, high: own }]),
    ...(directions.includes('up') ? [] : [{ ...shared, low: own, high: start }]),
  ];
}

/** Which ways a write can move its variable. */
function directionsOf(write: TS.Node, variable: TS.Expression): string[] {
  const step = write.getText().replace(variable.getText(), '').replace(/\s/g, '');
  if (/^(?:\+\+|\+=\d+)$/.test(step)) return ['up'];
  return /^(?:--|-=\d+)$/.test(step) ? ['down'] : ['up', 'down'];
}

function pushesBefore(view: View, use: TS.Node): Bound[] {
  return statementsBefore(view, use).flatMap((from) => {
    const call = view.ts.isExpressionStatement(from) ? standardCall(view, from.expression) : undefined;
    const adds = call && /^(?:push|unshift)$/.test(call.name) && call.args.some((it) => !view.ts.isSpreadElement(it));
    return adds ? { low: constant(1), high: { base: call.receiver, isLength: true, offset: 0 }, from } : [];
  });
}

/** The list in which a constant is the result of a search. */
function searchedBy(view: View, variable: TS.Expression): TS.Expression | undefined {
  const value = constantValueOf(view, variable);
  const call = value && standardCall(view, value);
  return call && /^(?:(?:lastI|i)ndexOf|find(?:Last)?Index)$/.test(call.name) ? call.receiver : undefined;
}

function termOf(view: View, written: TS.Expression): Term | undefined {
  const { ts } = view;
  const node = bare(view, written);
  if (/^-?\d+$/.test(node.getText())) return constant(Number(node.getText()));
  if (ts.isPropertyAccessExpression(node) && node.name.text === 'length')
    return { base: bare(view, node.expression), isLength: true, offset: 0 };
  if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return { base: node, isLength: false, offset: 0 };
  if (!ts.isBinaryExpression(node) || !/^[-+]$/.test(node.operatorToken.getText())) return undefined;
  const [left, right] = [termOf(view, node.left), termOf(view, node.right)];
  return left && right && !right.base
    ? shifted(left, node.operatorToken.getText() === '+' ? right.offset : -right.offset)
    : undefined;
}

function constant(offset: number): Term {
  return { base: undefined, isLength: false, offset };
}

function shifted(term: Term, by: number): Term {
  return { ...term, offset: term.offset + by };
}
