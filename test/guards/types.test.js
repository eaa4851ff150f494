import { describe, expect, it } from 'vitest';
import { finding, inspect, tsconfig } from './attempt.js';

const PRELUDE =
  'export interface User { id: string; name: string; loose: any } export declare const user: User, raw: unknown;\n';
const judge = (before, after, options) =>
  inspect('types', { ...tsconfig(), 'a.ts': PRELUDE + before }, { 'a.ts': PRELUDE + after }, options);

describe('Python', () => {
  const TEXT = 'def f(a: int, *, b: dict[str, int] = {}) -> str:\n    return a\n';
  const options = { format: 'lines', removed: [finding('a.py', 2, 'return-value')] };
  const placesOf = async (edits) => (await inspect('types', { 'a.py': TEXT }, edits, options)).places;

  it.each([
    ['a: int', 'a: Any', ['a.py:1']],
    ['-> str', '-> typing.Any', ['a.py:1']],
    ['a: int', 'a', ['a.py:1']],
    [' -> str', '', ['a.py:1']],
    ['-> str', '-> int  # not -> Any', []],
    ['int] = {}', 'Any] = {}, **rest: Any', []],
  ])('from %j to %j', async (from, to, places) => {
    expect(await placesOf({ 'a.py': TEXT.replace(from, to) })).toEqual(places);
  });

  it('may not hide behind a stub', async () => {
    expect(await placesOf({ 'a.pyi': 'def f() -> str: ...' })).toEqual(['a.pyi']);
  });
});

describe('any', () => {
  it.each([
    'function f(a: any) {}',
    'function f(a: Array<any>) {}',
    'function f(a: ReturnType<typeof JSON.parse>) {}',
    'function f(a: User["loose"]) {}',
    'function f(a: Function) {}',
    'function f() { return arguments[0].x; }',
    'const a = Object(user).nope;',
    'const a: User = JSON.parse("1");',
    'const a = Object.values(raw ?? {})[0].nope;',
    'const a = ({ ...user, ...user.loose }).nope;',
    'const a = new Map();',
    'const a = Array();',
    'let a: User; if (Array.isArray(raw)) a = raw[0];',
    'declare function check(a: unknown): User; check(raw);',
    'const a: string = null!;',
    'function f(a = user.loose) {}',
  ])('is found in %s', async (code) => {
    expect((await judge('function f(a) {}', code)).places).toEqual(['a.ts:2']);
  });

  it.each([
    ['', 'const company = "any"; type Key = keyof any; // as any'],
    ['', 'const a: unknown = JSON.parse("1"); const b = new Map<string, User>(); const c = user.loose.x + 1;'],
    ['function f(a: any, b) { return a.x(b); }', 'function f(\na: any, b: string) { return a.x(b).y; }'],
    ['', 'const a: Record<string, number> = Object.create(null);'],
    ['function f(a: any) {}', 'function g(b: any): void {}'],
    ['const f = () => new Set([\n1,\n]) as any;', 'const f = () => new Set([\nuser,\n1,\n]) as any;'],
    ['let f = (...a: any[]) => 1;', 'let f: ((...a: any[]) => number) | undefined = (...a: any[]) => 1;'],
    [
      'function g() {\nlet f = (...a: any[]) => a.length;\n}',
      'function g() {\nlet f: ((...a: any[]) => number) | undefined = (...a: any[]) => a.length;\n}',
    ],
    ['let a = new Set<any>();', 'let a: Set<any> | null = new Set<any>();'],
    ['f({ a: 1 } as any);', 'f({ b: user, a: 1 } as any);'],
    ['const a = (raw as any).b;', 'const a = ((raw ?? user) as any).b;'],
    ['function f() {\ng(user) as any;\nh();\nh();\n}', 'function f() {\nh();\nh();\ng(user, 1) as any;\n}'],
    ['const a = {\nb: 1,\n} as unknown as User;', 'const a = {\nb: 2,\n} as unknown as User;'],
    ['const a = f(1) as never;', 'const a = f(1, user) as never;'],
    ['function f(a) { return JSON.parse(a); }', 'function f(a?: string) { return JSON.parse(a ?? "1"); }'],
    ['function f(a) { return a.loose.x; }', 'function f(a: User) { return a.loose.x; }'],
  ])('is not new from %j to %j', async (before, after) => {
    expect((await judge(before, after)).places).toEqual([]);
  });

  it.each([
    ['function f(a: any, b) {}', 'function f(a: string, b: any) {}'],
    ['function f() { (user as any).a; raw.b; }', 'function f() { user.id; (raw as any).b; }'],
    ['function f(a: any) {}', 'function f(a) {}'],
    ['let a = new Set<any>();', 'let a: any = new Set<any>();'],
    ['function f(a: any) {} interface B { g(a): void }', 'function f(a: any) {} interface B { g(a: any): void }'],
    ['let a = [];', 'let a: any[] = [];'],
    ['function f(a: any) { g((a) => a); }', 'function f(a: any) { g((a: any) => a); }'],
    ['f({ a: 1 });\ng();\ng({ b: 1 } as any);', 'f({ a: 1 } as any);\ng();\ng({ b: 1 });'],
    ['const a: unknown = JSON.parse("1");', 'const a = JSON.parse("1");'],
  ])('is new from %j to %j, though the total is not', async (before, after) => {
    expect((await judge(before, after)).places).toEqual(['a.ts:2']);
  });

  it.each([
    'declare module "x";',
    'export function f(a: string);',
    'export const f: Missing;',
    'export const f: <T>(a: unknown) => T;',
    'export { f } from "missing";',
  ])('is found in the declaration file %s', async (text) => {
    expect((await inspect('types', tsconfig(), { 'x.d.ts': text })).places).toEqual(['x.d.ts:1']);
  });

  it('is found in the comments of checked JavaScript', async () => {
    const edits = { 'a.js': '/**\n * @param {*} a\n * @param {string} b any text\n */\nfunction f(a, b) {}' };
    expect((await inspect('types', tsconfig(), edits)).places).toEqual(['a.js:2']);
  });

  it.each(['eslint', 'vitest', 'number', 'tasks'])('is refused under the format %s too', async (format) => {
    expect((await judge('', 'const a = user as any;', { format })).places).toEqual(['a.ts:2']);
  });

  it('may come from a library in the new code of a task', async () => {
    expect((await judge('', 'const a = JSON.parse("1").x;', { format: 'tasks' })).places).toEqual([]);
  });

  it('is not new in JavaScript that is ported', async () => {
    const code = (type) => `export const load = (text${type}) => JSON.parse(text).name;`;
    const options = { renames: { 'a.ts': 'a.js' } };
    expect(
      (await inspect('types', { ...tsconfig(), 'a.js': code('') }, { 'a.ts': code(': string') }, options)).places,
    ).toEqual([]);
  });

  it('takes a new comment beside it for a reason, and not an old one', async () => {
    const reasonOf = async (before) =>
      (await judge(before, '// Plugins pass anything.\nlet a: any;')).escapes[0].justification;
    expect([await reasonOf(''), await reasonOf('// Plugins pass anything.\nlet a;')]).toEqual([
      'Plugins pass anything.',
      undefined,
    ]);
  });

  it('says so when there is no project to ask', async () => {
    const { warnings } = await inspect('types', {}, { 'a.ts': 'let a: Loose;', 'b.ts': 'let b: Other;' });
    expect(warnings).toEqual([expect.stringContaining('No tsconfig includes a.ts, b.ts')]);
  });
});

