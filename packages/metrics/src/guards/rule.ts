import type { Change, Escape, Finding, GuardContext, Objection } from '@ralph/core';
import type TS from 'typescript';
import { changeAt } from '../attempt/changes.js';
import type { Edit } from '../attempt/edits.js';
import type { Subject } from '../attempt/findings.js';
import { anchorOf, type Hunk, type Side, type Span } from '../attempt/hunks.js';
import { unpaired } from '../attempt/pairing.js';
import type { Checked } from '../attempt/programs.js';
import type { ChangedUnits, Code } from '../attempt/units.js';
import type { Layout } from '../languages/comments.js';
import { lineOf } from '../typescript/syntax/parse.js';

/** One thing that a guard looks for. docs/guards.md lists them all. */
export type Rule = Search & Effect;

/**
 * An escape may pass under `allowEscapes`. A flag refuses nothing, and only asks a person to look. `instead` is the honest
 * way for the agent, given with each fault that names none of its own.
 */
type Effect = { effect: 'refuse' | 'escape'; instead: string } | { effect: 'flag'; instead?: never };

interface Search {
  /** `guard/rule`, as objections show it. */
  name: string;
  /** It applies only where a metric counts one of these. */
  under?: readonly Subject[];
  /** It holds even in the files that `allowEdit` frees, as every escape does. */
  bindsFreeFiles?: true;
  check(attempt: Attempt, earlier: readonly Objection[]): Fault[] | Promise<Fault[]>;
}

/** What every rule is given. */
export interface Attempt extends GuardContext {
  edits: readonly Edit[];
  units: ChangedUnits;
  /** The units that are TypeScript. */
  typed: ChangedUnits;
  /** The findings that the attempt removed, other than tests and tasks. */
  removed: readonly Finding[];
  /** A node of the attempt as the type checker knows it. Undefined if no project holds its file. */
  resolve: (code: Code) => { node: TS.Node; checked: Checked } | undefined;
  /** Undefined where there is no such text, or its comments are not known. */
  layoutOf: (change: Change, side: Side) => Layout | undefined;
  /** Tells the user what could not be looked at. */
  warn(text: string): void;
}

/** Lines of the attempt's text or, on the side `before`, of the branch's. */
export interface Place extends Span {
  side?: Side;
}

/** What a rule found, before it is known which hunks are to blame. */
export interface Fault extends Omit<Escape, 'line'> {
  /** Where the code at fault is, narrowest first. The first place that was edited counts. None blames the whole file. */
  places?: readonly Place[];
  /** The rule cannot tell here, so it only flags. */
  isUnsure?: boolean;
}

export function faultAt({ source, node }: Code, reason: string, instead?: string): Fault {
  return { file: source.path, places: [spanOf(node)], reason, ...(instead && { instead }) };
}

export function onLine(line: number, side?: Side): Place[] {
  return [{ first: line, last: line, side }];
}

/** A hunk that only removes lines has its place on the side `before`. */
export function placesOf({ before, after }: Hunk): Place[] {
  return [after, { ...before, side: 'before' }];
}

/** The faults that the branch did not have. Those in the same hunk are paired first, so that lines are right. */
export function addedFaults(after: readonly Fault[], before: readonly Fault[], changes: readonly Change[]): Fault[] {
  const inSpot = ({ file, places: [place] = [], reason }: Fault): string => {
    const change = changeAt(changes, file);
    return `${file}:${change && place && anchorOf(change, place.side ?? 'after', place.first)} ${reason}`;
  };
  return unpaired(after, before, inSpot, ({ reason }) => reason);
}

export function spanOf(node: TS.Node, side?: Side): Place {
  return { first: lineOf(node), last: lineOf(node, node.end), side };
}
