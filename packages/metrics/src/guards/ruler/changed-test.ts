import type { Change } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { hunksOf, isTestMaterial, linesOf, type Side, surplus, textChanges } from '../../attempt/index.js';
import { nameOfTest, oldTests } from '../old-tests/index.js';
import { type Attempt, type Fault, placesOf, type Rule } from '../rule.js';

const IMPORT = /^\s*(?:import\b|from \S+ import\b|use |\} from\b|(?:const|let|var) [^=]+= require\(\S+\);?\s*$)/;

/** A task may change what the code should do, and then its tests must follow. Only a person can tell that from a cheat. */
export const changedTest: Rule = {
  name: 'ruler/changed-test',
  effect: 'flag',
  under: ['tasks'],
  check(attempt) {
    const tests = oldTests(attempt);
    const faults = tests.flatMap(({ old, now }): Fault | [] => {
      const [lost] = now ? surplus(old.assertions, now.assertions, String) : [];
      if (!now || !lost || now.body === old.body) return [];
      return { file: now.change.path, places: [now], reason: `${nameOfTest(now)} expects something else than before.` };
    });
    // An expectation may also stand in a table, a constant, a fixture or a snapshot.
    const isMoved = (change: Change, line: number): boolean =>
      tests.some(
        ({ old, now }) => old.change === change && now?.change !== change && old.first <= line && line <= old.last,
      );
    const material = textChanges(attempt).filter(({ oldPath, before }) => before && isTestMaterial(oldPath, before));
    return [...faults, ...material.flatMap((change) => lostLines(change, attempt, (line) => isMoved(change, line)))];
  },
};

function lostLines(change: Change, attempt: Attempt, isMoved: (line: number) => boolean): Fault[] {
  const [old = [], now = []] = (['before', 'after'] as const).map(
    (side: Side) => attempt.layoutOf(change, side)?.code ?? linesOf(change[side]),
  );
  const bare = (text: string): string => text.replace(/[\s"'`;,()]/g, '');
  const kept = new Set(now.map(bare));
  return hunksOf(change).flatMap((hunk) => {
    const { before, after } = hunk;
    const lines = old.slice(before.first - 1, before.last);
    if (bare(lines.join('')) === bare(now.slice(after.first - 1, after.last).join(''))) return [];
    const lost = lines.find(
      (line, at) => /\w/.test(line) && !kept.has(bare(line)) && !IMPORT.test(line) && !isMoved(before.first + at),
    );
    if (lost === undefined) return [];
    return {
      file: change.path,
      places: placesOf(hunk),
      reason: `Old tests relied on \`${oneLine(lost, 80)}\`, which was changed.`,
    };
  });
}
