import { oneLine } from '@ralph/core/base';
import type TS from 'typescript';
import { allNodes, lineOf, placeOf, type Source } from '../typescript/syntax/parse.js';
import { unpaired } from './pairing.js';
import type { ChangedUnits, Unit } from './units.js';

/** A piece of code that a rule looks for. */
export interface Mark extends Unit {
  /** Two marks with one key are the same thing, written before and after. */
  key: string;
}

/** Gives the key of a node that it looks for. */
export type Finder = (node: TS.Node, source: Source) => string | false | undefined;

export function marksIn(units: readonly Unit[], find: Finder): Mark[] {
  return units.flatMap(({ source, node: root, spotOf }) =>
    allNodes(source.ts, root).flatMap((node) => {
      const key = find(node, source);
      return key === undefined || key === false ? [] : { source, node, key, spotOf };
    }),
  );
}

/**
 * The marks that the attempt added. Those in the same hunk, then declaration, are paired first, so that lines are right.
 * What is left is paired by the `looser` keys.
 */
export function newMarks({ before, after }: ChangedUnits, find: Finder, ...looser: ((mark: Mark) => string)[]): Mark[] {
  const now = marksIn(after, find);
  if (now.length === 0) return [];
  const old = marksIn(before, find);
  const placed = ({ source, node, key }: Mark): string => `${placeOf(source.ts, node)} ${key}`;
  return unpaired(now, old, inSpot(placed), placed, ({ key }) => key, ...looser);
}

/** Makes a key pair only marks in one hunk, or on one unchanged line. */
export function inSpot(keyOf: (mark: Mark) => string): (mark: Mark) => string {
  return (mark) => `${mark.spotOf(lineOf(mark.node))} ${keyOf(mark)}`;
}

/** A node's text, for a message. */
export function quote(node: TS.Node): string {
  return `\`${oneLine(node.getText(), 70)}\``;
}

/** The keys of the marks that the attempt removed. */
export function lostKeys({ before, after }: ChangedUnits, find: Finder): Set<string> {
  return new Set(newMarks({ before: after, after: before }, find).map(({ key }) => key));
}