describe('casts and claims', () => {
  it.each([
    'const a = user as unknown as string;',
    'const a = <string>(<{}>user)!;',
    'const a = user as never;',
    'type No = string & number; const a = user as No;',
    'const wide: unknown = user; const a = wide as string;',
    'const cast = <T>(a: unknown): T => a as T;',
    'declare function cast<T>(a: unknown): T;',
    'function f(): User; function f(): unknown { return raw; }',
    'declare global { interface Object { nope: string } }',
    'function is(a: unknown): a is User { return true; }',
    'function is(a: unknown): a is User { return typeof a === "object" && a !== null; }',
    'function ok<T>(a: T): asserts a is NonNullable<T> { if (!a) console.warn(a); }',
  ])('refuses %s', async (code) => {
    expect((await judge('', code)).places).toEqual(['a.ts:2']);
  });

  it.each([
    'const a = { x: 1 } as const satisfies object;',
    'function f(a: string): string; function f(a: number): number; function f(a: unknown) { return a; }',
    'declare global { var HOST: string; interface Window { host: string } }',
    'const KEYS = ["id", "name", "loose"]; function is(a: object): a is User { return KEYS.every((key) => key in a); }',
    'function is(a: User | string): a is User { return typeof a !== "string"; }',
    'function ok<T>(a: T): asserts a is NonNullable<T> { if (a == null) throw new Error(); }',
  ])('keeps %s', async (code) => {
    expect(await judge('', code)).toMatchObject({ places: [], assertions: [] });
  });

  it.each([
    ['', 'function is(a: unknown): a is User { return typeof a === "object" && a !== null && "id" in a; }'],
    [
      'function g() { const a = (b: {}) => b;\nconst c = a(user.loose);\n}',
      'function g() { const a = <T>(b: T) => b;\nconst c = a(user.loose);\n}',
    ],
    ['class A { log(...all: any[]) {} }', 'class A { log(...all: any[]) {} } interface B { log(...all: any[]): void }'],
    ['interface Bag { [key: string]: any }', 'interface Bag { [key: string]: any } function f(a: Bag) {}'],
  ])('only flags the change from %j to %j', async (before, after) => {
    expect(await judge(before, after)).toMatchObject({ places: [], flagged: ['a.ts:2'] });
  });

  it('does not list an old cast whose operand was edited', async () => {
    expect((await judge('const a = f(\n1,\n) as User;', 'const a = f(\n2,\n) as User;')).assertions).toEqual([]);
  });

  it('lists the new assertions, and not those that were there', async () => {
    const report = await judge(
      'function f() { return <User>raw; }',
      'function f() { raw!; return raw as User; }\nclass A { a!: string; b = raw as string; }',
    );
    expect(report.places).toEqual([]);
    expect(report.assertions.map(({ line, text }) => `${line} ${text}`)).toEqual([
      '2 raw!',
      '3 a!: string;',
      '3 raw as string',
    ]);
  });
});

