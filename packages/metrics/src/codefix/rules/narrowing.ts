import type TS from 'typescript';
import { assignedAt, membersOf, nullishIn, type View } from '../../typescript/analysis/nodes.js';
import { usesOf } from '../../typescript/analysis/uses.js';
import { constantValueOf, mayBeAbsent } from '../../typescript/proofs/expressions.js';
import { type Draft, type Fix, insertion, type Marked } from '../fix.js';
import { written } from './imports.js';
import { declarationOf } from './writes.js';

/** Many errors lead to one field, which has as many uses. */
const storedByField = new WeakMap<TS.TypeChecker, Map<TS.Node, TS.Type[]>>();

/**
 * `this.sink.write` may be missing by the type of the field, yet all that the class stores there has it. The part of
 * the type that lacks the member gives way to what is stored. A public field is left alone: anyone may set it.
 */
export function widerThanStored(draft: Draft, { node }: Marked): Fix[] {
  const { ts, checker } = draft;
  if (!ts.isPropertyAccessExpression(node)) return [];
  const field = declarationOf(draft, constantValueOf(draft, node.expression) ?? node.expression);
  if (!field || !ts.isPropertyDeclaration(field) || !field.type || ts.getDecorators(field)?.length) return [];
  const isHidden = ts.getCombinedModifierFlags(field) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  if (!isHidden && !ts.isPrivateIdentifier(field.name)) return [];
  const hasMember = (type: TS.Type): boolean =>
    membersOf(type).every((it) => {
      const member = it.getProperty(node.name.text);
      return nullishIn(ts, it).length > 0 || (!!member && !mayBeAbsent(draft, checker.getTypeOfSymbol(member)));
    });
  const parts = ts.isUnionTypeNode(field.type) ? [...field.type.types] : [field.type];
  const [wide, another] = parts.filter((it) => !hasMember(checker.getTypeFromTypeNode(it)));
  const stored = wide && !another ? storedIn(draft, field) : [];
  if (!wide || !stored.every(hasMember)) return [];

  const kept = parts.filter((it) => it !== wide).map((it) => checker.getTypeFromTypeNode(it));
  const rest = stored.filter(
    (type) => nullishIn(ts, type).length === 0 && !kept.some((it) => checker.isTypeAssignableTo(type, it)),
  );
  const common = rest.find((it) => rest.every((other) => checker.isTypeAssignableTo(other, it)));
  const [place, subject] = [draft.original(wide), draft.original(field)];
  if (!common || !place || !subject) return [];
  const name = checker.typeToString(common, field, ts.TypeFormatFlags.NoTruncation);
  // The type arguments stay as they were written, whatever they are.
  const given = ts.isTypeReferenceNode(wide) ? wide.getText().slice(wide.typeName.getWidth()) : '';
  const bareName = given && name.endsWith(given) ? name.slice(0, -given.length) : name;
  const result = /^[{(]/.test(name) ? undefined : written(draft, bareName, place.getSourceFile());
  if (!result) return [];
  const edit = { ...insertion(place, place.getStart(), result.text + name.slice(bareName.length)), end: place.end };
  return [{ kind: 'narrower', subject, edits: [edit, ...result.imports] }];
}

function storedIn(view: View, field: TS.PropertyDeclaration): TS.Type[] {
  const { ts, checker } = view;
  const known = storedByField.get(checker) ?? new Map<TS.Node, TS.Type[]>();
  const types =
    known.get(field) ??
    [field.initializer ?? [], ...usesOf(view, field).map((use) => assignedAt(ts, use) ?? [])]
      .flat()
      .flatMap((value) => membersOf(checker.getTypeAtLocation(value)));
  storedByField.set(checker, known.set(field, types));
  return types;
}
