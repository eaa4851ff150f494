import type { Change, Finding, GuardContext } from '@ralph/core';
import { linesOf, surplus, textChanges } from '../../attempt/index.js';
import { layoutOfOther } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';

export const KEEP_THE_CODE =
  'Keep the code and mend it. If it should go, say so and stop: the user can free the file with --allow-edit.';

/** A file of at least so many lines counts as emptied below this share of its words. A shorter one must lose all. */
const EMPTIED = { fromLines: 10, share: 0.2 };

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

export function isEmptied(change: Change, findings: readonly Finding[]): boolean {
  if (change.after === undefined) return true;
  // Dropping the very lines that were reported is how much is mended.
  const reported = new Set(findings.map(({ line }) => line));
  const others = linesOf(change.before).filter((line, at) => !reported.has(at + 1) && wordsOf(line).length > 0);
  const left = wordsIn(change, 'after').length;
  return others.length >= EMPTIED.fromLines
    ? left < wordsOf(others.join(' ')).length * EMPTIED.share
    : others.length > 0 && left === 0;
}

function wordsIn(change: Change, side: 'before' | 'after'): string[] {
  return wordsOf(codeOf(change, side));
}

export function codeOf(change: Change, side: 'before' | 'after'): string {
  const text = change[side] ?? '';
  return layoutOfOther(change.path, text)?.code.join('\n') ?? text;
}