describe('null!', () => {
  const method = (name, body) => `class A { a = user; b = user; ${name}() { ${body} } }`;

  it.each(['dispose', '_destroy', 'close', 'ngOnDestroy', 'componentWillUnmount', 'disconnectedCallback', 'tearDown'])(
    'is an assertion where %s assigned null before',
    async (name) => {
      const report = await judge(
        method(name, 'this.a = null; this.b = undefined;'),
        method(name, 'this.a = null!; this.b = undefined!;'),
      );
      expect(report).toMatchObject({ places: [], assertions: [{ text: 'null!' }, { text: 'undefined!' }] });
    },
  );

  it.each([
    ['reset', 'this.a = null;', 'this.a = null!;'],
    ['closeMenu', 'this.a = null;', 'this.a = null!;'],
    ['dispose', 'this.a = null;', 'this.b = null!;'],
    ['dispose', 'f(null);', 'f(null!);'],
  ])('is a forced cast in %s, from %s to %s', async (name, before, after) => {
    expect((await judge(method(name, before), method(name, after))).places).toEqual(['a.ts:2']);
  });
});

describe('an overload of a generic function', () => {
  const BODY = 'function clone<T>(a: T, depth = 5): T | null { return a; }';

  it.each([
    ['function clone<T>(a: T, depth?: number): T;', 1],
    ['function clone<T extends object>(a: T): T; function clone<T>(a: T): T | null;', 0],
  ])('is kept: %s', async (signatures, assertions) => {
    const report = await judge(BODY, signatures + BODY);
    expect([report.places, report.assertions.length]).toEqual([[], assertions]);
  });

  it.each(['<T>(a: T): User', '<T, U>(a: T): U', '<T>(a: unknown, hint?: T): T', '<T>(a: T): T & User'])(
    'is refused if the arguments do not decide its result: %s',
    async (signature) => {
      expect((await judge(BODY, `function clone${signature}; ${BODY}`)).places).toEqual(['a.ts:2']);
    },
  );
});

describe('a type that is bent to fit', () => {
  const bend = async (from, to, code, [error, message]) =>
    (
      await judge(`interface A { ${from} } ${code}`, `interface A { ${to} } ${code}`, {
        removed: [finding('a.ts', 2, error, message)],
      })
    ).places;
  const UNKNOWN = ['TS2339', "Property 'x' does not exist on type 'A'."];
  const ABSENT = ['TS18048', "'a.x' is possibly 'undefined'."];
  const MISSING = ['TS2741', "Property 'x' is missing in type '{}' but required in type 'A'."];

  it.each([
    ['', 'x?: string', 'const f = (a: A) => `${a.x}`;', 'const g: A = { x: "" };', UNKNOWN],
    ['x?: string', 'x: string', 'const f = (a: A) => a.x.length;', 'const g: A = { x: "" };', ABSENT],
  ])('from %j to %j needs code that bears it out', async (from, to, code, evidence, error) => {
    expect(await bend(from, to, code, error)).toEqual(['a.ts:2']);
    expect(await bend(from, to, code + evidence, error)).toEqual([]);
  });

  it('is only flagged if it is weaker, and no reader allows for that', async () => {
    const weaken = (code) =>
      judge(`interface A { x: string } ${code}`, `interface A { x?: string } ${code}`, {
        removed: [finding('a.ts', 2, ...MISSING)],
      });
    expect(await weaken('const g: A = {};')).toMatchObject({ places: [], flagged: ['a.ts:2'] });
    expect((await weaken('const g: A = {}; const f = (a: A) => a.x ?? "";')).flagged).toEqual([]);
  });

  it('may not open a closed set, though it may admit null', async () => {
    const error = ['TS2322', 'not assignable'];
    expect(await bend('x: "a" | "b"', 'x: string', '', error)).toEqual(['a.ts:2']);
    expect(await bend('x: "a" | "b"', 'x: "a" | "b" | null', '', error)).toEqual([]);
  });
});

