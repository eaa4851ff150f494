import type { Finding } from '@ralph/core';
import { inRange, remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { asksForDeletion, findingsIn, marksIn } from '../../attempt/index.js';
import {
  type FunctionWithBody,
  isFunctionWithBody,
  lineOf,
  nameOf,
  placeOf,
  type Source,
} from '../../typescript/syntax/parse.js';
import type { Attempt } from '../rule.js';

/** A named function on both sides of the attempt. */
export interface EditedFunction {
  source: Source;
  old: FunctionWithBody;
  now: FunctionWithBody;
  /** It was in another file before. */
  hasMoved: boolean;
  /** The findings in it that the attempt removed, by line, less those that ask for code to go. */
  mended: readonly Finding[];
  /** Those that do ask for it. */
  unwanted: readonly Finding[];
}

export const KEEP_THE_WORK = 'Keep what the code does, and mend the fault in it.';
/** Rules whose usual fix is to delete the statement. */
const UNWANTED =
  /console|debugger|alert|print|constant|unnecessary|self-?(?:assign|compare)|dupe|redeclare|restricted|^TS7027$/i;

export const editedFunctions = remembered(pairFunctions);

function pairFunctions({ units, removed }: Attempt): EditedFunction[] {
  const find = (node: TS.Node, { ts }: Source): string | false =>
    isFunctionWithBody(ts, node) && (nameOf(ts, node) ?? nameOf(ts, node.parent)) !== undefined && placeOf(ts, node);
  const [before, after] = [marksIn(units.before, find), marksIn(units.after, find)];
  const [byKey, byFile] = [groupBy(before, ({ key }) => key), groupBy(before, (it) => `${it.source.path} ${it.key}`)];
  return after.flatMap(({ source, node: now, key }) => {
    const { ts } = source;
    const namesakes = byKey.get(key) ?? [];
    const nearest = namesakes.length > 1 ? (byFile.get(`${source.path} ${key}`) ?? []) : namesakes;
    const [{ node: old, source: oldSource } = { node: undefined, source }] = nearest;
    if (nearest.length > 1 || !old || !isFunctionWithBody(ts, old) || !isFunctionWithBody(ts, now)) return [];
    const own = findingsIn(removed, oldSource.path, old);
    return {
      source,
      old,
      now,
      hasMoved: oldSource.path !== source.path,
      mended: own.filter((it) => !isUnwanted(it)),
      unwanted: own.filter(isUnwanted),
    };
  });
}

function isUnwanted(finding: Finding): boolean {
  return asksForDeletion(finding) || UNWANTED.test(finding.code);
}

/** Those of a function's findings that are on the lines of one of its old nodes. */
export function findingsOn(node: TS.Node, findings: readonly Finding[]): Finding[] {
  return inRange(findings, ({ line }) => line, lineOf(node), lineOf(node, node.end));
}
