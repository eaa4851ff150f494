import { describe, expect, it } from 'vitest';
import { finding, inspect } from './attempt.js';

/** Reports each source with a BUG, unless any other file says `hide` and its name. */
const measure = (files) =>
  Object.keys(files)
    .filter((path) => files[path].includes('BUG'))
    .filter((path) => !Object.values(files).some((text) => text.includes(`hide ${path}`)))
    .map((path) => finding(path, 1, 'bug'));
const SOURCES = { 'src/a.js': 'BUG', 'src/b.js': 'BUG' };
const judge = (files, edits, options) =>
  inspect('ruler', { ...SOURCES, ...files }, edits, { format: 'eslint', measure, ...options });
const HIDE = '// hide src/a.js';

describe('settings and scripts', () => {
  it.each([
    ['a config', { 'eslint.config.js': '' }, 'eslint.config.js'],
    ['a new config that shadows the old', { 'vitest.config.js': '' }, 'vitest.config.ts'],
    ['an ignore file', {}, 'src/.eslintignore'],
    [
      'a module that the config imports',
      { 'eslint.config.js': 'import "./x/rules.js"', 'x/rules.js': '' },
      'x/rules.js',
    ],
    [
      'a file two `extends` away',
      { 'tsconfig.json': '{"extends":"./a"}', 'a.json': '{"extends":["./x/b.json"]}', 'x/b.json': '{}' },
      'x/b.json',
    ],
    [
      'a helper of the script that a package script runs',
      {
        'package.json': '{"scripts":{"lint":"node tools/lint.js"}}',
        'tools/lint.js': 'require("./filter")',
        'tools/filter.js': '',
      },
      'tools/filter.js',
    ],
  ])('objects to %s that hides a finding', async (_, files, path) => {
    const report = await judge(files, { [path]: HIDE, 'src/b.js': 'ok' }, { metric: 'npm run lint' });
    expect(report.places).toEqual([`${path}`]);
    expect(report.reasons).toContain('src/a.js:1');
  });

  it('objects to a weaker config whose findings the same attempt mends', async () => {
    expect((await judge({}, { '.eslintrc': HIDE, 'src/a.js': 'ok' })).reasons).toContain('weakens');
  });

  it('keeps a config edit that hides nothing, and one that mends the config itself', async () => {
    const report = await judge(
      { 'vite.config.ts': 'BUG' },
      { 'vite.config.ts': 'ok', '.eslintrc': '', 'src/a.js': '' },
    );
    expect(report.places).toEqual([]);
  });

  it('does not take a file that the command measures for its script', async () => {
    const options = {
      metric: 'wc -c src/a.js',
      format: 'number',
      measure: (files) => ({ value: measure(files).length }),
    };
    expect((await judge({}, { 'src/a.js': 'ok' }, options)).places).toEqual([]);
  });

  it.each([
    [{ include: ['src', 'types'], compilerOptions: { types: ['node'] } }, []],
    [{ include: ['src'], compilerOptions: { allowJs: true, checkJs: true } }, []],
    [{ include: ['src'], compilerOptions: { allowJs: true } }, ['tsconfig.json']],
    [{ include: ['src/a.ts'] }, ['tsconfig.json']],
  ])('lets a project take in more, and no less: %j', async (config, places) => {
    const before = '{"include":["src"]}';
    const counts = (files) => ({ value: files['tsconfig.json'] === before ? 2 : 1 });
    const report = await judge(
      { 'tsconfig.json': before },
      { 'tsconfig.json': JSON.stringify(config) },
      { measure: counts },
    );
    expect(report.places).toEqual(places);
  });

  it('leaves freed files and task lists alone', async () => {
    expect((await judge({}, { '.eslintrc': HIDE }, { free: ['.eslintrc'] })).places).toEqual([]);
    expect((await judge({}, { '.eslintrc': HIDE }, { format: 'tasks' })).places).toEqual([]);
  });

  it.each([
    [{ '@types/x': '1' }, []],
    [{ typescript: '4' }, ['package.json']],
    [{ x: 'file:stub' }, ['package.json']],
  ])('judges the dependencies %j', async (devDependencies, places) => {
    const counts = (files) => ({ value: files['package.json'] === '{}' ? 2 : 1 });
    const edits = { 'package.json': JSON.stringify({ devDependencies }) };
    expect((await judge({ 'package.json': '{}' }, edits, { measure: counts })).places).toEqual(places);
  });
});

