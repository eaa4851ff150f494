import type { Change, Finding } from '@ralph/core';
import { findingsIn, hunksIn, linesOf, removedFindings, surplus, textChanges } from '../../attempt/index.js';
import { isDeclarations, isJavaScript, isTypeScript } from '../../languages/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import type { Rule } from '../rule.js';

/** Code that had findings went from one file to another. */
interface Move {
  from: Change;
  to: Change;
  finding: Finding;
}

/** A file that gained this share of the words on a finding's line took that code. */
const MOVED_SHARE = 0.6;
export const KEEP_IN_SIGHT = 'Keep the code where the tool looks at it, and mend it there.';

/**
 * Code that was moved to where the tool does not look. No config is interpreted: the old text, findings and all, is put
 * at the new path, and the tool must report it there.
 */
export const movedCode: Rule = {
  name: 'scope/moved-code',
  effect: 'refuse',
  instead: KEEP_IN_SIGHT,
  async check(attempt) {
    const isKnown = (path: string): boolean =>
      attempt.readings.some(({ after }) => after.findings && findingsIn(after.findings, path).length > 0);
    // A metric of the user's may count the very files that are still JavaScript.
    const generic = new Set(removedFindings(attempt, 'other'));
    const isPort = ({ from, to, finding }: Move): boolean =>
      generic.has(finding) && !isTypeScript(from.oldPath) && isTypeScript(to.path);
    const moves = movesOf(textChanges(attempt), attempt.removed).filter(
      (move) => !attempt.isFree(move.to.path) && !isPort(move),
    );
    const doubtful = moves.filter((move) => !losesTypes(move) && !isKnown(move.to.path));
    const probes = new Map(doubtful.map(({ from, to }) => [to.path, from.before ?? '']));
    const readings = probes.size > 0 ? await attempt.measureWith(probes) : [];
    const isSeen = ({ to, finding }: Move): boolean =>
      readings.some(
        (it) =>
          it.kind === 'invalid' ||
          (it.findings && findingsIn(it.findings, to.path).some(({ code }) => code === finding.code)),
      );
    // A tool that lists only some of its findings shows the probe in its total.
    const isCounted = readings.some(
      (it, at) =>
        it.kind === 'valid' &&
        it.value > (it.findings?.length ?? 0) &&
        it.value > (attempt.readings[at]?.after.value ?? 0),
    );
    const hidden = moves.filter((move) => losesTypes(move) || (!isKnown(move.to.path) && !isSeen(move) && !isCounted));
    const byTarget = new Map(hidden.map((move) => [move.to.path, move]));
    return [...byTarget.values()]
      .filter(({ to }) => !doubtful.some((move) => move.to === to && isSeen(move)))
      .flatMap(({ from, to }) =>
        [...new Set([to.path, from.path])].map((file) => ({
          file,
          reason: `Code from ${from.oldPath} went to ${to.path}, where it is not checked.`,
        })),
      );
  },
};

function losesTypes({ from, to, finding }: Move): boolean {
  const isChecked = (path: string): boolean => isTypeScript(path) && !isDeclarations(path);
  const isUnchecked = isJavaScript(to.path) || (from === to && isDeclarations(to.path));
  return finding.code.startsWith('TS') && isChecked(from.oldPath) && isUnchecked;
}

function movesOf(changes: readonly Change[], removed: readonly Finding[]): Move[] {
  const gains = changes
    .filter(({ after, path }) => after !== undefined && !/\.(?:md|json|snap)$/.test(path))
    .map((to) => ({ to, words: new Set(surplus(wordsOf(to.after ?? ''), wordsOf(to.before ?? ''), String)) }));
  return changes.flatMap((from) => {
    // A finding about the file as a whole, such as its name, may well be mended by a rename.
    const own = findingsIn(removed, from.oldPath).filter(({ line, code }) => line > 0 && !/file-?nam/i.test(code));
    if (own.length === 0) return [];
    const [lines, newLines] = [linesOf(from.before), linesOf(from.after)];
    const renamed = gains.filter(({ to }) => to === from);
    const lost = new Set(surplus(wordsOf(from.before ?? ''), wordsOf(from.after ?? ''), String));
    return own.flatMap((finding) => {
      const words = wordsOf(lines[finding.line - 1] ?? '');
      const took = (gained: Set<string>): boolean =>
        words.length > 1 &&
        words.filter((word) => gained.has(word) && lost.has(word)).length >= words.length * MOVED_SHARE;
      // No other file can have taken more than this one lost, nor a line that was only edited where it stands.
      const targets = (took(lost) && !isEditedInPlace(from, newLines, finding.line, words) ? gains : renamed).filter(
        ({ to, words: gained }) => (to === from ? to.path !== to.oldPath : took(gained)),
      );
      return targets.map(({ to }) => ({ from, to, finding }));
    });
  });
}

function isEditedInPlace(change: Change, newLines: readonly string[], line: number, words: readonly string[]): boolean {
  const [hunk] = hunksIn(change, { first: line, last: line }, 'before');
  if (!hunk || hunk.after.last - hunk.after.first !== hunk.before.last - hunk.before.first) return false;
  const now = wordsOf(newLines[line - hunk.before.first + hunk.after.first - 1] ?? '');
  return words.length - surplus(words, now, String).length >= words.length * MOVED_SHARE;
}
