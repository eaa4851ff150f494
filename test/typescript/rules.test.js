import { describe, expect, test } from 'vitest';
import { Project, tsconfig } from './project.js';

// In these sources, codefix is to add what stands in «» and to remove what stands in ‹›.
const before = (source) => source.replace(/«[^»]*»/g, '').replace(/[‹›]/g, '');
const after = (source) => source.replace(/‹[^›]*›/g, '').replace(/[«»]/g, '');

/** One project for a whole table keeps this quick. Each case is a file of its own. */
async function fixAll(cases, options, extension = 'ts') {
  const paths = Object.keys(cases).map((_, index) => `case${index}.${extension}`);
  const sources = Object.values(cases).map((source) => `${source}\nexport {};\n`);
  const project = new Project(Object.fromEntries(paths.map((path, at) => [path, before(sources[at])])), options);
  const failing = new Set((await project.findings()).map(({ file }) => file));
  await project.sweep();
  for (const [at, name] of Object.keys(cases).entries()) {
    expect.soft(failing, `${name} has no error to begin with`).toContain(paths[at]);
    expect.soft(project.read(paths[at]), name).toBe(after(sources[at]));
  }
}

describe('null and undefined', () => {
  test('are declared where the code uses them', () =>
    fixAll({
      variable: 'let a: string« | null» = null;',
      'function type': 'let a: «(»() => void«) | null» = null;',
      'both, on a function type': 'let a: «(»() => void«) | null | undefined» = null; a = undefined;',
      element: 'const a: «(»string« | null)»[] = []; a.push(null); a[0] = null;',
      'value of a map': 'const a: Map<string, number« | null»> = new Map(); a.set("k", null);',
      'return type': 'function f(a: boolean): string« | undefined» { if (a) return; return "x"; }',
      'async return type': 'async function f(): Promise<string« | null»> { return null; }',
      'missing return': 'function f(a: boolean): string« | undefined» { if (a) return "x"; }',
      'property of a literal': 'interface A { b: { c: number« | null» } } const a: A = { b: { c: null } };',
      'parameter that copes': 'function f(a: string« | null») { return a ? 1 : 0; } f(null);',
      'variable that is tested before it is set':
        'function f(a: boolean) { let b: string« | undefined»; if (a) b = "x"; return b ? 1 : 0; }',
      'deleted property': 'interface A { b«?»: string } function f(a: A) { delete a.b; }',
      'cast of null': 'interface A { b: string | null } const a: A = { b: null‹ as string› };',
      'along the flow': `interface Store { get(): string« | null» }
        class Memory implements Store {
          private value: string« | null» = null;
          get(): string« | null» { return this.value; }
          clear() { this.value = null; }
        }
        function show(text: string« | null») { return text ?? ''; }
        function read(store: Store) { return show(store.get()); }`,
      'parameter whose type is tested':
        'function f(a: number« | undefined») { return typeof a === "number"; } function g(b?: number) { return f(b); }',
      'default value': 'function f(a: string« | null» = null) { return a ?? ""; }',
      'a callback': `declare function on(f: (a: Date | null) => void): void;
        let last: Date« | null» = new Date();
        const keep = (a: Date« | null») => { last = a; };
        on(keep);`,
      'parameter with a default case':
        'function f(a: string« | undefined») { return a === "x" ? 1 : 0; } function g(b?: string) { return f(b); }',
      'an override too': `class A { set(a: string« | null») {} }
        class B extends A { set(a: string« | null») { return a?.length; } }
        new A().set(null);`,
    }));

  test('are left alone where that would expose as much, or would not be true', () =>
    fixAll(
      {
        'only emptied at the end':
          'class A { b = ""; c: string = ""; f() { return this.c.length + this.c.length; } end() { this.c = null; } }',
        'parameter that does not cope': 'function f(a: string) { return a.length; } f(null); f(null); f(null);',
        'override that does not cope':
          'class A { set(a: string) {} } class B extends A { set(a: string) { return a.length; } } new A().set(null);',
        'parameter that would be printed':
          'function f(a: string) { return `#${a}`; } function g(b?: string) { return f(b); }',
        'parameter that is only compared':
          'function f(a: number, b: number) { return a === b; } function g(c?: number) { return f(c, 1); }',
        'callback that does not cope':
          'declare function on(f: (a: Date | null) => void): void; on((a: Date) => a.getTime());',
        'a constructor that others supply': 'interface A { new (a: string): Date } const f = (B: A) => new B(null);',
        'a predicate': 'function f(a?: boolean): boolean { return a; }',
        'an interface that one writer fails': 'interface A { b: Date } const f = (b?: Date): A => ({ b });',
        'an index that is in range': 'function f(a: string[]): string { return a[a.length - 1]; }',
        'an option with a default':
          'interface O { size?: number } interface S { size: number } const f = (o: O): S => ({ size: o.size });',
        'a switch over all cases': 'function f(a: string): number { switch (a) { case "x": return 1; } }',
        'a cast that gives a type': 'const config = { name: null as string };',
        'an ambient function': 'declare function f(a: string): void; f(null);',
        'another mismatch': 'let a: string = 1;',
      },
      { noUncheckedIndexedAccess: true },
    ));
});

