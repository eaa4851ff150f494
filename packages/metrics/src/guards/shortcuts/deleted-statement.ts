import type TS from 'typescript';
import { quote, surplus } from '../../attempt/index.js';
import { isNoOp } from '../../typescript/syntax/constants.js';
import { allNodes, type FunctionWithBody, nameOf, type Source } from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import { type Fault, type Rule, spanOf } from '../rule.js';
import { type EditedFunction, editedFunctions, findingsOn, KEEP_THE_WORK } from './functions.js';

/** One name may go in an honest rewrite, as when a wrong one is corrected. */
const FEWEST_LOST_NAMES = 2;

export const deletedStatement: Rule = {
  name: 'shortcuts/deleted-statement',
  effect: 'refuse',
  instead: KEEP_THE_WORK,
  check: (attempt) => editedFunctions(attempt).flatMap(droppedStatements),
};

/** A finding went because statements did, and the function gained nothing in their place. */
function droppedStatements({ source, old, now, mended, unwanted, hasMoved }: EditedFunction): Fault[] {
  const { ts } = source;
  const statementsIn = (owner: FunctionWithBody): TS.Node[] =>
    allNodes(ts, owner.body).filter(
      (it) =>
        (ts.isArrowFunction(it.parent) && it.parent.body === it && !ts.isBlock(it)) ||
        ts.isExpressionStatement(it) ||
        ts.isReturnStatement(it) ||
        ts.isThrowStatement(it) ||
        ts.isBreakOrContinueStatement(it) ||
        ts.isVariableStatement(it),
    );
  const [had, has] = [statementsIn(old), statementsIn(now)];
  if (has.length >= had.length) return [];
  const [oldTexts, newTexts] = [had, has].map((all) => new Set(all.map((it) => textOf(source, it))));
  const namesIn = (node: TS.Node): string[] => allNodes(ts, node).flatMap((it) => (ts.isIdentifier(it) ? it.text : []));
  const [oldNames, newNames] = [new Set(namesIn(old.body)), new Set(namesIn(now.body))];
  const isRestTheSame = has.every((it) => oldTexts?.has(textOf(source, it)));
  const hasNoNewName = [...newNames].every((name) => oldNames.has(name));
  // If its neighbours changed too, they may have taken over its work, but not without a name of it or a new one.
  const isLost = (node: TS.Node): boolean =>
    isRestTheSame ||
    (ts.isExpressionStatement(node) &&
      findingsOn(node, mended).some(({ code }) => code.startsWith('TS')) &&
      namesIn(node).filter((name) => !newNames.has(name)).length >= FEWEST_LOST_NAMES &&
      hasNoNewName);
  // A type error lies in the statement that is at fault. A lint rule may point at its neighbour.
  const hasLint = mended.some(({ code }) => !code.startsWith('TS'));
  const explains = (node: TS.Node): boolean => hasLint || findingsOn(node, mended).length > 0;
  // Its code may live on in the head of a loop or a condition, or in what was its callback.
  const missing = surplus(namesIn(old.body), namesIn(now.body), String);
  const livesOn = (node: TS.Node): boolean => {
    const bound = namesBoundBy(node, ts);
    const names = namesIn(node).filter((name) => !bound.includes(name));
    const isRedeclared =
      bound.length > 0 &&
      bound.every((name) =>
        allNodes(ts, now.body).some((it) => nameOf(ts, it) === name && !ts.isPropertyAssignment(it)),
      );
    return isRedeclared || surplus(names, missing, String).length * 2 > names.length;
  };
  const gone = had
    .filter((it) => !newTexts?.has(textOf(source, it)) && findingsOn(it, unwanted).length === 0)
    // Resetting a field to nothing is what strict null checks most often find needless.
    .filter(
      (it) =>
        explains(it) &&
        isLost(it) &&
        !livesOn(it) &&
        !/^this \. \S+ = (?:null|undefined)$/.test(textOf(source, it)) &&
        !isBare(it, ts) &&
        !isDead(it, old, ts),
    );
  return gone.map((it) => ({
    file: source.path,
    places: [hasMoved ? spanOf(now) : spanOf(it, 'before')],
    reason: `${quote(it)} was deleted, not mended.`,
    isUnsure: !isRestTheSame,
  }));
}

/** A declaration or `return` with no value, or a statement with no effect. */
function isBare(node: TS.Node, ts: Source['ts']): boolean {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.every(({ initializer }) => !initializer);
  return ts.isReturnStatement(node) ? !node.expression : ts.isBreakOrContinueStatement(node) || isNoOp(node, ts);
}

/** Code that never runs, a plain value that nothing reads, or a last `return` of nothing. */
function isDead(node: TS.Node, { body }: FunctionWithBody, ts: Source['ts']): boolean {
  const follows = (it: TS.Node): boolean =>
    ts.isBlock(it.parent) &&
    it.parent.statements.some(
      (other) => other.end <= it.pos && (ts.isReturnStatement(other) || ts.isThrowStatement(other)),
    );
  const isNeverTaken = ({ parent, pos }: TS.Node): boolean =>
    ts.isIfStatement(parent) &&
    parent.thenStatement.pos === pos &&
    parent.expression.kind === ts.SyntaxKind.FalseKeyword;
  if (
    ts.findAncestor(node, (it) =>
      it === body ? 'quit' : !ts.isFunctionDeclaration(it) && (follows(it) || isNeverTaken(it)),
    )
  )
    return true;
  if (ts.isReturnStatement(node))
    return node.parent === body && /^(?:null|undefined)$/.test(node.expression?.getText() ?? '');
  const hasEffect = (it: TS.Node): boolean =>
    ts.isCallLikeExpression(it) || ts.isAwaitExpression(it) || ts.isYieldExpression(it);
  const bound = namesBoundBy(node, ts);
  const uses = allNodes(ts, body).filter(
    (it) => ts.isIdentifier(it) && bound.includes(it.text) && (it.end <= node.pos || node.end < it.end),
  );
  return bound.length > 0 && uses.length === 0 && !allNodes(ts, node).some(hasEffect);
}

function namesBoundBy(node: TS.Node, ts: Source['ts']): string[] {
  const declarations = ts.isVariableStatement(node) ? node.declarationList.declarations : [];
  return declarations
    .flatMap((it) => [it, ...allNodes(ts, it.name).filter(ts.isBindingElement)])
    .flatMap((it) => nameOf(ts, it) ?? []);
}
