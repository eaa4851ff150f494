import type TS from 'typescript';
import { assignedAt, nullishIn, POSSIBLY_NULLISH, type View } from '../../typescript/analysis/nodes.js';
import { originsOf, valueAt } from '../../typescript/analysis/origins.js';
import { isTreatedAsOptional, isWrittenNullable } from '../../typescript/analysis/presence.js';
import { inheritedBy, overridesOf, usesOf } from '../../typescript/analysis/uses.js';
import { type Draft, type Fix, insertion, type Marked, type TextEdit } from '../fix.js';

/** Before strict mode it cost nothing to call a field or parameter optional, even one that is always there. */
export function alwaysPresent(draft: Draft, { code, node }: Marked): Fix[] {
  const { ts, checker } = draft;
  const value = valueAt(draft, node);
  if (!nullishIn(ts, checker.getTypeAtLocation(value)).includes('undefined')) return [];
  const [origin] = originsOf(draft, [value], (it) => isWrittenNullable(draft, it));
  const subject = origin && draft.original(origin);
  if (!subject || !(ts.isPropertyDeclaration(subject) || ts.isParameter(subject))) return [];
  if (ts.getDecorators(subject)?.length) return [];
  const isPresent = ts.isParameter(origin)
    ? POSSIBLY_NULLISH.has(code) && isAlwaysPassed(draft, origin)
    : ts.isPropertyDeclaration(origin) && isAlwaysSet(draft, origin);
  const edits = isPresent ? withoutUndefined(draft, subject) : [];
  return edits.length > 0 ? [{ kind: 'required', subject, edits }] : [];
}

/** The trial shows whether anything ever empties it. */
function isAlwaysSet(view: View, field: TS.PropertyDeclaration): boolean {
  const { ts, checker } = view;
  const start = field.initializer && checker.getTypeAtLocation(field.initializer);
  return !!start && !(start.flags & ts.TypeFlags.Any) && nullishIn(ts, start).length === 0;
}

/** Every caller passes it, and the function would crash without it. */
function isAlwaysPassed(view: View, parameter: TS.ParameterDeclaration): boolean {
  const { ts } = view;
  const fn = parameter.parent;
  const index = fn.parameters.indexOf(parameter);
  if (!ts.isFunctionDeclaration(fn) && !ts.isMethodDeclaration(fn)) return false;
  if (fn.parameters.slice(0, index).some((it) => it.questionToken ?? it.initializer)) return false;
  if (isTreatedAsOptional(view, parameter) || usesOf(view, parameter).some((use) => assignedAt(ts, use))) return false;
  const isPassed = (use: TS.Node): boolean =>
    ts.isCallExpression(use.parent) && use.parent.expression === use && use.parent.arguments.length > index;
  const uses = usesOf(view, fn);
  return uses.length > 0 && uses.every(isPassed) && inheritedBy(view, fn).length + overridesOf(view, fn).length === 0;
}

/** An `undefined` that is spelt out was meant. One that comes with `Options['size']` was not. */
function withoutUndefined(
  { ts }: View,
  { questionToken, type }: TS.PropertyDeclaration | TS.ParameterDeclaration,
): TextEdit[] {
  if (questionToken) return [{ ...insertion(questionToken, questionToken.getStart(), ''), end: questionToken.end }];
  if (!type || !ts.isIndexedAccessTypeNode(type)) return [];
  return [insertion(type, type.getStart(), 'NonNullable<'), insertion(type, type.end, '>')];
}
