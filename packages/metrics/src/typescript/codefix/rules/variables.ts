import type TS from 'typescript';
import { assignedAt, branchesOf, type Holder, isHolder, type View } from '../../analysis/nodes.js';
import { declarationsAt, usesOf } from '../../analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { annotate } from './annotation.js';
import { arrayOf, spell, unite } from './spelling.js';

/** A type that is stored `depth` arrays deep. The type is undefined if it cannot be told. */
interface Write {
  depth: number;
  type: string | undefined;
}

/** A variable or field whose type the compiler cannot infer gets the type of all that is stored in it. */
export function untypedVariable(draft: Draft, { code, node }: Marked): Fix[] {
  const { ts } = draft;
  const isImplicit = code === 7008 || code === 7034;
  const holder = isImplicit ? node.parent : [2322, 2345].includes(code) ? emptyHolderAt(draft, node) : undefined;
  if (!holder || !isHolder(ts, holder) || !ts.isMemberName(holder.name) || ts.isParameter(holder)) return [];
  const writes = [
    ...(holder.initializer ? writesOf(draft, holder.initializer, 0, holder) : []),
    ...usesOf(draft, holder).flatMap((use) => writesThrough(draft, use, 0, holder)),
  ];
  return annotate(draft, holder, typeOfWrites(writes), 'variable');
}

/** An object that is indexed with any string gets the type of a lookup table, if its values are all alike. */
export function indexedLiteral(draft: Draft, { code, node }: Marked): Fix[] {
  const { ts, checker } = draft;
  if (code !== 7053 || !ts.isElementAccessExpression(node)) return [];
  const table = holderOf(draft, node.expression);
  const literal = table?.initializer;
  if (!table || !literal || !ts.isObjectLiteralExpression(literal) || ts.isParameter(table)) return [];
  const uses = usesOf(draft, table);
  // `keyof typeof table` would turn into `string`, and a record does not catch a misspelt `table.name`.
  const isStruct = uses.some(
    ({ parent }) => ts.isPropertyAccessExpression(parent) && parent.name.text !== 'hasOwnProperty',
  );
  if (uses.some(({ parent }) => ts.isTypeQueryNode(parent)) || (isStruct && literal.properties.length > 0)) return [];
  const accesses = uses
    .map(({ parent }) => parent)
    .filter((it) => ts.isElementAccessExpression(it) || ts.isPropertyAccessExpression(it));
  const value = typeOfWrites([
    ...literal.properties.flatMap((it) => writesOf(draft, ts.isPropertyAssignment(it) ? it.initializer : it, 0, table)),
    ...accesses.flatMap((access) => writesThrough(draft, access, 0, table)),
  ]);
  const isNumeric = (it: TS.Node): boolean =>
    ts.isElementAccessExpression(it) &&
    (checker.getTypeAtLocation(it.argumentExpression).flags & ts.TypeFlags.NumberLike) !== 0;
  return annotate(
    draft,
    table,
    value && `Record<${accesses.every(isNumeric) ? 'number' : 'string'}, ${value}>`,
    'record',
  );
}

/** The holder that this error writes to, if its type was inferred from nothing but `null` or `[]`. */
function emptyHolderAt(view: View, node: TS.Node): Holder | undefined {
  const { ts } = view;
  let target = ts.isCallExpression(node.parent) ? node.parent.expression : node;
  if (target !== node && ts.isPropertyAccessExpression(target)) target = target.expression;
  while (ts.isElementAccessExpression(target)) target = target.expression;
  const holder = holderOf(view, target);
  return holder?.initializer && /^(null|undefined|\[[[\],\s]*)$/.test(holder.initializer.getText())
    ? holder
    : undefined;
}

function holderOf(view: View, reference: TS.Node): Holder | undefined {
  const { ts } = view;
  const [declaration] = declarationsAt(view, ts.isPropertyAccessExpression(reference) ? reference.name : reference);
  return declaration && isHolder(ts, declaration) ? declaration : undefined;
}

function typeOfWrites(writes: readonly Write[]): string | undefined {
  const at = (depth: number): string | undefined => {
    const types = writes.filter((write) => write.depth === depth).map(({ type }) => type);
    if (!writes.some((write) => write.depth > depth)) return unite(types);
    const element = at(depth + 1);
    return element && unite([arrayOf(element), ...types.filter((type) => type !== '[]')]);
  };
  const filled = writes.some(({ type }) => type?.endsWith('[]') && type !== '[]');
  return filled && writes.every(({ depth }) => depth === 0)
    ? unite(writes.map(({ type }) => type).filter((it) => it !== '[]'))
    : at(0)?.replace(/^\[\].*/, '');
}

/** What a use of the holder, or of one of its elements, stores. */
function writesThrough(view: View, use: TS.Node, depth: number, holder: Holder): Write[] {
  const { ts } = view;
  const { parent } = use;
  const value = assignedAt(ts, use);
  if (value) return writesOf(view, value, depth, holder);
  if (ts.isElementAccessExpression(parent) && parent.expression === use)
    return writesThrough(view, parent, depth + 1, holder);
  const isAdding = ts.isPropertyAccessExpression(parent) && /^(push|unshift|splice)$/.test(parent.name.text);
  if (!isAdding || !ts.isCallExpression(parent.parent)) return [];
  const values = parent.parent.arguments.slice(parent.name.text === 'splice' ? 2 : 0);
  return values.flatMap((it) =>
    ts.isSpreadElement(it) ? writesOf(view, it.expression, depth, holder) : writesOf(view, it, depth + 1, holder),
  );
}

function writesOf(view: View, value: TS.Node, depth: number, holder: Holder): Write[] {
  const { ts, checker } = view;
  if (ts.isArrayLiteralExpression(value) && /^[[\],\s]*$/.test(value.getText())) {
    return [{ depth, type: '[]' }, ...value.elements.flatMap((it) => writesOf(view, it, depth + 1, holder))];
  }
  const type = spell(view, checker.getTypeAtLocation(value), holder);
  // `x = x || []` and `counts[key] = (counts[key] || 0) + 1` have no type only because the holder has none.
  const isOwn = (node: TS.Node): boolean =>
    ts.isElementAccessExpression(node) ? isOwn(node.expression) : holderOf(view, node) === holder;
  if (type !== undefined || (!ts.isBinaryExpression(value) && !ts.isParenthesizedExpression(value)))
    return isOwn(value) ? [] : [{ depth, type }];
  const parts = ts.isBinaryExpression(value) ? [value.left, value.right] : branchesOf(ts, value);
  return parts.flatMap((part) => writesOf(view, part, depth, holder));
}
