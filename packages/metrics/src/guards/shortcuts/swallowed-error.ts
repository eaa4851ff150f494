import type TS from 'typescript';
import { newMarks, quote } from '../../attempt/marks.js';
import { isConstant, isFunctionWithBody, isNoOp, type Source } from '../../typescript/syntax/index.js';
import { faultAt, type Rule } from '../rule.js';

const ABOUT_PROMISES = /promise|catch-or-return|thenable/i;

/** A promise that nobody handled now has its failure thrown away. Sometimes that is what its author wants. */
export const swallowedError: Rule = {
  name: 'shortcuts/swallowed-error',
  effect: 'flag',
  check({ units, removed }) {
    if (!removed.some(({ code }) => ABOUT_PROMISES.test(code))) return [];
    return newMarks(units, (node, source) => swallows(node, source) && '').map((mark) =>
      faultAt(mark, `${quote(mark.node)} hides a failure that used to be reported as an unhandled rejection.`),
    );
  },
};

function swallows(node: TS.Node, { ts }: Source): boolean {
  const isIdle = (body: TS.ConciseBody): boolean =>
    ts.isBlock(body)
      ? body.statements.every(
          (it) => isNoOp(it, ts) || (ts.isReturnStatement(it) && (!it.expression || isConstant(ts, it.expression))),
        )
      : isConstant(ts, body);
  if (ts.isCatchClause(node)) return isIdle(node.block);
  const { parent } = node;
  if (!ts.isCallExpression(parent) || !ts.isPropertyAccessExpression(parent.expression)) return false;
  const isHandler = parent.arguments[['catch', 'then'].indexOf(parent.expression.name.text)] === node;
  return isHandler && (isFunctionWithBody(ts, node) ? isIdle(node.body) : /\b(?:noop|ignore)$/i.test(node.getText()));
}
