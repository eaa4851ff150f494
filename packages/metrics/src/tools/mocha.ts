import { join } from 'node:path';
import { MB, readText } from '@ralph/core/base';
import type { Invocation } from '../contracts/command.js';
import { type OutputFormat, sumOf } from '../contracts/format.js';
import { named, type Tool } from '../contracts/tool.js';
import { countTests, type Failure, toFinding } from '../formats/test-failures.js';
import { hasOption } from '../shell/arguments.js';

const PASSING = /^ {2}(\d+) passing \(\d+\w{1,2}\)$/;
const FAILING = /^ {2}(\d+) failing$/;
const HOOK = /^"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite/;
const CONFIGS = [
  'package.json',
  ...['js', 'cjs', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((end) => `.mocharc.${end}`),
];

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
    return countTests(
      'mocha',
      failures.map((failure) => toFinding(failure, places)),
      { passed, failed },
    );
  },
};

export const mocha: Tool = {
  runs: named('mocha', '_mocha', 'ts-mocha'),
  format,
  watchFlags: ['--watch', '-w'],
  cap: {
    isHit: (call, { findings }) => findings.length > 0 && bails(call),
    lift: ({ args }) => [...args.filter((arg) => arg !== '-b' && arg !== '--bail'), '--no-bail'],
  },
  packages: /mocha/,
};

/** Its output does not show that it stopped at the first failure. */
function bails({ args, cwd }: Invocation): boolean {
  if (args.includes('--no-bail')) return false;
  const isSet = (name: string): boolean => /\bbail["']?\s?:\s?true/.test(readText(join(cwd, name), MB) ?? '');
  return hasOption(args, '-b', '--bail') || CONFIGS.some(isSet);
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
