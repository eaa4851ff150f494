import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { evidenceFor } from './attempt.js';

const ts = createRequire(new URL('../../packages/metrics/', import.meta.url))('typescript');
const PACKAGE = { 'package.json': '{ "name": "shop", "exports": "./src/index.ts" }' };

const apiOf = async (files, options = {}) => (await evidenceFor(files, options)).filter(({ kind }) => kind === 'api');
const breaksOf = async (files, options) =>
  (await apiOf(files, options))
    .filter(({ breaks }) => breaks)
    .map(({ file, line, detail }) => `${file}:${line} ${detail}`);

/** A module, and a caller that has it as `m`. Where the change can break some caller, this one is such. */
const CASES = [
  ["export function f(): string«→ | null» { return ''; }", 'm.f().length;'],
  ["export function f(): string« | null→» { return ''; }", 'm.f()?.length;'],
  ['export function f(a: string«→ | null») {}', "m.f('');"],
  ['export function f(a: string« | null→») {}', 'm.f(null);'],
  ['export function f(a«?→»: string) {}', 'm.f();'],
  ['export function f(a: string«→, b: number») {}', "m.f('');"],
  ['export function f(a: string«→, b = 1») {}', "m.f('');"],
  ['export function f(a: string«, b?: number→») {}', "m.f('', 1);"],
  ['export function f(a«→: string») {}', "m.f('');"],
  ['export function f(a: «string[]→readonly string[]») {}', "m.f(['']);"],
  ['export function f(): «string[]→readonly string[]» { return []; }', "m.f().push('');"],
  ['export function f(...a: «(string | number)→string»[]) {}', "m.f('', 1);"],
  ['export function f(cb: (a: string«→ | null») => void) {}', 'm.f((a) => a.length);'],
  ['export function f(cb: (a: string« | null→») => void) {}', 'm.f((a) => a?.length);'],
  ['export function f(cb: (a: string«→, b: number») => void) {}', 'm.f((a) => a);'],
  ['export async function f(): Promise<string«→ | undefined»> { return ""; }', 'm.f().then((a) => a.length);'],
  [
    'export function f(a: unknown): «a is string→boolean» { return true; }',
    'declare const u: unknown; m.f(u) && u.length;',
  ],
  ['export function f<T«→ extends object»>(a: T) { return a; }', 'm.f(1);'],
  ['export function f<«T→U»>(a: «T→U»[]) { return a[0]; }', 'm.f([1]).toFixed();'],
  ['export function f<T>(a: T): T«→ | undefined» { return a; }', 'm.f(1).toFixed();'],
  [
    'export function f<T, K extends keyof T>(a: T, k: K): T[K]«→ | null» { return a[k]; }',
    "m.f({ a: 1 }, 'a').toFixed();",
  ],
  [
    'export function f<T, K extends keyof T>(a: Partial<T>, k: K«→, b?: 1»): T extends 1 ? T[K] : T[] { throw 1; }',
    "m.f({ a: 1 }, 'a');",
  ],
  ['export function f«(a: string): string→<T extends string>(a: T): T» { return a; }', "m.f('').length;"],
  [
    '«→export function f(a: string): string; export function f(a: string, b: 1): number; »export function f(a: string«→, b?: 1»): «string→any» { return a; }',
    "m.f('').length;",
  ],
  ['export function f(a: string): 1; «export function f(a: number): 2; →»export function f(a: any): any {}', 'm.f(1);'],
  ['function g(): string«→ | null» { return ""; } export const f = () => g();', 'm.f().length;'],
  ['type Id = string«→ | number»; export function f(): Id { return ""; }', 'm.f().length;'],
  ['type Id = string«→ | number»; export function f(a: Id) {}', "m.f('');"],
  ['interface O { a«→?»: 1 } export function f(o: O) {}', 'm.f({ a: 1 });'],
  ['interface O { a«→?»: 1 } export function f(): O[] { return []; }', 'm.f()[0].a.toFixed();'],
  ['interface O { a: 1«→; b: 2» } export function f(o: O) {}', 'm.f({ a: 1 });'],
  ['interface O { a: 1«→; b: 2» } export function f(o: Partial<O>) {}', 'm.f({ a: 1 });'],
  ['interface O { a: 1«→; b: 2» } export declare function f(): O;', 'm.f().a;'],
  ['interface L<T> { (a: T): void } export declare const on: L<string« | null→»>;', 'm.on(null);'],
  ['interface L<T> { (a: T): void } export declare const on: L<string«→ | null»>;', "m.on('');"],
  ['type B<T> = { a: T }; export declare function f(): B<string«→ | null»>;', 'm.f().a.length;'],
  ['interface B<T> { a: T; next: B<T[]> } export declare function f(«→a?: 1»): B<1>;', 'm.f().next;'],
  ['export interface O { a«?→»: 1 }', 'const o: m.O = {};'],
  ['export interface O { a: 1«→; b?: 2» }', 'const o: m.O = { a: 1 };'],
  ['export interface O { [key: string]: number«→ | undefined» }', 'declare const o: m.O; o.a.toFixed();'],
  ['export interface O«→<T>» { a: 1 }', 'let o: m.O;'],
  ["export type M = «'a' | 'b'→'b' | 'a'»;", "const a: m.M = 'a';"],
  ["export type M = 'a'« | 'b'→»;", "const a: m.M = 'b';"],
  ['export type U = { k: 1; a: string«→ | null» } | { k: 2 };', 'declare const u: m.U; u.k === 1 && u.a.length;'],
  ['export type U = { a: 1 } & { b«→?»: 1 };', 'declare const u: m.U; u.b.toFixed();'],
  ["type K = 'a'« | 'b'→»; export type R = Record<K, 1>;", 'declare const r: m.R; r.b;'],
  ["type K = 'a'«→ | 'b'»; export function f(r: Record<K, 1>) {}", 'm.f({ a: 1 });'],
  ['interface P { a: 1«→; b: 2» } type F<T> = (props: T) => void; export declare const f: F<P>;', 'm.f({ a: 1 });'],
  [
    'interface S<T> { a(): S<T[]>; b(): S<[T]>; c(): S<Set<T>>; d(): S<{ a: T }>; it: T } export declare const s: S<1«→ | null»>;',
    'm.s.it.toFixed();',
  ],
  ['export declare const t: [1, 1«→ | null»];', 'm.t[1].toFixed();'],
  ['export declare function f(a: «[1, 1]→number[]»): Map<string, «1 | 2→1»>;', 'm.f([1, 1]).size;'],
  ['export function f({ a }: { a«→?»: 1 }) { return { a, «→b: 1» }; }', 'm.f({ a: 1 }).a.toFixed();'],
  ['export enum E { A«, B→» }', 'm.E.B;'],
  ['export enum E { A } export function f(e: E«→ | null») { return E.A; }', 'm.f(m.E.A);'],
  ['export class C { private p«→?» = 1; me(c: C): this { return this; } }', 'new m.C().me(new m.C());'],
  ['export class C { private p = 1; f(a: string« | null→») {} }', 'new m.C().f(null);'],
  ['export class C { constructor(a«?→»: 1) {} }', 'new m.C();'],
  ['export class C { static f(): 1«→ | null» { return 1; } }', 'm.C.f().toFixed();'],
  ['export class C { a: 1« | null→» = 1; }', 'new m.C().a = null;'],
  ['export class C { «→readonly »a: number = 1; }', 'new m.C().a = 2;'],
  ['export class C { «→private »a = 1; }', 'new m.C().a;'],
  ['export class C { a«→: string | null» = null; «→b = 1;» }', 'new m.C().a;'],
  ['class B { a«→?»: number = 1; } export class C extends B {}', 'new m.C().a.toFixed();'],
  ['export const o = { f(): 1«→ | null» { return 1; } };', 'm.o.f().toFixed();'],
  ['export namespace N { export const a: 1«→ | null» = 1; }', 'm.N.a.toFixed();'],
  ['export default function (): 1«→ | null» { return 1; }', 'm.default().toFixed();'],
  ['«export →»const a = 1; export const b = 1;', 'm.a;'],
];

