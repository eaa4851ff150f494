import type TS from 'typescript';
import { assignedAt, branchesOf, isAssignment, type View } from '../../typescript/analysis/nodes.js';
import { declarationsAt } from '../../typescript/analysis/uses.js';
import { arrayOf, spell, unite } from './spelling.js';

/** Values that are stored somewhere, and references to that place, through which more may be. */
export interface Writes {
  values: readonly TS.Node[];
  references: readonly TS.Node[];
}

/** A type that is stored `depth` arrays deep. It is undefined if it cannot be told. */
interface Write {
  depth: number;
  type: string | undefined;
}

const EMPTY = '[]';

/** The type of all that is stored in a place of this declaration, if each write shows its own and they agree. */
export function storedType(view: View, declaration: TS.Node, { values, references }: Writes): string | undefined {
  const writes = [
    ...values.flatMap((value) => writesOf(view, value, 0, declaration)),
    ...references.flatMap((reference) => writesThrough(view, reference, 0, declaration)),
  ];
  const at = (depth: number): string | undefined => {
    const here = writes.filter((write) => write.depth === depth).map(({ type }) => type);
    const types = here.filter((type) => type !== EMPTY);
    if (writes.some((write) => write.depth > depth)) types.push(at(depth + 1)?.replace(/.+/, arrayOf));
    return here.includes(EMPTY) && !types.some((type) => type?.includes(EMPTY)) ? undefined : unite(types);
  };
  return at(0);
}

/** A value from which the compiler infers a type that can hold nothing else. */
export function isEmptyValue(value: TS.Node | undefined): boolean {
  return value !== undefined && /^(null|undefined|\[[[\],\s]*)$/.test(value.getText());
}

/** The reference that an error writes through: the `a.list` of `a.list[0] = x` and of `a.list.push(x)`. */
export function targetAt({ ts }: View, marked: TS.Node): TS.Node {
  const isPart = ({ parent }: TS.Node): boolean =>
    ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent) || ts.isObjectLiteralElement(parent);
  let value = marked;
  while (isPart(value)) value = value.parent;
  const { parent } = value;
  const callee = ts.isCallExpression(parent) ? parent.expression : undefined;
  const receiver = callee && ts.isPropertyAccessExpression(callee) ? callee.expression : callee;
  let target = receiver ?? (isAssignment(ts, parent) ? parent.left : value);
  while (ts.isElementAccessExpression(target)) target = target.expression;
  return target;
}

export function declarationOf(view: View, reference: TS.Node): TS.Declaration | undefined {
  return declarationsAt(view, view.ts.isPropertyAccessExpression(reference) ? reference.name : reference)[0];
}

function writesThrough(view: View, reference: TS.Node, depth: number, declaration: TS.Node): Write[] {
  const { ts } = view;
  const { parent } = reference;
  const value = assignedAt(ts, reference);
  if (value) return writesOf(view, value, depth, declaration);
  if (ts.isElementAccessExpression(parent) && parent.expression === reference) {
    return writesThrough(view, parent, depth + 1, declaration);
  }
  const isAdding = ts.isPropertyAccessExpression(parent) && /^(push|unshift|splice)$/.test(parent.name.text);
  if (!isAdding || !ts.isCallExpression(parent.parent)) return [];
  return elementWrites(view, parent.parent.arguments.slice(parent.name.text === 'splice' ? 2 : 0), depth, declaration);
}

function elementWrites(view: View, elements: readonly TS.Node[], depth: number, declaration: TS.Node): Write[] {
  return elements.flatMap((it) =>
    view.ts.isSpreadElement(it)
      ? writesOf(view, it.expression, depth, declaration)
      : writesOf(view, it, depth + 1, declaration),
  );
}

function writesOf(view: View, value: TS.Node, depth: number, declaration: TS.Node): Write[] {
  const { ts, checker } = view;
  if (ts.isArrayLiteralExpression(value) && (isEmptyValue(value) || value.elements.some(ts.isSpreadElement))) {
    return [{ depth, type: EMPTY }, ...elementWrites(view, value.elements, depth, declaration)];
  }
  const type = spell(view, checker.getTypeAtLocation(value), declaration);
  // Such a list is one that has yet to get its type, most often this very one.
  if (type === 'never[]') return [{ depth, type: EMPTY }];
  if (type !== undefined) return [{ depth, type }];
  // `x = x || []` and `counts[key] = (counts[key] || 0) + 1` have no type only because the declaration has none.
  const parts = ts.isBinaryExpression(value) ? [value.left, value.right] : branchesOf(ts, value);
  if (parts.length > 0) return parts.flatMap((part) => writesOf(view, part, depth, declaration));
  let root = value;
  while (ts.isElementAccessExpression(root)) root = root.expression;
  return declarationOf(view, root) === declaration ? [] : [{ depth, type }];
}
