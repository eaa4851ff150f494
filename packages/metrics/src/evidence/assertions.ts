import type { Evidence } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { assertionAt, newAssertions } from '../attempt/assertions.js';
import type { Edit } from '../attempt/edits.js';
import type { Checked } from '../attempt/programs.js';
import { changedUnits } from '../attempt/units.js';
import { nodeAt, nullishIn } from '../typescript/analysis/nodes.js';
import { whyItHolds } from '../typescript/proofs/assertions.js';
import type { Check } from './checked.js';

/** Each new assertion, as `proven` or `unproven`. */
export function assertionEvidence(edits: readonly Edit[], check: Check): Evidence[] {
  return newAssertions(changedUnits(edits)).map((mark) => {
    const { file, line } = assertionAt(mark);
    const checked = check(mark.source, 'after');
    const node =
      checked &&
      checked.ts.findAncestor(
        nodeAt(checked.file, mark.node.getStart(), mark.node.end),
        ({ kind }) => kind === mark.node.kind,
      );
    const code = `\`${quoteOf(mark.source.ts, mark.node)}\``;
    const reason = checked && node && whyItHolds(checked, node);
    if (reason) return { kind: 'proven', file, line, detail: `${code} holds: ${reason}.` };
    return {
      kind: 'unproven',
      file,
      line,
      detail: `${code}: nothing here is seen to ${checked && node ? claimOf(checked, node) : 'guarantee it'}.`,
    };
  });
}

/** The end of a long assertion is the part that is new. */
function quoteOf(ts: Checked['ts'], node: TS.Node): string {
  const isDeclaration = ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node);
  const text = oneLine(
    isDeclaration ? node.getText().slice(node.name.getStart() - node.getStart()) : node.getText(),
    2000,
  ).replace(/;$/, '');
  return text.length <= 80 ? text : `${text.slice(0, 35)}…${text.slice(-44)}`;
}

function claimOf({ ts, checker }: Checked, node: TS.Node): string {
  if (!ts.isNonNullExpression(node) && !ts.isAssertionExpression(node)) return 'set it before it is read';
  const type = checker.getTypeAtLocation(node.expression);
  const absent = nullishIn(ts, type).map((it) => `\`${it}\``);
  const onlyAbsence =
    ts.isNonNullExpression(node) ||
    checker.isTypeAssignableTo(checker.getNonNullableType(type), checker.getTypeAtLocation(node));
  if (onlyAbsence && absent.length > 0) return `rule out ${absent.join(' or ')}`;
  return ts.isNonNullExpression(node)
    ? 'give it a value'
    : `guarantee that of a value of type \`${oneLine(checker.typeToString(type), 60)}\``;
}
