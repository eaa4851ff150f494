import { surplus } from '../../attempt/index.js';
import { nameOfTest, oldTests } from '../old-tests/index.js';
import { type Fault, onLine, type Rule } from '../rule.js';

export const skippedTest: Rule = {
  name: 'shortcuts/skipped-test',
  effect: 'refuse',
  instead:
    'Keep the test running, and change the code until it passes. Where a value may be missing, assert that it is there.',
  check(attempt) {
    // One mark on a suite skips all its tests, and the first speaks for them.
    const faults = new Map<string, Fault>();
    for (const { old, now } of oldTests(attempt).toReversed()) {
      const [brake] =
        now && now.brakes.length > old.brakes.length ? surplus(now.brakes, old.brakes, (it) => it.text) : [];
      if (!now || !brake) continue;
      const file = now.change.path;
      const reason = `${nameOfTest(now)} may now be skipped, by ${brake.text}.`;
      faults.set(`${file}:${brake.line}`, { file, places: [...onLine(brake.line), now], reason });
    }
    return [...faults.values()].reverse();
  },
};
