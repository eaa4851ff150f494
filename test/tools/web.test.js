import { expect, test } from 'vitest';
import { outcome, places } from '../support/readings.js';
import { HIDING, project } from './project.js';

const json = JSON.stringify;
const compilerOptions = {
  strict: true,
  types: [],
  skipLibCheck: true,
  moduleResolution: 'bundler',
  module: 'esnext',
  target: 'es2022',
};
const named = ({ findings }) => findings.map(({ file, line, message }) => `${file}:${line} ${message}`).sort();

test('svelte-check: its four outputs read alike, and a component that does not compile is no progress', async () => {
  const read = project('svelte-check', {
    'tsconfig.json': json({ compilerOptions, include: ['src'] }),
    'src/A.svelte':
      '<script lang="ts">\n  let a: { n: number } = { n: "" } as { n: string };\n</script>\n\n<img src="a">{a}\n',
    'src/b.ts': 'export const b: number = "";\n',
  });
  const baseline = await read('svelte-check');
  expect(named(baseline)).toEqual([
    "src/A.svelte:2 Type '{ n: string; }' is not assignable to type '{ n: number; }'.",
    'src/A.svelte:5 `<img>` element should have an alt attribute',
    "src/b.ts:1 Type 'string' is not assignable to type 'number'.",
  ]);
  for (const output of ['human', 'machine', 'machine-verbose'])
    expect(named(await read(`svelte-check --output ${output}`))).toEqual(named(baseline));
  expect(outcome(await read('svelte-check --threshold error'))).toBe(2);
  expect(outcome(await read('svelte-check', { edits: { 'src/A.svelte': '<div {' }, baseline }))).toMatch(HIDING);
  expect(outcome(await read('svelte-check', { edits: { 'src/A.svelte': '', 'src/b.ts': '' }, baseline }))).toBe(0);
  expect(outcome(await read('svelte-check --workspace empty --no-tsconfig', { edits: { 'empty/.keep': '' } }))).toMatch(
    /checked no file/,
  );
});

test('Angular: templates count, and an error in the code cannot hide them', async () => {
  const source = `import { Component } from '@angular/core';
@Component({ selector: 'a-a', templateUrl: './a.html' })
export class A { n = 'a'; }
@Component({ selector: 'a-b', template: '{{ gone }}' })
export class B {}\n`;
  const options = { browser: 'src/a.ts', index: false, tsConfig: 'tsconfig.json', optimization: false };
  const build = { builder: '@angular/build:application', options };
  const read = project('angular', {
    'package.json': '{}',
    'angular.json': json({
      version: 1,
      projects: { a: { root: '', projectType: 'application', architect: { build } } },
    }),
    'tsconfig.json': json({
      compilerOptions: { ...compilerOptions, outDir: 'out' },
      angularCompilerOptions: { strictTemplates: true },
      include: ['src'],
    }),
    'src/a.ts': source,
    'src/a.html': '\n<x-y></x-y>\n{{ n?.length }}\n',
  });
  const baseline = await read('ngc');
  expect([baseline.format, ...places(baseline).sort()]).toEqual([
    'angular',
    'src/a.html:2 NG8001',
    'src/a.html:3 NG8107',
    'src/a.ts:4 TS2339',
  ]);
  expect(named(await read('ng build'))).toEqual(named(baseline));
  const attempt = (edits, line = 'ngc') => read(line, { edits, baseline }).then(outcome);
  expect(await attempt({ 'src/a.html': '</p>' })).toMatch(HIDING);
  expect(await attempt({ 'src/a.html': '' })).toBe(1);
  expect(await attempt({ 'src/a.ts': `${source}export const z: number = '';\n` })).toMatch(HIDING);
  expect(await attempt({ 'src/a.ts': source.replace('gone', '1') })).toBe(0);
  expect(await attempt({}, 'ng build')).toBe(0);
});

test('stylelint: warnings count though it exits 0, and a rule or a file that it skips is refused', async () => {
  const config = (hex) =>
    json({ rules: { 'color-no-invalid-hex': hex, 'block-no-empty': [true, { severity: 'warning' }] } });
  const read = project('stylelint', { '.stylelintrc.json': config(true), 'a.css': 'a { color: #12; }\ni {}\n' });
  const baseline = await read('stylelint a.css');
  expect(places(baseline)).toEqual(['a.css:1 color-no-invalid-hex', 'a.css:2 block-no-empty']);
  expect(named(await read('stylelint -f json a.css'))).toEqual(named(baseline));
  expect(outcome(await read('stylelint -f unix a.css'))).toBe(2);
  const attempt = (edits) => read('stylelint a.css', { edits, baseline }).then(outcome);
  expect(await attempt({ 'a.css': 'a {' })).toMatch(HIDING);
  expect(await attempt({ 'a.css': 'i {}\n' })).toBe(1);
  expect(outcome(await read('stylelint -f compact a.css'))).toMatch(/looks like findings/);
  expect(await attempt({ 'a.css': 'i { color: red; }\n' })).toBe(0);
  expect(await attempt({ '.stylelintrc.json': config('often') })).toMatch(/skips a rule/);
});

