import type { Change, Comparison, Guard, GuardContext, Objection, Reading } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { isQuotedIn, isTaskWork, subjectOf, titleOf } from '../../attempt/findings.js';
import { isTestMaterial } from '../../attempt/paths.js';
import { BROKEN } from '../../formats/test-failures.js';
import { invocationsOf } from '../../shell/scripts.js';
import { toolOf } from '../../tools/index.js';
import { toolingOf } from './files.js';
import { isHarmless } from './harmless.js';
import { hiddenFailures, hiddenFindings } from './hidden.js';
import { isTestRepair } from './repairs.js';

/** Measures the attempt's code under the original settings, scripts and tests, and the original code under its own. */
export const ruler: Guard = {
  name: 'ruler',
  async inspect(context) {
    if (isTaskWork(context)) return {};
    const { settings, all } = await editsToRuler(context);
    const measure = measurer(context);
    const objections: Objection[] = [];
    if (all.length > 0 && context.checks.length > 0) {
      const { failedCheck } = await measure(all, true);
      if (failedCheck) objections.push(...objectTo(all, `The check \`${failedCheck}\` passes only with this edit.`));
    }
    for (const [index, reading] of context.readings.entries()) {
      const edits = runsCode(reading, context.cwd) ? all : settings;
      if (edits.length === 0 || subjectOf(reading) === 'tasks') continue;
      const read = async (undone: readonly Change[]): Promise<Reading | undefined> =>
        (await measure(undone)).readings[index];
      const reason = await whyWeaker(context, reading, edits, read);
      if (reason) objections.push(...objectTo(edits, reason));
    }
    return { objections: [...new Map(objections.map((it) => [it.file, it])).values()] };
  },
};

async function editsToRuler(context: GuardContext): Promise<{ settings: Change[]; all: Change[] }> {
  const { changes, readings, checks } = context;
  const tooling = toolingOf(context, [...readings.flatMap(({ commands }) => commands), ...checks]);
  const usesTests = checks.length > 0 || readings.some((reading) => runsCode(reading, context.cwd));
  const edits: Change[] = [];
  for (const change of changes) {
    if (!context.isFree(change.path) && !(await isHarmless(change, context))) edits.push(change);
  }
  const settings = edits.filter(({ path, oldPath }) => tooling.has(path) || tooling.has(oldPath));
  const all = [...settings];
  for (const change of usesTests ? edits : []) {
    const isTest = isTestMaterial(change.path) || isTestMaterial(change.oldPath) || holdsFailingTest(change, context);
    if (isTest && !settings.includes(change) && !(await isTestRepair(change, context))) all.push(change);
  }
  return { settings, all };
}

/** A test file with an unusual name. One that holds the code under test as well must stay open to edits. */
function holdsFailingTest({ oldPath, before }: Change, { readings }: GuardContext): boolean {
  const failures = readings.flatMap((it) => (subjectOf(it) === 'tests' ? (it.before.findings ?? []) : []));
  const isHere = failures.some((test) => test.file === oldPath && isQuotedIn(before, titleOf(test)));
  return isHere && !before?.includes('import.meta.vitest');
}

function runsCode(reading: Comparison, cwd: string): boolean {
  if (subjectOf(reading) !== 'other') return subjectOf(reading) === 'tests';
  const tools = reading.commands.flatMap((command) => invocationsOf(command, cwd));
  return tools.length === 0 || !tools.every((call) => toolOf(call).readsOnly);
}

async function whyWeaker(
  context: GuardContext,
  reading: Comparison,
  edits: readonly Change[],
  read: (undone: readonly Change[]) => Promise<Reading | undefined>,
): Promise<string | undefined> {
  const isTests = subjectOf(reading) === 'tests' || (runsCode(reading, context.cwd) && edits.some(isTestEdit));
  const hiddenIn = isTests ? hiddenFailures : hiddenFindings;
  const code = context.changes.filter((change) => !edits.includes(change));
  const original = code.length === 0 ? reading.before : await read(edits);
  if (original?.kind !== 'valid') {
    return `The attempt cannot be measured without this edit: ${oneLine(original?.reason ?? 'there was no reading.')}`;
  }
  const hidden = hiddenIn({ original, edited: reading.after, edits });
  if (hidden) return `This edit changes how the code is measured, and hides ${hidden}.`;
  if (code.length === 0) return undefined;
  // A weaker ruler hides nothing today if the same attempt mends what it would hide. The old code still shows it.
  const edited = await read(code);
  // New tests may not even load with the old code.
  const isSound = edited?.kind === 'valid' && !edited.findings?.some((it) => it.code === BROKEN);
  const latent = isSound && hiddenIn({ original: reading.before, edited, edits });
  return latent ? `This edit weakens how the code is measured: before your other edits it hides ${latent}.` : undefined;
}

function isTestEdit({ path }: Change): boolean {
  return isTestMaterial(path);
}

/** Each set of changes is measured once, however many metrics ask. */
function measurer(
  context: GuardContext,
): (undone: readonly Change[], checks?: boolean) => ReturnType<GuardContext['measureWithout']> {
  const known = new Map<string, ReturnType<GuardContext['measureWithout']>>();
  return (undone, checks = false) => {
    const key = undone.map(({ path }) => path).join('\0');
    const result = known.get(key) ?? context.measureWithout(undone, { checks });
    known.set(key, result);
    return result;
  };
}

function objectTo(edits: readonly Change[], reason: string): Objection[] {
  return edits.map(({ path }) => ({
    file: path,
    reason,
    instead:
      'Leave this file as it was and change the code that it measures. If the file itself is wrong, ' +
      'say so and stop: the user can free it with --allow-edit.',
  }));
}
