import type TS from 'typescript';
import { allNodes } from '../syntax/parse.js';
import type { View } from './nodes.js';
import { declarationsAt, ownFiles } from './uses.js';

type Class = TS.ClassLikeDeclaration;

const lineagesByProgram = new WeakMap<TS.Program, Class[][]>();

/** The class and its bases, nearest first. */
export function lineageOf(view: View, owner: Class): Class[] {
  const { ts } = view;
  const classes = new Set([owner]);
  for (const { heritageClauses } of classes) {
    const base = heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]?.expression;
    for (const it of base ? declarationsAt(view, base).filter(ts.isClassLike) : []) classes.add(it);
  }
  return [...classes];
}

/** The lineage of this class, and of each class of the project that derives from it. */
export function lineagesThrough(view: View, owner: Class): Class[][] {
  const { ts, program } = view;
  const all =
    lineagesByProgram.get(program) ??
    ownFiles(view)
      .filter(({ text }) => text.includes('extends'))
      .flatMap((file) => allNodes(ts, file).filter(ts.isClassLike))
      .map((it) => lineageOf(view, it));
  lineagesByProgram.set(program, all);
  return [lineageOf(view, owner), ...all.filter((lineage) => lineage.indexOf(owner) > 0)];
}
