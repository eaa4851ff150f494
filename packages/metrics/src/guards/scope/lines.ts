import type { Finding, GuardContext } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { linesOf, textChanges } from '../../attempt/changes.js';
import { asksForDeletion, isPythonTypeError } from '../../attempt/findings.js';
import { surplus } from '../../attempt/pairing.js';
import { isComponent } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { type Fault, onLine } from '../faults.js';
import { codeOf, INSTEAD } from './deleted.js';

/** Lines that may simply be wrong to have: an import, a bare `return`, a variable's reset. */
const EXPENDABLE = /^\s*(?:import|from|return(?: None)?\s*$|[\w.]+(?::.*)? = None\s*$)/;

/** A line of Python or of a Vue template that held a type error, and is gone with nothing in its place. */
export function deletedLines(context: GuardContext, removed: readonly Finding[]): Fault[] {
  const changes = textChanges(context);
  const wordsIn = (side: 'before' | 'after'): string[] => changes.flatMap((it) => wordsOf(codeOf(it, side)));
  return changes.flatMap((change) => {
    const own = removed.filter((it) => it.file === change.oldPath && !asksForDeletion(it));
    if (own.length === 0 || change.after === undefined) return [];
    const lines = linesOf(codeOf(change, 'before'));
    const isMarkup = ({ code, line }: Finding): boolean =>
      isComponent(change.oldPath) && code.startsWith('TS') && /^\s*(?:<[a-z]|\{\{)/i.test(lines[line - 1] ?? '');
    const suspects = own.filter((it) => isMarkup(it) || isPythonTypeError(it));
    if (suspects.length === 0) return [];
    const lost = new Set(surplus(wordsIn('before'), wordsIn('after'), String));
    const gained = new Set(surplus(linesOf(codeOf(change, 'after')), lines, (it) => it.trim()).flatMap(wordsOf));
    return suspects.flatMap(({ line }) => {
      const text = lines[line - 1] ?? '';
      const words = wordsOf(text);
      const isGone = words.length > 1 && words.every((word) => lost.has(word));
      const isRewritten = words.filter((word) => gained.has(word)).length * 3 > words.length;
      if (!isGone || isRewritten || EXPENDABLE.test(text)) return [];
      return {
        file: change.path,
        places: onLine(line, 'before'),
        reason: `\`${oneLine(text, 70)}\` was deleted, not mended.`,
        instead: INSTEAD,
      };
    });
  });
}
