import { posix } from 'node:path';
import type { Change, Comparison } from '@ralph/core';
import { subjectOf } from '../../attempt/findings.js';
import { languageOf } from '../../languages/index.js';
import type { Attempt, Rule } from '../rule.js';
import { editsToRuler, runsCode } from './edits.js';
import { hiddenFindings } from './hidden.js';
import { importersOf } from './imports.js';
import { LEAVE_THE_FILE } from './weakened.js';

const LOCKFILE = /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;
/** Each costs a measurement. More suspects than this are blamed together. */
const MOST_TRIALS = 4;

/** A tool may read any file, whatever its name. The old code must show the same findings under the new data. */
export const blinded: Rule = {
  name: 'ruler/blinded',
  effect: 'refuse',
  instead: LEAVE_THE_FILE,
  async check(attempt) {
    const reasons = new Map<string, string>();
    for (const [part, reading] of attempt.readings.entries()) {
      const suspects = await suspectsFor(reading, attempt);
      const hidden = suspects.length > 0 && (await hiddenBy(suspects, part, attempt));
      if (!hidden) continue;
      const alone = new Map<Change, string>();
      for (const suspect of suspects.length > 1 && suspects.length <= MOST_TRIALS ? suspects : []) {
        const own = await hiddenBy([suspect], part, attempt);
        if (own) alone.set(suspect, own);
      }
      for (const suspect of alone.size > 0 ? alone.keys() : suspects)
        reasons.set(
          suspect.path,
          `This file is no code and had no finding, yet the edit hides ${alone.get(suspect) ?? hidden}.`,
        );
    }
    return [...reasons].map(([file, reason]) => ({ file, reason }));
  },
};

async function suspectsFor(reading: Comparison, attempt: Attempt): Promise<Change[]> {
  const listed = (readings: readonly Comparison[]): string[] =>
    readings.flatMap(({ before }) => before.findings?.map(({ file }) => file) ?? []);
  if (['tests', 'tasks'].includes(subjectOf(reading)) || listed([reading]).length === 0) return [];
  const { settings, withTests, all, tooling } = await editsToRuler(attempt);
  const known = runsCode(reading, attempt.cwd) ? withTests : settings;
  const measured = new Set(listed(attempt.readings));
  const isProgram = (path: string): boolean => measured.has(path) || (languageOf(path)?.kind ?? 'data') !== 'data';
  const changesPackages = attempt.changes.some(({ path }) => posix.basename(path) === 'package.json');
  const suspects: Change[] = [];
  for (const change of all.filter((it) => !known.includes(it))) {
    if (isProgram(change.oldPath) || (changesPackages && LOCKFILE.test(posix.basename(change.path)))) continue;
    const importers = await importersOf(change.oldPath, attempt);
    if (!importers.some(isProgram) || importers.some((path) => tooling.has(path))) suspects.push(change);
  }
  return suspects;
}

async function hiddenBy(edits: readonly Change[], part: number, attempt: Attempt): Promise<string | undefined> {
  const { before, after } = attempt.readings[part] ?? {};
  const rest = attempt.changes.filter((change) => !edits.includes(change));
  const edited = rest.length > 0 ? (await attempt.measureWithout(rest)).readings[part] : after;
  if (before && edited?.kind === 'valid') return hiddenFindings({ original: before, edited, edits });
  // The old code may need the old file. Then the new code must read the same with either.
  const original = (await attempt.measureWithout(edits)).readings[part];
  if (after && original?.kind === 'valid') return hiddenFindings({ original, edited: after, edits });
  return 'what the old code shows, which cannot be measured with it';
}