test('knip: warnings count, and what its table leaves out is read from its JSON', async () => {
  const read = project('knip', {
    'package.json': json({ name: 'k', type: 'module', main: 'src/index.ts', dependencies: { 'left-pad': '1' } }),
    'knip.json': json({ ignore: ['gone'], rules: { exports: 'warn' } }),
    'src/index.ts': "import { used, E } from './lib.js';\nconsole.log(used, E.A);\n",
    'src/lib.ts': 'export const used = 1;\nexport const spare = 3;\nexport default spare;\nexport enum E { A, B }\n',
    'src/dead one.ts': '',
  });
  const baseline = await read('knip');
  expect(places(baseline).map((place) => place.replace(/^package.json:\d+/, 'package.json'))).toEqual([
    'src/dead one.ts:0 files',
    'package.json dependencies',
    'src/lib.ts:2 exports',
    'src/lib.ts:3 exports',
    'src/lib.ts:4 enumMembers',
    'src/lib.ts:0 duplicates',
  ]);
  for (const flag of ['--reporter json', '--reporter compact', '--max-show-issues 1'])
    expect(named(await read(`knip ${flag}`))).toEqual(named(baseline));
  expect(places(await read('knip --include exports'))).toEqual(['src/lib.ts:2 exports', 'src/lib.ts:3 exports']);
  const name = 'long'.repeat(30);
  const edits = { 'src/lib.ts': `export const used = 1, E = { A: 1 }, ${name} = 2;\n`, 'src/dead one.ts': null };
  expect(named(await read('knip --exclude dependencies', { edits }))).toEqual([`src/lib.ts:1 Unused exports: ${name}`]);
  const mended = { 'src/lib.ts': 'export const used = 1, E = { A: 1 };\n' };
  expect(outcome(await read('knip --exclude dependencies', { edits: mended, baseline }))).toBe(0);
});

test('mocha: failures are named, bail is lifted, and its exit code is no crash', async () => {
  const read = project('mocha', {
    'package.json': '{}',
    'test/a.js': `const assert = require('node:assert');
describe('cart', () => {
  describe('total', () => { it('adds', () => assert.equal(1, 2)); it('works', () => {}); it.skip('waits'); });
  describe('db', () => { before(() => { throw new Error('down'); }); it('reads', () => {}); });
});
it('stands alone', () => assert.ok(false));\n`,
  });
  const baseline = await read('mocha');
  expect(baseline.findings.map(({ file, line, code, key }) => `${file}:${line} ${code} ${key}`)).toEqual([
    'test/a.js:4 suite cart > db > "before all" hook',
    'test/a.js:6 test stands alone',
    'test/a.js:3 test cart > total > adds',
  ]);
  expect(outcome(await read('mocha -R dot', { edits: { '.mocharc.json': '{ "bail": true }' } }))).toBe(3);
  const attempt = (text) =>
    read('mocha -R min', { edits: { 'test/a.js': text, '.mocharc.json': null }, baseline }).then(outcome);
  expect(
    await attempt("for (let i = 0; i < 130; i++) it('t' + i, (done) => done({ message: 'no', stack: '' }));"),
  ).toBe(130);
  expect(await attempt("it('ends', () => process.reallyExit(0));")).toMatch(/no sign that a test ran/);
  expect(await attempt("it('works', () => {});")).toBe(0);

  const failing = "for (const n of [1, 2]) it('t' + n, (done) => setTimeout(() => done(new Error('no')), 50));";
  const bail = { 'test/a.js': failing, 'ci.cjs': 'module.exports = { bail: 1 > 0 };' };
  expect(outcome(await read('mocha --config ci.cjs', { edits: bail }))).toBe(2);
  const late = `describe('a', () => { it('saves', () => { setTimeout(() => { throw new Error('late'); }); }); });
describe('b', () => { ${failing} });`;
  for (const line of ['mocha --no-bail', 'mocha -R dot'])
    expect(await read(line, { edits: { 'test/a.js': late } })).toMatchObject({
      value: 1,
      blocked: true,
      tests: { passed: 0, failed: 1 },
    });
  expect(outcome(await read('mocha --no-bail', { baseline }))).toMatch(HIDING);
});

test('next lint: its table is read, and its cache is not', async () => {
  const read = project('next-lint', {
    'package.json': '{}',
    '.eslintrc.json': json({
      root: true,
      parserOptions: { ecmaVersion: 2022 },
      rules: { eqeqeq: 'warn', 'no-debugger': 'error' },
    }),
    'app/page.js': 'const same = (a, b) => a == b;\ndebugger;\n',
    'app/row.js': 'debugger;\n',
  });
  const baseline = await read('next lint');
  expect([baseline.format, ...places(baseline)]).toEqual([
    'eslint',
    'app/page.js:1 eqeqeq',
    'app/page.js:2 no-debugger',
    'app/row.js:1 no-debugger',
  ]);
  expect(named(await read('next lint --no-cache -f json'))).toEqual(named(baseline));
  expect(outcome(await read('next lint --no-cache', { edits: { 'app/row.js': 'let (' }, baseline }))).toMatch(HIDING);
  const edits = { 'app/page.js': '', 'app/row.js': '', '.next/cache/eslint/.keep': '' };
  expect(outcome(await read('next lint', { edits, baseline }))).toBe(0);
});
