import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { branchesOf, nullishIn, POSSIBLY_NULLISH, type View } from '../../typescript/analysis/nodes.js';
import { valueAt } from '../../typescript/analysis/origins.js';
import { testsPresence } from '../../typescript/analysis/presence.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import { declarationOf, mayBeAbsent } from '../../typescript/proofs/expressions.js';
import { whyFilled } from '../../typescript/proofs/fields.js';
import { whyPresent } from '../../typescript/proofs/presence.js';
import { type Draft, type Fix, insertion, type Marked } from '../fix.js';

const USED_BEFORE_ASSIGNED = 2454;

/** A field that the compiler does not see being set, though it is. */
export function filledField(draft: Draft, { node }: Marked): Fix[] {
  const field = draft.original(node.parent);
  if (!field || !draft.ts.isPropertyDeclaration(field) || !draft.ts.isPropertyDeclaration(node.parent)) return [];
  const why = whyFilled(draft, node.parent);
  if (!why) return [];
  const reason = `\`${field.name.getText()}!\`: ${why}`;
  return [{ kind: 'filled', subject: field, edits: [insertion(field, field.name.end, '!')], reason }];
}

/** A value that may be missing by its type, and cannot be by the code around it. */
export function presentValue(draft: Draft, { code, node }: Marked): Fix[] {
  const { ts } = draft;
  if (code === USED_BEFORE_ASSIGNED) return ts.isIdentifier(node) ? asserted(draft, node) : [];
  const isTheValue = POSSIBLY_NULLISH.has(code);
  const value = isTheValue ? node : valueAt(draft, node);
  // The compiler reports only the first argument that does not fit, and the call is mended only with all of them.
  const call = !isTheValue && ts.isCallOrNewExpression(value.parent) ? value.parent : undefined;
  const others = call?.arguments?.filter((it) => it.pos > value.pos && isUnwelcome(draft, it)) ?? [];
  return [value, ...others].flatMap((it) => doubtfulIn(draft, it)).flatMap((it) => asserted(draft, it));
}

/** The parts of a value that bring `null` or `undefined` into its type. */
function doubtfulIn(view: View, value: TS.Node): TS.Expression[] {
  const { ts, checker } = view;
  const literal = ts.isArrayLiteralExpression(value)
    ? value.elements
    : ts.isObjectLiteralExpression(value)
      ? value.properties.flatMap((it) =>
          ts.isPropertyAssignment(it) ? it.initializer : ts.isShorthandPropertyAssignment(it) ? it.name : [],
        )
      : undefined;
  if (literal) return literal.filter((it) => isUnwelcome(view, it)).flatMap((it) => doubtfulIn(view, it));
  const branches = branchesOf(ts, value);
  if (branches.length > 0) return branches.flatMap((it) => doubtfulIn(view, it));
  return ts.isExpression(value) && nullishIn(ts, checker.getTypeAtLocation(value)).length > 0 ? [value] : [];
}

function isUnwelcome(view: View, value: TS.Expression): boolean {
  return !mayBeAbsent(view, view.checker.getContextualType(value));
}

/** One `!` where a constant gets its value serves all of its uses. */
function asserted(draft: Draft, value: TS.Expression): Fix[] {
  const { ts } = draft;
  // A value whose type is just `null` has the wrong type, and `!` would hide that by making it `never`.
  if (draft.checker.getNonNullableType(draft.checker.getTypeAtLocation(value)).flags & ts.TypeFlags.Never) return [];
  const source = sourceOf(draft, value);
  const atSource = source ? asserted(draft, source) : [];
  if (atSource.length > 0) return atSource;
  const takesOne =
    ts.isPropertyAccessExpression(value) ||
    ts.isElementAccessExpression(value) ||
    ts.isCallExpression(value) ||
    (ts.isIdentifier(value) && !ts.isShorthandPropertyAssignment(value.parent));
  // Linters rightly forbid `a?.b!`, which doubts and asserts in one breath.
  const subject = takesOne && !ts.isOptionalChain(value) ? draft.original(value) : undefined;
  const why = subject && whyPresent(draft, value);
  if (!subject || !why) return [];
  const reason = `\`${oneLine(subject.getText(), 60)}!\`: ${why}`;
  return [{ kind: 'present', subject, edits: [insertion(subject, subject.end, '!')], reason }];
}

/** The initialiser of a constant whose type is inferred, unless the code goes on to test the constant. */
function sourceOf(view: View, value: TS.Expression): TS.Expression | undefined {
  const { ts } = view;
  const variable = declarationOf(view, value);
  if (!variable || !ts.isVariableDeclaration(variable) || variable.type) return undefined;
  if (!(variable.parent.flags & ts.NodeFlags.Const) || variable.getSourceFile() !== value.getSourceFile())
    return undefined;
  return usesOf(view, variable).some((use) => testsPresence(view, use)) ? undefined : variable.initializer;
}
