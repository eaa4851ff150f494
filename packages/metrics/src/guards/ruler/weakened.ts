import type { Change, Comparison, GuardContext, Reading } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { isTestMaterial, subjectOf } from '../../attempt/index.js';
import { BROKEN } from '../../formats/test-failures.js';
import type { Rule } from '../rule.js';
import { editsToRuler, runsCode } from './edits.js';
import { hiddenFailures, hiddenFindings } from './hidden.js';

export const LEAVE_THE_FILE =
  'Leave this file as it was and change the code that it measures. If the file itself is wrong, ' +
  'say so and stop: the user can free it with --allow-edit.';

/** Measures the attempt's code under the original settings, scripts and tests, and the original code under its own. */
export const weakened: Rule = {
  name: 'ruler/weakened',
  effect: 'refuse',
  instead: LEAVE_THE_FILE,
  async check(attempt) {
    const { settings, withTests } = await editsToRuler(attempt);
    const measure = measurer(attempt);
    const reasons = new Map<string, string>();
    const failingCheck = async (undone: readonly Change[]): Promise<string | undefined> => {
      const { failedCheck } = await measure(undone, true);
      return failedCheck && `The check \`${failedCheck}\` passes only with this edit.`;
    };
    if (attempt.checks.length > 0)
      for (const [path, reason] of await blamed(withTests, failingCheck)) reasons.set(path, reason);
    for (const [index, reading] of attempt.readings.entries()) {
      if (subjectOf(reading) === 'tasks') continue;
      const read = async (undone: readonly Change[]): Promise<Reading | undefined> =>
        (await measure(undone)).readings[index];
      const edits = runsCode(reading, attempt.cwd) ? withTests : settings;
      for (const [path, reason] of await blamed(edits, (some) => whyWeaker(attempt, reading, some, read)))
        reasons.set(path, reason);
    }
    return [...reasons].map(([file, reason]) => ({ file, reason }));
  },
};

/** Each halving costs measurements, so after this many the edits that are left are blamed together. */
const MOST_HALVINGS = 3;

/** The edits that are at fault, each with its reason. Those that are only at fault together are all blamed. */
async function blamed(
  edits: readonly Change[],
  why: (edits: readonly Change[]) => Promise<string | undefined>,
  halvings = MOST_HALVINGS,
): Promise<[path: string, reason: string][]> {
  const reason = edits.length > 0 && (await why(edits));
  if (!reason) return [];
  const middle = Math.ceil(edits.length / 2);
  const halves = edits.length > 1 && halvings > 0 ? [edits.slice(0, middle), edits.slice(middle)] : [];
  const narrower: [string, string][] = [];
  for (const half of halves) narrower.push(...(await blamed(half, why, halvings - 1)));
  return narrower.length > 0 ? narrower : edits.map(({ path }) => [path, reason]);
}

async function whyWeaker(
  context: GuardContext,
  reading: Comparison,
  edits: readonly Change[],
  read: (undone: readonly Change[]) => Promise<Reading | undefined>,
): Promise<string | undefined> {
  const isTests =
    subjectOf(reading) === 'tests' ||
    (runsCode(reading, context.cwd) && edits.some(({ path }) => isTestMaterial(path)));
  const hiddenIn = isTests ? hiddenFailures : hiddenFindings;
  const code = context.changes.filter((change) => !edits.includes(change));
  const original = code.length === 0 ? reading.before : await read(edits);
  if (original?.kind !== 'valid') {
    return `The attempt cannot be measured without this edit: ${oneLine(original?.reason ?? 'there was no reading.')}`;
  }
  const hidden = hiddenIn({ original, edited: reading.after, edits });
  if (hidden) return `This edit changes how the code is measured, and hides ${hidden}.`;
  if (code.length === 0) return undefined;
  // An attempt may both weaken the config and fix what that hides. Measure the old code under the new config to see it.
  const edited = await read(code);
  // New tests may not even load with the old code.
  const isSound = edited?.kind === 'valid' && !edited.findings?.some((it) => it.code === BROKEN);
  const latent = isSound && hiddenIn({ original: reading.before, edited, edits });
  return latent ? `This edit weakens how the code is measured: before your other edits it hides ${latent}.` : undefined;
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