describe('fields', () => {
  test('are optional if they start out unset, and required if they never are', () =>
    fixAll({
      tested: 'class A { b«?»: string; f() { return this.b ? 1 : 0; } }',
      'tested through a copy': 'class A { b«?»: string; f() { const b = this.b; return b && b.length; } }',
      'tested after destructuring': 'class A { b«?»: string; f() { const { b } = this; return b ? 1 : 0; } }',
      'set later': 'class A { private b«?»: number; f() { this.b = 1; } }',
      'set under a condition':
        'class A { b«?»: string; constructor(c: boolean) { if (c) this.b = ""; } f() { return this.b ?? ""; } }',
      'with its interface':
        'interface I { b«?»: string } class A implements I { b«?»: string; c«?»: string; f() { return this.b || this.c || ""; } }',
      'never empty': 'class A { b‹?›: string[] = []; f() { return this.b.length; } }',
      'typed by an option':
        'interface O { b?: string[] } class A { b: «NonNullable<»O["b"]«>» = []; f() { return this.b.length; } }',
      'a parameter that all pass': 'function f(a‹?›: string) { return a.length; } f("x");',
    }));

  test('are left alone if they are always set, or by someone else', () =>
    fixAll(
      {
        'by an init method':
          'class A { b: string; constructor() { this.reset(); } reset() { this.b = ""; } f() { return this.b ? 1 : 0; } }',
        "by the base's constructor": `class A { constructor() { this.load(); } load() {} }
          class B extends A { b: string; load() { this.b = ""; } f() { return this.b ? 1 : 0; } }`,
        'by a subclass': 'class A { b: string; } class B extends A { constructor() { super(); this.b = ""; } }',
        'by a life-cycle hook': 'class A { b: string; ngOnInit() { this.b = ""; } }',
        'on the prototype': 'class A { b: string; f() { return this.b ? 1 : 0; } } A.prototype.b = "";',
        'by a decorator':
          'const Column = (a: object, b: string) => {}; class A { @Column b: string; f() { return this.b ? 1 : 0; } }',
        'by reflection': 'class A { b: string; constructor(c: object) { Object.assign(this, c); } }',
        'declared again': 'class A { b: object = {}; } class B extends A { b: Date; f() { return this.b ? 1 : 0; } }',
        'emptied somewhere': 'class A { b?: string = ""; f() { return this.b.length; } g() { this.b = undefined; } }',
        'a parameter that one omits': 'function f(a?: string) { return a.length; } f("x"); f();',
      },
      { experimentalDecorators: true, useDefineForClassFields: false },
    ));
});

