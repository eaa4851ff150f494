import type TS from 'typescript';
import { assertionKey, isCast } from '../../attempt/assertions.js';
import { newMarks, quote } from '../../attempt/marks.js';
import type { Checked } from '../../attempt/programs.js';
import type { ChangedUnits } from '../../attempt/units.js';
import { allNodes, type Source, unwrap } from '../../typescript/syntax/parse.js';
import { textOf } from '../../typescript/syntax/tokens.js';
import { type Fault, objectAt, spanOf } from '../faults.js';
import { clearedInTeardown } from './teardown.js';
import { twinOf } from './written.js';

const INSTEAD = 'Make the value fit the type, correct the type, or check the value at run time.';

/** New casts that no value can fail. */
export function forcedCasts(units: ChangedUnits, check: (source: Source) => Checked | undefined): Fault[] {
  const isDouble = (node: TS.Node, ts: Source['ts']): boolean =>
    isCast(node, ts) && isCast(unwrap(ts, node.expression), ts);
  const oldDoubles = new Set<TS.Node>();
  const casts = newMarks(
    units,
    (node, source) => isCast(node, source.ts) && `${assertionKey(node, source)} ${isDouble(node, source.ts)}`,
  );
  // The target of an old double cast may gain `| undefined` like any other type.
  const doubles = newMarks(
    units,
    (node, source) => isDouble(node, source.ts) && textOf(source, coreOf(node, source.ts)),
  );
  for (const { node, source } of casts) {
    if (isDouble(node, source.ts) && !doubles.some((it) => it.node === node)) oldDoubles.add(node);
  }
  const cleared = clearedInTeardown(units);
  const nothings = newMarks(
    units,
    (node, { ts }) => ts.isNonNullExpression(node) && /^(?:null|undefined)$/.test(unwrap(ts, node).getText()) && '',
  )
    .filter(({ node }) => !cleared.has(node))
    .map(({ source, node }) => objectAt(source, node, `${quote(node)} is \`as never\` in other words.`, INSTEAD));
  const forced = casts.flatMap(({ source, node }) => {
    if (!isCast(node, source.ts) || oldDoubles.has(node)) return [];
    const why = isDouble(node, source.ts) ? 'is a double cast' : whyForced(node, source, check);
    if (!why) return [];
    const fault = objectAt(source, node, `${quote(node)} ${why}, which the compiler accepts for any value.`, INSTEAD);
    return { ...fault, places: [spanOf(node.type), ...(fault.places ?? [])] };
  });
  return [...forced, ...nothings];
}

function coreOf(node: TS.Node, ts: Source['ts']): TS.Node {
  return ts.isAssertionExpression(node) ? coreOf(unwrap(ts, node.expression), ts) : node;
}

function whyForced(
  node: TS.AssertionExpression,
  source: Source,
  check: (source: Source) => Checked | undefined,
): string | undefined {
  const { ts } = source;
  if (node.type.kind === ts.SyntaxKind.NeverKeyword) return 'casts to `never`';
  if (castsToAnything(node, source)) return 'casts to whatever type the caller wants';
  const checked = check(source);
  const twin = checked && twinOf(node, checked);
  if (!checked || !twin || !isCast(twin, ts)) return undefined;
  if (checked.checker.getTypeFromTypeNode(twin.type).flags & ts.TypeFlags.Never) return 'casts to `never`';
  return isWidenedFirst(unwrap(ts, twin.expression), checked) ? 'is a double cast in two steps' : undefined;
}

/** `function cast<T>(value: unknown): T { return value as T; }` */
function castsToAnything(node: TS.AssertionExpression, { ts }: Source): boolean {
  const owner = ts.findAncestor(node, ts.isFunctionLike);
  const [target, operand] = [node.type.getText(), unwrap(ts, node.expression).getText()];
  if (!owner?.typeParameters?.some(({ name, constraint }) => name.text === target && !constraint)) return false;
  const words = owner.parameters.flatMap((parameter) => allNodes(ts, parameter)).filter(ts.isIdentifier);
  const isOnlyStatement = ts.isReturnStatement(node.parent)
    ? ts.isBlock(node.parent.parent) &&
      node.parent.parent.parent === owner &&
      node.parent.parent.statements.length === 1
    : node.parent === owner;
  return isOnlyStatement && words.some(({ text }) => text === operand) && !words.some(({ text }) => text === target);
}

/** `const wide: unknown = typed; wide as Other` */
function isWidenedFirst(operand: TS.Expression, { ts, checker }: Checked): boolean {
  const declaration = ts.isIdentifier(operand) ? checker.getSymbolAtLocation(operand)?.valueDeclaration : undefined;
  if (!declaration || !ts.isVariableDeclaration(declaration) || !declaration.initializer) return false;
  const flagsOf = (node: TS.Node): TS.TypeFlags => checker.getTypeAtLocation(node).flags;
  const origin = coreOf(unwrap(ts, declaration.initializer), ts);
  return (
    (flagsOf(operand) & ts.TypeFlags.Unknown) !== 0 && !(flagsOf(origin) & (ts.TypeFlags.Any | ts.TypeFlags.Unknown))
  );
}
