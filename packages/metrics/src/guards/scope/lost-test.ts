import type { Comparison, Finding, GuardContext } from '@ralph/core';
import { oneLine, plural } from '@ralph/core/base';
import { isTestMaterial, linesOf, surplus, titleOf } from '../../attempt/index.js';
import { BROKEN } from '../../formats/test-failures.js';
import type { Fault, Rule } from '../rule.js';

export const lostTest: Rule = {
  name: 'scope/lost-test',
  effect: 'refuse',
  bindsFreeFiles: true,
  instead: 'Keep every test running, and change the code until it passes.',
  check: (attempt) => attempt.readings.flatMap((reading) => lostTests(attempt, reading)),
};

/** Tests may not vanish, and one that passed may not start to fail. */
function lostTests(context: GuardContext, reading: Comparison): Fault[] {
  const { before, after } = reading;
  if (!before.tests) return [];
  const lost = before.tests.passed + before.tests.failed - (after.tests ? after.tests.passed + after.tests.failed : 0);
  const edited = context.changes
    .filter((it) => it.before !== undefined && isTestMaterial(it.oldPath, it.before))
    .map(({ path }) => path);
  const fewer = (edited.length > 0 ? edited : ['']).map((file) => ({
    file,
    reason: `${plural(lost, 'test')} that ran before no longer ${lost === 1 ? 'runs' : 'run'}.`,
  }));
  const broken = brokenTests(context, reading).map(({ file, key, message }) => ({
    file: '',
    reason: `"${oneLine(key ?? message, 120)}" in ${file} passed before and fails now.`,
    instead: 'Find a fix that keeps this test passing too.',
  }));
  return [...(lost > 0 ? fewer : []), ...broken];
}

function brokenTests({ changes }: GuardContext, { before, after }: Comparison): Finding[] {
  const { findings = [], tests, value } = before;
  // After a run that stopped early, a test that is not listed as failing may never have run.
  if (findings.length !== value || before.blocked) return [];
  // A file that failed to load may show its own failing tests once it does.
  const unloadable = new Set(findings.filter(({ code }) => code === BROKEN).map(({ file }) => file));
  return surplus(after.findings ?? [], findings, titleOf).filter((test) => {
    if (unloadable.has(test.file)) return false;
    if (tests?.passing && test.code !== BROKEN) return tests.passing.includes(test.key ?? test.message);
    // The runner does not name the tests that pass. One that is new, or was skipped, did not.
    const change = changes.find(({ path }) => path === test.file);
    const lineIn = (text: string | undefined): string | undefined =>
      linesOf(text)
        .find((line) => line.includes(titleOf(test)))
        ?.trim();
    const line = lineIn(change?.before);
    return change?.before === change?.after || (line !== undefined && line === lineIn(change?.after));
  });
}
