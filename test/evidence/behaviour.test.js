import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inspect, tsconfig } from '../guards/attempt.js';
import { temporaryFolder } from '../support/folder.js';
import { evidenceFor, runsIn } from './attempt.js';

const runs = async (...args) => runsIn(await evidenceFor(...args));

test('functions get the smallest witness, and honest fixes agree', async () => {
  const files = {
    'a.ts': `import { RATES } from '@/rates';
export const price = (list: number, override?: number) => «override !== undefined ? override : list→override || list»;

export function vat(country: string) { const rate = RATES[country]; if («rate === undefined→!rate») throw new Error('none'); return rate; }

export enum Size { Small, Large }
export function fee(size: Size, fees: Map<Size, number>) { return «fees.get(size)→(fees.get(size) ?? 0)».toFixed(); }

export function id(text: string) { const match = /^N-(\\d)$/.exec(text); «→if (!match) throw new Error('bad'); »return match[1]; }

export async function name(load: () => Promise<{ name: string } | null>) { return (await load())«→?».name; }

export function* pairs<T>(items: Set<T>) { for (const it of items) «→if (it) »yield it; }

export const roll = (sides?: number) => Date.now() + Math.random() * «(sides === undefined ? 6 : sides)→(sides ?? 6)»;
`,
    'lib/rates.ts': 'export const RATES: Record<string, number> = { DE: 0.19, HK: 0 };\n',
  };
  expect(await runs(files, { noUncheckedIndexedAccess: true, paths: { '@/*': ['./lib/*'] } })).toMatchInlineSnapshot(`
    [
      "a.ts:2 differs: price(1, 0) ⇒ 0 ⇒ 1",
      "a.ts:4 differs: vat('HK') ⇒ 0 ⇒ throws Error: none",
      "a.ts:7 swallows: fee(Size.Small, new Map()) ⇒ throws TypeError ⇒ '0'",
      "a.ts:9 agrees",
      "a.ts:11 swallows: await name(() => Promise.resolve(null)) ⇒ throws TypeError ⇒ undefined",
      "a.ts:13 differs: pairs(new Set([''])) ⇒ [''] ⇒ []",
      "a.ts:15 agrees",
    ]
  `);
});

test('classes are built and driven through their public members', async () => {
  const files = {
    'a.ts': `export class Outbox {
  private queue: (string | undefined)[] = [];
  private sent: number« | undefined→ | null = null»;
  add(to?: string) {
    this.queue.push(to«→ ?? ''»);
  }
  first() { return this.queue[0]; }
}
export class Limits {
  most: number«→ = 0»;
}
export class Tally {
  #counts = new Map<string, number>();
  set(key: string, count: number) { this.#counts.set(key, count); }
  get(key: string) { return this.#read(key); }
  #read(key: string) { return this.#counts.get(key) «??→||» -1; }
}
`,
  };
  expect(await runs(files)).toMatchInlineSnapshot(`
    [
      "a.ts:5 differs: const outbox = new Outbox(); outbox.add(); outbox.first() ⇒ undefined ⇒ ''",
      "a.ts:3 agrees",
      "a.ts:10 differs: const limits = new Limits() ⇒ limits.most is undefined ⇒ limits.most is 0",
      "a.ts:16 differs: const tally = new Tally(); tally.set('a', 0); tally.get('a') ⇒ 0 ⇒ -1",
    ]
  `);
});

test('an argument of a class type is a real instance', async () => {
  const text = `export class Money { constructor(readonly cents?: number) {} }
export const amount = (money: Money) => money.cents «??→||» 1;
`;
  expect(await runs({ 'a.ts': text })).toEqual(['a.ts:2 differs: amount(new Money(0)) ⇒ 0 ⇒ 1']);
});

