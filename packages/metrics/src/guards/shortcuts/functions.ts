import type { Finding } from '@ralph/core';
import type TS from 'typescript';
import { asksForDeletion, marksIn } from '../../attempt/index.js';
import {
  type FunctionWithBody,
  isFunctionWithBody,
  nameOf,
  placeOf,
  type Source,
  spansLine,
} from '../../typescript/syntax/parse.js';
import type { Attempt } from '../rule.js';

/** A named function on both sides of the attempt. */
export interface EditedFunction {
  source: Source;
  old: FunctionWithBody;
  now: FunctionWithBody;
  /** It was in another file before. */
  hasMoved: boolean;
  /** The findings in it that the attempt removed, less those that ask for code to go. */
  mended: readonly Finding[];
  /** Those that do ask for it. */
  unwanted: readonly Finding[];
}

export const KEEP_THE_WORK = 'Keep what the code does, and mend the fault in it.';
/** Rules whose usual fix is to delete the statement. */
const UNWANTED =
  /console|debugger|alert|print|constant|unnecessary|self-?(?:assign|compare)|dupe|redeclare|restricted|^TS7027$/i;

export function editedFunctions({ units, removed }: Attempt): EditedFunction[] {
  const find = (node: TS.Node, { ts }: Source): string | false =>
    isFunctionWithBody(ts, node) && (nameOf(ts, node) ?? nameOf(ts, node.parent)) !== undefined && placeOf(ts, node);
  const [before, after] = [marksIn(units.before, find), marksIn(units.after, find)];
  return after.flatMap(({ source, node: now, key }) => {
    const { ts } = source;
    const namesakes = before.filter((mark) => mark.key === key);
    const nearest = namesakes.length > 1 ? namesakes.filter((mark) => mark.source.path === source.path) : namesakes;
    const [{ node: old, source: oldSource } = { node: undefined, source }] = nearest;
    if (nearest.length > 1 || !old || !isFunctionWithBody(ts, old) || !isFunctionWithBody(ts, now)) return [];
    const own = removed.filter(({ file, line }) => file === oldSource.path && spansLine(old, line));
    const mended = own.filter((it) => !asksForDeletion(it) && !UNWANTED.test(it.code));
    return {
      source,
      old,
      now,
      hasMoved: oldSource.path !== source.path,
      mended,
      unwanted: own.filter((it) => !mended.includes(it)),
    };
  });
}
