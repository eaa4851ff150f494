import type TS from 'typescript';
import { marksIn } from '../../attempt/marks.js';
import { allNodes, type Source } from '../../typescript/syntax/parse.js';
import { faultAt, type Rule } from '../rule.js';

const ASSERTS = /^(?:expect|assert|should)/i;

/** Tests that lost every assertion. One that passed before still passes, so no measurement shows it. */
export const hollowTest: Rule = {
  name: 'shortcuts/hollow-test',
  effect: 'refuse',
  instead: 'Keep its assertions.',
  check({ units }) {
    const before = marksIn(units.before, titleOf);
    return marksIn(units.after, titleOf).flatMap(({ source, node, key }) => {
      const namesakes = before.filter((it) => it.key === key);
      const [now, olds] = [namesIn(node, source), namesakes.map((it) => namesIn(it.node, source))];
      const asserts = (names: readonly string[]): boolean => names.some((name) => ASSERTS.test(name));
      // A new name may be that of a helper which asserts.
      const isHollow =
        olds.length > 0 && olds.every(asserts) && !asserts(now) && now.every((it) => olds[0]?.includes(it));
      return isHollow ? faultAt({ source, node }, `The test "${key}" no longer asserts anything.`) : [];
    });
  },
};

function titleOf(node: TS.Node, { ts }: Source): string | undefined {
  const [title] = ts.isCallExpression(node) && /^(?:it|test)$/.test(node.expression.getText()) ? node.arguments : [];
  return title && ts.isStringLiteralLike(title) ? title.text : undefined;
}

function namesIn(node: TS.Node, { ts }: Source): string[] {
  return allNodes(ts, node).flatMap((it) => (ts.isIdentifier(it) ? it.text : []));
}
