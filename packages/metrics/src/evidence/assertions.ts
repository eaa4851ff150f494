import type { Evidence } from '@ralph/core';
import { oneLine, pathFrom } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { assertionAt, newAssertions } from '../attempt/assertions.js';
import type { Edit } from '../attempt/edits.js';
import { type Checked, twinOf } from '../attempt/programs.js';
import { changedUnits } from '../attempt/units.js';
import { nullishIn } from '../typescript/analysis/nodes.js';
import { whyItHolds } from '../typescript/proofs/assertions.js';
import type { Check } from './checked.js';
import { type Ground, groundOf } from './grounds.js';

/** Each new assertion, as `proven` or `unproven`. */
export function assertionEvidence(edits: readonly Edit[], check: Check, cwd: string): Evidence[] {
  const bySource = groupBy(newAssertions(changedUnits(edits)), ({ source }) => source);
  const found = [...bySource].flatMap(([source, marks]) => {
    const checked = check(source, 'after');
    return marks.map((mark): Found => {
      const place = assertionAt(mark);
      const item = (kind: Evidence['kind'], words: string): Evidence => ({
        kind,
        file: place.file,
        line: place.line,
        detail: `\`${quoteOf(source.ts, mark.node)}\`${words}.`,
      });
      const node = checked && twinOf(mark.node, checked);
      if (!checked || !node) return { item: item('unproven', ': nothing here is seen to guarantee it') };
      const reason = whyItHolds(checked, node);
      return {
        item: reason
          ? item('proven', ` holds: ${reason}`)
          : item('unproven', `: nothing here is seen to ${claimOf(checked, node)}`),
        ground: groundOf(checked, node),
        changesType: !onlyRulesOutAbsence(checked, node),
      };
    });
  });
  return withCauses(found, cwd);
}

interface Found {
  item: Evidence;
  ground?: Ground | undefined;
  changesType?: boolean;
}

/** All that rest on one declaration get the same words, and two declarations of one name do not. */
function withCauses(found: readonly Found[], cwd: string): Evidence[] {
  const causes = new Map<Found, string>();
  for (const namesakes of groupBy(found, ({ ground }) => ground?.phrase).values()) {
    const byFile = groupBy(namesakes, ({ ground }) => ground?.file ?? '');
    for (const [file, same] of byFile) {
      const ground = same[0]?.ground;
      if (!ground) continue;
      const value = same.some(({ changesType }) => changesType) ? ' a value of the asserted type' : ' a value';
      const where = byFile.size > 1 ? ` (${pathFrom(cwd, file).replace(/^.*node_modules\//, '')})` : '';
      for (const it of same) causes.set(it, `${ground.phrase}${ground.whole ? '' : value}${where}`);
    }
  }
  return found.map((it) => (causes.has(it) ? { ...it.item, cause: causes.get(it) } : it.item));
}

function onlyRulesOutAbsence({ ts, checker }: Checked, node: TS.Node): boolean {
  if (!ts.isAssertionExpression(node)) return true;
  const type = checker.getTypeAtLocation(node.expression);
  const present = checker.getNonNullableType(type);
  return nullishIn(ts, type).length > 0 && checker.isTypeAssignableTo(present, checker.getTypeAtLocation(node));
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

function claimOf(checked: Checked, node: TS.Node): string {
  const { ts, checker } = checked;
  if (!ts.isNonNullExpression(node) && !ts.isAssertionExpression(node)) return 'set it before it is read';
  const type = checker.getTypeAtLocation(node.expression);
  const absent = nullishIn(ts, type).map((it) => `\`${it}\``);
  if (onlyRulesOutAbsence(checked, node) && absent.length > 0) return `rule out ${absent.join(' or ')}`;
  return ts.isNonNullExpression(node)
    ? 'give it a value'
    : `guarantee that of a value of type \`${oneLine(checker.typeToString(type), 60)}\``;
}
