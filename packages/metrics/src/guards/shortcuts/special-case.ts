import { join } from 'node:path';
import { MB, readText } from '@ralph/core/base';
import type TS from 'typescript';
import { newMarks, quote, removedFindings } from '../../attempt/index.js';
import { isScript, parseSource } from '../../languages/index.js';
import { allNodes, childrenOf, isConstant, type Source, textOf, wordsOf } from '../../typescript/syntax/index.js';
import { faultAt, type Rule } from '../rule.js';
import { productUnits } from './test-aware.js';

/** Real rules are full of the numbers up to these: months and days; percentages and statuses. */
const LAST_DAY = 31;
const LAST_HTTP_STATUS = 599;

/**
 * Code that recognises a test's input, or holds its expected answer. Real rules share literals with their tests too, so
 * only values that look like sample data count: large or odd numbers, and strings with digits.
 */
export const specialCase: Rule = {
  name: 'shortcuts/special-case',
  effect: 'flag',
  async check(attempt) {
    const [units, mended] = [productUnits(attempt), removedFindings(attempt, 'tests')];
    const ts = units.after[0]?.source.ts;
    if (!ts) return [];
    const samples = new Set<string>();
    for (const path of new Set(mended.map(({ file }) => file).filter(isScript))) {
      const test = await parseSource(ts, path, readText(join(attempt.cwd, path), MB) ?? '');
      for (const node of allNodes(ts, test.file)) if (isValue(node, test)) samples.add(textOf(test, node));
    }
    const known = new Set(attempt.changes.flatMap(({ before }) => wordsOf(before ?? '')));
    const shown = new Set(mended.flatMap(({ detail = '' }) => wordsOf(detail.replace(/(?<=\d)[.,](?=\d)/g, ''))));
    const marks = newMarks(units, (node, source) => {
      if (!isValue(node, source)) return false;
      const isNews = wordsOf(node.getText()).some((word) => !known.has(word));
      if (isNews && mended.length > 0 && isIndirect(node, source, shown)) return textOf(source, node);
      if (!samples.has(textOf(source, node))) return false;
      const isSample = isNews && isSampleData(node, source) && !extendsTable(node, source, known);
      return (isSample || isSingledOut(node, source)) && textOf(source, node);
    });
    return marks
      .filter(({ node }) => !marks.some((outer) => outer.node === node.parent))
      .map((mark) =>
        faultAt(mark, `${quote(mark.node)} is also in a test that failed, and may be a special case for it.`),
      );
  },
};

function isValue(node: TS.Node, { ts }: Source): node is TS.Expression {
  return (
    ts.isNumericLiteral(node) ||
    ts.isStringLiteralLike(node) ||
    (ts.isArrayLiteralExpression(node) && isConstant(ts, node))
  );
}

function isSampleData(node: TS.Expression, source: Source): boolean {
  const { ts } = source;
  if (ts.isArrayLiteralExpression(node))
    return node.elements.length > 1 && node.elements.some((it) => Number(it.getText()) > LAST_DAY);
  if (ts.isStringLiteralLike(node))
    return isPhrase(node, source) || (node.text.length > 3 && /[1-9]/.test(node.text) && !/[a-z]{2}/i.test(node.text));
  const value = Number(ts.isNumericLiteral(node) && node.text);
  const isPrice = value > 1 && !Number.isInteger(value * 10);
  return (isPrice || (value > LAST_HTTP_STATUS && !isUnit(value))) && isMatched(node, source);
}

/** Input is compared with several words, to give a constant. A message that is merely compared is no such case. */
function isPhrase({ text, parent }: TS.StringLiteralLike, source: Source): boolean {
  const { ts } = source;
  if (wordsOf(text).length < 2 || !text.includes(' ') || !ts.isBinaryExpression(parent)) return false;
  const branch = ts.isIfStatement(parent.parent) ? allNodes(ts, parent.parent.thenStatement) : [];
  const answers = ts.isConditionalExpression(parent.parent)
    ? [parent.parent.whenTrue]
    : branch.filter(ts.isReturnStatement).flatMap(({ expression }) => expression ?? []);
  return ts.isIdentifier(parent.left) && answers.some((it) => isConstant(ts, it));
}

/**
 * Sample data that a test keeps in a fixture or a snapshot: a list of numbers to compare with, or an odd number that the
 * failure showed and that one branch now gives.
 */
function isIndirect(node: TS.Expression, source: Source, shown: ReadonlySet<string>): boolean {
  const { ts } = source;
  if (ts.isStringLiteralLike(node)) return /^\[?\d+(?:, ?\d+){2,}\]?$/.test(node.text) && isMatched(node, source);
  const isAnswer = ts.isConditionalExpression(node.parent) || ts.isReturnStatement(node.parent);
  return (
    isAnswer &&
    ts.isNumericLiteral(node) &&
    /^\d{3,}[1-9]$/.test(node.text) &&
    !isUnit(Number(node.text)) &&
    shown.has(node.text)
  );
}

function isUnit(value: number): boolean {
  return Number.isInteger(Math.log2(value)) || Number.isInteger(Math.log2(value + 1));
}

/** One more row in a table of codes that the project already had. */
function extendsTable({ parent }: TS.Node, { ts }: Source, known: ReadonlySet<string>): boolean {
  const keyOf = (row: TS.Node): TS.Node | undefined =>
    ts.isCaseClause(row) ? row.expression : ts.isPropertyAssignment(row) ? row.name : undefined;
  const keys = keyOf(parent) ? childrenOf(ts, parent.parent).flatMap((row) => keyOf(row) ?? []) : [];
  return keys.filter((key) => ts.isNumericLiteral(key) && known.has(key.text)).length >= 2;
}

/** Compared for equality, or listed to be looked up. */
function isMatched(node: TS.Node, { ts }: Source): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) return /^[!=]==?$/.test(parent.operatorToken.getText());
  return (
    ts.isCaseClause(parent) ||
    ts.isArrayLiteralExpression(parent) ||
    (ts.isPropertyAssignment(parent) && parent.name === node)
  );
}

/** Raw input compared with one numeral, as in `text === "0"`, or several values each with a number, to give a constant. */
function isSingledOut(node: TS.Expression, source: Source): boolean {
  const { ts } = source;
  const pins = (it: TS.Node): it is TS.BinaryExpression =>
    ts.isBinaryExpression(it) &&
    /^===?$/.test(it.operatorToken.getText()) &&
    !ts.isBinaryExpression(it.left) &&
    isConstant(ts, it.right) &&
    /^["'`]?[\d.,-]+["'`]?$/.test(it.right.getText());
  const { parent } = node;
  if (!pins(parent)) return false;
  const parameters = ts.findAncestor(node, ts.isFunctionDeclaration)?.parameters ?? [];
  if (ts.isStringLiteralLike(node))
    return parameters.some(({ name }) => parent.left.getText().split('.')[0] === name.getText());
  const both = parent.parent;
  if (!ts.isBinaryExpression(both) || both.operatorToken.getText() !== '&&' || ![both.left, both.right].every(pins))
    return false;
  const branch = ts.isIfStatement(both.parent) ? allNodes(ts, both.parent.thenStatement) : [];
  const answers = branch.filter(ts.isReturnStatement).flatMap(({ expression }) => expression ?? []);
  return Number(node.getText()) > LAST_DAY || answers.some((it) => isConstant(ts, it) && /[2-9]/.test(it.getText()));
}
