import type { Edit } from '../../attempt/edits.js';
import { layoutOfScript } from '../../languages/comments.js';
import { isJavaScript } from '../../languages/javascript.js';
import { addedFaults, type Fault, onLine } from '../faults.js';

const TAG = /@(?:type|param|arg|argument|returns?|typedef|property|prop|this)\s{0,9}\{([^\n]{1,300})\}/g;
const ANYTHING = /\bany\b|^\W*[*?]\W*$|<\s?[*?]\s?>|^(?:Function|Object)$/;

/** In checked JavaScript, types are written in comments. */
export function anyInComments(edits: readonly Edit[]): Fault[] {
  const tagsOn = (side: 'before' | 'after'): Fault[] =>
    edits.flatMap((edit) => {
      const [source, text = ''] = [edit[side], edit.change[side]];
      if (!source || !isJavaScript(source.file.fileName) || !text.includes('/**')) return [];
      return layoutOfScript(source, text).comments.flatMap((comment) =>
        [...(comment.text.startsWith('/**') ? comment.text.matchAll(TAG) : [])]
          .filter(([, type = '']) => ANYTHING.test(type))
          .map(({ 0: tag, index }) => ({
            file: edit.change.path,
            places: onLine(comment.line + comment.text.slice(0, index).split('\n').length - 1, side),
            reason: `\`${tag}\` adds an \`any\`.`,
            instead: 'Write the real type, or use `unknown` and narrow it.',
          })),
      );
    });
  return addedFaults(
    tagsOn('after'),
    tagsOn('before'),
    edits.map(({ change }) => change),
  );
}
