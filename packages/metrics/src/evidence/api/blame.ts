// Finds the changed line behind a break, so that dropping that line mends it.
import type { Change, Evidence } from '@ralph/core';
import type TS from 'typescript';
import { anchorOf, firstChangeIn } from '../../attempt/hunks.js';
import { annotationOf, bodyOf, descendantsOf, returnedBy } from '../../typescript/analysis/nodes.js';
import { declarationsAt } from '../../typescript/analysis/uses.js';
import { lineOf } from '../../typescript/syntax/parse.js';
import type { Break } from './breaks.js';
import { headOf, valueOf } from './heads.js';
import { isOld, type Versions } from './versions.js';

type BlamedLine = Pick<Evidence, 'file' | 'line'>;

/** Keeps one declaration that names much from costing more than a moment. */
const MOST_STEPS = 60;

/** `changes` are by absolute path. Undefined if no changed line is seen to lead to the break. */
export function blame(versions: Versions, changes: ReadonlyMap<string, Change>, item: Break): BlamedLine | undefined {
  const { ts } = versions;
  const changeIn = (
    node: TS.Node,
    { start, end } = { start: node.getStart(), end: node.end },
  ): BlamedLine | undefined => {
    const file = node.getSourceFile();
    const change = changes.get(versions.pathOf(file));
    const side = isOld(file) ? 'before' : 'after';
    const line = change && firstChangeIn(change, { first: lineOf(node, start), last: lineOf(node, end) }, side);
    return change && line
      ? { file: change.path, line: side === 'after' ? line : anchorOf(change, side, line) }
      : undefined;
  };
  const symbols = item.kind === 'gone' ? [item.old, item.owner] : [item.now];
  const queue = new Set<TS.Node>(symbols.flatMap((symbol) => symbol?.declarations ?? []));
  let inValue: BlamedLine | undefined;
  let steps = 0;
  for (const node of queue) {
    const isClass = item.kind === 'changed' && ts.isClassLike(node);
    const heads = [...(isClass ? node.members.filter(ts.isConstructorDeclaration) : []), node];
    const inHead = heads.map((it) => changeIn(it, headOf(ts, it))).find(Boolean);
    if (inHead) return inHead;
    // Where a type is written, the code under it plays no part.
    const inputs = inputsOf(versions, node);
    inValue ??= inputs.map((it) => changeIn(it)).find(Boolean);
    if (++steps > MOST_STEPS) break;
    for (const name of inputs.flatMap((it) => [it, ...descendantsOf(it)]).filter(ts.isIdentifier))
      for (const next of declarationsAt(versions, name)) if (versions.isOwn(next.getSourceFile())) queue.add(next);
  }
  return inValue ?? [...queue].map((node) => changeIn(node)).find(Boolean);
}

/** The parts of a declaration that its type comes from. */
function inputsOf(versions: Versions, node: TS.Node): readonly TS.Node[] {
  const { ts } = versions;
  if (ts.isSourceFile(node)) return [];
  const written = annotationOf(ts, node);
  if (ts.isFunctionLike(node))
    return [...node.parameters, ...(written ? [written] : bodyOf(ts, node) ? returnedBy(ts, node) : [])];
  const value = written ?? valueOf(ts, node);
  if (value && !written && ts.isFunctionLike(value)) return inputsOf(versions, value);
  return ts.isClassLike(node) ? (node.heritageClauses ?? []) : [value ?? node];
}
