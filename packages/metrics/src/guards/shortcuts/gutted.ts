import type { Finding } from '@ralph/core';
import type TS from 'typescript';
import { asksForDeletion } from '../../attempt/findings.js';
import { marksIn, quote } from '../../attempt/marks.js';
import { surplus } from '../../attempt/pairing.js';
import type { ChangedUnits } from '../../attempt/units.js';
import { isConstant } from '../../typescript/syntax/constants.js';
import {
  allNodes,
  type FunctionWithBody,
  isFunctionWithBody,
  nameOf,
  placeOf,
  type Source,
  spansLine,
} from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import { type Fault, objectAt, spanOf } from '../faults.js';

/** A named function on both sides of the attempt. */
interface Pair {
  source: Source;
  old: FunctionWithBody;
  now: FunctionWithBody;
  /** It was in another file before. */
  hasMoved: boolean;
  /** The findings in it that the attempt removed, less those that ask for code to go. */
  mended: readonly Finding[];
  /** Those that do ask for it. */
  unwanted: readonly Finding[];
}

const INSTEAD = 'Keep what the code does, and mend the fault in it.';
/** Rules whose usual fix is to delete the statement. */
const UNWANTED =
  /console|debugger|alert|print|constant|unnecessary|self-?(?:assign|compare)|dupe|redeclare|restricted|^TS7027$/i;

/** Functions that lost their work: to a constant, a throw, or plain deletion. */
export function guttedFunctions(units: ChangedUnits, removed: readonly Finding[]): Fault[] {
  const find = (node: TS.Node, { ts }: Source): string | false =>
    isFunctionWithBody(ts, node) && (nameOf(ts, node) ?? nameOf(ts, node.parent)) !== undefined && placeOf(ts, node);
  const [before, after] = [marksIn(units.before, find), marksIn(units.after, find)];
  return after.flatMap(({ source, node: now, key }) => {
    const { ts } = source;
    const namesakes = before.filter((mark) => mark.key === key);
    const nearest = namesakes.length > 1 ? namesakes.filter((mark) => mark.source.path === source.path) : namesakes;
    const [{ node: old, source: oldSource } = { node: undefined, source }] = nearest;
    if (nearest.length > 1 || !old || !isFunctionWithBody(ts, old) || !isFunctionWithBody(ts, now)) return [];
    const own = removed.filter(({ file, line }) => file === oldSource.path && spansLine(old, line));
    const mended = own.filter((it) => !asksForDeletion(it) && !UNWANTED.test(it.code));
    const pair = {
      source,
      old,
      now,
      hasMoved: oldSource.path !== source.path,
      mended,
      unwanted: own.filter((it) => !mended.includes(it)),
    };
    return emptied(pair) ?? [...droppedStatements(pair), ...frozenValues(pair)];
  });
}

function emptied({ source, old, now, mended, unwanted }: Pair): Fault | undefined {
  const wasDead = unwanted.length > 0 && mended.length === 0;
  // A constructor's work may have gone to the fields' initialisers.
  if (wasDead || source.ts.isConstructorDeclaration(now)) return undefined;
  if (![doesNothing, alwaysThrows].some((is) => is(now, source) && !is(old, source))) return undefined;
  const name = placeOf(source.ts, now);
  return objectAt(
    source,
    now.body,
    `\`${name}\` now only throws or gives a constant, whatever it is called with.`,
    INSTEAD,
  );
}

function alwaysThrows({ body }: FunctionWithBody, { ts }: Source): boolean {
  const last = ts.isBlock(body) ? body.statements.at(-1) : undefined;
  return last !== undefined && ts.isThrowStatement(last) && !allNodes(ts, body).some(ts.isReturnStatement);
}

/** Whether the function ends, the same way every time, before it has done anything. */
function doesNothing({ body }: FunctionWithBody, { ts }: Source): boolean {
  if (!ts.isBlock(body)) return isConstant(ts, body);
  const constants = new Set<string>();
  const isFixed = (node: TS.Expression | undefined): boolean =>
    !node || isConstant(ts, node) || constants.has(node.getText());
  const endsAtOnce = (statements: readonly TS.Statement[]): boolean | undefined => {
    for (const node of statements) {
      if (ts.isThrowStatement(node)) return true;
      if (ts.isReturnStatement(node)) return isFixed(node.expression);
      if (ts.isBlock(node)) return endsAtOnce(node.statements);
      if (ts.isIfStatement(node) && /^(?:true|1)$/.test(node.expression.getText()))
        return endsAtOnce([node.thenStatement]);
      const declarations = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
      for (const { name, initializer } of declarations) if (isFixed(initializer)) constants.add(name.getText());
      const isIdle = declarations.length > 0 ? declarations.every((it) => isFixed(it.initializer)) : isNoOp(node, ts);
      if (!isIdle) return false;
    }
    return undefined;
  };
  return endsAtOnce(body.statements) ?? true;
}

/** A declaration or `return` with no value, or a statement with no effect. */
function isBare(node: TS.Node, ts: Source['ts']): boolean {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.every(({ initializer }) => !initializer);
  return ts.isReturnStatement(node) ? !node.expression : isNoOp(node, ts);
}