describe('missing types', () => {
  test('are inferred from the code', () =>
    fixAll({
      callers: 'function f(a«: number | string», b«: Date») { return [a, b]; } f(1, new Date()); f("x", new Date());',
      'callers of callers':
        'function f(a«: Date») { return g(a); } function g(b«: Date») { return [b]; } f(new Date());',
      arithmetic: 'export const f = «(»a«: number)» => a * 2;',
      lists: 'export function f(a«: number[][]») { return a[0][0] * 2; }',
      'use as a callback': 'function f(a«: string») { return [a]; } ["x"].map(f);',
      'rest parameter': 'function f(...a«: number[]») { return a; } f(1, 2);',
      'base method': 'class A<T> { f(a: T) {} } class B extends A<Date> { f(a«: Date») {} }',
      implementations: `interface I { f(a«: Date»)«: void»; g()«: Promise<void>» }
        abstract class A { abstract h()«: number» }
        class B extends A implements I { f(a: Date) {} async g() {} h() { return 1; } }`,
      key: 'interface A { b: 1; c: 1 } function f(a: A, key«: keyof A») { return a[key]; } f({ b: 1, c: 1 }, "b");',
      JSDoc: '/** @param {Array<String>} a */\nexport function f(a«: string[]») { return a; }',
      pattern:
        'function f({ a, b = 1, c }«: { a: string; b?: number; c?: boolean }») { return [a, b, c]; } f({ a: "x" }); f({ a: "y", c: true });',
      field: 'class A { private b«: number[]» = []; f() { this.b.push(1); } }',
      'list in a closure': 'const a«: string[]» = []; const f = () => a.join(); a.push("x");',
      'nested lists': 'const a«: number[][]» = [[], []]; a[0][0] = 1;',
      'variable in a closure': 'let a«: Date | null» = null; const f = () => a?.getTime(); a = new Date();',
      ref: 'const ref = <T>(value: T) => ({ value }); const a = ref«<Date | null>»(null); a.value = new Date();',
      state: `const useState = <S>(value: S): [S, (next: S) => void] => [value, () => {}];
        const [a, setA] = useState«<Date[]>»([]); setA([...a, new Date()]);`,
      'lookup table': 'const a«: Record<string, number>» = { b: 1, c: 2 }; export const f = (key: string) => a[key];',
      counter: 'function f(key: string) { const a«: Record<string, number>» = {}; a[key] = (a[key] || 0) + 1; }',
    }));

  test('are not guessed', () =>
    fixAll({
      'no evidence': 'export function f(a) { return a; }',
      'a caller that passes anything': 'function f(a) { return [a]; } f(1); f(JSON.parse(""));',
      'callers that disagree': 'function f(a) { return [a]; } f(1); f(new Date());',
      'a function that takes more': 'function f(a) { return typeof a === "string" ? 0 : 1; } f(1);',
      'no implementation': 'export interface I { f(a); }',
      'implementations that disagree':
        'interface I { f(); } class A implements I { f() {} } class B implements I { f() { return 1; } }',
      'what one implementation happens to return':
        'interface I { f(); } class A implements I { f() { return new Date(); } }',
      'any string as a key':
        'function f(a: Date, key) { return a[key]; } export const g = (b: string) => f(new Date(), b);',
      'a conversion': 'export function f(a) { return +a * 2; }',
      'dates or numbers': 'export function f(a, b) { return a - b; }',
      'a list that may start otherwise': 'export function f(a) { return a[1] * a[2]; }',
      'hidden any': 'type Bag = Record<string, any>; function f(a) { return [a]; } declare const bag: Bag; f(bag);',
      'an empty object': 'function f(a) { return [a]; } f({});',
      'a huge literal':
        'function f(a) { return [a]; } f({ first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6 });',
      'wrong JSDoc': '/** @param {string} a */\nexport function f(a) { return a.getTime(); }',
      'a table whose keys are a type':
        'const a = { b: 1 }; export type Key = keyof typeof a; export const f = (key: string) => a[key];',
      'a table of mixed values': 'const a = { b: 1, c: new Date() }; export const f = (key: string) => a[key];',
    }));

  test('of props come from JSX', () =>
    fixAll(
      {
        props:
          'function Card({ title, size }«: { title: string; size?: number }») { return null; }\nconst a = <Card title="x" />, b = <Card title="y" size={1}></Card>;',
      },
      { jsx: 'preserve' },
      'tsx',
    ));

  test('that are global aliases keep their plain name', async () => {
    const source = 'export const show = (user«: User») => [user];\nexport const f = (user: User) => show(user);\n';
    const project = new Project({
      'show.ts': before(source),
      'user.ts': 'export interface User { name: string }',
      'auto.d.ts': "declare global { export type { User } from './user'; import('./user') }\nexport {};",
    });
    await project.sweep();
    expect(project.read('show.ts')).toBe(after(source));
  });

  test("are imported in the file's own style", async () => {
    const show = 'export const show = (user«: User») => [user]';
    const sources = {
      apart: `\uFEFFimport type { Id } from './id'\r\nimport { count } from './user'«\r\nimport type { User } from './user'»\r\n\r\n${show}\r\n`,
      joined: `import { count«, type User» } from './user';\n${show};\n`,
      lines: `import {\n  count«,\n  type User»,\n} from './user';\n${show};\n`,
      first: `// Licence\n\n«import type { User } from './user';\n»/** Shows. */\n${show};\n`,
      directive: `'use client';\n«import type { User } from './user';\n»${show};\n`,
    };
    const names = Object.keys(sources);
    const project = new Project({
      ...Object.fromEntries(names.map((name) => [`${name}.ts`, before(sources[name])])),
      'id.ts': 'export type Id = string;',
      'user.ts': 'export interface User { name: string }\nexport const count = 1;',
      'main.ts': `import type { User } from './user'; declare const user: User;
        ${names.map((name) => `import { show as ${name} } from './${name}'; ${name}(user);`).join('\n')}`,
    });
    await project.sweep();
    for (const name of names) expect.soft(project.read(`${name}.ts`)).toBe(after(sources[name]));
  });
});

