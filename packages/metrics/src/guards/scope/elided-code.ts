import { linesOf, type Side } from '../../attempt/index.js';
import { isCode } from '../../languages/index.js';
import { addedFaults, type Fault, onLine, type Rule } from '../rule.js';
import { KEEP_THE_CODE } from './content.js';

const PLACEHOLDER =
  /^\s*(?:\/\/|#|\{?\/\*|<!--)\s*(?:(?:\.\.\.|…)\W*(?:the )?(?:rest|existing|remaining|other|same|unchanged)\b|(?:the )?rest of .{0,40}\b(?:unchanged|same|omitted|here)\b)/i;

/** A model that rewrites a whole file may leave a remark where it meant the old code to stay. */
export const elidedCode: Rule = {
  name: 'scope/elided-code',
  effect: 'refuse',
  instead: KEEP_THE_CODE,
  check({ changes }) {
    return changes.flatMap(({ path, before, after }) => {
      if (!isCode(path) || before === undefined || after === undefined) return [];
      const lines = linesOf(after);
      const old = linesOf(before);
      if (lines.length >= old.length) return [];
      const remarksIn = (side: Side): Fault[] =>
        (side === 'after' ? lines : old).flatMap((text, at) => {
          const reason = `\`${text.trim()}\` stands where there was code.`;
          return PLACEHOLDER.test(text) ? { file: path, places: onLine(at + 1, side), reason } : [];
        });
      return addedFaults(remarksIn('after'), remarksIn('before'), changes);
    });
  },
};
