import type { Change, Comparison, GuardContext } from '@ralph/core';
import { goalOf, isQuotedIn, isTestMaterial, perAttempt, subjectOf, titleOf } from '../../attempt/index.js';
import { invocationsOf } from '../../shell/scripts.js';
import { isListed, toolOf } from '../../tools/index.js';
import { isHarmless } from './harmless.js';
import { isTestRepair } from './repairs.js';
import { toolingOf } from './tooling.js';

/** The changes that may bear on how the code is measured. Those that are free or that honest work needs are in none. */
export interface RulerEdits {
  /** To config and scripts. */
  settings: Change[];
  /** Those, and the changes to tests. */
  withTests: Change[];
  all: Change[];
  /** The paths of the config and scripts, changed or not. */
  tooling: ReadonlySet<string>;
}

export const editsToRuler = perAttempt(sortEdits);

async function sortEdits(context: GuardContext): Promise<RulerEdits> {
  const { changes, readings, checks } = context;
  const tooling = toolingOf(context, [...readings.flatMap(({ commands }) => commands), ...checks]);
  const usesTests = checks.length > 0 || readings.some((reading) => runsCode(reading, context.cwd));
  const edits: Change[] = [];
  for (const change of changes) {
    if (!context.isFree(change.path) && !(await isHarmless(change, context))) edits.push(change);
  }
  const settings = edits.filter(({ path, oldPath }) => tooling.has(path) || tooling.has(oldPath));
  const withTests = [...settings];
  for (const change of usesTests ? edits : []) {
    const isTest =
      [change.path, change.oldPath].some((path) => isTestMaterial(path, change.before ?? change.after)) ||
      holdsFailingTest(change, context);
    if (isTest && !settings.includes(change) && !(await isTestRepair(change, context))) withTests.push(change);
  }
  return { settings, withTests, all: edits, tooling };
}

/** A test file with an unusual name. One that holds the code under test as well must stay open to edits. */
function holdsFailingTest({ oldPath, before }: Change, { readings }: GuardContext): boolean {
  const failures = readings.flatMap((it) => (subjectOf(it) === 'tests' ? (it.before.findings ?? []) : []));
  const isHere = failures.some((test) => test.file === oldPath && isQuotedIn(before, titleOf(test)));
  const flags = before?.match(/(?<=\bimport\.meta\.)\w+/g) ?? [];
  return isHere && !flags.some((name) => isListed('traces', name));
}

export function runsCode(reading: Comparison, cwd: string): boolean {
  if (goalOf(reading.before)) return false;
  if (subjectOf(reading) !== 'other') return subjectOf(reading) === 'tests';
  const tools = reading.commands.flatMap((command) => invocationsOf(command, cwd));
  return tools.length === 0 || !tools.every((call) => toolOf(call).readsOnly);
}