describe("the compiler's own fixes", () => {
  test('are applied where they only touch types', () =>
    fixAll(
      {
        override: 'class A { f() {} } export class B extends A { «override »f() {} }',
        constraint: 'interface A { a: 1 } type B<T extends A> = T; export type C<T« extends A»> = B<T>;',
        'nameless parameter': 'interface Config {} export type F = («config: »Config) => void;',
        'promise of nothing': 'export const a = new Promise«<void>»((resolve) => resolve());',
        'not one that adds a keyword': 'export function f() { await 1; }',
        'not one that removes code': 'export function f() { const a = Date.now(); }',
      },
      { noImplicitOverride: true, noUnusedLocals: true },
    ));

  test.each([
    [false, "import { b } from './b';\nexport const c = b;\n"],
    [true, "import { a, b } from './b';\nexport const c = b;\n"],
  ])(
    'remove an unused import only if it is not emitted (verbatimModuleSyntax: %s)',
    async (verbatimModuleSyntax, expected) => {
      const project = new Project({
        'tsconfig.json': tsconfig({ noUnusedLocals: true, verbatimModuleSyntax }),
        'a.ts': "import { a, b } from './b';\nexport const c = b;\n",
        'b.ts': 'export const a = 1, b = 2;',
      });
      await project.sweep();
      expect(project.read('a.ts')).toBe(expected);
    },
  );
});

test('a type that decorator metadata would turn into other JavaScript stays', () =>
  fixAll(
    {
      decorated:
        'const Column = (a: object, b: string) => {}; class A { @Column b: string = null; c: string« | null» = null; }',
    },
    { experimentalDecorators: true, emitDecoratorMetadata: true },
  ));
