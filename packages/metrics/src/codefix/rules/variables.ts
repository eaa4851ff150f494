import type TS from 'typescript';
import { type Holder, isHolder, type View } from '../../typescript/analysis/nodes.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import type { Draft, Fix, Marked } from '../fix.js';
import { annotate } from './annotation.js';
import { declarationOf, isEmptyValue, storedType, targetAt } from './writes.js';

/** A variable or field whose type the compiler cannot infer gets the type of all that is stored in it. */
export function untypedVariable(draft: Draft, { node }: Marked): Fix[] {
  const holder = variableOrField(draft, node.parent);
  return holder ? annotate(draft, holder, typeHeldBy(draft, holder), 'variable') : [];
}

/** The same for one whose type was inferred from nothing but `null` or `[]`. */
export function emptyVariable(draft: Draft, { node }: Marked): Fix[] {
  const holder = variableOrField(draft, declarationOf(draft, targetAt(draft, node)));
  return holder && isEmptyValue(holder.initializer)
    ? annotate(draft, holder, typeHeldBy(draft, holder), 'variable')
    : [];
}

/** An object that is indexed with any string gets the type of a lookup table, if its values are all alike. */
export function indexedLiteral(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const table = ts.isElementAccessExpression(node)
    ? variableOrField(draft, declarationOf(draft, node.expression))
    : undefined;
  const literal = table?.initializer;
  if (!table || !literal || !ts.isObjectLiteralExpression(literal)) return [];
  const around = usesOf(draft, table).map(({ parent }) => parent);
  const named = around.filter(ts.isPropertyAccessExpression).filter(({ name }) => name.text !== 'hasOwnProperty');
  // `keyof typeof table` would turn into `string`, and a record does not catch a misspelt `table.name`.
  if (around.some(ts.isTypeQueryNode) || (named.length > 0 && literal.properties.length > 0)) return [];
  const indexed = around.filter(ts.isElementAccessExpression);
  const values = literal.properties.map((it) => (ts.isPropertyAssignment(it) ? it.initializer : it));
  const value = values.some(ts.isSpreadAssignment)
    ? undefined
    : storedType(draft, table, { values, references: [...named, ...indexed] });
  const isNumeric = indexed.every(
    (it) => checker.getTypeAtLocation(it.argumentExpression).flags & ts.TypeFlags.NumberLike,
  );
  const key = isNumeric && named.length === 0 ? 'number' : 'string';
  return annotate(draft, table, value && `Record<${key}, ${value}>`, 'record');
}

function variableOrField({ ts }: View, node: TS.Node | undefined): Holder | undefined {
  return node && isHolder(ts, node) && !ts.isParameter(node) && ts.isMemberName(node.name) ? node : undefined;
}

function typeHeldBy(view: View, declaration: Holder): string | undefined {
  const values = declaration.initializer ? [declaration.initializer] : [];
  return storedType(view, declaration, { values, references: usesOf(view, declaration) });
}