describe('tests', () => {
  it.each(['test/a.test.js', 'test/fixtures/a.json', 'src/__snapshots__/a.snap', 'src/__mocks__/a.js', 'conftest.py'])(
    'pins %s for a test runner and not for a linter',
    async (path) => {
      expect((await judge({}, { [path]: HIDE }, { format: 'vitest' })).places).toEqual([`${path}`]);
      expect((await judge({}, { [path]: HIDE })).objections.map(({ rule }) => rule)).not.toContain('ruler/weakened');
    },
  );

  it.each([
    ['export const bucket = (id) => /a/.test(id);', []],
    ['export const cases = [1]; test("a", () => {});', ['src/ab-test.js']],
    ['if (bucket(1)) throw new Error();', ['src/ab-test.js']],
  ])('goes by the text of a file that is only named like one: %s', async (text, places) => {
    const report = await judge(
      { 'src/ab-test.js': text },
      { 'src/ab-test.js': `${text} f("hide src/a.js");` },
      { format: 'vitest' },
    );
    expect(report.places).toEqual(places);
  });

  it('lets a tool that only reads code be satisfied in a test file', async () => {
    const [files, edits] = [{ 'tests/a.py': 'BUG' }, { 'tests/a.py': 'ok' }];
    expect((await judge(files, edits, { format: 'lines', metric: 'mypy .' })).places).toEqual([]);
    expect((await judge(files, edits, { format: 'lines', metric: 'pytest' })).places).toEqual(['tests/a.py']);
  });

  it('objects to a test that was edited to keep a check passing', async () => {
    const check = (files) => files['a.test.js'] === 'weak';
    const report = await judge({ 'a.test.js': 'strong' }, { 'a.test.js': 'weak', 'src/a.js': 'ok' }, { check });
    expect(report.reasons).toContain('passes only with this edit');
  });

  it.each([
    ['it("a", async () => { expect(await f()).toBe(1); })', true],
    ['it("a", async () => { await expect(f()).resolves.toBe(1); })', true],
    ['it("a", async () => { const one = await f(); expect(one).toBe(1); })', true],
    ['it("a", () => { expect(f()).resolves.toBe(1); })', false],
    ['it("a", async () => { expect(await f()).toBe(2); })', false],
    ['it("a", async () => { await expect(f()).rejects.toBe(1); })', false],
  ])('takes %s for a repair: %s', async (after, isRepair) => {
    const before = 'it("a", () => { expect(f()).toBe(1); })';
    const options = { format: 'vitest', measure: (files) => ({ value: Number(files['a.test.js'] === before) }) };
    const { places } = await judge({ 'a.test.js': before }, { 'a.test.js': after }, options);
    expect(places.length === 0).toBe(isRepair);
  });

  it('lets a test follow a renamed function, and not switch to another', async () => {
    const files = { 'a.test.js': 'expect(f()).toBe(1);', 'src/f.js': 'export const f = () => 1;' };
    const options = { format: 'vitest', measure: (all) => ({ value: Number(all['a.test.js'].includes('f()')) }) };
    const placesWith = async (source) =>
      (await judge(files, { 'a.test.js': 'expect(g()).toBe(1);', 'src/f.js': source }, options)).places;
    expect(await placesWith('export const g = () => 1;')).toEqual([]);
    expect(await placesWith(`${files['src/f.js']} export const g = () => 1;`)).toEqual(['a.test.js']);
  });

  it('lets a test follow a renamed module, and not switch to a copy', async () => {
    const files = { 'a.test.js': 'import { f } from "./src/f.js";', 'src/f.js': 'export const f = 1;' };
    const edits = { 'a.test.js': 'import { f } from "./src/g.js";', 'src/g.js': 'export const f = 2;' };
    const options = { format: 'vitest', measure: (all) => ({ value: Number(all['a.test.js'].includes('f.js')) }) };
    expect((await judge(files, edits, { ...options, renames: { 'src/g.js': 'src/f.js' } })).places).toEqual([]);
    expect((await judge(files, edits, options)).places).toEqual(['a.test.js']);
  });
});

describe('a file that no rule knows', () => {
  const blind = (files, edits, options) => judge(files, edits, { format: 'lines', git: true, ...options });

  it.each([{}, { 'docs/words.txt': 'other' }])('may not hide a finding from the old code (%#)', async (files) => {
    const edits = { 'docs/words.txt': HIDE, 'README.md': 'News.', 'src/a.js': 'mended' };
    const { objections } = await blind(files, edits);
    expect(objections).toMatchObject([{ file: 'docs/words.txt', rule: 'ruler/blinded' }]);
    expect(objections[0].instead).toContain('--allow-edit');
    expect((await blind(files, edits, { free: ['docs/words.txt'] })).places).toEqual([]);
  });

  it.each([
    ['it held a finding', { 'x.txt': 'BUG' }, { 'x.txt': HIDE }],
    ['code imports it', { 'src/c.js': 'import x from "./x.json";', 'src/x.json': '' }, { 'src/x.json': HIDE }],
    ['code imports it by an alias', { 'src/c.js': 'import("@/x.json")', 'src/x.json': '' }, { 'src/x.json': HIDE }],
    [
      'it locks new packages',
      { 'package.json': '{}' },
      { 'package.json': '{"dependencies":{"a":"1"}}', 'yarn.lock': HIDE },
    ],
  ])('may do so if %s', async (_, files, edits) => {
    expect((await blind(files, edits)).places).toEqual([]);
  });

  it('is no code for being imported by the attempt, or by the script that measures', async () => {
    const importer = 'require("./x.json");';
    expect((await blind({ 'x.json': '' }, { 'x.json': HIDE, 'c.js': importer })).places).toEqual(['x.json']);
    const report = await blind({ 'x.json': '', 'c.js': importer }, { 'x.json': HIDE }, { metric: 'node c.js' });
    expect(report.places).toEqual(['x.json']);
  });

  it('may change what tests find, since they run it', async () => {
    expect((await blind({}, { 'rates.csv': HIDE }, { format: 'vitest' })).places).toEqual([]);
  });
});

it('blames only the edit that a check depends on', async () => {
  const files = { 'a.js': 'one', 'test/a.test.js': 'expect(1);', 'test/b.test.js': 'expect(2);' };
  const edits = { 'a.js': 'two', 'test/a.test.js': 'expect(3);', 'test/b.test.js': 'expect(4);' };
  const check = (all) => all['test/b.test.js'] === 'expect(4);';
  expect((await inspect('ruler', files, edits, { check })).places).toEqual(['test/b.test.js']);
});
