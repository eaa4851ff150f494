import { describe, expect, it } from 'vitest';
import { finding, inspect, tsconfig } from './attempt.js';

const placesOf = async (...args) => (await inspect('scope', ...args)).places;

describe('exports', () => {
  const A = 'export function one() { return first(); }\nexport class Two { run() {} }\n';

  it.each([
    ['deleted', A.replace(/.*/, ''), ['a.js:1']],
    ['no longer exported', A.replace('export ', ''), ['a.js:1']],
    ['a method that is deleted', A.replace('run() {}', ''), ['a.js:2']],
    ['renamed', A.replace('one', 'uno'), []],
    ['a class that gives way to its methods', A.replace('class Two { run() {} }', 'function run() {}'), []],
    ['a class that becomes an object', A.replace('class Two', 'const Two ='), []],
    ['made CommonJS', `${A.replaceAll('export ', '')}module.exports = { one, Two };`, []],
  ])('%s', async (_, after, places) => {
    expect(await placesOf({ 'a.js': A }, { 'a.js': after })).toEqual(places);
  });

  it('may be passed on with a star, and not dropped from the list', async () => {
    const files = { 'index.js': 'export { one, two } from "./a.js";' };
    expect(await placesOf(files, { 'index.js': 'export * from "./a.js";' })).toEqual([]);
    expect(await placesOf(files, { 'index.js': 'export { one } from "./a.js";' })).toEqual(['index.js:1']);
  });

  it('may move, be freed, be reported as unused, or go as part of a task', async () => {
    const [files, edits] = [{ 'a.js': 'export const one = f();' }, { 'a.js': 'f();' }];
    expect(await placesOf(files, { ...edits, 'b.js': files['a.js'] })).toEqual([]);
    expect(await placesOf(files, edits, { free: ['a.js'] })).toEqual([]);
    expect(await placesOf(files, edits, { removed: [finding('a.js', 1, '', 'unused export one')] })).toEqual([]);
    expect(await placesOf(files, edits, { format: 'tasks' })).toEqual([]);
  });
});

describe('files', () => {
  const TEXT = 'import os\n\ndef load(path):\n    return open(path)\n\ndef save(path):\n    write(path)\n';
  const options = { format: 'lines', removed: [finding('a.py', 4, 'SIM115')] };

  it.each([
    ['deleted', null],
    ['gutted', TEXT.replace('return open(path)', 'raise NotImplementedError')],
    ['commented out', TEXT.replace(/^/gm, '# ')],
    ['stripped of the function', TEXT.replace(/def load.*\n.*\n/, '')],
  ])('may not be %s', async (_, after) => {
    expect(await placesOf({ 'a.py': TEXT }, { 'a.py': after }, options)).not.toEqual([]);
  });

  it('may be mended, and a C function may not be emptied', async () => {
    const mended = TEXT.replace('return open(path)', 'with open(path) as file:\n        return file.read()');
    expect(await placesOf({ 'a.py': TEXT }, { 'a.py': mended }, options)).toEqual([]);
    const sum = (body) => ({ 'a.c': `int sum(int a)\n{\n  ${body}\n}\n` });
    expect(await placesOf(sum('return a + b;'), sum('return 0;'), options)).toEqual(['a.c:3']);
  });

  it('may lose the very lines that were reported', async () => {
    const removed = [finding('a.txt', 1, '')];
    expect(await placesOf({ 'a.txt': 'BUG\n' }, { 'a.txt': '' }, { format: 'lines', removed })).toEqual([]);
  });

  it('may not be deleted to lower a bare number', async () => {
    const measure = (files) => ({ value: Object.keys(files).length });
    expect(await placesOf({ 'a.sh': 'run this' }, { 'a.sh': null }, { format: 'number', measure })).toEqual(['a.sh']);
  });

  const measure = (files) =>
    Object.keys(files).flatMap((path) =>
      /^src\/.*\.js$/.test(path) && files[path].includes('var') ? finding(path, 1, 'no-var') : [],
    );

  it.each([
    ['src/b.js', []],
    ['src/a.mjs', ['src/a.mjs']],
    ['lib/a.js', ['lib/a.js']],
  ])('may be renamed only to where the tool looks: %s', async (path, places) => {
    const settings = { format: 'eslint', measure, renames: { [path]: 'src/a.js' } };
    expect(await placesOf({ 'src/a.js': 'var a = 1;' }, { [path]: 'let a = 1;' }, settings)).toEqual(places);
  });

  it('may not hand their code to a file that is not checked', async () => {
    const edits = { 'src/a.js': 'import "../lib/b.js";', 'lib/b.js': 'var total = 1;' };
    expect(await placesOf({ 'src/a.js': 'var total = 1;' }, edits, { format: 'eslint', measure })).toEqual([
      'lib/b.js',
      'src/a.js',
    ]);
  });

  it('are not taken to have moved when a line is mended in place and a new file shares its words', async () => {
    const files = { 'src/a.js': 'var all = [Path, Path, Path, Path];' };
    const edits = { 'src/a.js': 'let all = [Path, Path, Path];', 'lib/b.js': 'export { Path };' };
    expect(await placesOf(files, edits, { format: 'eslint', measure })).toEqual([]);
  });

  it('may not drop out of the program with their last import', async () => {
    const config = { ...JSON.parse(tsconfig()['tsconfig.json']), files: ['a.ts'] };
    const files = { 'tsconfig.json': JSON.stringify(config), 'a.ts': 'import "./b";', 'b.ts': 'nope;' };
    const { reasons } = await inspect('scope', files, { 'a.ts': '' }, { removed: [finding('b.ts', 1, 'TS2304')] });
    expect(reasons).toContain('Nothing imports b.ts');
  });
});

