// Finds the new assertions on values that have the asserted type already, and writes their files without them.
import type { GuardContext } from '@ralph/core';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { newAssertions } from '../attempt/assertions.js';
import { editsOf } from '../attempt/edits.js';
import type { Mark } from '../attempt/marks.js';
import { type Checked, programsOf, twinOf } from '../attempt/programs.js';
import { type ChangedUnits, changedUnits } from '../attempt/units.js';
import { membersOf, withoutParentheses } from '../typescript/analysis/nodes.js';
import { allNodes, lineOf, placeOf, type Range } from '../typescript/syntax/parse.js';

type Assertion = TS.NonNullExpression | TS.AssertionExpression;

/** New texts by path. The JavaScript stays the same, and so does each line's number. */
export async function withoutNeedless(context: GuardContext): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const edits = await editsOf(context);
  const marks = surelyNew(changedUnits(edits)).filter(({ source }) => !source.component);
  if (marks.length === 0) return texts;
  const programs = await programsOf(context);
  for (const [source, own] of groupBy(marks, (mark) => mark.source)) {
    const checked = programs.check(source, 'after');
    if (checked?.file.text !== source.file.text) continue;
    const { ts, file } = checked;
    const nodes = own.flatMap(({ node }) => twinOf(node, checked) ?? []);
    const assertions = nodes.filter((it) => ts.isNonNullExpression(it) || ts.isAssertionExpression(it));
    const needless = keepingImports(
      checked,
      assertions.filter((it) => isNeedless(checked, it)),
    );
    const cuts = needless.flatMap((it) => cutsFor(checked, it)).sort((a, b) => a.start - b.start);
    const kept = cuts.map(({ start }, at) => file.text.slice(cuts[at - 1]?.end ?? 0, start));
    if (cuts.length > 0) texts.set(source.path, kept.join('') + file.text.slice(cuts.at(-1)?.end));
  }
  return texts;
}

/**
 * An assertion that was edited or moved looks like a new one and a lost one, and of two equal ones in a hunk either may
 * be the old. Those may be the user's.
 */
function surelyNew(units: ChangedUnits): Mark[] {
  const added = newAssertions(units);
  if (added.length === 0) return [];
  const spotOf = (mark: Mark): string => mark.spotOf(lineOf(mark.node));
  const ownerOf = ({ source, node }: Mark): string => placeOf(source.ts, node);
  const lost = newAssertions({ before: units.after, after: units.before });
  const doubted = new Set(lost.flatMap((mark) => [spotOf(mark), ownerOf(mark)]));
  const old = newAssertions({ before: [], after: units.before });
  const repeated = new Set(old.map((mark) => `${spotOf(mark)} ${mark.key}`));
  return added.filter(
    (it) => !doubted.has(spotOf(it)) && !doubted.has(ownerOf(it)) && !repeated.has(`${spotOf(it)} ${it.key}`),
  );
}

function isNeedless(checked: Checked, node: Assertion): boolean {
  const { ts, checker } = checked;
  const { Any, Unknown, Never, Null, Undefined, Void, Unit } = ts.TypeFlags;
  const value = withoutParentheses(ts, node.expression);
  const type = checker.getTypeAtLocation(value);
  if (type.flags & (Any | Unknown | Never)) return false;
  if (ts.isNonNullExpression(node)) {
    const mayBeAbsent = membersOf(type).some(({ flags }) => flags & (Null | Undefined | Void));
    return !mayBeAbsent && checker.getNonNullableType(type) === type && !mayBeUnassigned(checked, value);
  }
  // A cast gives a literal, or the result of a generic call, the very type that it then seems to have.
  const isCall = ts.isCallExpression(value);
  const isGeneric = isCall && !value.typeArguments && checker.getResolvedSignature(value)?.declaration?.typeParameters;
  const isRead = ts.isIdentifier(value) || ts.isPropertyAccessExpression(value) || ts.isElementAccessExpression(value);
  const hasOwnType = isCall ? !isGeneric : isRead;
  return hasOwnType && !(type.flags & Unit) && type === checker.getTypeAtLocation(node);
}

/** Here a `!` also says that the variable or field has been given a value, which its type does not show. */
function mayBeUnassigned({ ts, checker }: Checked, value: TS.Node): boolean {
  const declaration = checker.getSymbolAtLocation(value)?.valueDeclaration;
  if (!declaration) return false;
  if (ts.isPropertyDeclaration(declaration))
    return !declaration.initializer && ts.findAncestor(value, ts.isFunctionLike)?.kind === ts.SyntaxKind.Constructor;
  const isSettled = ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const;
  return (
    ts.isVariableDeclaration(declaration) &&
    !isSettled &&
    (!declaration.initializer || !(declaration.parent.flags & ts.NodeFlags.Let))
  );
}

/** Casts stay if they are all that uses a name, whose import or declaration would be left idle. */
function keepingImports({ ts, file }: Checked, needless: readonly Assertion[]): Assertion[] {
  const namesIn = (node: TS.Node): string[] =>
    allNodes(ts, node)
      .filter(ts.isIdentifier)
      .map(({ text }) => text);
  const namesOf = (node: Assertion): string[] => (ts.isNonNullExpression(node) ? [] : namesIn(node.type));
  const cut = groupBy(needless.flatMap(namesOf), (name) => name);
  if (cut.size === 0) return [...needless];
  const all = groupBy(namesIn(file), (name) => name);
  const isLeftIdle = (name: string): boolean => (all.get(name)?.length ?? 0) - (cut.get(name)?.length ?? 0) === 1;
  return needless.filter((node) => !namesOf(node).some(isLeftIdle));
}

/** None where the cut would take a comment or a line break along, or join two statements. */
function cutsFor({ ts, file }: Checked, node: Assertion): Range[] {
  const { expression, parent, end } = node;
  const cut = ts.isTypeAssertionExpression(node)
    ? { start: node.getStart(), end: expression.getStart() }
    : { start: expression.end, end };
  const isBeforeBracket = ts.isAsExpression(node) && /^\s*[([`<]/.test(file.text.slice(end, end + 400));
  const isGlued = ts.isTypeAssertionExpression(node) && /[\w$]/.test(file.text[cut.start - 1] ?? '');
  if (isBeforeBracket || isGlued || /\/[/*]|\n/.test(file.text.slice(cut.start, cut.end))) return [];
  if (ts.isNonNullExpression(node) || !ts.isParenthesizedExpression(parent)) return [cut];
  // The brackets that the cast needed go with it, unless they mean something: `(a?.b).c`, `new (f())`, `return(a)`.
  const start = parent.getStart();
  const isTight = start + 1 === node.getStart() && end + 1 === parent.end;
  const isApart = !/[\w$]/.test(`${file.text[start - 1] ?? ''}${file.text[parent.end] ?? ''}`);
  const isAfterNew = /\bnew\s*$/.test(file.text.slice(Math.max(start - 20, 0), start));
  const isIdle = isTight && isApart && !ts.isOptionalChain(expression) && !isAfterNew;
  return isIdle ? [{ start, end: start + 1 }, cut, { start: end, end: parent.end }] : [cut];
}
