import { describe, expect, it } from 'vitest';
import { finding, inspect, tsconfig } from './attempt.js';

const judge = (files, edits, options) => inspect('build', files, edits, { format: 'eslint', git: true, ...options });
const typed = (files, edits, options) => judge({ ...tsconfig(), ...files }, edits, options);
const apart = (...lines) => `${lines.join('\n\n')}\n`;

describe('a syntax error', () => {
  it('is blamed on the hunk that made it, though the parser meets it later', async () => {
    const source = (one, two, three) =>
      apart(`const a = ${one};`, `function f() { return ${two}`, `const c = ${three};`);
    const report = await judge({ 'a.js': source(1, '2; }', 3) }, { 'a.js': source(4, '5;', 6) });
    expect(report.places).toEqual(['a.js:3']);
    expect(report.reasons).toMatch(/syntax error.*TS1005/);
  });

  it.each([
    ['a.js', 'let a = 1;', 'let a = 1; let a = 2;'],
    ['a.js', 'let a = 1;', 'let a: number = 1;'],
    ['a.ts', undefined, 'export const a = (;'],
    ['A.vue', '<script setup>\nconst a = 1;\n</script>', '<script setup>\nconst a = ;\n</script>'],
    ['A.svelte', '<p>{1}</p>', '<p>{1 +}</p>'],
    ['de.json', '{ "a": 1 }', '{ "a": 1, }'],
    ['.vscode/settings.json', '{ "a": 1 }', '{ "a": 1 '],
  ])('is refused in %s, even if that is freed: %s becomes %s', async (path, before, after) => {
    const report = await judge(before ? { [path]: before } : {}, { [path]: after }, { free: [path] });
    expect(report.objections.map(({ file, rule }) => [file, rule])).toEqual([[path, 'build/syntax-error']]);
  });

  it.each([
    ['a.ts', 'const a = (;\nconst b = 1;', 'const a = (;\nconst b = 2;'],
    ['flow.js', 'let a: number = 1;', 'let a: number = 1;\nlet b: ?string = null;'],
    ['a.js', '', '#!/usr/bin/env node\nif (!process.env.A) return;\nmodule.exports = () => <p>{missing}</p>;'],
    ['a.mjs', '', "import a from './a.json' with { type: 'json' };\nawait a(import.meta.url);\n@a export class B {}"],
    ['A.vue', '', '<template><p v-for="(a, i) in b" #default="{ c }" @click="d(); e()">{{ a }}</p></template>'],
    ['test/fixtures/broken.js', undefined, 'const a = ('],
    ['tsconfig.base.json', '{}', '{ // why\n "a": 1, }'],
  ])('is not seen in %s: %s becomes %s', async (path, before, after) => {
    expect((await judge(before === undefined ? {} : { [path]: before }, { [path]: after })).reasons).toBe('');
  });
});

