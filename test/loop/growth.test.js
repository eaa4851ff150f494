import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hunkAt, movedTo } from '../../packages/core/src/change/hunks.ts';
import { withDependents } from '../../packages/core/src/judge/dependents.ts';
import { hunksIn, hunksOf } from '../../packages/metrics/src/attempt/hunks.ts';

/** Hunks that each follow `gap` unchanged lines, remove `removed` lines and add `added`. */
function hunksFrom(shapes) {
  let [old, now] = [1, 1];
  return shapes.map(({ gap, removed, added }) => {
    const hunk = {
      before: { start: old + gap, lines: Array(removed).fill('a\n') },
      after: { start: now + gap, lines: Array(added).fill('b\n') },
    };
    [old, now] = [old + gap + removed, now + gap + added];
    return hunk;
  });
}

test('a search by halves finds the hunks that a look at each would', () => {
  const shape = fc
    .record({ gap: fc.integer({ min: 1, max: 3 }), removed: fc.nat(2), added: fc.nat(2) })
    .filter(({ removed, added }) => removed + added > 0);
  const property = fc.property(fc.array(shape, { minLength: 1 }), fc.nat(30), fc.nat(4), (shapes, line, more) => {
    const change = { hunks: hunksFrom(shapes) };
    const holder = change.hunks.find(({ after }) => line >= after.start && line < after.start + after.lines.length);
    const gap = change.hunks.find(({ after }) => after.lines.length === 0 && [0, 1].includes(after.start - line));
    expect(hunkAt(change, line)).toBe(holder ?? gap);
    expect(hunksIn(change, { first: line, last: line + more })).toEqual(
      hunksOf(change).filter(({ after }) => after.first <= line + more && line <= after.last),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('following a line reads only a few of many hunks', () => {
  let reads = 0;
  const hunks = new Proxy(hunksFrom(Array(10_000).fill({ gap: 1, removed: 1, added: 2 })), {
    get: (all, key) => {
      reads++;
      return all[key];
    },
  });
  expect(movedTo({ hunks }, 10_001)).toEqual({ first: 15_001, last: 15_001 });
  expect(hunkAt({ hunks }, 15_000).before.start).toBe(10_000);
  expect(reads).toBeLessThan(100);
});

test('a chain of twenty thousand hunks goes with its first', () => {
  const hunks = Array.from({ length: 20_000 }, (_, at) => ({
    before: { start: at + 1, lines: [] },
    after: { start: 2 * at + 1, lines: [`const n${at + 1} = n${at};\n`] },
  }));
  expect(withDependents([hunks[1]], hunks).size).toBe(19_999);
});
