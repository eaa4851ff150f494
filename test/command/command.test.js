import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../packages/core/src/base/limits.ts';
import { FORMATS } from '../../packages/metrics/src/contracts/names.ts';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { temporaryFolder } from '../support/folder.js';
import { measure, outcome, places, replay } from '../support/readings.js';

const ERROR = 'src/a.ts(1,2): error TS2322: Wrong.\n';
const script = (code, files) => temporaryFolder({ 'm.cjs': `const fs = require('fs');\n${code}`, ...files });

test('bad options are refused at once', () => {
  expect(() => command(' ')).toThrow(/metric is empty/);
  expect(() => command('x', { format: 'ESLnt' })).toThrow(/Did you mean eslint\? The formats are tsc, /);
});

describe('a failed measurement is never a number', () => {
  test('a missing tool or script is named', async () => {
    const folder = temporaryFolder({ 'package.json': '{}' });
    expect(outcome(await measure(folder, 'no-such-tool --all'))).toMatch(/needs "no-such-tool"/);
    expect(outcome(await measure(folder, 'npm run typo'))).toMatch(/needs "typo", which is not a script/);
  });

  test.each([
    ['throw new Error("late")', /crashed/],
    // Windows has no signals: a killed process there exits 1.
    ...(process.platform === 'win32' ? [] : [['process.kill(process.pid, "SIGKILL")', /killed|crashed/]]),
  ])('some findings, then %s', async (ending, reason) => {
    const reading = await measure(script(`fs.writeSync(1, ${JSON.stringify(ERROR)}); ${ending}`), 'node m.cjs');
    expect(reading).toMatchObject({ reason: expect.stringMatching(reason), output: expect.stringContaining('TS2322') });
  });

  test('a timeout names its flag', async () => {
    const reading = await measure(script('setInterval(() => {}, 1000)'), 'node m.cjs', { timeoutMs: 200 });
    expect(outcome(reading)).toMatch(/ran out of time.*--metric-timeout/);
  });

  test('output beyond the limit is not counted in part', async () => {
    const flood = `const text = ${JSON.stringify(ERROR)}.repeat(30000); const more = () => process.stdout.write(text, more); more();`;
    expect(outcome(await measure(script(flood), 'node m.cjs'))).toMatch(/limit of 64 MB/);
  });

  test('findings beyond the limit are refused', async () => {
    const stdout = Array.from({ length: LIMITS.findings + 1 }, (_, i) => `a.c:${i}: x`).join('\n');
    expect(outcome(await replay({ stdout }, { format: 'lines' }))).toContain(`the limit is ${LIMITS.findings}`);
  });

  test.each([
    'if [ -n "$DEV" ]; then echo; tsc --watch; fi',
    'test -n "$DEV" && tsc -w',
    'case $1 in dev) tsc -w;; esac',
  ])('a watcher in a branch that is not taken does no harm: %s', async (branch) => {
    const folder = temporaryFolder({ 'count.sh': `${branch}\necho 3\n` });
    expect(await measure(folder, 'sh count.sh')).toMatchObject({ kind: 'valid', value: 3 });
  });

  test('watch mode is refused without waiting for it', async () => {
    expect(outcome(await measure(temporaryFolder(), 'npx tsc --watch'))).toMatch(/watch mode/);
  });

  test('unknown output is shown, with the formats', async () => {
    const { reason, output } = await replay({ stdout: '\u001b[31msomething odd\u001b[0m' });
    expect([reason, output]).toEqual([expect.stringContaining(FORMATS.join(', ')), 'something odd']);
  });
});

describe('the format', () => {
  test('is fixed by the baseline', async () => {
    const baseline = await replay({ stdout: ERROR });
    expect(outcome(await replay({ stdout: '0\n' }, { baseline }))).toMatch(/no finding in the format tsc/);
    expect(await replay({ exitCode: 0 }, { baseline })).toMatchObject({ value: 0, format: 'tsc' });
  });

  test('stays open after a zero that showed none', async () => {
    const baseline = await replay({ stdout: 'all good', exitCode: 0 });
    expect(baseline).toEqual({
      kind: 'valid',
      value: 0,
      findings: [],
      output: 'all good',
      notices: [expect.stringMatching(/counts as 0/)],
    });
    expect(await replay({ stdout: ERROR }, { baseline })).toMatchObject({ value: 1, format: 'tsc' });
  });

  test('is not missed when a known checker passes in silence', async () => {
    const reading = await replay({ command: 'eslint .', exitCode: 0 });
    expect(reading).toMatchObject({ kind: 'valid', value: 0 });
    expect(reading.notices).toBeUndefined();
  });
});

