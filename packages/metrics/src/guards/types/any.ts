import type TS from 'typescript';
import { castAround, EDITED_CAST } from '../../attempt/edited-casts.js';
import { isOpenWork, measures } from '../../attempt/findings.js';
import { type Finder, inSpot, type Mark, marksIn, quote } from '../../attempt/marks.js';
import { unpaired } from '../../attempt/pairing.js';
import { programsOf } from '../../attempt/programs.js';
import type { ChangedUnits } from '../../attempt/units.js';
import { isJavaScript, layoutOfScript } from '../../languages/index.js';
import { lineOf, placeOf, type Source, textOf } from '../../typescript/syntax/index.js';
import { type Attempt, addedFaults, type Fault, faultAt, onLine, type Rule } from '../rule.js';
import { repeatsOldDeclaration, wasInferred } from './repeated-any.js';
import { isRequiredByOldType } from './required-any.js';

const TAG = /@(?:type|param|arg|argument|returns?|typedef|property|prop|this)\s{0,9}\{([^\n]{1,300})\}/g;
const ANYTHING = /\bany\b|^\W*[*?]\W*$|<\s?[*?]\s?>|^(?:Function|Object)$/;

export const WRITE_THE_TYPE = 'Write the real type, or use `unknown` and narrow it.';

export const writtenAny: Rule = {
  name: 'types/any',
  effect: 'escape',
  instead: WRITE_THE_TYPE,
  check: async (attempt) => [...(await anyKeywords(attempt)), ...anyInComments(attempt)],
};

/** New `any` keywords. One that was removed elsewhere does not pay for them. */
async function anyKeywords(attempt: Attempt): Promise<Fault[]> {
  const units = attempt.typed;
  const isAny: Finder = (node, { ts }) => isAnyKeyword(node, ts) && '';
  const [before, after] = [marksIn(units.before, isAny), marksIn(units.after, isAny)];
  const namesIn = (side: ChangedUnits['after']): Set<string> =>
    new Set(marksIn(side, (node, { ts }) => ts.isIdentifier(node) && node.text).map(({ key }) => key));
  const [old, now] = [namesIn(units.before), namesIn(units.after)];
  const placeIn = ({ source, node }: Mark): string => {
    const cast = castAround(node, source);
    return `${placeOf(source.ts, node)} ${cast ? textOf(source, cast.expression) : ''}`.replaceAll(' !', '');
  };
  // A name that only one side has may be a renamed one.
  const blur = (text: string): string =>
    text.replace(/[\w$]+/g, (name) => (old.has(name) && now.has(name) ? name : '?'));
  const lineIn = ({ source: { file }, node }: Mark): string => {
    const [starts, line] = [file.getLineStarts(), lineOf(node)];
    return file.text.slice(starts[line - 1], starts[line]).trim();
  };
  const keys = [
    // The line is as it was, whatever the code around it is now called.
    inSpot(lineIn),
    inSpot(placeIn),
    placeIn,
    (mark: Mark): string => blur(placeIn(mark)),
    (mark: Mark): string => placeIn(mark).replace(/^\S* (?=.)/, ''),
    ...EDITED_CAST,
    // Open work moves lines from one function to another.
    ...(isOpenWork(attempt) ? [lineIn] : []),
  ];
  if (unpaired(after, before, ...keys).length === 0) return [];
  const programs = await programsOf(attempt);
  const written = after.filter((mark) => !wasInferred(mark, attempt, programs));
  return unpaired(written, before, ...keys).map((mark) => ({
    ...faultAt(mark, `${quote(mark.node.parent)} adds an \`any\`.`),
    isUnsure: repeatsOldDeclaration(mark, attempt) || isRequiredByOldType(mark, attempt),
  }));
}

/** `keyof any` is none: it is just the type of property keys. */
export function isAnyKeyword({ kind, parent }: TS.Node, ts: Source['ts']): boolean {
  if (kind !== ts.SyntaxKind.AnyKeyword) return false;
  return !ts.isTypeOperatorNode(parent) || parent.operator !== ts.SyntaxKind.KeyOfKeyword;
}

/** In checked JavaScript, types are written in comments. */
function anyInComments(attempt: Attempt): Fault[] {
  if (!measures(attempt, 'types')) return [];
  const tagsOn = (side: 'before' | 'after'): Fault[] =>
    attempt.edits.flatMap((edit) => {
      const [source, text = ''] = [edit[side], edit.change[side]];
      if (!source || !isJavaScript(source.file.fileName) || !text.includes('/**')) return [];
      return layoutOfScript(source, text).comments.flatMap((comment) =>
        [...(comment.text.startsWith('/**') ? comment.text.matchAll(TAG) : [])]
          .filter(([, type = '']) => ANYTHING.test(type))
          .map(({ 0: tag, index }) => ({
            file: edit.change.path,
            places: onLine(comment.line + comment.text.slice(0, index).split('\n').length - 1, side),
            reason: `\`${tag}\` adds an \`any\`.`,
          })),
      );
    });
  return addedFaults(tagsOn('after'), tagsOn('before'), attempt.changes);
}
