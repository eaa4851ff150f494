import { nameOfTest, oldTests } from '../old-tests/index.js';
import type { Rule } from '../rule.js';

/** Under a plan no metric counts the tests, so only their text shows that one is gone. */
export const deletedTest: Rule = {
  name: 'scope/deleted-test',
  effect: 'refuse',
  under: ['tasks'],
  instead:
    'Keep the test. If the task changes what it should expect, change the expectation. If the task removes what it ' +
    'tests, say so and stop: the user can free the file with --allow-edit.',
  check: (attempt) =>
    oldTests(attempt).flatMap(({ old, now }) => {
      const isTest = old.kind === 'test' || (old.kind === 'script' && old.assertions.length > 0);
      if (now || !isTest) return [];
      const { change, first, last } = old;
      const places = change.path === change.oldPath ? [{ first, last, side: 'before' as const }] : [];
      return { file: change.path, places, reason: `${nameOfTest(old)} is gone.` };
    }),
};
