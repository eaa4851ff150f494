import type TS from 'typescript';
import { quote } from '../../attempt/marks.js';
import { allNodes, type FunctionWithBody, isConstant, nameOf, spansLine } from '../../typescript/syntax/index.js';
import { type Fault, faultAt, type Rule } from '../rule.js';
import { type EditedFunction, editedFunctions, KEEP_THE_WORK } from './functions.js';

export const constantResult: Rule = {
  name: 'shortcuts/constant-result',
  effect: 'refuse',
  instead: KEEP_THE_WORK,
  check: (attempt) => editedFunctions(attempt).flatMap(constantValues),
};

/** The expression that held a finding was replaced by a constant. */
function constantValues({ source, old, now, mended }: EditedFunction): Fault[] {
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
    return faultAt({ source, node: successor.node }, reason);
  });
}