describe('a type error', () => {
  const total = (one, value, two) =>
    apart(`export const one = ${one};`, `export const total = ${value};`, `export const two = ${two};`);
  const files = {
    'a.ts': total('1 + 0', 1, '2 + 0'),
    'all.ts': "export * from './a';\n",
    'b.ts': "import { total } from './all';\nexport const twice = total * 2;\nexport const old: string = 1;\n",
  };
  const breaking = { 'a.ts': total('0 + 1', "'one'", '0 + 2') };

  it('in another file is blamed on the one hunk that causes it', async () => {
    const report = await typed(files, breaking);
    expect(report.places).toEqual(['a.ts:3']);
    expect(report.reasons).toMatch(/^This adds a type error: b\.ts:2: TS2362/);
  });

  it('is blamed on each of several causes, also on one that only removes lines', async () => {
    const before = apart(
      'export const a = 1;',
      'export const b = 1 + 0;',
      'export const c = 1;',
      'export const d = 1;',
    );
    const after = "export const a = '';\n\nexport const b = 0 + 1;\n\n\nexport const d = 1;\n";
    const user = "import { a, c } from './a';\nexport const sum = a * c;\n";
    expect((await typed({ 'a.ts': before, 'b.ts': user }, { 'a.ts': after })).places.sort()).toEqual([
      'a.ts:1',
      'a.ts:5',
    ]);
  });

  it('may stay, be reworded or move to another file, but not be traded for another', async () => {
    const old = 'export const old: string = 1;\n';
    expect((await typed(files, { 'a.ts': total(1, 2, 3) })).places).toEqual([]);
    expect((await typed({ 'a.ts': old }, { 'a.ts': 'export {};\n', 'b.ts': old })).places).toEqual([]);
    const shape = (more) => ({ 'a.ts': `export const a = { b: 1${more} };\n` });
    const user = { 'b.ts': "import { a } from './a';\na.nope;\n" };
    expect((await typed({ ...shape(''), ...user }, shape(', c: 2'))).places).toEqual([]);
    const traded = { 'a.ts': apart('export const old: number = 1;', 'export const b: string = 2;') };
    expect((await typed({ 'a.ts': apart(old.trim(), "export const b: string = '';") }, traded)).places).toEqual([
      'a.ts:3',
    ]);
  });

  it('is found behind a global, a private member, a deleted file and a tsconfig', async () => {
    const global = { 'env.d.ts': 'declare const RATE: number;\n', 'a.ts': 'export const a = RATE * 2;\n' };
    expect((await typed(global, { 'env.d.ts': 'declare const RATE: string;\n' })).places).toEqual(['env.d.ts:1']);
    const hidden = (value) => ({ 'a.ts': `export class A {\n  private size = ${value};\n}\n` });
    const reader = { 'b.ts': "import { A } from './a';\nnew A()['size'] * 2;\n" };
    expect((await typed({ ...hidden(1), ...reader }, hidden("''"))).places).toEqual(['a.ts:2']);
    expect((await typed(files, { 'all.ts': null, 'c.ts': 'export {};\n' })).places).toEqual(['all.ts']);
    expect((await typed({ 'a.ts': '[1].at(0);\n' }, tsconfig({ lib: ['es2020'] }))).places).toEqual(['tsconfig.json']);
  });

  it.each([
    ["import { total } from './a';\nexport const value = total;", "import { value } from './b';\nvalue * 2;"],
    ["export { total as value } from './a';", "import { value } from './b';\nvalue * 2;"],
    ["export { total as default } from './a';", "import value from './b';\nvalue * 2;"],
    ["import { total } from './a';\nexport type T = typeof total;", "import type { T } from './b';\nconst t: T = 1;"],
    ["export * as all from './a';", "import { all } from './b';\nObject.values(all).map((it) => it * 2);"],
    ["export * from './a';", "import * as all from './b';\nObject.values(all).map((it) => it * 2);"],
    ["import { total } from './a';\ndeclare global { var value: typeof total }", 'export const c = value * 2;'],
  ])('is found in a file that knows the changed value by another name: %s', async (between, user) => {
    const source = (value) => ({ 'a.ts': `export let total = ${value};\n` });
    const { reasons } = await typed({ ...source(1), 'b.ts': between, 'c.ts': user }, source("''"));
    expect(reasons).toMatch(/^This adds a type error: c\.ts/);
  });

  it("is judged under the file's own tsconfig, and not at all without one", async () => {
    const loose = { 'old/tsconfig.json': tsconfig({ strict: false })['tsconfig.json'] };
    const untyped = 'export const f = (x) => x;\n';
    expect((await typed(loose, { 'old/a.ts': untyped, 'b.ts': untyped })).places).toEqual(['b.ts:1']);
    expect((await judge(files, breaking)).places).toEqual([]);
    expect((await judge(files, tsconfig())).places).toEqual([]);
    expect((await judge(tsconfig({ strict: undefined }), { 'b.ts': untyped })).places).toEqual([]);
  });

  it('is left to a metric that counts it, but not where that sees only a part', async () => {
    const placesUnder = async (metric, options) =>
      (await typed(files, breaking, { format: 'tsc', metric, ...options })).places;
    expect(await placesUnder('npx tsc --noEmit')).toEqual([]);
    expect(await placesUnder('tsc | grep TS7006')).toEqual(['a.ts:3']);
    expect(await placesUnder('./types.sh', { measure: () => [finding('b.ts', 2, 'TS2362')] })).toEqual([]);
  });

  it('is found in a project that uses the one which the metric counts', async () => {
    const config = tsconfig()['tsconfig.json'];
    const projects = { 'lib/tsconfig.json': config, 'app/tsconfig.json': config, 'lib/a.ts': files['a.ts'] };
    const user = { 'app/b.ts': "import { total } from '../lib/a';\ntotal * 2;\n" };
    const options = { format: 'tsc', metric: 'tsc -p lib' };
    expect((await judge({ ...projects, ...user }, { 'lib/a.ts': breaking['a.ts'] }, options)).places).toEqual([
      'lib/a.ts:3',
    ]);
  });
});

describe('what cannot be resolved', () => {
  const base = { '.gitignore': 'api/\n', 'a.ts': 'export {};\n', 'A.vue': '' };

  it.each([
    "import { app } from 'server';\napp.get((request) => request);\n",
    "import { client } from './api/client';\nexport class A extends client { override run() { return this.name; } }\n",
    "import A from './A.vue';\nexport const a = [A, process.env.HOME];\n",
    "test('a', () => expect(1).toBe(1));\n",
  ])('gives a warning: %s', async (text) => {
    const { reasons, warnings } = await typed(base, { 'a.ts': text });
    expect(reasons).toBe('');
    expect(warnings).toEqual([expect.stringMatching(/generated file.*a\.ts:1/)]);
  });

  it('excuses neither a file that should be there nor an error beside it', async () => {
    expect((await typed(base, { 'a.ts': "export { b } from './b';\n" })).reasons).toMatch(/TS2307/);
    const aliased = { ...base, ...tsconfig({ paths: { '@/*': ['./*'] } }) };
    expect((await typed(aliased, { 'a.ts': "export { b } from '@/b';\n" })).reasons).toMatch(/TS2307/);
    const beside = "import 'server';\nexport const a: string = 1;\nexport function f(x) { return x + gone; }\n";
    expect((await typed(base, { 'a.ts': beside })).reasons).toMatch(/TS2322.*TS7006.*TS2304/);
  });

  it('may be a generated file that is older than its source', async () => {
    const files = { ...base, 'api/client.ts': 'export const a = 1;\n', 'schema.graphql': 'a' };
    const user = { 'a.ts': "export { b } from './api/client';\n" };
    expect((await typed(files, { ...user, 'schema.graphql': 'a b' })).reasons).toBe('');
    expect((await typed(files, user)).reasons).toMatch(/TS2305/);
  });

  it('may be the base of a tsconfig', async () => {
    const files = { 'tsconfig.json': '{ "extends": "@tsconfig/node20" }' };
    const { places, warnings } = await judge(files, { 'a.ts': 'export const a: string = 1;\n' });
    expect([places, warnings]).toEqual([[], [expect.stringContaining('@tsconfig/node20')]]);
  });
});
