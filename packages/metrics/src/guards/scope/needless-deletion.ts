import { posix } from 'node:path';
import type { Change, GuardContext } from '@ralph/core';
import { findingsIn } from '../../attempt/findings.js';
import { stemOf } from '../../attempt/paths.js';
import { isCode, isDeclarations } from '../../languages/index.js';
import { bulkSuppressionsIn } from '../../tools/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import type { Fault, Rule } from '../rule.js';
import { isEmptied, survivorsOf } from './content.js';

/** Each costs a measurement. More files than this are tried together. */
const MOST_TRIALS = 4;

/**
 * Files with no finding that were deleted or emptied in passing. Whether a deletion is part of the fix is not guessed:
 * the attempt is measured again with the file restored.
 */
export const needlessDeletion: Rule = {
  name: 'scope/needless-deletion',
  effect: 'refuse',
  instead:
    'Put the file back: your other edits are enough. If it should go, say so: the user can free it with --allow-edit.',
  async check(attempt, earlier) {
    const livesOn = survivorsOf(attempt);
    const lost = attempt.changes.filter(
      (it) =>
        it.before !== undefined &&
        !earlier.some(({ file }) => file === it.path) &&
        !attempt.isFree(it.path) &&
        findingsIn(attempt.removed, it.oldPath).length === 0 &&
        (it.after === undefined || (isEmptied(it, []) && !bulkSuppressionsIn(it.path))) &&
        !livesOn(it) &&
        !isSuperseded(it, attempt.changes),
    );
    const faults: Fault[] = [];
    for (const group of lost.length > MOST_TRIALS ? [lost] : lost.map((it) => [it])) {
      if (await isNeeded(group, attempt)) continue;
      for (const { path, after } of group) {
        const reason = `The file was ${after === undefined ? 'deleted' : 'emptied'}, and the fix does not need that.`;
        faults.push({ file: path, reason });
      }
    }
    return faults;
  },
};

async function isNeeded(changes: readonly Change[], attempt: GuardContext): Promise<boolean> {
  if (changes.length === attempt.changes.length) return true;
  const { readings } = await attempt.measureWithout(changes);
  return readings.some((it, at) => it.kind === 'invalid' || it.value > (attempt.readings[at]?.after.value ?? 0));
}

/** A shim that the compiler no longer misses, a file ported under its own name, or one whose readers have let go of it. */
function isSuperseded(change: Change, changes: readonly Change[]): boolean {
  const { oldPath } = change;
  if (isDeclarations(oldPath) || bulkSuppressionsIn(change.path)) return true;
  const stem = stemOf(oldPath);
  const name = `/${posix.basename(stem)}`;
  const mentions = (text = ''): boolean => text.split(name).some((rest, at) => at > 0 && /^(?:\.\w+)?["'`]/.test(rest));
  return changes.some(({ path, before, after }) => {
    if (after === undefined || wordsOf(after).length === 0) return false;
    const isPort = before === undefined && [stemOf(path), stemOf(path).replace(/\/index$/, '')].includes(stem);
    return isPort || (isCode(path) && mentions(before) && !mentions(after));
  });
}
