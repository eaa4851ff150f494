import { cutShort, disagreement, type OutputFormat, type Places, sumOf } from '../../contracts/format.js';
import type { Tool } from '../../contracts/tool.js';
import { countTests, type Failure, NOT_LOADED, toFinding } from '../../formats/test-failures.js';
import { type Entry, specEntries, tapEntries } from './reporters.js';

const TEST_FILE = /\.[cm]?[jt]sx?$/;

/** `node --test` with the TAP or the spec reporter. A suite that fails only because its tests do is not counted. */
const format: OutputFormat = {
  name: 'node-test',
  subject: 'tests',
  parse({ lines, places }) {
    const isTap = lines.includes('TAP version 13');
    const cancelled = sumOf(lines, /^[#ℹ] cancelled (\d+)$/);
    if (cancelled === undefined) {
      return isTap && lines.some((line) => line.startsWith('# Subtest: ')) ? cutShort('node:test') : undefined;
    }
    const failing = cancelled + (sumOf(lines, /^[#ℹ] fail (\d+)$/) ?? 0);
    const entries = isTap ? tapEntries(lines) : specEntries(lines);
    const bad = entries.filter(({ status }) => status === 'failed');
    if (bad.length < failing) return disagreement('node:test', failing, bad.length);
    const findings = bad
      .filter((entry) => !entry.isGroup || entry.hasOwnError)
      .map((entry) => failureOf(entry, places));
    const good = entries.filter(({ status }) => status === 'passed');
    return countTests(
      'node:test',
      findings.map((failure) => toFinding(failure, places)),
      {
        passed: sumOf(lines, /^[#ℹ] pass (\d+)$/) ?? 0,
        failed: findings.filter(({ broken }) => !broken).length,
        passing: good.map(({ names }) => names.join(' > ')),
        silent: good.filter((entry) => isWholeFile(entry, places)).map(({ names: [path = ''] }) => places.locate(path)),
      },
    );
  },
};

export const nodeTest: Tool = {
  runs: ({ program, args }) => (program === 'node' || program === 'tsx') && args.includes('--test'),
  format,
  watchFlags: ['--watch'],
  traces: /^(?:NODE_TEST_\w+|node:test)$/,
};

function failureOf(entry: Entry, places: Places): Failure {
  const { names, location = '', text, before, isGroup } = entry;
  if (isWholeFile(entry, places))
    return { path: names[0] ?? '', name: NOT_LOADED, text: before.concat(text), broken: true };
  const [, path = '', line] = /^(.*):(\d+):\d+$/.exec(location) ?? [];
  return { path, name: names.join(' > '), line: line ? Number(line) : undefined, text, broken: isGroup };
}

/** A file that crashes, or that reports no test, is itself listed as a test. */
function isWholeFile({ names: [name = '', ...inner], isGroup }: Entry, places: Places): boolean {
  return inner.length === 0 && !isGroup && TEST_FILE.test(name) && places.isFile(name);
}
