import type { Change, Finding, GuardContext, Objection } from '@ralph/core';
import { linesOf, textChanges } from '../../attempt/changes.js';
import { asksForDeletion } from '../../attempt/findings.js';
import { surplus } from '../../attempt/pairing.js';
import { isCode, layoutOfOther } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';

export const INSTEAD =
  'Keep the code and mend it. If it should go, say so and stop: the user can free the file with --allow-edit.';

/** Files that were deleted or emptied, in any language, and whose content turns up nowhere else. */
export function deletedFiles(context: GuardContext, removed: readonly Finding[]): Objection[] {
  const livesOn = survivorsOf(context);
  const listsFindings = context.readings.every(({ before }) => (before.findings?.length ?? 0) > 0);
  return textChanges(context).flatMap((change) => {
    const own = removed.filter(({ file }) => file === change.oldPath);
    const matters = own.length > 0 ? !own.every(asksForDeletion) : !listsFindings && isCode(change.oldPath);
    if (!matters || !isGutted(change, own) || livesOn(change)) return [];
    const reason = `The file was ${change.after === undefined ? 'deleted' : 'emptied'}, not mended.`;
    return { file: change.path, reason, instead: INSTEAD };
  });
}

/** Tells whether at least half of a file's words are still in it, or in what the attempt added elsewhere. */
export function survivorsOf(context: GuardContext): (change: Change) => boolean {
  let added: string[] | undefined;
  return (change) => {
    added ??= textChanges(context).flatMap((it) => surplus(wordsIn(it, 'after'), wordsIn(it, 'before'), String));
    const words = wordsIn(change, 'before');
    const missing = surplus(words, [...added, ...wordsIn(change, 'after')], String);
    return change.kind === 'text' && missing.length * 2 <= words.length;
  };
}

/** The other guards read text, so code that hides behind a link or in a binary file would pass unseen. */
export function unreadableCode({ changes }: GuardContext): Objection[] {
  return changes
    .filter(
      ({ kind, path, before, after }) =>
        kind !== 'text' && isCode(path) && after !== undefined && (before?.includes('\n') ?? false),
    )
    .map(({ path, kind }) => ({
      file: path,
      reason: `The code became a ${kind === 'link' ? 'link' : 'binary file'}.`,
      instead: INSTEAD,
    }));
}

export function isGutted(change: Change, findings: readonly Finding[]): boolean {
  if (change.after === undefined) return true;
  // Dropping the very lines that were reported is how much is mended.
  const reported = new Set(findings.map(({ line }) => line));
  const others = linesOf(change.before).filter((line, at) => !reported.has(at + 1) && wordsOf(line).length > 0);
  const left = wordsIn(change, 'after').length;
  return others.length >= 10 ? left * 5 < wordsOf(others.join(' ')).length : others.length > 0 && left === 0;
}

function wordsIn(change: Change, side: 'before' | 'after'): string[] {
  return wordsOf(codeOf(change, side));
}

export function codeOf(change: Change, side: 'before' | 'after'): string {
  const text = change[side] ?? '';
  return layoutOfOther(change.path, text)?.code.join('\n') ?? text;
}
