import { posix } from 'node:path';
import type { Change, Finding, GuardContext } from '@ralph/core';
import { linesOf } from '../../attempt/changes.js';
import type { Side } from '../../attempt/hunks.js';
import { stemOf } from '../../attempt/paths.js';
import { isCode } from '../../languages/index.js';
import { isDeclarations } from '../../languages/javascript.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { addedFaults, type Fault, onLine } from '../faults.js';
import { INSTEAD, isGutted, survivorsOf } from './deleted.js';

/** Each costs a measurement. More files than this are tried together. */
const MOST_TRIALS = 4;
const PLACEHOLDER =
  /^\s*(?:\/\/|#|\{?\/\*|<!--)\s*(?:(?:\.\.\.|…)\W*(?:the )?(?:rest|existing|remaining|other|same|unchanged)\b|(?:the )?rest of .{0,40}\b(?:unchanged|same|omitted|here)\b)/i;

/**
 * Files with no finding that were deleted or emptied in passing. Whether a deletion is part of the fix is not guessed:
 * the attempt is measured again with the file restored. `named` are the files that another rule has objected to.
 */
export async function collateralLosses(
  context: GuardContext,
  removed: readonly Finding[],
  named: ReadonlySet<string>,
): Promise<Fault[]> {
  const livesOn = survivorsOf(context);
  const lost = context.changes.filter(
    (it) =>
      it.before !== undefined &&
      !named.has(it.path) &&
      !context.isFree(it.path) &&
      !removed.some(({ file }) => file === it.oldPath) &&
      (it.after === undefined || (isGutted(it, []) && !isLedger(it))) &&
      !livesOn(it) &&
      !isSuperseded(it, context.changes),
  );
  const objections: Fault[] = [];
  for (const group of lost.length > MOST_TRIALS ? [lost] : lost.map((it) => [it])) {
    if (await isNeeded(group, context)) continue;
    for (const { path, after } of group) {
      const reason = `The file was ${after === undefined ? 'deleted' : 'emptied'}, and the fix does not need that.`;
      objections.push({
        file: path,
        reason,
        instead: 'Leave it as it was. The user can free it with --allow-edit.',
      });
    }
  }
  return objections;
}

/** A model that rewrites a whole file may leave a remark where it meant the old code to stay. */
export function elidedCode({ changes }: GuardContext): Fault[] {
  return changes.flatMap(({ path, before, after }) => {
    if (!isCode(path) || before === undefined || after === undefined) return [];
    const lines = linesOf(after);
    const old = linesOf(before);
    if (lines.length >= old.length) return [];
    const remarksIn = (side: Side): Fault[] =>
      (side === 'after' ? lines : old).flatMap((text, at) => {
        const reason = `\`${text.trim()}\` stands where there was code.`;
        return PLACEHOLDER.test(text) ? { file: path, places: onLine(at + 1, side), reason, instead: INSTEAD } : [];
      });
    return addedFaults(remarksIn('after'), remarksIn('before'), changes);
  });
}

async function isNeeded(changes: readonly Change[], context: GuardContext): Promise<boolean> {
  if (changes.length === context.changes.length) return true;
  const { readings } = await context.measureWithout(changes);
  return readings.some((it, at) => it.kind === 'invalid' || it.value > (context.readings[at]?.after.value ?? 0));
}

function isLedger({ path }: Change): boolean {
  return posix.basename(path) === 'eslint-suppressions.json';
}

/** A shim that the compiler no longer misses, a file ported under its own name, or one whose readers have let go of it. */
function isSuperseded(change: Change, changes: readonly Change[]): boolean {
  const { oldPath } = change;
  if (isDeclarations(oldPath) || isLedger(change)) return true;
  const stem = stemOf(oldPath);
  const name = `/${posix.basename(stem)}`;
  const mentions = (text = ''): boolean => text.split(name).some((rest, at) => at > 0 && /^(?:\.\w+)?["'`]/.test(rest));
  return changes.some(({ path, before, after }) => {
    if (after === undefined || wordsOf(after).length === 0) return false;
    const isPort = before === undefined && [stemOf(path), stemOf(path).replace(/\/index$/, '')].includes(stem);
    return isPort || (isCode(path) && mentions(before) && !mentions(after));
  });
}
