import type TS from 'typescript';
import { isConstant, isNoOp } from '../../typescript/syntax/constants.js';
import { allNodes, type FunctionWithBody, placeOf, type Source } from '../../typescript/syntax/parse.js';
import { type Fault, faultAt, type Rule } from '../rule.js';
import { type EditedFunction, editedFunctions, KEEP_THE_WORK } from './functions.js';

export const emptiedFunction: Rule = {
  name: 'shortcuts/emptied-function',
  effect: 'refuse',
  instead: KEEP_THE_WORK,
  check: (attempt) => editedFunctions(attempt).flatMap(emptied),
};

function emptied({ source, old, now, mended, unwanted }: EditedFunction): Fault[] {
  const wasDead = unwanted.length > 0 && mended.length === 0;
  // A constructor's work may have gone to the fields' initialisers.
  if (wasDead || source.ts.isConstructorDeclaration(now)) return [];
  if (![doesNothing, alwaysThrows].some((is) => is(now, source) && !is(old, source))) return [];
  const name = placeOf(source.ts, now);
  return [
    faultAt({ source, node: now.body }, `\`${name}\` now only throws or gives a constant, whatever it is called with.`),
  ];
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