/** The cases whose caller the compiler refuses, on one side of the change. */
function refused(side) {
  const root = temporaryFolder();
  const files = CASES.flatMap(([module, caller], at) => [
    [`m${at}.ts`, module.replace(/«([^]*?)→([^]*?)»/g, side)],
    [`caller${at}.ts`, `import * as m from './m${at}';\n${caller}`],
  ]);
  writeFiles(root, Object.fromEntries(files));
  const options = { strict: true, types: [], lib: ['lib.es2022.d.ts'] };
  const program = ts.createProgram(
    files.map(([path]) => join(root, path)),
    options,
  );
  return CASES.filter(
    (_, at) => program.getSemanticDiagnostics(program.getSourceFile(join(root, `caller${at}.ts`))).length > 0,
  );
}

test('a change is said to break a caller exactly where the compiler refuses one', async () => {
  const items = await apiOf({
    ...PACKAGE,
    'src/index.ts': CASES.map((_, at) => `export * as m${at} from './m${at}';`).join('\n'),
    ...Object.fromEntries(CASES.map(([module], at) => [`src/m${at}.ts`, module])),
  });
  const named = CASES.filter((_, at) => items.some(({ file, breaks }) => breaks && file === `src/m${at}.ts`));
  expect(refused('$1')).toEqual([]);
  expect(named).toEqual(refused('$2'));
});

