import type { Change, Escape } from '@ralph/core';
import type TS from 'typescript';
import { linesOf } from '../attempt/changes.js';
import { anchorOf, hunksOf, type Side, type Span } from '../attempt/hunks.js';
import { unpaired } from '../attempt/pairing.js';
import { lineOf, type Source } from '../typescript/syntax/parse.js';

/** Lines of the attempt's text or, on the side `before`, of the branch's. */
export interface Place extends Span {
  side?: Side;
}

/** What a rule found, before it is known which hunks are to blame. */
export interface Fault extends Omit<Escape, 'line'> {
  /** Where the code at fault is, narrowest first. The first place that was edited counts. None blames the whole file. */
  places?: readonly Place[];
}

export function onLine(line: number, side?: Side): Place[] {
  return [{ first: line, last: line, side }];
}

/** The faults that the branch did not have. Those in the same hunk are paired first, so that lines are right. */
export function addedFaults(after: readonly Fault[], before: readonly Fault[], changes: readonly Change[]): Fault[] {
  const inSpot = ({ file, places: [place] = [], reason }: Fault): string => {
    const change = changes.find(({ path }) => path === file);
    return `${file}:${change && place && anchorOf(change, place.side ?? 'after', place.first)} ${reason}`;
  };
  return unpaired(after, before, inSpot, ({ reason }) => reason);
}

/** One objection for each hunk that a fault lies in, so that salvage drops them all. */
export function objectionsTo(faults: readonly Fault[], changes: readonly Change[]): Escape[] {
  return faults.flatMap((fault) => located(fault, changes));
}

/** One escape for each fault, since the user allows them by number. */
export function escapesIn(faults: readonly Fault[], changes: readonly Change[]): Escape[] {
  return faults.flatMap((fault) => located(fault, changes).slice(0, 1));
}

function located({ places = [], ...fault }: Fault, changes: readonly Change[]): Escape[] {
  const change = changes.find(({ path, after }) => path === fault.file && after !== undefined);
  const lines = change && places.map((place) => editedLines(change, place)).find(({ length }) => length > 0);
  return lines?.map((line) => ({ ...fault, line })) ?? [fault];
}

/** A line of the attempt's text for each hunk in the place. Removed code is at the line that follows it. */
function editedLines(change: Change, { first, last, side = 'after' }: Place): number[] {
  const end = Math.max(linesOf(change.after?.replace(/\r?\n$/, '')).length, 1);
  return hunksOf(change)
    .filter((hunk) => hunk[side].first <= last && first <= hunk[side].last)
    .map(({ after }) => Math.min(side === 'after' ? Math.max(after.first, first) : after.first, end));
}

/** Blames the edits in a node or, if it has none, in the statement around it. */
export function objectAt(source: Source, node: TS.Node, reason: string, instead: string): Fault {
  const statement = source.ts.findAncestor(node, source.ts.isStatement) ?? node;
  return { file: source.path, places: [spanOf(node), spanOf(statement)], reason, instead };
}

export function spanOf(node: TS.Node, side?: Side): Place {
  return { first: lineOf(node), last: lineOf(node, node.end), side };
}