describe('chains and pipes', () => {
  test('errors in the first project of a chain do not hide those of the second', async () => {
    const config = (files) => JSON.stringify({ compilerOptions: { noEmit: true, lib: ['es5'], types: [] }, files });
    const wrong = "export const n: number = '';";
    const folder = temporaryFolder({
      'package.json': JSON.stringify({ scripts: { a: 'tsc -p a.json', both: 'npm run a && cd web && tsc' } }),
      'a.json': config(['index.ts', 'shared.ts']),
      'web/tsconfig.json': config(['index.ts', '../shared.ts']),
      'index.ts': wrong,
      'shared.ts': wrong,
      'web/index.ts': wrong,
    });
    const reading = await measure(folder, 'npm run both');
    expect(places(reading)).toEqual(['index.ts:1 TS2322', 'shared.ts:1 TS2322', 'web/index.ts:1 TS2322']);
  });

  test.each([
    ['run-s a b', { 'package.json': JSON.stringify({ scripts: { a: 'tsc -p a', b: 'tsc -p b' } }) }],
    ['sh check.sh', { 'check.sh': 'set -eu\ngit log | head -1\ntsc -p a\ntsc -p b\n' }],
  ])('%s is a chain too', async (line, files) => {
    const run = async (text) => ({
      ending: 'exit',
      exitCode: 2,
      stdout: text.endsWith('-p b') ? `b/${ERROR}` : ERROR,
      stderr: '',
    });
    const cwd = temporaryFolder(files);
    expect(places(await command(line).measure({ cwd, root: cwd, run }))).toEqual([
      'src/a.ts:1 TS2322',
      'b/src/a.ts:1 TS2322',
    ]);
  });

  test.each([
    ['check | grep -c error', '1', /hides the exit code of check/],
    ['check || true', ERROR, /hides the exit code of check/],
    ['tsc && eslint .', ERROR, /also runs eslint/],
  ])('%s gets a notice', async (line, stdout, notice) => {
    expect(await replay({ command: line, stdout })).toMatchObject({
      value: 1,
      notices: [expect.stringMatching(notice)],
    });
  });

  test.each(['tsc -p a; tsc -p b', 'tsc && vite build', 'cat src/*.ts | grep -n x', 'tsc --version && tsc'])(
    '%s is fine',
    async (line) => {
      expect(outcome(await replay({ command: line, stdout: ERROR }))).toBe(1);
    },
  );

  test.each([
    ['tsc -p a && generate && tsc -p b', /runs `tsc -p b` only if `tsc -p a` passes/],
    ['tsc | head -20', /cuts its findings with head/],
  ])('%s hides findings', async (line, reason) => {
    expect(outcome(await replay({ command: line, stdout: ERROR }))).toMatch(reason);
  });
});

test('every spelling of a path becomes one relative to the working folder', async () => {
  const cwd = temporaryFolder({ 'src/a b.ts': '' });
  const file = join(cwd, 'src', 'a b.ts');
  const spellings = [
    'src\\a b.ts',
    './src/a b.ts',
    'lib/../src/a b.ts',
    file,
    pathToFileURL(file).href,
    '/app/src/a b.ts',
    'D:\\ci\\src\\a b.ts',
  ];
  for (const print of [(path, i) => `${path}(${i + 1},1): error TS2322: x`, (path, i) => `${path}:${i + 1}:1: x`]) {
    const { findings } = await replay({ stdout: spellings.map(print).join('\r\n') }, { cwd });
    expect(findings.map((finding) => finding.file)).toEqual(spellings.map(() => 'src/a b.ts'));
  }
});

describe.each([
  ['UTF-8 with a byte order mark', `Buffer.from('\\ufeff' + text)`],
  ['UTF-16 LE', `Buffer.from('\\ufeff' + text, 'utf16le')`],
  ['UTF-16 BE', `Buffer.from('\\ufeff' + text, 'utf16le').swap16()`],
])('%s', (_, bytes) => {
  test.each([undefined, 'out.txt'])('is read from the output or a report (%s)', async (file) => {
    const folder = script(
      `const text = 'src\\\\é.ts(1,2): error TS2322: x\\r\\n'; fs.writeFileSync(${file ? `'${file}'` : 1}, ${bytes});`,
    );
    expect(places(await measure(folder, 'node m.cjs', { file }))).toEqual(['src/é.ts:1 TS2322']);
  });
});

describe('a report', () => {
  const CLEAN = '<testsuite><testcase name="a"/></testsuite>';

  test('that the command did not write never counts', async () => {
    const read = (files) => measure(script('', files), 'node m.cjs', { file: 'out.xml' });
    expect(outcome(await read({ 'out.xml': CLEAN }))).toMatch(
      /did not write out\.xml\. The file that is there is older/,
    );
    expect(outcome(await read())).toMatch(/did not write out\.xml\. Make/);
  });

  test('that it wrote again counts, also with the same text', async () => {
    const folder = script(`fs.writeFileSync('out.xml', '${CLEAN}')`, { 'out.xml': CLEAN });
    expect(await measure(folder, 'node m.cjs', { file: 'out.xml' })).toMatchObject({ value: 0, format: 'junit' });
  });

  test('in no known format is no zero', async () => {
    const folder = script(`fs.writeFileSync('out.json', '{ "failures": 3 }')`);
    const reading = await measure(folder, 'node m.cjs', { file: 'out.json' });
    expect(reading).toMatchObject({
      reason: expect.stringMatching(/No format recognises/),
      output: expect.stringContaining('"failures"'),
    });
  });
});
