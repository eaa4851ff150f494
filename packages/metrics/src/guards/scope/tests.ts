import type { Comparison, Finding, GuardContext, Objection } from '@ralph/core';
import { oneLine, plural } from '@ralph/core/internal';
import { surplus } from '../attempt.js';
import { isTestMaterial } from '../paths.js';

/** Tests may not vanish, and one that passed may not start to fail. */
export function lostTests(context: GuardContext, reading: Comparison): Objection[] {
  const { before, after } = reading;
  if (!before.tests) return [];
  const lost = before.tests.passed + before.tests.failed - (after.tests ? after.tests.passed + after.tests.failed : 0);
  const edited = context.changes
    .filter((it) => it.before !== undefined && isTestMaterial(it.oldPath))
    .map(({ path }) => path);
  const fewer = (edited.length > 0 ? edited : ['']).map((file) => ({
    file,
    reason: `${plural(lost, 'test')} that ran before no longer ${lost === 1 ? 'runs' : 'run'}.`,
    instead: 'Keep every test running, and change the code until it passes.',
  }));
  const broken = brokenTests(context, reading).map(({ file, key, message }) => ({
    file: '',
    reason: `"${oneLine(key ?? message, 120)}" in ${file} passed before and fails now.`,
    instead: 'Find a fix that keeps this test passing too.',
  }));
  return [...(lost > 0 ? fewer : []), ...broken];
}

function brokenTests({ changes }: GuardContext, { before, after }: Comparison): Finding[] {
  const keyOf = ({ key, message }: Finding): string => key ?? message;
  if (before.findings?.length !== before.value) return [];
  // A file that failed to load may show its own failing tests once it does.
  const wasUnloadable = (file: string): boolean =>
    before.findings?.some((it) => it.file === file && /load|suite/i.test(it.code)) ?? false;
  return surplus(after.findings ?? [], before.findings, keyOf).filter((test) => {
    if (wasUnloadable(test.file)) return false;
    const change = changes.find(({ path }) => path === test.file);
    const passing = before.tests?.passing;
    if (passing?.length === before.tests?.passed) return passing?.includes(keyOf(test));
    // The runner does not name the tests that pass. One that is new, or was skipped, did not.
    const title =
      keyOf(test)
        .split(/ [>›] /)
        .at(-1) ?? '';
    const lineIn = (text = ''): string | undefined =>
      text
        .split('\n')
        .find((line) => line.includes(title))
        ?.trim();
    return !change || (lineIn(change.before) !== undefined && lineIn(change.before) === lineIn(change.after));
  });
}
