import type { Finding } from '@ralph/core';
import { type OutputFormat, sumOf } from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';
import { countTests, type Failure, toFinding } from '../formats/test-failures.js';
import { hasOption, valuesOf, withoutOptions } from '../shell/arguments.js';

const PASSING = /^ {2}(\d+) passing \(\d+\w{1,2}\)$/;
const FAILING = /^ {2}(\d+) failing$/;
const HOOK = /^"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite/;
/** A test in the listing of the `spec` reporter. */
const PASSED = /^ +[✔✓√] (.*?)(?: \(\d+ms\))?$/;
const FAILED = /^ +(\d+)\) (.*)$/;
const WITHOUT_LISTING = /^(?:dot|min|progress|list|landing|nyan)$/;

/** The summary and the list of failures that `spec`, `dot`, `min` and the other reporters for people end on. */
const format: OutputFormat = {
  name: 'mocha',
  subject: 'tests',
  sign: PASSING,
  parse({ lines, places }) {
    const passed = sumOf(lines, PASSING);
    if (passed === undefined) return undefined;
    const failures = failuresIn(lines);
    // Its summary counts a failed hook as a test.
    const failed = (sumOf(lines, FAILING) ?? 0) - failures.filter(({ broken }) => broken).length;
    const findings = failures.map((failure) => toFinding(failure, places));
    const late = failedLate(lines, findings);
    const parsed = countTests('mocha', findings, { passed: passed - late.length, failed });
    // Mocha runs no further test after an uncaught error in one that has passed.
    const last = findings.at(-1);
    const isAborted = isUncaught(last) && late.includes(findings.length);
    return parsed.kind === 'count' && isAborted ? { ...parsed, blocker: last } : parsed;
  },
};

export const mocha: Tool = {
  runs: named('mocha', '_mocha', 'ts-mocha'),
  format,
  watchFlags: ['--watch', '-w'],
  cap: {
    // Its output does not show `bail`, which any of its configs may set. But such a run ends on its first failure.
    isHit: ({ args }, { findings, tests }) =>
      (findings.length > 0 &&
        !args.includes('--no-bail') &&
        (hasOption(args, '-b', '--bail') || (tests?.failed ?? 0) <= 1)) ||
      (lacksListing(args) && findings.some(isUncaught)),
    lift: ({ args }) => [
      ...(lacksListing(args) ? [...withoutOptions(args, /^(?:-R|--reporter)$/), '--reporter=spec'] : args).filter(
        (arg) => !/^(?:-b|--(?:no-)?bail)$/.test(arg),
      ),
      '--no-bail',
    ],
  },
  packages: /mocha/,
};

function lacksListing(args: readonly string[]): boolean {
  return valuesOf(args, '-R', '--reporter').some((name) => WITHOUT_LISTING.test(name));
}

function isUncaught(finding: Finding | undefined): boolean {
  return finding?.detail?.trimStart().startsWith('Uncaught ') ?? false;
}

/** The numbers of the failures whose test had passed just before. The summary counts each of them both ways. */
function failedLate(lines: readonly string[], findings: readonly Finding[]): number[] {
  const results = lines.filter((line) => PASSED.test(line) || FAILED.test(line));
  return results.flatMap((line, at) => {
    const [, number, title] = FAILED.exec(line) ?? [];
    const finding = findings[Number(number) - 1];
    const canBeLate = isUncaught(finding) || finding?.detail?.includes('done() called multiple times');
    return canBeLate && PASSED.exec(results[at - 1] ?? '')?.[1] === title ? Number(number) : [];
  });
}

/** `N) suite`, its inner titles further and further to the right, and a colon after the last; then the error. */
function failuresIn(lines: readonly string[]): Failure[] {
  const failures: { titles: string[]; text: string[] }[] = [];
  let next: number | undefined;
  for (const line of lines) {
    const open = failures.at(-1);
    if (PASSING.test(line) || FAILING.test(line)) next = FAILING.test(line) ? 1 : undefined;
    else if (next !== undefined && line.startsWith(`  ${next}) `)) {
      failures.push({ titles: [line.slice(`  ${next++}) `.length)], text: [] });
    } else if (open && next !== undefined) {
      const isTitle = open.text.length === 0 && line.startsWith(' '.repeat(5 + 2 * open.titles.length));
      (isTitle ? open.titles : open.text).push(isTitle ? line.trim() : line);
    }
  }
  return failures.map(({ titles, text }) => {
    const name = titles.join(' > ').replace(/:$/, '');
    const broken = HOOK.test(titles.at(-1) ?? '');
    // A hook is named after the test that it happened to fail for.
    return { path: '', name: broken ? name.replace(/ (?:for|in) ".*"$/, '') : name, text, broken };
  });
}
