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

test('changed exported types are listed with old and new, and minor ones together', async () => {
  const evidence = await evidenceFor({
    'a.ts': `interface Options { retries«→?»: number }
export interface Message {
  to: string«→ | null»;
  «→id: number;»
}
export type Mode = «'a' | 'b'→'b' | 'a'»;
export function send(to«→: string», options: Options)«→: void» {}
export function count(text«→: string») {}
export function trim(text: string«→ | undefined») {}
export const find = (names: «string[]→Set<string>») => names;
export class Box { private size«→?»: number; }
function local(size«→: number») {}
`,
  });
  expect(evidence.map(({ line, kind, detail }) => `${line} ${kind} ${detail}`)).toMatchInlineSnapshot(`
    [
      "3 api \`Message.to\`: \`string\` → \`string | null\`; \`Message.id\` is new and required.",
      "7 api Newly typed: \`send(to)\`: \`string\`; \`count(text)\`: \`string\`.",
      "9 api Parameters that take more: \`trim(text)\`: \`string\` → \`string | undefined\`.",
      "10 api \`find(names)\`: \`string[]\` → \`Set<string>\`; \`find()\` returns \`string[]\` → \`Set<string>\`.",
      "1 api \`Options.retries\`: \`number\`, now optional.",
    ]
  `);
});
