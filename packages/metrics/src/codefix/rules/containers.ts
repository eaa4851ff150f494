import type TS from 'typescript';
import { isHolder, type View } from '../../typescript/analysis/nodes.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import { type Draft, type Fix, insertion, type Marked } from '../fix.js';
import { written } from './imports.js';
import { declarationOf, isEmptyValue, storedType, targetAt, type Writes } from './writes.js';

/** `ref(null)`, `useRef(null)`, `useState([])` and their kin get the type argument of what is put in them. */
export function emptyContainer(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const target = targetAt(draft, node);
  const named = declarationOf(
    draft,
    ts.isPropertyAccessExpression(target) && isContent(target) ? target.expression : target,
  );
  const holder = named && ts.isBindingElement(named) ? named.parent.parent : named;
  const call = holder && isHolder(ts, holder) && !holder.type ? holder.initializer : undefined;
  if (!holder || !call || !ts.isCallExpression(call) || call.typeArguments || !isEmptyValue(call.arguments[0]))
    return [];
  if (checker.getResolvedSignature(call)?.declaration?.typeParameters?.length !== 1) return [];
  const { values, references } = writesInto(draft, holder);
  const type = storedType(draft, holder, { values: [...call.arguments.slice(0, 1), ...values], references });
  const [callee, subject] = [draft.original(call.expression), draft.original(holder)];
  const result = type && callee && written(draft, type, callee.getSourceFile());
  if (!result || !subject) return [];
  return [{ kind: 'variable', subject, edits: [insertion(callee, callee.end, `<${result.text}>`), ...result.imports] }];
}

function isContent({ name }: TS.PropertyAccessExpression): boolean {
  return name.text === 'value' || name.text === 'current';
}

function writesInto(view: View, holder: TS.Node): Writes {
  const { ts } = view;
  const setter = isHolder(ts, holder) && ts.isArrayBindingPattern(holder.name) ? holder.name.elements[1] : undefined;
  if (!setter) {
    const accesses = usesOf(view, holder)
      .map(({ parent }) => parent)
      .filter(ts.isPropertyAccessExpression);
    return { values: [], references: accesses.filter(isContent) };
  }
  const calls = usesOf(view, setter).flatMap((use) =>
    ts.isCallExpression(use.parent) && use.parent.expression === use ? [use.parent] : [],
  );
  // An updater function computes the value from the last one, which the trial checks.
  return {
    values: calls.flatMap((call) => call.arguments.slice(0, 1)).filter((it) => !ts.isFunctionLike(it)),
    references: [],
  };
}
