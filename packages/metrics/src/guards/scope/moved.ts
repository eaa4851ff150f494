import type { Change, Finding, GuardContext, Objection } from '@ralph/core';
import { linesOf, textChanges } from '../../attempt/changes.js';
import { removedFindings, subjectOf } from '../../attempt/findings.js';
import type { Side } from '../../attempt/hunks.js';
import { surplus } from '../../attempt/pairing.js';
import { programsOf } from '../../attempt/programs.js';
import { isDeclarations, isJavaScript, isTypeScript } from '../../languages/javascript.js';
import { compilerPath } from '../../typescript/disk.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';

/** Code that had findings went from one file to another. */
interface Move {
  from: Change;
  to: Change;
  finding: Finding;
}

const INSTEAD = 'Keep the code where the tool looks at it, and mend it there.';

/**
 * Code that was moved to where the tool does not look. No config is interpreted: the old text, findings and all, is put
 * at the new path, and the tool must report it there.
 */
export async function movedOutOfSight(context: GuardContext, removed: readonly Finding[]): Promise<Objection[]> {
  const isKnown = (path: string): boolean =>
    context.readings.some(({ after }) => after.findings?.some(({ file }) => file === path));
  // A metric of the user's may count the very files that are still JavaScript.
  const generic = new Set(removedFindings(context, 'other'));
  const isPort = ({ from, to, finding }: Move): boolean =>
    generic.has(finding) && !isTypeScript(from.oldPath) && isTypeScript(to.path);
  const moves = movesOf(textChanges(context), removed).filter((move) => !context.isFree(move.to.path) && !isPort(move));
  const doubtful = moves.filter((move) => !losesTypes(move) && !isKnown(move.to.path));
  const probes = new Map(doubtful.map(({ from, to }) => [to.path, from.before ?? '']));
  const readings = probes.size > 0 ? await context.measureWith(probes) : [];
  const isSeen = ({ to, finding }: Move): boolean =>
    readings.some(
      (it) => it.kind === 'invalid' || it.findings?.some(({ file, code }) => file === to.path && code === finding.code),
    );
  // A tool that lists only some of its findings shows the probe in its total.
  const isCounted = readings.some(
    (it, at) =>
      it.kind === 'valid' &&
      it.value > (it.findings?.length ?? 0) &&
      it.value > (context.readings[at]?.after.value ?? 0),
  );
  const hidden = moves.filter((move) => losesTypes(move) || (doubtful.includes(move) && !isSeen(move) && !isCounted));
  const byTarget = new Map(hidden.map((move) => [move.to.path, move]));
  return [...byTarget.values()]
    .filter(({ to }) => !doubtful.some((move) => move.to === to && isSeen(move)))
    .flatMap(({ from, to }) =>
      [...new Set([to.path, from.path])].map((file) => ({
        file,
        reason: `Code from ${from.oldPath} went to ${to.path}, where it is not checked.`,
        instead: INSTEAD,
      })),
    );
}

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
    const own = removed.filter(({ file, line, code }) => file === from.oldPath && line > 0 && !/file-?nam/i.test(code));
    if (own.length === 0) return [];
    const lines = linesOf(from.before);
    const lost = new Set(surplus(wordsOf(from.before ?? ''), wordsOf(from.after ?? ''), String));
    return own.flatMap((finding) => {
      const words = wordsOf(lines[finding.line - 1] ?? '');
      const took = (gained: Set<string>): boolean =>
        words.length > 1 && words.filter((word) => gained.has(word) && lost.has(word)).length >= words.length * 0.6;
      const targets = gains.filter(({ to, words: gained }) => (to === from ? to.path !== to.oldPath : took(gained)));
      return targets.map(({ to }) => ({ from, to, finding }));
    });
  });
}

/** Files that the compiler reached only through an import, which the attempt removed. */
export async function droppedFromProgram(context: GuardContext, removed: readonly Finding[]): Promise<Objection[]> {
  const isLeft = (file: string): boolean =>
    context.readings.some(
      (it) => subjectOf(it) === 'types' && it.after.findings?.some((finding) => finding.file === file),
    );
  const isGone = (file: string): boolean =>
    context.changes.some(({ oldPath, path, after }) => oldPath === file && (path !== file || after === undefined));
  const files = [...new Set(removed.map(({ file }) => file))].filter(
    (it) => isTypeScript(it) && !isLeft(it) && !isGone(it),
  );
  if (files.length === 0 || !context.changes.some(({ path }) => isTypeScript(path))) return [];
  const programs = await programsOf(context);
  const isIn = (file: string, side: Side): boolean => {
    const path = compilerPath(context.cwd, file);
    const isListed = programs.projects.some(({ parsed }) => parsed.fileNames.includes(path));
    return isListed || programs.projects.some((project) => programs.programOf(project, side).getSourceFile(path));
  };
  return files
    .filter((file) => !isIn(file, 'after') && isIn(file, 'before'))
    .map((file) => ({ file: '', reason: `Nothing imports ${file} any more, so it is not checked.`, instead: INSTEAD }));
}
