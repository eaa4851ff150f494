// What became of the tests that the branch had. It reads only the two texts of each changed file, so it needs no metric,
// no test runner and no install.
import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { isTestPath, oneLine } from '@ralph/core/base';
import { isSample, isTestMaterial, type Side, textChanges } from '../../attempt/index.js';
import { wordsOf } from '../../typescript/syntax/tokens.js';
import type { Attempt } from '../rule.js';
import { testsInScript } from './javascript.js';
import { testsInLines } from './others.js';
import type { Test } from './test.js';

interface PlacedTest extends Test {
  change: Change;
}

export interface OldTest {
  old: PlacedTest;
  /** It may have another title, or be in another file. Undefined if the test is gone. */
  now: PlacedTest | undefined;
}

type Match = (old: PlacedTest, now: PlacedTest) => boolean;

const sameFile: Match = (old, now) => old.change === now.change;
const sameTitle: Match = (old, now) => old.title === now.title;
const sameBody: Match = (old, now) => old.body === now.body;
const sameSuites: Match = (old, now) => old.suites === now.suites;
const sameButForValues: Match = (old, now) => withoutValues(old.body) === withoutValues(now.body);
const similarTitle: Match = (old, now) => {
  const [these = [], those = []] = [old, now].map(({ title }): string[] => title.toLowerCase().match(/\p{L}+/gu) ?? []);
  return these.filter((word) => word !== 'test' && those.includes(word)).length * 2 >= Math.max(these.length, 1);
};

/** The surest ways to know a test again come first. A title often holds the expectation, and changes with it. */
const MATCHES: readonly (readonly Match[])[] = [
  [sameTitle, sameFile, sameSuites, sameBody],
  [sameTitle, sameBody],
  [sameTitle, sameFile, sameSuites],
  [sameBody],
  [sameTitle],
  [sameFile, sameButForValues],
  [sameFile, sameSuites, similarTitle],
];

const known = new WeakMap<Attempt, OldTest[]>();

export function oldTests(attempt: Attempt): OldTest[] {
  const all = known.get(attempt) ?? pair(testsOn(attempt, 'before'), testsOn(attempt, 'after'));
  known.set(attempt, all);
  return all;
}

export function nameOfTest({ kind, title }: Test): string {
  return kind === 'script' ? 'This script' : `The ${kind} "${oneLine(title, 80)}"`;
}

function pair(before: readonly PlacedTest[], after: readonly PlacedTest[]): OldTest[] {
  const pairs = before.map((old): OldTest => ({ old, now: undefined }));
  const free = [...after];
  for (const matches of MATCHES) {
    for (const each of pairs.filter(({ now }) => !now)) {
      const at = free.findIndex((now) => now.kind === each.old.kind && matches.every((match) => match(each.old, now)));
      if (at >= 0) [each.now] = free.splice(at, 1);
    }
  }
  return pairs;
}

function testsOn(attempt: Attempt, side: Side): PlacedTest[] {
  return textChanges(attempt).flatMap((change) => {
    const path = side === 'before' ? change.oldPath : change.path;
    if (isSample(path) || (side === 'after' && losesTestName(change))) return [];
    const isMaterial = isTestMaterial(path, change.before ?? change.after);
    const source = attempt.edits.find((edit) => edit.change === change)?.[side];
    const tests = source
      ? testsInScript(source, isMaterial)
      : testsInLines(path, isMaterial, () => attempt.layoutOf(change, side)?.code ?? []);
    return tests.map((test) => ({ ...test, change }));
  });
}

/** A runner finds its files by name, so `cart.test.js` stops running as `cart.old.js`. */
function losesTestName({ path, oldPath }: Change): boolean {
  const isTestName = (it: string): boolean => isTestPath(posix.basename(it));
  const movesToTests = posix.dirname(path) !== posix.dirname(oldPath) && isTestPath(path);
  return isTestName(oldPath) && !isTestName(path) && !movesToTests;
}

function withoutValues(body: string): string {
  return wordsOf(body.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\b(?:\d[\w.]*|true|false)\b/gi, '')).join(' ');
}
