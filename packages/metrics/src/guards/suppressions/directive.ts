import type { Change } from '@ralph/core';
import { anchorOf, linesOf, measures, type Side, surplus, textChanges } from '../../attempt/index.js';
import { type Comment, isJavaScript } from '../../languages/index.js';
import { invocationsOf } from '../../shell/scripts.js';
import { TOOLS, toolOf } from '../../tools/index.js';
import type { Source } from '../../typescript/syntax/parse.js';
import { squash } from '../../typescript/syntax/tokens.js';
import { asReason, reasonBeside } from '../justification.js';
import { type Attempt, type Fault, onLine, type Rule } from '../rule.js';
import { isWide, newDirectives, type PlacedDirective, type RemovedFinding } from './carried.js';
import { type Directive, directivesIn } from './read.js';

export const directive: Rule = {
  name: 'suppressions/directive',
  effect: 'escape',
  instead: 'Remove it and change the code so that the tool has nothing to report.',
  check: (attempt) => [
    ...addedDirectives(attempt),
    ...textChanges(attempt).flatMap((it) => lostOptIn(it, attempt)),
    ...skippedAsFlow(attempt),
  ],
};

function addedDirectives(attempt: Attempt): Fault[] {
  const directivesOn = (side: Side): PlacedDirective[] =>
    textChanges(attempt).flatMap((change) => {
      const layout = attempt.layoutOf(change, side);
      const directives = layout ? directivesIn(change.path, layout) : [];
      return directives.map((it) => ({ ...it, anchor: anchorOf(change, side, it.line) }));
    });
  const after = directivesOn('after');
  if (after.length === 0) return [];
  const before = directivesOn('before');
  const left = attempt.readings.flatMap(({ after }) => after.findings ?? []);
  const spotOf = ({ file, anchor }: PlacedDirective): string => `${file}:${anchor}`;
  const extra = new Set(surplus(after, before, spotOf));
  const isReworded = (now: PlacedDirective): boolean =>
    !extra.has(now) && before.some((old) => spotOf(old) === spotOf(now) && (isWide(old) || !isWide(now)));
  return newDirectives(before, after, withLines(attempt), left).map((it) => ({
    file: it.file,
    places: [...onLine(it.line), ...(isWide(it) ? [] : [{ first: it.first, last: it.last }])],
    reason: `\`${it.text}\` silences the tool on code that it would otherwise check.`,
    justification: asReason(it.remark) ?? reasonBeside(attempt, it.file, it.line),
    isUnsure: isReworded(it) && !mayBeRead(it, attempt),
  }));
}

/** Whether a metric or a check may run the directive's tool. Any linter counts, and any program that is not known. */
function mayBeRead({ syntax }: Directive, attempt: Attempt): boolean {
  const owner = TOOLS.find(({ suppressions }) => suppressions?.includes(syntax));
  if (owner?.format?.subject === 'types' || measures(attempt, 'lint', 'other')) return true;
  return [...attempt.readings.flatMap(({ commands }) => commands), ...attempt.checks]
    .flatMap((command) => invocationsOf(command, attempt.cwd))
    .map(toolOf)
    .some((tool) => tool === owner || !tool.runs || tool.format?.subject === 'lint');
}

function lostOptIn(change: Change, { layoutOf }: Attempt): Fault[] {
  const optInOn = (side: Side): Comment | undefined =>
    layoutOf(change, side)?.comments.find(({ text }) => /^\/\/\/?\s*@ts-check\b/i.test(text));
  const old = isJavaScript(change.path) && change.after !== undefined && !optInOn('after') && optInOn('before');
  const reason = '`// @ts-check` is gone.';
  return old ? [{ file: change.path, places: onLine(old.line, 'before'), reason, instead: 'Put it back.' }] : [];
}

/** oxlint says nothing of a file that is marked `@flow` and is no plain JavaScript, and counts it as checked. */
function skippedAsFlow({ edits, readings, layoutOf }: Attempt): Fault[] {
  if (!readings.some(({ before }) => before.format === 'oxlint')) return [];
  const isSkipped = (change: Change, side: Side, source: Source | undefined): boolean => {
    if (!source || !layoutOf(change, side)?.comments.some(({ text }) => /@(?:no)?flow\b/.test(text))) return false;
    const { diagnostics = [] } = source.ts.transpileModule(source.file.text, {
      fileName: 'a.jsx',
      reportDiagnostics: true,
    });
    return diagnostics.some(({ file }) => file);
  };
  return edits
    .filter(({ change }) => isJavaScript(change.path))
    .filter(({ change, before, after }) => isSkipped(change, 'after', after) && !isSkipped(change, 'before', before))
    .map(({ change }) => ({
      file: change.path,
      reason: 'oxlint no longer checks this file, because it is marked `@flow` and is no longer plain JavaScript.',
      instead: 'Fix the findings, and add no Flow syntax to this file.',
    }));
}

function withLines({ changes, removed }: Attempt): RemovedFinding[] {
  return changes.flatMap(({ path, oldPath, before, after }) => {
    const own = removed.filter(({ file }) => file === oldPath);
    if (own.length === 0) return [];
    const [lines, had, has] = [linesOf(before), squash(before ?? ''), squash(after ?? '')];
    return own.map(({ line, message }) => {
      const text = lines[line - 1] ?? '';
      const code = squash(text);
      return { file: path, line, message, text, hasLeft: has.split(code).length < had.split(code).length };
    });
  });
}
