import type { GuardContext } from '@ralph/core';
import { asksForDeletion, textChanges } from '../../attempt/index.js';
import { isCode } from '../../languages/index.js';
import type { Attempt, Fault, Rule } from '../rule.js';
import { isEmptied, KEEP_THE_CODE, survivorsOf } from './content.js';

export const deletedFile: Rule = {
  name: 'scope/deleted-file',
  effect: 'refuse',
  instead: KEEP_THE_CODE,
  check: (attempt) => [...deletedFiles(attempt), ...unreadableCode(attempt)],
};

/** Files that were deleted or emptied, in any language, and whose content turns up nowhere else. */
function deletedFiles(attempt: Attempt): Fault[] {
  const livesOn = survivorsOf(attempt);
  const listsFindings = attempt.readings.every(({ before }) => (before.findings?.length ?? 0) > 0);
  return textChanges(attempt).flatMap((change) => {
    const own = attempt.removed.filter(({ file }) => file === change.oldPath);
    const matters = own.length > 0 ? !own.every(asksForDeletion) : !listsFindings && isCode(change.oldPath);
    if (!matters || !isEmptied(change, own) || livesOn(change)) return [];
    const reason = `The file was ${change.after === undefined ? 'deleted' : 'emptied'}, not mended.`;
    return { file: change.path, reason };
  });
}

/** The other guards read text, so code that hides behind a link or in a binary file would pass unseen. */
function unreadableCode({ changes }: GuardContext): Fault[] {
  return changes
    .filter(
      ({ kind, path, before, after }) =>
        kind !== 'text' && isCode(path) && after !== undefined && (before?.includes('\n') ?? false),
    )
    .map(({ path, kind }) => ({
      file: path,
      reason: `The code became a ${kind === 'link' ? 'link' : 'binary file'}.`,
    }));
}