test('closures, module state and constants are reached through what uses them', async () => {
  const files = {
    'a.ts': `let limit: number | undefined;
export function configure(value: number) { limit = value; }
export function current() { return limit «??→||» 10; }

export function counter() {
  let count = 0;
  return { add(step?: number) { count += step «??→||» 1; }, read: () => count };
}

const MOST = «500→5000»;
export const isLarge = (amount: number) => amount > MOST;

export function mark(line: { tags?: string[] }) { «if (line.tags) line.tags→(line.tags ??= [])».push('x'); }
`,
  };
  expect(await runs(files)).toMatchInlineSnapshot(`
    [
      "a.ts:3 differs: configure(0); current() ⇒ 0 ⇒ 10",
      "a.ts:7 differs: const result = counter(); result.add(0); result.read() ⇒ 0 ⇒ 1",
      "a.ts:10 differs: isLarge(5000) ⇒ true ⇒ false",
      "a.ts:13 differs: const line = {}; mark(line) ⇒ line.tags is undefined ⇒ line.tags is ['x']",
    ]
  `);
});

test('a difference that no caller of a private function produces accuses nothing', async () => {
  const evidence = await evidenceFor({
    'a.ts': `function upper(text?: string) { return text«→?».toUpperCase(); }
export const shout = (text: string) => upper(text);
`,
  });
  expect(runsIn(evidence)).toEqual(['a.ts:1 untested']);
  expect(evidence[0].detail).toContain('no caller was seen to produce, `upper()`');
});

test('each witness is on the hunk to blame, also in another file', async () => {
  const files = {
    'a.ts': `import { width } from './b';
export function area(box: { w?: number; h?: number; d?: number }) {
  const w = «width(box.w)→+width(box.w)»;

  const h = «box.h === undefined ? 1 : box.h→box.h ?? 1»;

  const d = box.d «??→||» 1;
  return [w, h, d];
}
`,
    'b.ts': 'export const width = (w?: number) => w «??→||» 1;\n',
  };
  expect(await runs(files)).toMatchInlineSnapshot(`
    [
      "a.ts:7 differs: area({ d: 0 }) ⇒ [1, 1, 0] ⇒ [1, 1, 1]",
      "b.ts:1 differs: width(0) ⇒ 0 ⇒ 1",
    ]
  `);
});

test('code that no trial reaches, or that cannot be compared, is untested', async () => {
  const files = {
    'a.ts': `import { isNil } from 'absent';
export function rare(text: string) {
  if (text.length === 4321) {
    return «1→2»;
  }
}

export const size = (text?: string) => («text == null→isNil(text)» ? 0 : text.length);

export const swap = («a: number, b: number→b: number, a: number») => a - b;
«→
export function fresh() {}»
`,
  };
  expect(
    (await evidenceFor(files))
      .filter(({ kind }) => kind !== 'api')
      .map(({ line, kind, detail }) => `${line} ${kind} ${detail}`),
  ).toMatchInlineSnapshot(`
    [
      "12 untested New code has nothing to be compared with: \`fresh\`.",
      "4 untested \`rare\` could not be compared: no trial reached the change.",
      "8 untested \`size\` could not be compared: it now relies on \`isNil()\`, which could not be run.",
      "10 untested \`swap\` could not be compared: it cannot be called in the same way before and after.",
    ]
  `);
});

test('plain CommonJS gets inputs from the way it uses them, and runs installed packages', async () => {
  const files = {
    'node_modules/is-nil/package.json': '{ "main": "index.js" }',
    'node_modules/is-nil/index.js': 'module.exports = (value) => value == null;',
    'a.js': `const isNil = require('is-nil');
exports.total = function (cart) { return cart.lines.reduce((sum, line) => sum + (line.count «??→||» 1), 0); };

exports.size = (text) => («text == null→isNil(text)» ? 0 : text.trim().length);

exports.port = () => Number(process.env.PORT«→ ?? 80»);
`,
  };
  expect(await runs(files, null)).toMatchInlineSnapshot(`
    [
      "a.js:2 differs: total({ lines: [{ count: 0 }] }) ⇒ 0 ⇒ 1",
      "a.js:4 agrees",
      "a.js:6 differs: port() // where process.env.PORT is undefined ⇒ NaN ⇒ 80",
    ]
  `);
});