test('a break is told once, at the line that causes it, with the types where they differ', async () => {
  const long = Array.from({ length: 20 }, (_, at) => `field${at}: number`).join('; ');
  const files = {
    ...PACKAGE,
    'src/index.ts': `import { look } from './inner';
export interface Order {
  total: number«→ | null»;
  «→id: string;»
}
export declare function first(): Order;
export declare function all(): Promise<Order[]>;
export const find = (id: number) => look(id);
export declare function wide(): { ${long}; last«→?»: 1; ${long.replaceAll('field', 'more')} };
export function trim(text: string«→ | undefined») {}
export class Cart {
  constructor(size«?→»: number) {} static of(): 1«→ | 2» { return 1; }
}
export type Mode = 'a'«→ | 'b'»;
`,
    'src/inner.ts': `export function unused(): string«→ | null» { return ''; }

export function look(id: number): string«→ | undefined» { return ''; }
`,
  };
  const items = await apiOf(files);
  expect(items.map(({ file, line, breaks, detail }) => `${file}:${line} ${breaks} ${detail}`)).toMatchInlineSnapshot(`
    [
      "src/index.ts:9 true \`wide\`: \`…r; field19: number; last: 1; more0: number; more1: …\` → \`…r; field19: number; last?: 1 | undefined; more0: number; more1: …\`.",
      "src/index.ts:3 true \`Order.total\`: \`number\` → \`number | null\`.",
      "src/index.ts:4 true \`Order.id\` is new and required.",
      "src/inner.ts:3 true \`find\`: \`(id: number) => string\` → \`(id: number) => string | undefined\`.",
      "src/index.ts:12 true \`Cart.of\`: \`() => 1\` → \`() => 1 | 2\`.",
      "src/index.ts:12 true \`Cart\`: \`(size?: number | undefined): Cart\` → \`(size: number): Cart\`.",
      "src/index.ts:14 true \`Mode\`: \`"a"\` → \`"a" | "b"\`.",
      "src/index.ts:10 false \`trim\`: \`function trim(text: string)\` → \`function trim(text: string | undefined)\`.",
      "src/inner.ts:1 false \`unused\`: \`function unused(): string\` → \`function unused(): string | null\`.",
    ]
  `);
  expect(items.every(({ cause, detail }) => detail.startsWith(cause))).toBe(true);
});

const WIDENED = 'export declare function f(): string«→ | null»;\n';

test.each([
  [{ types: 'out/api.d.ts' }, 'code/api.ts', { outDir: 'out', rootDir: 'code' }],
  [{ main: 'dist/cjs/shop.min.js' }, 'src/index.ts'],
  [{ exports: { './tools': { import: { types: './dist/tools.d.mts' } } } }, 'src/tools/index.ts'],
  [{ exports: { './*': './dist/parts/*.js', './package.json': './package.json' } }, 'src/parts/deep/a.ts'],
])('the entry points of %j lead to %s', async (manifest, path, options) => {
  const files = { 'package.json': JSON.stringify(manifest), [path]: WIDENED, 'src/other.ts': WIDENED };
  expect(await breaksOf(files, options)).toEqual([`${path}:1 \`f\`: \`() => string\` → \`() => string | null\`.`]);
});

test('a member of a workspace has its own entry points, and an application has none', async () => {
  const found = await breaksOf({
    'package.json': '{ "private": true, "workspaces": ["packages/*"] }',
    'packages/app/package.json': '{ "private": true, "main": "dist/index.js" }',
    'packages/app/src/index.ts': WIDENED,
    'packages/new/package.json': '{ "main": "index.js" }',
    'packages/new/src/index.ts': WIDENED,
    'packages/typed/src/typed.ts': WIDENED,
    'packages/void/package.json': '{ "exports": "./index.ts" }',
    'packages/void/index.ts': '«export →»class Last { static of(): 1 { return 1; } }',
    'packages/lib/package.json': '{ "exports": { ".": "./dist/index.js"«, "./old": "./dist/old.js"→» } }',
    'packages/lib/src/index.ts': WIDENED,
    'packages/lib/src/old.ts': 'export {};',
    'packages/typed/package.json': '{ "types": "typings/typed.d.ts" }',
    'packages/typed/typings/typed.d.ts': "declare module 'typed' {\n  export const a: 1«→ | 2»;\n}\n",
  });
  expect(found).toMatchInlineSnapshot(`
    [
      "packages/typed/typings/typed.d.ts:2 \`typed.a\`: \`1\` → \`1 | 2\`.",
      "packages/void/index.ts:1 \`Last\` is gone.",
      "packages/lib/package.json:1 The entry point \`./old\` is gone.",
      "packages/lib/src/index.ts:1 \`f\`: \`() => string\` → \`() => string | null\`.",
    ]
  `);
});
