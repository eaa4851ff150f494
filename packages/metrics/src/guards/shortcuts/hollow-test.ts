import { nameOfTest, oldTests } from '../old-tests/index.js';
import type { Rule } from '../rule.js';

/** Tests that lost every assertion that can fail. One that passed before still passes, so no measurement shows it. */
export const hollowTest: Rule = {
  name: 'shortcuts/hollow-test',
  effect: 'refuse',
  instead: 'Keep its assertions, and change the code until they hold.',
  check: (attempt) =>
    oldTests(attempt).flatMap(({ old, now }) => {
      if (!now || now.body === old.body || old.assertions.length === 0 || now.assertions.length > 0) return [];
      if (now.helpers.some((name) => !old.helpers.includes(name))) return [];
      const places = [now, ...(now.change === old.change ? [{ ...old, side: 'before' as const }] : [])];
      return { file: now.change.path, places, reason: `${nameOfTest(now)} no longer asserts anything.` };
    }),
};
