import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compilerFor } from '../../packages/metrics/src/typescript/compiler.ts';
import { emitsTheSame } from '../../packages/metrics/src/typescript/emit/javascript.ts';
import { inspect, tsconfig } from './attempt.js';

const ts = await compilerFor({ cwd: '', root: '' });
const same = (before, after, options = {}) => emitsTheSame(ts, 'a.tsx', before, after, options);
const verdicts = async (files, edits, options) =>
  (await inspect('runtime', { ...tsconfig(options), ...files }, edits, { git: true })).runtime;

describe('two texts', () => {
  it.each([
    ['f(x => x.a)', 'f((x: A): B => (x as C)!.a)'],
    ['const a = {b: "c",};', "// Why.\r\nconst a = {\r\n  b: 'c'\r\n}"],
    ['f({ x })', 'f({ x: x! })'],
    ['(a || b)(1)', '((a || b) as F)(1)'],
    ['export const a = 1;', 'import type { T } from "t"; import { U } from "u"; export const a: T & U = 1;'],
    ['<p>\n  a\n  b\n</p>', '<p>a b</p>'],
  ])('run the same: %j and %j', (before, after) => {
    expect(same(before, after, { jsx: ts.JsxEmit.Preserve })).toBe(true);
  });

  it.each([
    ['a + b * c', '(a + b) * c'],
    ['a?.b.c', '(a?.b).c'],
    ['a.b', 'a?.b'],
    ['f({ x })', 'f({ y })'],
    ['f({ __proto__ })', 'f({ __proto__: __proto__ })'],
    ['let a = 1', 'var a = 1'],
    ['-a', '+a'],
    ['import a = require("a"); export = a;', 'import a = require("b"); export = a;'],
    ['for (a;;) {}', 'for (;a;) {}'],
    ['`a b`', '`a  b`'],
    ['f("1")', 'f(1)'],
    ['function f() { return a }', 'function f() { return\na }'],
    ['class A { constructor(a: B) {} }', 'class A { constructor(private a: B) {} }'],
  ])('do not: %j and %j', (before, after) => {
    expect(same(before, after)).toBe(false);
  });

  it('are the same under any types and layout, and differ when they compute differently', () => {
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof({ maxDepth: 3 }, fc.nat(9), fc.tuple(tie('tree'), fc.constantFrom('+', '-', '*'), tie('tree'))),
    }));
    const print = (node, wrap) =>
      Array.isArray(node) ? wrap(`${print(node[0], wrap)} ${node[1]} ${print(node[2], wrap)}`) : `${node}`;
    const plain = (node) => print(node, (code) => `(${code})`);
    const property = fc.property(tree, tree, (a, b) => {
      expect(
        same(
          plain(a),
          print(a, (code) => `(( /* why */\n${code}) as number)!`),
        ),
      ).toBe(true);
      expect(same(plain(a), plain(b))).toBe(plain(a) === plain(b));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe("under the project's options", () => {
  it.each([
    ['useDefineForClassFields', 'export class A {}', 'export class A { a!: string }'],
    ['verbatimModuleSyntax', 'export let a;', 'import { T } from "./t"; export let a: T;'],
    ['emitDecoratorMetadata', 'export class A { @d a: string }', 'export class A { @d a: string | null }'],
  ])('%s decides', async (option, before, after) => {
    const verdictWith = async (on) =>
      (await verdicts({ 'a.ts': before }, { 'a.ts': after }, { experimentalDecorators: true, [option]: on }))['a.ts'];
    expect([await verdictWith(false), await verdictWith(true)]).toEqual(['same', 'changed']);
  });

  it('follows a type into the decorator metadata of an unchanged file', async () => {
    const files = {
      'id.ts': 'export type Id = string;',
      'a.ts': 'import type { Id } from "./id";\nexport class A {\n@d id!: Id }',
    };
    const options = { experimentalDecorators: true, emitDecoratorMetadata: true };
    expect(await verdicts(files, { 'id.ts': 'export type Id = number;' }, options)).toEqual({ 'id.ts': 'changed' });
    expect(await verdicts(files, { 'id.ts': 'export type Id = "a";' }, options)).toEqual({ 'id.ts': 'same' });
  });

  it('speaks for declarations and documents, and not for data', async () => {
    const edits = {
      'a.d.ts': 'declare let a: 1;',
      't.ts': 'export type T = 1;',
      'README.md': '',
      'content/a.md': '',
      'a.json': '',
    };
    expect(await verdicts({}, edits)).toEqual({ 'a.d.ts': 'same', 't.ts': 'same', 'README.md': 'same' });
  });

  it('sees the value of a const enum change in a declaration file', async () => {
    const enumOf = (value) => ({ 'a.d.ts': `declare const enum E { A = ${value} }` });
    expect(await verdicts(enumOf(1), enumOf(2))).toEqual({ 'a.d.ts': 'changed' });
  });
});

describe('a Vue component', () => {
  const component = (script, template = '{{ on }}') => ({
    'A.vue': `<script setup lang="ts">${script}</script><template><p>${template}</p></template>`,
  });
  const PROPS = 'defineProps<{ on: string }>()';

  it.each([
    [component(`${PROPS}; type T = 1`, '<!-- why -->{{ on! }}'), 'same'],
    [component(PROPS.replace('string', 'boolean')), 'changed'],
    [component(PROPS.replace('on', 'on?')), 'changed'],
    [component(PROPS, '{{ on?.a }}'), 'changed'],
    [component('defineProps<Missing>()'), 'unknown'],
  ])('%j is %s', async (after, verdict) => {
    expect(await verdicts(component(PROPS), after)).toEqual({ 'A.vue': verdict });
  });

  it.each(['./props', '@/props'])('changes with the type of its props in %s', async (from) => {
    const props = (type) => ({ 'props.ts': `export interface Props { on: ${type} }` });
    const files = { ...props('string'), ...component(`import type { Props } from "${from}"; defineProps<Props>()`) };
    const options = { paths: { '@/*': ['./*'] } };
    expect(await verdicts(files, props('boolean'), options)).toEqual({ 'props.ts': 'changed' });
    expect(await verdicts(files, props('"a" | "b"'), options)).toEqual({ 'props.ts': 'same' });
  });
});

it.each([
  { outDir: 'dist' },
  { outFile: 'all.js', module: 'amd' },
  { outDir: 'dist', declaration: true, declarationDir: 'types', composite: true, tsBuildInfoFile: 'info' },
  { rootDir: 'other', outDir: 'dist', sourceMap: true, inlineSources: true, mapRoot: 'maps', emitBOM: true },
])('compares the JavaScript wherever it would be written: %j', async (options) => {
  const files = { ...tsconfig(options), 'src/a.ts': 'export const f = (a) => a;' };
  const report = await inspect('runtime', files, { 'src/a.ts': 'export const f = (a: number) => a;' }, { git: true });
  expect(report.runtime).toEqual({ 'src/a.ts': 'same' });
});

it.each([
  ['module.exports = (list) => list.length;', 'same'],
  ['module.exports = (list) => { list.length = 0; };', 'changed'],
])('a sloppy module that is ported, and so made strict: %s is %s', async (code, verdict) => {
  const ported = code.replace('module.exports', 'export').replace('(list)', '(list: string[])');
  const files = { ...tsconfig({ module: 'commonjs' }), 'a.js': code };
  const { runtime } = await inspect('runtime', files, { 'a.ts': ported }, { renames: { 'a.ts': 'a.js' }, git: true });
  expect(runtime['a.ts']).toBe(verdict);
});
