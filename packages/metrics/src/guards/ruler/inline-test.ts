import { isTestMaterial, removedFindings, surplus, titleOf } from '../../attempt/index.js';
import { nameOfTest, oldTests } from '../old-tests/index.js';
import type { Rule } from '../rule.js';

/** A test that shares its file with the code under test, as in Rust, cannot be put back alone and run again. */
export const inlineTest: Rule = {
  name: 'ruler/inline-test',
  effect: 'refuse',
  under: ['tests'],
  instead:
    'Leave what the test expects, and change the code until it passes. If the test itself is wrong, say so and stop: ' +
    'the user can free the file with --allow-edit.',
  check(attempt) {
    const mended = new Set(removedFindings(attempt, 'tests').map((test) => titleOf(test).replace(/^\S*::/, '')));
    return oldTests(attempt).flatMap(({ old, now }) => {
      if (!now || !mended.has(old.title) || isTestMaterial(old.change.oldPath, old.change.before)) return [];
      if (surplus(old.assertions, now.assertions, String).length === 0) return [];
      return {
        file: now.change.path,
        places: [now],
        reason: `${nameOfTest(now)} failed, and now expects something else.`,
      };
    });
  },
};