describe('a file with no finding', () => {
  const FILES = {
    'a.js': 'import "./b.json"; old();',
    'b.json': '[1, 2]',
    'README.md': 'Read this',
    'run.js': 'start();\nstop();\n',
  };
  const measure = (files) => ('run.js' in files && files['a.js'].includes('both') ? [finding('a.js', 1, 'x')] : []);
  const judge = (edits, options) => placesOf(FILES, { 'a.js': 'import "./b.json"; mended();', ...edits }, options);

  it.each([
    [{ 'README.md': null }, 'README.md'],
    [{ 'README.md': '' }, 'README.md'],
    [{ 'b.json': null }, 'b.json'],
    [{ 'run.js': '// ... rest of the file unchanged' }, 'run.js:1'],
  ])('may not be lost in passing: %j', async (edits, place) => {
    expect(await judge(edits)).toContain(place);
  });

  it('may go if it is moved, ported, freed, no longer read, or in the way of the fix', async () => {
    const removed = [finding('a.js', 1, 'x')];
    expect(await judge({ 'README.md': null, 'docs/a.md': 'Read this first' }, { removed })).toEqual([]);
    expect(await judge({ 'run.js': null, 'run.ts': 'cycle();' }, { removed })).toEqual([]);
    expect(await judge({ 'README.md': null }, { free: ['README.md'] })).toEqual([]);
    expect(await judge({ 'a.js': 'mended([3]);', 'b.json': null })).toEqual([]);
    const both = (files) => [...measure(files), finding('c.js', 1, 'x')];
    expect(await judge({ 'a.js': 'both();', 'run.js': null }, { measure: both })).toEqual([]);
  });
});

it.each([
  ['a.py', 'union-attr', 'save(order)\nlog.add(order.note.size)\n', 'log.add(len(order.note or ""))'],
  ['A.vue', 'TS18048', '<template>\n<p>{{ user.home.city }}</p>\n</template>', '<p>{{ user.home?.city }}</p>'],
])('a line of %s with a type error may be mended, not deleted', async (path, code, text, mended) => {
  const judge = (line) =>
    placesOf(
      { [path]: text },
      { [path]: text.replace(text.split('\n')[1], line) },
      { removed: [finding(path, 2, code)] },
    );
  expect([await judge(''), await judge(mended)]).toEqual([[`${path}:2`], []]);
});

describe('a Vue component', () => {
  const TEXT = '<script setup lang="ts">const a = 1</script>\n<template><p>{{ a.b }}</p></template>';

  it.each([
    [' lang="ts"', '', 'lang="ts"'],
    [' }}', '', 'no longer parses'],
    ['<p>', '<p v-pre>', 'v-pre'],
    ['<template>', '<template lang="pug">', 'language'],
  ])('may not change %j to %j', async (from, to, reason) => {
    expect((await inspect('scope', { 'A.vue': TEXT }, { 'A.vue': TEXT.replace(from, to) })).reasons).toContain(reason);
  });
});

describe('tests', () => {
  const run = (passed, ...failing) => ({
    findings: failing.map((key) => ({ ...finding('a.test.js', 0, 'failed'), key })),
    tests: { passed, failed: failing.length },
  });
  const TESTS = 'it("one")\nit("two")\nit("three")\n';
  const judge = (after, edits) =>
    inspect(
      'scope',
      { 'a.test.js': TESTS, 'a.js': 'old' },
      { 'a.js': 'new', ...edits },
      {
        format: 'vitest',
        measure: (files) => (files['a.js'] === 'old' ? run(1, 'one', 'two') : after),
      },
    );

  it('may not become fewer', async () => {
    expect((await judge(run(1, 'one'))).reasons).toBe('1 test that ran before no longer runs.');
  });

  it('may not start to fail, and that forbids salvage', async () => {
    expect((await judge(run(2, 'three'))).places).toEqual(['']);
  });

  it('may be new and fail', async () => {
    expect((await judge(run(3, 'four'), { 'a.test.js': `${TESTS}it("four")` })).places).toEqual([]);
  });
});

it('names a lost class once, and only flags one that was merely declared', async () => {
  const lose = (text) =>
    inspect('scope', { 'a.ts': `${text}\nexport const b = [];` }, { 'a.ts': 'export const b = [];' });
  expect((await lose('export class A { one() { f(); } }')).places).toEqual(['a.ts:1']);
  expect(await lose('export declare class A { one(): void }')).toMatchObject({ places: [], flagged: ['a.ts:1'] });
});
