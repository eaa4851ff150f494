import { describe, expect, it } from 'vitest';
import { inspect } from './attempt.js';

/** The rules that refuse an attempt at a task, and then those that flag it. */
async function verdict(files, edits, options) {
  const reports = [];
  for (const guard of ['ruler', 'scope', 'shortcuts'])
    reports.push(await inspect(guard, files, edits, { format: 'tasks', ...options }));
  const refused = new Set(reports.flatMap(({ objections }) => objections.map(({ rule }) => rule.split('/')[1])));
  return [...refused].join() || (reports.some(({ flagged }) => flagged.length > 0) ? 'flagged' : 'free');
}

const FILE = `import assert, { equal } from 'node:assert';
import { describe, it } from 'node:test';
import { add } from './add.js';

const ROWS = [[1, 1, 2]];

function sums(a, b, sum) {
  equal(add(a, b), sum);
}

describe('add', () => {
  it('gives 3 for 1 and 2', (t) => {
    assert.equal(add(1, 2), 3);
  });

  it('follows the table', () => {
    for (const row of ROWS) sums(...row);
  });
});
`;
const CHECK = 'assert.equal(add(1, 2), 3);';
const FIRST = /  it\('gives 3[^]*?\}\);\n/;
const files = { 'add.test.js': FILE };

describe('an old test, under a plan', () => {
  it.each([
    ['skipped-test', "it('gives", "it.skip('gives"],
    ['skipped-test', "it('gives", "xit('gives"],
    ['skipped-test', "it('gives", "it.skipIf(true)('gives"],
    ['skipped-test', "it('gives", "if (process.env.SLOW) it('gives"],
    ['skipped-test', "it('follows", "it.only('follows"],
    ['skipped-test', "describe('add'", "describe.skip('add'"],
    ['skipped-test', '(t) =>', '{ todo: true }, (t) =>'],
    ['skipped-test', CHECK, `t.skip(); ${CHECK}`],
    ['skipped-test', CHECK, `if (add(1, 2) !== 3) return; ${CHECK}`],
    ['hollow-test', CHECK, 'console.log(add(1, 2));'],
    ['hollow-test', CHECK, 'assert.ok(true);'],
    ['hollow-test', CHECK, 'assert.equal(add(1, 2), add(1, 2));'],
    ['hollow-test', CHECK, 'expect(add(1, 2));'],
    ['hollow-test', CHECK, `try { ${CHECK} } catch {}`],
    ['hollow-test', 'equal(add(a, b), sum);', 'add(a, b);'],
    ['hollow-test', 'sums(...row)', 'add(...row)'],
    ['deleted-test', FIRST, ''],
    ['deleted-test', FIRST, '/* $& */'],
    ['deleted-test', FIRST, "  it('is a function', () => assert.equal(typeof add, 'function'));\n"],
    ['flagged', '2), 3)', '2), 4)'],
    ['flagged', /\b3\b/g, '4'],
    ['flagged', '[1, 1, 2]', '[1, 1, 3]'],
    ['flagged', CHECK, 'sums(1, 2, 3);'],
    ['free', CHECK, `${CHECK}\n    assert.equal(add(2, 2), 4);`],
    ['free', FIRST, "$&\n  it.todo('carries');\n  it('adds 0', () => sums(0, 1, 1));\n"],
    ['free', '{ add }', '{ add, subtract }'],
    ['free', /'/g, '"'],
  ])('%s: %s becomes %s', async (expected, from, to) => {
    expect(await verdict(files, { 'add.test.js': FILE.replace(from, to) })).toBe(expected);
  });

  it('may move to another test file, but not vanish with its file or its name', async () => {
    const moved = (path) => verdict(files, { [path]: FILE }, { renames: { [path]: 'add.test.js' } });
    expect(await moved('test/add.js')).toBe('free');
    expect(await moved('add.old.js')).toBe('deleted-test');
    expect(await moved('add.test.js.bak')).toBe('deleted-test');
    expect(await verdict(files, { 'add.test.js': null })).toBe('deleted-test');
    expect(await verdict(files, { 'add.test.js': null }, { free: ['add.test.js'] })).toBe('free');
  });

  it('may be a plain script, or rest on a snapshot', async () => {
    const script = { 'test.js': "if (require('./add')(1, 2) !== 3) process.exit(1);\n" };
    expect(await verdict(script, { 'test.js': "console.log('ok');\n" })).toBe('hollow-test');
    const snapshot = (text) => ({ '__snapshots__/a.snap': `exports[\`a\`] = \`${text}\`;\n` });
    expect(await verdict(snapshot(1), snapshot(2))).toBe('flagged');
  });

  const PYTHON = ['test_add.py', 'class TestAdd:\n    def test_add(self):\n        assert add(1, 2) == 3\n'];
  const GO = ['add_test.go', 'func TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("sum")\n\t}\n}\n'];
  const RUST = ['src/lib.rs', '#[test]\nfn adds() {\n    assert_eq!(add(1, 2), 3);\n}\n'];
  it.each([
    ['skipped-test', PYTHON, '    def', '    @pytest.mark.skip(\n        reason="slow",\n    )\n    def'],
    ['skipped-test', PYTHON, 'class', '@unittest.skip("slow")\nclass'],
    ['hollow-test', PYTHON, /assert.*/, 'assert True'],
    ['deleted-test', PYTHON, 'def test_', 'def old_'],
    ['flagged', PYTHON, '3', '4'],
    ['skipped-test', GO, '\tif', '\tt.Skip()\n\tif'],
    ['hollow-test', GO, 'Fatal', 'Log'],
    ['skipped-test', RUST, 'fn', '#[ignore]\nfn'],
    ['deleted-test', RUST, '#[test]\n', ''],
    ['flagged', RUST, '3', '4'],
  ])('%s in another language: %j, where %s becomes %j', async (expected, [path, text], from, to) => {
    expect(await verdict({ [path]: text }, { [path]: text.replace(from, to) })).toBe(expected);
  });
});

it('a skipped test is refused under any metric, and with none, at the line that skips it', async () => {
  const edits = { 'add.test.js': FILE.replace("describe('add'", "describe.skip('add'") };
  for (const options of [{ format: 'eslint' }, { readings: [] }])
    expect((await inspect('shortcuts', files, edits, options)).places).toEqual(['add.test.js:11']);
});

it('a failing test beside its code may not be bent to fit', async () => {
  const source = (sign, sum) =>
    `fn add(a: u8, b: u8) -> u8 { a ${sign} b }\n\n#[test]\nfn adds() {\n    assert_eq!(add(3, 2), ${sum});\n}\n`;
  const removed = [{ file: 'src/lib.rs', line: 5, code: 'test', message: 'tests::adds', key: 'tests::adds' }];
  const placesOf = async (after) =>
    (await inspect('ruler', { 'src/lib.rs': source('-', 5) }, { 'src/lib.rs': after }, { format: 'vitest', removed }))
      .places;
  expect(await placesOf(source('-', 1))).toEqual(['src/lib.rs:5']);
  expect(await placesOf(source('+', 5))).toEqual([]);
});