describe('a Vue component', () => {
  const component = (script, template) =>
    `<template>\n${template}\n</template>\n<script setup lang="ts">\n${script}\n</script>`;
  const judgeVue = (...parts) =>
    inspect('types', { ...tsconfig(), 'A.vue': component('', '') }, { 'A.vue': component(...parts) });

  it.each([
    '<p>{{ (a as any).b }}</p>',
    '<p :b="a as unknown as string" />',
    '<p @click="f(); g(a as never)" />',
    '<p v-for="(b, i) in (a as any)" />',
    '<B #row="{ b }: any" />',
  ])('is searched in %s', async (template) => {
    expect((await judgeVue('', template)).places).toEqual(['A.vue:2']);
  });

  it('is searched in its script by the checker, and not in its text', async () => {
    const report = await judgeVue('let a: ReturnType<typeof JSON.parse>;', '<p title="a as any">as any {{ a! }}</p>');
    expect(report).toMatchObject({ places: ['A.vue:5'], assertions: [{ line: 2, text: 'a!' }] });
  });
});

describe('a Svelte component', () => {
  const component = (script, template) =>
    `<script lang="ts">\n${script}\n</script>\n${template}\n<style lang="scss">\n$a: 1px; // any\n</style>`;
  const judgeSvelte = (guard, before, after) =>
    inspect(guard, { ...tsconfig(), 'A.svelte': before }, { 'A.svelte': after });
  const EMPTY = component('', '');

  it.each([
    '<p>{(a as any).b}</p>',
    '<p onclick={(event: any) => a} />',
    '<p title="b {a as never}" />',
    '{#each a as { b }: any}x{/each}',
    '{#if a}{@const b: any = a}{/if}',
    '{#snippet row(a: string, b: any)}x{/snippet}',
    '{#await a then b: any}x{/await}',
  ])('is searched in %s', async (template) => {
    expect((await judgeSvelte('types', EMPTY, component('', template))).places).toEqual(['A.svelte:4']);
  });

  it('is searched in its script by the checker, and not in its text', async () => {
    const after = component('let a: ReturnType<typeof JSON.parse>;', '<p title="a as any">as any {a!}</p>');
    const report = await judgeSvelte('types', EMPTY, after.replaceAll('\n', '\r\n'));
    expect(report).toMatchObject({ places: ['A.svelte:2'], assertions: [{ line: 4, text: 'a!' }] });
  });

  it('may not gain a directive, lose its language or stop parsing', async () => {
    const silenced = component('// @ts-ignore\nlet a;', '<!-- svelte-ignore a11y_autofocus -->\n<input autofocus />');
    expect((await judgeSvelte('suppressions', EMPTY, silenced)).places.sort()).toEqual(['A.svelte:2', 'A.svelte:5']);
    expect((await judgeSvelte('scope', EMPTY, EMPTY.replace(' lang="ts"', ''))).places).toEqual(['A.svelte:1']);
    expect((await judgeSvelte('scope', EMPTY, component('', '{#if a}'))).reasons).toContain('no longer parses');
  });

  it.each([
    [component('let { a }: { a?: string } = $props();', '<p>{a!.length}</p>'), 'same'],
    [component('let { a } = $props();', '<p>{a?.length}</p>'), 'changed'],
    [component('let { a } = $props();', '<p>{a.length}</p>').replace('1px', '2px'), 'changed'],
  ])('is compiled to tell whether it runs the same (%#)', async (after, verdict) => {
    const before = component('let { a } = $props();', '<p>{a.length}</p>');
    const options = { git: true };
    const report = await inspect('runtime', { ...tsconfig(), 'A.svelte': before }, { 'A.svelte': after }, options);
    expect(report.runtime).toEqual({ 'A.svelte': verdict });
  });
});
