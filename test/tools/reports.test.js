import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../packages/metrics/src/contracts/names.ts';
import { command } from '../../packages/metrics/src/metrics/command/command.ts';
import { OUTPUT_FORMATS } from '../../packages/metrics/src/tools/index.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { outcome, places, replay } from '../support/readings.js';
import { project } from './project.js';

test('each name of a format has one reader', () => {
  expect(OUTPUT_FORMATS.map(({ name }) => name).sort()).toEqual([...FORMATS].sort());
});

test('a script that ends on a number may run any tool on its way', async () => {
  const stderr = 'warning: unused variable: `x`\n --> src/main.rs:2:9\n';
  expect(await replay({ command: 'cargo run', stdout: '7\n', stderr, exitCode: 0 })).toMatchObject({
    format: 'number',
    value: 7,
  });
});

test("Vitest's attempts are no part of a test's name", async () => {
  const read = project('vitest-retry', {
    'a.test.js': `let n = 0, m = 0;
test('same', () => expect(1).toBe(2));
test('differs', () => expect(++n).toBe(0));
test('recovers', () => expect(++m).toBe(2));\n`,
  });
  const { findings, tests } = await read('vitest run --globals --reporter=verbose --retry=1');
  expect(findings.map(({ key }) => key)).toEqual(['same', 'differs']);
  expect(tests).toEqual({ passed: 1, failed: 2, passing: ['recovers'] });
});

describe('JUnit', () => {
  const suite = (...names) =>
    `<?xml version="1.0"?>\n<testsuite name="S">${names.map((name) => `<testcase name="${name}"><failure/></testcase>`).join('')}</testsuite>\n`;
  /** The reading of a command that writes these files, beside an older report. */
  async function written(files, file, { line = 'check', stdout = '' } = {}) {
    const cwd = temporaryFolder({ 'a/reports/TEST-old.xml': suite('old') });
    const run = async () => {
      writeFiles(cwd, files);
      return { ending: 'exit', exitCode: 1, stdout, stderr: '' };
    };
    return outcome(await command(line, { file }).measure({ cwd, root: cwd, project: [], run }));
  }
  const REPORTS = {
    'a/reports/TEST-1.xml': suite('one'),
    'a/reports/deep/TEST-2.xml': suite('two', 'three'),
    'a/reports/TEST-1.txt': 'Tests run: 1',
    'b/reports/TEST-3.xml': suite('four'),
  };

  test.each([
    ['a/reports', 3],
    ['a/reports/TEST-*.xml', 1],
    ['**/reports/**/*.xml', 4],
  ])('%s counts the files that this run wrote', async (file, value) => {
    expect(await written(REPORTS, file)).toBe(value);
  });

  test('old, cut and empty files and skipped modules are refused', async () => {
    expect(await written({}, 'a/reports')).toMatch(/did not write.*older/);
    expect(await written({ ...REPORTS, 'a/reports/x.xml': '<testsuite><testcase>' }, 'a/reports')).toMatch(/is cut/);
    expect(await written({ ...REPORTS, 'a/reports/x.xml': '' }, 'a/reports')).toMatch(/is empty/);
    const stdout = '[INFO] a ........ FAILURE [  1.2 s]\n[INFO] b ........ SKIPPED\n';
    expect(await written(REPORTS, 'a/reports', { line: 'mvn test', stdout })).toMatch(/maven.test.failure.ignore/);
  });

  test('several documents in a row add up', async () => {
    expect(outcome(await replay({ stdout: suite('one') + suite('two') }))).toBe(2);
  });

  test("the parents of Go's subtests are not counted", async () => {
    const { findings } = await replay({
      stdout: suite('TestA', 'TestA/one', 'TestA/one/x', 'TestB', 'GET', 'GET/users'),
    });
    expect(findings.map(({ key }) => key)).toEqual(['S > TestA/one/x', 'S > TestB', 'S > GET', 'S > GET/users']);
  });
});

describe('SARIF', () => {
  const read = (run) => replay({ stdout: JSON.stringify({ runs: [run] }) });

  test('messages are looked up and filled in, and keep their identity', async () => {
    const rules = [{ id: 'R', messageStrings: { default: { text: '{0} is {{unused}}' } } }];
    const { findings } = await read({
      tool: { driver: { rules, globalMessageStrings: { all: { text: 'Shared' } } } },
      results: [{ id: 'default', arguments: ['x'] }, { id: 'all' }, { text: '{1} and {0}', arguments: ['a', 'b'] }].map(
        (message) => ({ ruleId: 'R', message }),
      ),
    });
    expect(findings.map(({ message, stableMessage }) => [message, stableMessage])).toEqual([
      ['x is {unused}', 'default'],
      ['Shared', 'all'],
      ['b and a', '{1} and {0}'],
    ]);
  });

  test('a base may have a base, even in a circle', async () => {
    const at = (uriBaseId) => ({
      message: { text: 'm' },
      locations: [{ physicalLocation: { artifactLocation: { uri: 'b.js', uriBaseId } } }],
    });
    const originalUriBaseIds = {
      LIB: { uri: 'lib/', uriBaseId: 'PKG' },
      PKG: { uri: 'pkg/' },
      LOOP: { uri: 'x/', uriBaseId: 'LOOP' },
    };
    expect(places(await read({ originalUriBaseIds, results: [at('LIB'), at('LOOP')] }))).toEqual([
      'pkg/lib/b.js:0',
      'x/b.js:0',
    ]);
  });

  test("a rule's level comes from its own component", async () => {
    const rule = (id, level) => ({ id, defaultConfiguration: { level } });
    const tool = {
      driver: { rules: [rule('A', 'error')] },
      extensions: [{ name: 'pack', rules: [rule('B', 'note'), rule('C', 'error')] }],
    };
    const references = [
      { index: 0 },
      { index: 0, toolComponent: { index: 0 } },
      { id: 'B', toolComponent: { name: 'pack' } },
      { index: 1, toolComponent: { index: 0 } },
    ];
    const { findings } = await read({
      tool,
      results: references.map((each) => ({ rule: each, message: { text: 'm' } })),
    });
    expect(findings.map(({ code }) => code)).toEqual(['A', 'C']);
  });
});
