import { expect, test } from 'vitest';
import { evidenceFor } from './attempt.js';

const PARAMETERS =
  'xs: number[], ys: number[], holes: (number | undefined)[], m: Map<string, number>, r: Record<string, number>, k: string, n: number, o: { p?: string }, f: (it?: unknown) => void';

const PROVEN = [
  'for (let i = 0; i < xs.length; i++) f(xs[i]¡);',
  'for (let i = 1, end = xs.length; i < end; i++) f(xs[i - 1]¡);',
  'for (let i = xs.length - 1; i >= 0; i--) f(xs[i]¡);',
  'for (let i = 0; i < xs.length; i++) for (let j = 0; j < i; j++) f(xs[j]¡);',
  'xs.forEach((_, i) => f(xs[i]¡));',
  'if (n < 0 || n >= xs.length) throw new Error(); f(xs[n]¡);',
  'const at = xs.indexOf(n); if (at !== -1) f(xs[at]¡);',
  'if (xs.length === 0) return; f(xs[xs.length - 1]¡);',
  'if (xs.length !== 2) return; f(xs[1]¡);',
  'while (xs.length) f(xs.pop()¡);',
  'for (const _ of ys) if (xs.length) f(xs.pop()¡);',
  'xs.push(1); f(xs.at(-1)¡);',
  'if (xs.length > 0) f([...xs].sort()[0]¡);',
  'if (m.has(k)) f(m.get(k)¡);',
  'if (!m.has(k)) m.set(k, 1); f(m.get(k)¡);',
  'for (const key of m.keys()) f(m.get(key)¡);',
  'for (const key of Object.keys(r)) f(r[key]¡);',
  'if (k in r) f(r[k]¡);',
  'r[k] ??= 0; f(r[k]¡);',
  "f(k.split(',')[0]¡);",
  'const match = /^(a)-(\\d+)$/.exec(k); if (match) f(match[2]¡);',
  '[o].filter((it) => it.p !== undefined).map((it) => it.p¡);',
  'if (o.p) xs.map(() => o.p¡);',
  'let v: number | undefined; if (n) v = 1; f(); if (n) f(v¡);',
  "const [head] = k.split(','); f(head¡);",
  'if (xs.length < 2) return; const [, second] = xs; f(second¡);',
  'if (xs.length) f(xs[Math.floor(Math.random() * xs.length)]¡);',
  "const cs = ['a', 'b']; ys.map((_, i) => cs[i % cs.length]¡);",
  'if (m.has(k)) f(m.get(k)«→ as number»);',
];

const UNPROVEN = [
  'for (let i = 0; i <= xs.length; i++) f(xs[i]¡);',
  'for (let i = 0; i < xs.length; i++) f(xs[i + 1]¡);',
  'for (let i = 0; i < xs.length; i++) f(xs[i - 1]¡);',
  'for (let i = 0; i < xs.length; i++) f(ys[i]¡);',
  'for (let i = 0; i < xs.length; i++) f(holes[i]¡);',
  'for (let i = 0; i < xs.length; i++) { i++; f(xs[i]¡); }',
  'for (let i = 0; i < xs.length; i++) { f(xs); f(xs[i]¡); }',
  'for (let i = 0, end = xs.length; i < end; i++) { f(xs[i]¡); xs.pop(); }',
  'for (var i = 0; i < xs.length; i++) f(() => xs[i]¡);',
  'if (n < xs.length) f(xs[n]¡);',
  'if (xs.length > 0 || n) f(xs[0]¡);',
  'if (xs.length > 0) { xs.pop(); f(xs.pop()¡); }',
  'if (xs.length > 0) for (const _ of ys) f(xs.pop()¡);',
  'if (xs.length > 0) { const drain = () => void (xs.length = 0); drain(); f(xs[0]¡); }',
  'if (xs.length > 0) { await 0; f(xs[0]¡); }',
  'if (xs.length > 0) f(xs.filter(Boolean)[0]¡);',
  'if (xs.length === 0) f(); f(xs[0]¡);',
  'if (m.has(k)) { m.clear(); f(m.get(k)¡); }',
  "if (m.has(k)) { k += 'x'; f(m.get(k)¡); }",
  'if (m.has(k)) ys.forEach((k) => f(m.get(String(k))¡));',
  'if (!m.has(k)) f(m.get(k)¡);',
  'if (n) m.set(k, 1); f(m.get(k)¡);',
  "f(k.split(',')[1]¡);",
  'const match = /^(a)?(b)$/.exec(k); if (match) f(match[1]¡);',
  '[o].filter((it) => it.p !== null).map((it) => it.p¡);',
  'if (o.p) f(() => o.p¡);',
  'let v: number | undefined; if (n) v = 1; n++; if (n) f(v¡);',
  'let v: number | undefined; if (n && k) v = 1; if (n) f(v¡);',
  "const [, tail] = k.split(','); f(tail¡);",
  'f(xs[Math.floor(Math.random() * xs.length)]¡);',
  "const cs = ['a', 'b']; f(cs[n % cs.length]¡);",
  'let late: number; ys.forEach((it) => (late = it)); f(late¡);',
  'f(JSON.parse(k)«→ as string»);',
];

test('an assertion is proven only where the code around it guarantees it', async () => {
  const cases = [...PROVEN, ...UNPROVEN];
  const text = cases.map((body, at) => `export async function f${at}(${PARAMETERS}) { ${body.replace('¡', '«→!»')} }`);
  const evidence = await evidenceFor({ 'a.ts': text.join('\n') });
  const casesOf = (kind) => evidence.filter((it) => it.kind === kind).map(({ line }) => cases[line - 1]);
  expect({ proven: casesOf('proven'), unproven: casesOf('unproven') }).toEqual({ proven: PROVEN, unproven: UNPROVEN });
  expect(evidence[0].detail).toBe('`xs[i]!` holds: the check `i < xs.length` on line 1 keeps the index within `xs`.');
});

test('a field is proven if the constructor always has it set', async () => {
  const evidence = await evidenceFor({
    'a.ts': `export class A {
  a«→!»: number;
  b«→!»: number;
  constructor() { this.reset(); }
  private reset() { this.a = 0; if (this.a) return; this.b = 0; }
}`,
  });
  expect(evidence.map(({ line, kind }) => `${line} ${kind}`)).toEqual(['2 proven', '3 unproven']);
});

test('assertions that rest on one declaration have one cause', async () => {
  const evidence = await evidenceFor({
    'model.ts': `export class Model<T> {
  node?: { id: number };
  names = new Map<string, string>();
  get(key: string): T | undefined;
  get(key: string, deep: true): T | undefined;
  get() { return undefined; }
}
export declare function option(): string | undefined;`,
    'a.ts': `import { Model, option as read } from './model';
export function f(a: Model<string>, b: Model<number>, key?: string) {
  a.get('x')«→!»;
  const held = b.get('y', true);
  held«→ as number»;
  const { node } = a;
  [node«→!», b.node«→!»];
  a.names.get(key«→!»)«→!»;
  read()«→!»;
}`,
    'b.ts': 'declare function option(): string | undefined;\nexport const b = option()«→!»;',
  });
  expect(evidence.map(({ cause }) => cause)).toMatchInlineSnapshot(`
    [
      "\`Model.get()\` gives a value",
      "\`Model.get()\` gives a value",
      "\`Model.node\` has a value",
      "\`Model.node\` has a value",
      "\`Model.names.get()\` gives a value",
      "\`f(key)\` has a value",
      "\`option()\` gives a value (model.ts)",
      "\`option()\` gives a value (b.ts)",
    ]
  `);
});