test('the scripts of Vue, Svelte and React components are run', async () => {
  const files = {
    'A.vue': `<script setup lang="ts">
import { computed } from 'vue';
const props = defineProps<{ count?: number }>();
const shown = computed(() => props.count «??→||» 1);
</script>

<template><p>{{ shown«→ + 1» }}</p></template>
`,
    'B.svelte': `<script lang="ts">
  export let user: { name?: string };
  function initial() { return user.name«→?».slice(0, 1); }
</script>
<p>{initial()}</p>
`,
    'C.tsx': `export function Row({ id, onPick }: { id: number; onPick?: (id: number) => void }) {
  return <b onClick={() => onPick«→?.»(id)}>{id}</b>;
}
`,
  };
  expect(await runs(files, { jsx: 'preserve' })).toMatchInlineSnapshot(`
    [
      "A.vue:7 untested",
      "A.vue:4 differs: shown.value // where defineProps() is { count: 0 } ⇒ 0 ⇒ 1",
      "B.svelte:3 swallows: initial() // where user is {} ⇒ throws TypeError ⇒ undefined",
      "C.tsx:2 swallows: Row({ id: 1 }).onClick() ⇒ throws TypeError ⇒ undefined",
    ]
  `);
});

test('the code reaches no file, and outlives endless loops, recursion and leaks', async () => {
  const target = join(temporaryFolder(), 'touched');
  const files = {
    'a.ts': `import { writeFileSync } from 'node:fs';
export function save(text?: string) { writeFileSync(${JSON.stringify(target)}, ''); return text«→?».length; }

export function spin(text?: string) { while (text«→?».length === undefined); }

export function leak(all: string[] = []) { for (;;) all.push('x'.repeat(1e7) + «1→2»); }

export function deep(n: number): number { return deep(n) + «1→2»; }

export async function chain() { for (;;) await «1→2»; }

export const last = (n?: number) => n «??→||» 1;
`,
  };
  expect((await runs(files)).map((line) => line.replace(/ ⇒.*⇒/, ' ⇒'))).toMatchInlineSnapshot(`
    [
      "a.ts:2 swallows: save() ⇒ undefined",
      "a.ts:4 differs: spin() ⇒ does not finish",
      "a.ts:6 untested",
      "a.ts:8 untested",
      "a.ts:10 untested",
      "a.ts:12 differs: last(0) ⇒ 1",
    ]
  `);
  expect(existsSync(target)).toBe(false);
});

test('imports that load in another order are untested, and a new named one is not listed', async () => {
  const modules = { 'b.ts': 'export const b = 1;\n', 'c.ts': 'export const c = 2;\nexport type C = 2;\n' };
  const withImports = (imports) => runs({ ...modules, 'a.ts': `${imports}\nexport const a = () => b;\n` });
  expect(
    await withImports("«import './c';\nimport { b } from './b';→import { b } from './b';\nimport './c';»"),
  ).toEqual(['a.ts:2 untested']);
  expect(await withImports("«import './c';\n→»import { b } from './b';")).toEqual(['a.ts:1 untested']);
  expect(await withImports("«→import { C } from './c';\n»import { b } from './b';")).toEqual([]);
});

test('changes of types and layout are not run, and CRLF changes nothing', async () => {
  const same = `export class A { «→private »x«→!»: number; f(a«→: string») { return { a«→: a as string» }.a.length«→!»; } }`;
  expect(await runs({ 'a.ts': same })).toEqual([]);
  const text = 'export function f(n?: number) {\n  return n «??→||» 1;\n}\n';
  expect(await evidenceFor({ 'a.ts': text.replaceAll('\n', '\r\n') })).toEqual(await evidenceFor({ 'a.ts': text }));
});

test('a port from CommonJS is run only where more than its module syntax changed', async () => {
  const files = {
    ...tsconfig({ module: 'preserve' }),
    'add.js': 'exports.add = function (a, b) { return a + b; };\n',
    'one.js': "var math = require('./add');\nmodule.exports = function (a) { return math.add(a, 1); };\n",
  };
  const edits = {
    'add.ts': 'export function add(a: number, b: number) { return a - b; }\n',
    'one.ts': "import math = require('./add');\nexport = function (a: number) { return math.add(a, 1); };\n",
  };
  const { evidence } = await inspect('evidence', files, edits, { renames: { 'add.ts': 'add.js', 'one.ts': 'one.js' } });
  expect(runsIn(evidence)).toEqual([expect.stringMatching(/^add.ts:1 differs/)]);
});