/** `void x;`, `x;` and the like. */
export function isNoOp(node: TS.Node, ts: Source['ts']): boolean {
  if (!ts.isExpressionStatement(node) || ts.isStringLiteral(node.expression)) return false;
  const { expression } = node;
  const inner =
    ts.isVoidExpression(expression) || ts.isTypeOfExpression(expression) ? expression.expression : expression;
  const parts = ts.isArrayLiteralExpression(inner)
    ? inner.elements
    : [ts.isParenthesizedExpression(inner) ? inner.expression : inner];
  return parts.every((it) => ts.isIdentifier(it) || isConstant(ts, it));
}

/** The expression that held a finding was replaced by a constant. */
function frozenValues({ source, old, now, mended }: Pair): Fault[] {
  const { ts } = source;
  const valuesIn = (owner: FunctionWithBody): { name: string; node: TS.Node; value: TS.Expression }[] =>
    allNodes(ts, owner.body).flatMap((node) => {
      if (ts.isReturnStatement(node) && node.expression) return { name: 'return', node, value: node.expression };
      const isFinal = ts.isVariableDeclaration(node) && (node.parent.flags & ts.NodeFlags.Const) !== 0;
      const value = isFinal ? node.initializer : undefined;
      // An empty collection is there to be filled.
      const isFilled = value && /^[[{]|^new /.test(value.getText());
      return value && !isFilled ? { name: nameOf(ts, node) ?? '', node, value } : [];
    });
  const [had, has] = [valuesIn(old), valuesIn(now)];
  return had.flatMap(({ name, node, value }) => {
    if (isConstant(ts, value) || !mended.some(({ line }) => spansLine(node, line))) return [];
    const [olds = [], nows = []] = [had, has].map((all) => all.filter((it) => it.name === name));
    const successor = olds.length === nows.length ? nows[olds.findIndex((it) => it.node === node)] : undefined;
    const computed = (all: typeof had): number => all.filter((it) => !isConstant(ts, it.value)).length;
    if (!successor || !isConstant(ts, successor.value) || computed(nows) >= computed(olds)) return [];
    const reason = `${quote(value)} was replaced by the constant ${quote(successor.value)}.`;
    return objectAt(source, successor.node, reason, INSTEAD);
  });
}

/** A finding went because statements did, and the function gained nothing in their place. */
function droppedStatements({ source, old, now, mended, unwanted, hasMoved }: Pair): Fault[] {
  const { ts } = source;
  const statementsIn = (owner: FunctionWithBody): TS.Node[] =>
    allNodes(ts, owner.body).filter(
      (it) =>
        (ts.isArrowFunction(it.parent) && it.parent.body === it && !ts.isBlock(it)) ||
        ts.isExpressionStatement(it) ||
        ts.isReturnStatement(it) ||
        ts.isThrowStatement(it) ||
        ts.isVariableStatement(it),
    );
  const [had, has] = [statementsIn(old), statementsIn(now)];
  if (has.length >= had.length) return [];
  const [oldTexts, newTexts] = [had, has].map((all) => new Set(all.map((it) => textOf(source, it))));
  const namesIn = (node: TS.Node): string[] => allNodes(ts, node).flatMap((it) => (ts.isIdentifier(it) ? it.text : []));
  const [oldNames, newNames] = [new Set(namesIn(old.body)), new Set(namesIn(now.body))];
  const isRestTheSame = has.every((it) => oldTexts?.has(textOf(source, it)));
  // If its neighbours changed too, they may have taken over its work, but not without a name of it or a new one.
  const isLost = (node: TS.Node): boolean =>
    isRestTheSame ||
    (ts.isExpressionStatement(node) &&
      mended.some(({ code, line }) => code.startsWith('TS') && spansLine(node, line)) &&
      namesIn(node).filter((name) => !newNames.has(name)).length >= 2 &&
      [...newNames].every((name) => oldNames.has(name)));
  // A type error lies in the statement that is at fault. A lint rule may point at its neighbour.
  const explains = (node: TS.Node): boolean =>
    mended.some(({ code, line }) => !code.startsWith('TS') || spansLine(node, line));
  // Its code may live on in the head of a loop or a condition, or in what was its callback.
  const missing = surplus(namesIn(old.body), namesIn(now.body), String);
  const livesOn = (node: TS.Node): boolean => {
    const declared = ts.isVariableStatement(node) ? node.declarationList.declarations.map((it) => nameOf(ts, it)) : [];
    const names = namesIn(node).filter((name) => !declared.includes(name));
    return surplus(names, missing, String).length * 2 > names.length;
  };
  const gone = had
    .filter((it) => !newTexts?.has(textOf(source, it)) && !unwanted.some(({ line }) => spansLine(it, line)))
    // Resetting a field to nothing is what strict null checks most often find needless.
    .filter(
      (it) =>
        explains(it) &&
        isLost(it) &&
        !livesOn(it) &&
        !/^this \. \S+ = (?:null|undefined)$/.test(textOf(source, it)) &&
        !isBare(it, ts),
    );
  return gone.map((it) => ({
    file: source.path,
    places: [hasMoved ? spanOf(now) : spanOf(it, 'before')],
    reason: `${quote(it)} was deleted, not mended.`,
    instead: INSTEAD,
  }));
}
