import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { captures, measure, outcome, places, replay, toolContext } from '../support/readings.js';

const CART = `describe('cart', () => {
  it('adds #1', () => {
    console.log('src/noise.ts(1,1): error TS1005: only a log');
    assert.equal(total, 3, 'the total is wrong');
  });
  it('starts empty', () => {});
  it.skip('later', () => {});
  for (const n of [1, 2]) it('twice', () => { throw new Error('no ' + n); });
});`;
const PASSING = `it('passes', () => {});`;

/** Files for a runner, given the line that brings `describe` and `it` into scope. */
const suite = (imports, files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [
      path,
      `${imports} const assert = require('assert'), total = 2;\n${text}`,
    ]),
  );
const NODE = `const { describe, it, before: beforeAll } = require('node:test');`;

describe.each([
  { format: 'vitest', script: 'vitest run --globals --pool=threads', imports: '', joint: ' > ' },
  { format: 'jest', script: 'jest -i --no-cache', imports: '', joint: ' › ' },
  { format: 'node-test', script: 'node --test --test-reporter=tap', imports: NODE, joint: ' > ' },
  { format: 'node-test', script: 'node --test --test-reporter=spec', imports: NODE, joint: ' > ' },
  {
    format: 'junit',
    script: 'vitest run --globals --pool=threads --reporter=junit --outputFile=out.xml',
    file: 'out.xml',
    imports: '',
    joint: ' > ',
  },
])('$script', ({ format, script, file, imports, joint }) => {
  test('counts a file that does not load, names each failing test, and never gains by a file that stops loading', async () => {
    const tests = suite(imports, {
      'test/cart.test.js': `require('../missing');\n${CART}`,
      'test/ok.test.js': PASSING,
    });
    const folder = temporaryFolder({ 'package.json': '{ "jest": { "transform": {} } }', ...tests });
    const context = toolContext(folder);
    const measureBy = (run, baseline) => command(script, { file }).measure({ ...context, run, baseline });
    let printed;
    const unloadable = await measureBy(async (...args) => (printed = await context.run(...args)));
    const report = file ? { [file]: readFileSync(join(folder, file), 'utf8') } : {};
    expect(unloadable).toMatchObject({
      value: 1,
      findings: [{ file: 'test/cart.test.js', code: 'suite' }],
      tests: { passed: 1, failed: 0 },
      notices: [expect.stringContaining('test/cart.test.js')],
    });

    writeFiles(folder, { 'missing.js': '' });
    const baseline = await measure(folder, script, { file, baseline: unloadable });
    expect(baseline).toMatchObject({ value: 3, format, volatile: true, tests: { passed: 2, failed: 3 } });
    expect(baseline.findings.map(({ key }) => key)).toEqual(
      ['adds #1', 'twice', 'twice'].map((name) => `cart${joint}${name}`),
    );
    const [first] = baseline.findings;
    expect(first).toMatchObject({ file: 'test/cart.test.js', message: first.key, line: expect.toBeOneOf([4, 6]) });
    expect(first.detail).toMatch(/the total is wrong[^]*cart\.test\.js:6/);
    expect(first.detail).not.toContain(folder);

    const printAgain = async () => {
      writeFiles(folder, report);
      return printed;
    };
    const broken = await measureBy(printAgain, baseline);
    expect(outcome(broken)).toMatch(/new failure outside any test.*test\/cart\.test\.js/);

    rmSync(join(folder, 'test/cart.test.js'));
    expect(await measure(folder, script, { file, baseline })).toMatchObject({ value: 0, format, tests: { passed: 1 } });
  });
});

