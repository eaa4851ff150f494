import { remembered } from '@ralph/core/base';
import type TS from 'typescript';
import { isJavaScript } from '../languages/javascript.js';
import { childrenOf, type Source } from '../typescript/syntax/parse.js';
import { textOf } from '../typescript/syntax/tokens.js';
import type { Edit } from './edits.js';
import { anchorOf, type Side } from './hunks.js';
import { surplus } from './pairing.js';

export interface Code {
  source: Source;
  node: TS.Node;
}

/** A top-level statement, or one part of a class or namespace. */
export interface Unit extends Code {
  /** Names a line of the source, and has the same answer for its counterpart on the other side. */
  spotOf: (line: number) => string;
}

export interface ChangedUnits {
  before: Unit[];
  after: Unit[];
}

const compared = remembered(compare);

/** The units that only one side has. Code that was only moved, also to another file, or laid out anew is in neither. */
export function changedUnits(edits: readonly Edit[], keep: (source: Source) => boolean = () => true): ChangedUnits {
  const all = compared(edits);
  return {
    before: all.before.filter(({ source }) => keep(source)),
    after: all.after.filter(({ source }) => keep(source)),
  };
}

function compare(edits: readonly Edit[]): ChangedUnits {
  const [old, now] = [edits.flatMap((it) => unitsOf(it, 'before')), edits.flatMap((it) => unitsOf(it, 'after'))];
  // Most units are the same to the letter, which is much faster to see.
  const rough = difference({ before: old, after: now }, ({ node }) => node.getText());
  return difference(rough, ({ source, node }) => textOf(source, node));
}

function difference({ before, after }: ChangedUnits, textIn: (unit: Unit) => string): ChangedUnits {
  // The same text means something else once it is in a declaration file or in plain JavaScript.
  const keyOf = (unit: Unit): string => {
    const { isDeclarationFile, fileName } = unit.source.file;
    return `${isDeclarationFile} ${isJavaScript(fileName)} ${textIn(unit)}`;
  };
  return { before: surplus(before, after, keyOf), after: surplus(after, before, keyOf) };
}

function unitsOf({ change, ...sides }: Edit, side: Side): Unit[] {
  const source = sides[side];
  if (!source) return [];
  const spotOf = (line: number): string => `${change.path}:${anchorOf(change, side, line)}`;
  const { ts, file } = source;
  const split = (node: TS.Node): TS.Node[] => {
    if (ts.isClassDeclaration(node)) return childrenOf(ts, node);
    const isNamespace = ts.isModuleDeclaration(node) && node.flags & ts.NodeFlags.Namespace;
    return isNamespace && node.body && ts.isModuleBlock(node.body) ? node.body.statements.flatMap(split) : [node];
  };
  return file.statements.flatMap(split).map((node) => ({ source, node, spotOf }));
}
