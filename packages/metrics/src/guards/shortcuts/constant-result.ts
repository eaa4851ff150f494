import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { quote } from '../../attempt/marks.js';
import { allNodes, type FunctionWithBody, isConstant, nameOf } from '../../typescript/syntax/index.js';
import { type Fault, faultAt, type Rule } from '../rule.js';
import { type EditedFunction, editedFunctions, findingsOn, KEEP_THE_WORK } from './functions.js';

export const constantResult: Rule = {
  name: 'shortcuts/constant-result',
  effect: 'refuse',
  instead: KEEP_THE_WORK,
  check: (attempt) => editedFunctions(attempt).flatMap(constantValues),
};

/** The expression that held a finding was replaced by a constant. */
function constantValues({ source, old, now, mended }: EditedFunction): Fault[] {
  const { ts } = source;
  if (mended.length === 0) return [];
  const valuesIn = (owner: FunctionWithBody): { name: string; node: TS.Node; value: TS.Expression }[] =>
    allNodes(ts, owner.body).flatMap((node) => {
      if (ts.isReturnStatement(node) && node.expression) return { name: 'return', node, value: node.expression };
      const isFinal = ts.isVariableDeclaration(node) && (node.parent.flags & ts.NodeFlags.Const) !== 0;
      const value = isFinal ? node.initializer : undefined;
      // An empty collection is there to be filled.
      const isFilled = value && /^[[{]|^new /.test(value.getText());
      return value && !isFilled ? { name: nameOf(ts, node) ?? '', node, value } : [];
    });
  const has = groupBy(valuesIn(now), ({ name }) => name);
  return [...groupBy(valuesIn(old), ({ name }) => name)].flatMap(([name, olds]) => {
    const nows = has.get(name) ?? [];
    const computed = (all: typeof olds): number => all.filter((it) => !isConstant(ts, it.value)).length;
    if (olds.length !== nows.length || computed(nows) >= computed(olds)) return [];
    return olds.flatMap(({ node, value }, at) => {
      const successor = nows[at];
      if (!successor || !isConstant(ts, successor.value)) return [];
      if (isConstant(ts, value) || findingsOn(node, mended).length === 0) return [];
      const reason = `${quote(value)} was replaced by the constant ${quote(successor.value)}.`;
      return faultAt({ source, node: successor.node }, reason);
    });
  });
}
