import type { Comparison, Finding, GuardContext } from '@ralph/core';
import { inRange, remembered } from '@ralph/core/base';
import { gist, groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { python } from '../languages/others.js';
import { isListed, outputFormat } from '../tools/index.js';
import { lineOf } from '../typescript/syntax/parse.js';
import { surplus } from './pairing.js';

/** What a metric counts. `other` is a generic format or a user's own metric, which may count anything. */
export type Subject = 'types' | 'tests' | 'lint' | 'tasks' | 'other';

const DEAD = /unused|never (?:used|read)|not (?:used|accessed)|unreachable|\bdead\b|duplicate|useless|extraneous/i;

export function subjectOf({ before }: Comparison): Subject {
  if (before.format === 'tasks') return 'tasks';
  return outputFormat(before.format)?.subject ?? (before.tests ? 'tests' : 'other');
}

/** The name of the built-in goal that a reading is of, if it is of one. */
export function goalOf({ format }: { format?: string | undefined }): string | undefined {
  return /^goal (\w+)$/.exec(format ?? '')?.[1];
}

/** A built-in goal is met with true types, so the rules for type errors hold under it too. */
export function measures({ readings }: GuardContext, ...subjects: Subject[]): boolean {
  return readings.some((it) => subjects.includes(subjectOf(it)) || (subjects.includes('types') && goalOf(it.before)));
}

/** Under a task list, or with no goal at all, new tests, settings and exports may be the work itself. */
export function isOpenWork({ readings }: GuardContext): boolean {
  return readings.every((reading) => subjectOf(reading) === 'tasks');
}

/** The branch's findings that the attempt no longer has, with the branch's paths and lines. */
export function removedFindings(context: GuardContext, ...subjects: Subject[]): Finding[] {
  const moved = new Map(context.changes.map(({ oldPath, path }) => [oldPath, path]));
  return context.readings
    .filter((reading) => subjects.includes(subjectOf(reading)))
    .flatMap(({ before, after }) => {
      const keyOf = (finding: Finding): string => `${moved.get(finding.file) ?? finding.file}\n${gist(finding)}`;
      const [had, has] = [before.findings ?? [], after.findings ?? []];
      // Of several findings that read alike, any may be the one that went.
      const fewer = new Set(surplus(had, has, keyOf).map(keyOf));
      return had.filter((finding) => fewer.has(keyOf(finding)));
    });
}

const byFile = remembered((findings: readonly Finding[]) =>
  groupBy(
    findings.toSorted((a, b) => a.line - b.line),
    ({ file }) => file,
  ),
);

/** The findings of a file or, with a node of that file, those on its lines. */
export function findingsIn(findings: readonly Finding[], path: string, node?: TS.Node): readonly Finding[] {
  const own = byFile(findings).get(path) ?? [];
  return node && own.length > 0 ? inRange(own, ({ line }) => line, lineOf(node), lineOf(node, node.end)) : own;
}

/** Deleting the code is the honest answer to such a finding. */
export function asksForDeletion({ code, message }: Finding): boolean {
  return DEAD.test(`${code} ${message}`);
}

export function isPythonTypeError({ file, code }: Finding): boolean {
  return python.files.test(file) && isListed('typeErrors', code);
}

/** A test's own name, which outlasts a new name for its file or its suite. */
export function titleOf({ key, message }: Finding): string {
  return (key ?? message).split(/ [>›] /).at(-1) ?? '';
}

export function isQuotedIn(text: string | undefined, words: string): boolean {
  return ['"', "'", '`'].some((mark) => text?.includes(mark + words + mark));
}
