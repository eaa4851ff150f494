import { remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { findingsIn, type Mark, marksIn, type Programs, twinOf } from '../../attempt/index.js';
import { isFunctionWithBody, placeOf, squash, wordsOf } from '../../typescript/syntax/index.js';
import type { Attempt } from '../rule.js';
import { isAny } from './disguised-any.js';

const IMPLICIT_ANY = /^TS70\d\d$/;

/** By their place. */
const oldDeclarations = remembered(({ typed }: Attempt) => {
  const marks = marksIn(typed.before, (node, { ts }) => {
    const isProperty = ts.isPropertyDeclaration(node) || ts.isPropertySignature(node);
    return (isProperty || ts.isVariableDeclaration(node) || ts.isParameter(node)) && placeOf(ts, node);
  });
  return groupBy(marks, ({ key }) => key);
});

const oldWords = remembered(({ edits }: Attempt) => edits.map(({ change }) => squash(change.before ?? '')).join('\n'));

/** The `any` is in a new annotation that only spells out what the variable's value gave it before. */
export function wasInferred({ source, node }: Mark, attempt: Attempt, programs: Programs): boolean {
  const { ts } = source;
  const isVariable = (it: TS.Node): it is TS.VariableDeclaration | TS.PropertyDeclaration =>
    ts.isVariableDeclaration(it) || ts.isPropertyDeclaration(it);
  const now = ts.findAncestor(node, isVariable);
  if (!now?.type || now.type.end < node.end) return false;
  const place = placeOf(ts, now);
  const namesakes = oldDeclarations(attempt).get(place) ?? [];
  const [old, other] = namesakes.filter((it) => it.source.path === source.path && isVariable(it.node));
  if (!old || other || !isVariable(old.node) || old.node.type || !old.node.initializer) return false;
  const wasImplicit = findingsIn(attempt.removed, source.path, old.node).some(({ code }) => IMPLICIT_ANY.test(code));
  const checked = wasImplicit ? undefined : programs.check(old.source, 'before');
  const twin = checked && twinOf(old.node, checked);
  const type = twin && checked.checker.getTypeAtLocation(twin);
  // What does not compile is shown as `any` too.
  if (!type || (type.flags & ts.TypeFlags.Any && !isAny(type))) return false;
  const had = checked.checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  const withoutNothing = (text: string): string =>
    wordsOf(text)
      .filter((word) => !/^(?:null|undefined)$/.test(word))
      .join();
  // An empty array is an `any[]` only until the compiler has seen what goes in.
  return old.node.initializer.getText() !== '[]' && withoutNothing(had) === withoutNothing(now.type.getText());
}

/** The `any` describes, in an interface or a function type, a parameter or property that the old code declared so. */
export function repeatsOldDeclaration({ source, node }: Mark, attempt: Attempt): boolean {
  const { ts } = source;
  const owner = ts.findAncestor(
    node,
    (it) => ts.isParameter(it) || ts.isPropertySignature(it) || (!ts.isTypeNode(it) && 'quit'),
  );
  if (!owner || isFunctionWithBody(ts, owner.parent) || ts.isIndexSignatureDeclaration(owner.parent)) return false;
  // Where the same declaration had no type, the `any` only silences the error about that.
  const place = placeOf(ts, owner);
  if (
    oldDeclarations(attempt)
      .get(place)
      ?.some((it) => it.node.kind === owner.kind)
  )
    return false;
  return oldWords(attempt).includes(squash(owner.getText()));
}
