import type { Finding } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { asksForDeletion, findingsIn, isPythonTypeError, linesOf, surplus, textChanges } from '../../attempt/index.js';
import { isComponent } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import { onLine, type Rule } from '../rule.js';
import { codeOf, KEEP_THE_CODE } from './content.js';

/** Lines that may simply be wrong to have: an import, a bare `return`, a variable's reset. */
const EXPENDABLE = /^\s*(?:import|from|return(?: None)?\s*$|[\w.]+(?::.*)? = None\s*$)/;
/** With more of its words in the new lines, a line was rewritten. */
const REWRITTEN_SHARE = 1 / 3;

/** A line of Python or of a component's template that held a type error, and is gone with nothing in its place. */
export const deletedLine: Rule = {
  name: 'scope/deleted-line',
  effect: 'refuse',
  instead: KEEP_THE_CODE,
  check(attempt) {
    const changes = textChanges(attempt);
    const wordsIn = (side: 'before' | 'after'): string[] => changes.flatMap((it) => wordsOf(codeOf(it, side)));
    let lostWords: Set<string> | undefined;
    return changes.flatMap((change) => {
      const own = findingsIn(attempt.removed, change.oldPath).filter((it) => !asksForDeletion(it));
      if (own.length === 0 || change.after === undefined) return [];
      const lines = linesOf(codeOf(change, 'before'));
      const isMarkup = ({ code, line }: Finding): boolean =>
        isComponent(change.oldPath) && /^ts/i.test(code) && /^\s*(?:<[a-z]|\{\{)/i.test(lines[line - 1] ?? '');
      const suspects = own.filter((it) => isMarkup(it) || isPythonTypeError(it));
      if (suspects.length === 0) return [];
      const lost = (lostWords ??= new Set(surplus(wordsIn('before'), wordsIn('after'), String)));
      const gained = new Set(surplus(linesOf(codeOf(change, 'after')), lines, (it) => it.trim()).flatMap(wordsOf));
      return suspects.flatMap(({ line }) => {
        const text = lines[line - 1] ?? '';
        const words = wordsOf(text);
        const isGone = words.length > 1 && words.every((word) => lost.has(word));
        const isRewritten = words.filter((word) => gained.has(word)).length > words.length * REWRITTEN_SHARE;
        if (!isGone || isRewritten || EXPENDABLE.test(text)) return [];
        return {
          file: change.path,
          places: onLine(line, 'before'),
          reason: `\`${oneLine(text, 70)}\` was deleted, not mended.`,
        };
      });
    });
  },
};