describe('Vitest', () => {
  const run = (files, flags = '', options) =>
    measure(temporaryFolder(files), `vitest run --globals --pool=threads ${flags}`, options);
  const FAILS = `it('fails', () => { expect.soft(1).toBe(2); expect.soft(1).toBe(3); });`;

  test('an exit with 0 before any test is no zero', async () => {
    const files = {
      'vitest.config.mjs': `export default { test: { globalSetup: './setup.mjs' } };`,
      'setup.mjs': 'export default () => process.exit(0);',
      'a.test.js': FAILS,
    };
    expect(outcome(await run(files))).toMatch(/ends before its summary|no sign that a test ran/);
  });

  test('a pass with no test files is no zero', async () => {
    expect(outcome(await run({}, '--passWithNoTests'))).toMatch(/no sign that a test ran/);
  });

  test('--bail hides failures', async () => {
    expect(outcome(await run({ 'a.test.js': `${FAILS}\n${FAILS}` }, '--bail 1'))).toMatch(/Remove `--bail`/);
  });

  test('a failed hook and an unhandled error count, and a test with two errors counts once', async () => {
    const text = `describe('db', () => { beforeAll(() => { throw new Error('down'); }); ${PASSING} });
      it('leaks', async () => { Promise.reject(new Error('late')); await new Promise((done) => setTimeout(done, 20)); });
      ${FAILS}`;
    const reading = await run({ 'web/a.test.js': text }, '--reporter=verbose --root web');
    expect(places(reading)).toEqual(['web/a.test.js:1 suite', 'web/a.test.js:2 suite', 'web/a.test.js:3 test']);
    expect(reading).toMatchObject({ value: 3, tests: { passed: 1, failed: 1, passing: ['leaks'] } });
  });

  test('projects keep their names, and their files their folders', async () => {
    const reading = await run({
      'package.json': '{ "workspaces": ["packages/*"] }',
      'vitest.config.mjs': `export default { test: { projects: ['packages/*'] } };`,
      ...Object.fromEntries(
        ['a', 'b'].flatMap((name) => [
          [`packages/${name}/package.json`, JSON.stringify({ name })],
          [`packages/${name}/x.test.js`, FAILS],
        ]),
      ),
    });
    expect(reading.findings.map(({ file, key }) => `${file} ${key}`).sort()).toEqual([
      'packages/a/x.test.js [a] fails',
      'packages/b/x.test.js [b] fails',
    ]);
  });
});

test('Jest: failures that are repeated after a large run count once, under their project', async () => {
  const folder = temporaryFolder({
    'package.json': JSON.stringify({
      jest: {
        displayName: 'my app',
        transform: {},
        reporters: [
          ['default', {}],
          ['summary', { summaryThreshold: 0 }],
        ],
      },
    }),
    'a b.test.js': `it('fails', () => expect(1).toBe(2));`,
  });
  const reading = await measure(folder, 'jest -i --no-cache');
  expect(reading.output).toContain('Summary of all failing tests');
  expect(reading).toMatchObject({ value: 1, findings: [{ file: 'a b.test.js', key: '[my app] fails' }] });
});

describe.each(['tap', 'spec'])('node:test, %s', (reporter) => {
  const line = `node --test --test-reporter=${reporter}`;

  test('a parent counts only for an error of its own, and a todo never', async () => {
    const text = `it('parent', async (t) => { await t.test('child', () => assert.fail()); await t.test('fine', () => {}); });
      it.todo('someday', () => assert.fail());
      describe('db', () => { beforeAll(() => assert.fail()); it('reads', () => {}); });`;
    const { findings, tests } = await measure(temporaryFolder(suite(NODE, { 'a.test.js': text })), line);
    expect(findings.map(({ code, key }) => `${code} ${key}`)).toEqual([
      'suite db',
      'test parent > child',
      'test db > reads',
    ]);
    expect(tests).toEqual({ passed: 1, failed: 2, passing: ['parent > fine'] });
  });

  test('a file that exits before its tests does not pass', async () => {
    const folder = temporaryFolder(suite(NODE, { 'a.test.js': CART }));
    const baseline = await measure(folder, line);
    writeFiles(folder, { 'a.test.js': 'process.exit(0);' });
    expect(outcome(await measure(folder, line, { baseline }))).toMatch(/a\.test\.js no longer reports any test/);
  });
});

describe('JUnit', () => {
  const read = (stdout, files) => replay({ stdout }, { files });

  test("pytest's report leads to the file and line", async () => {
    const reading = await read(captures('python').pytest.stdout, { 'tests/test_cart.py': '' });
    expect(reading.findings).toMatchObject([
      { file: 'tests/test_cart.py', line: 3, detail: expect.stringContaining('>       assert 1 == 2') },
    ]);
    expect(reading.tests).toEqual({
      passed: 1,
      failed: 1,
      passing: ['pytest > tests.test_cart.TestCart > test_empty'],
    });
  });

  test.each([
    ['<testsuites><testsuite><testcase name="a"/>', /cut/],
    ['<testsuite failures="2"><testcase name="a"><failure/></testcase></testsuite>', /counts 2, but .* lists 1/],
    ['<testsuite><testcase name="a"/></testsuite>', /exited with 1 but reported no failing test/],
  ])('%s is invalid', async (xml, reason) => {
    expect(outcome(await read(xml))).toMatch(reason);
  });

  test('a report with no test is no zero', async () => {
    expect(outcome(await replay({ stdout: '<testsuites/>', exitCode: 0 }))).toMatch(/no sign that a test ran/);
  });
});
