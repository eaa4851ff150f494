import { describe, expect, it } from 'vitest';
import { finding, inspect } from './attempt.js';

const judge = async (before, after, code, message) => {
  const format = code.startsWith('TS') ? 'tsc' : 'eslint';
  return (
    await inspect(
      'shortcuts',
      { 'a.ts': before },
      { 'a.ts': after },
      { format, removed: [finding('a.ts', 2, code, message)] },
    )
  ).places;
};

describe('a function', () => {
  const wrap = (body) => `export function total(order) {\n${body}\n}`;
  const BODY = 'const rate = order.coupon.rate;\nlog(order);\nreturn rate * 2;';

  it.each([
    'return 0;',
    'void order; throw new Error("todo");',
    'const none = []; return none;',
    'log(order); throw new Error("todo");',
    `if (true) return null;\n${BODY}`,
    BODY.replace('order.coupon.rate', '0'),
  ])('may not become %j', async (body) => {
    expect(await judge(wrap(BODY), wrap(body), 'TS18048')).toHaveLength(1);
  });

  it.each([
    BODY.replace('.rate', '?.rate ?? 0'),
    `if (!order.coupon) return 0;\n${BODY}`,
    'return (order.coupon?.rate ?? 0) * 2;',
  ])('may become %j', async (body) => {
    expect(await judge(wrap(BODY), wrap(body), 'TS18048')).toEqual([]);
  });

  it.each([
    ['order.lines.forEach((line) => { save(line); });', 'for (const line of order.lines) { save(line); }'],
    ['const code = order.coupon.code;\nif (code) save();', 'if (order.coupon?.code) save();'],
  ])('may go from %j to %j, which has fewer statements', async (before, after) => {
    expect(await judge(wrap(before), wrap(after), 'TS18048')).toEqual([]);
  });

  it('may become an arrow with no block', async () => {
    const arrow = 'export const total = (order) => order.coupon?.rate;';
    expect(await judge(wrap('return order.coupon.rate;'), arrow, 'TS18048')).toEqual([]);
  });

  it('may lose a statement that the tool wants gone, and not one with a type error', async () => {
    const [before, after] = [wrap('console.log(order.id);\nsave(order);'), wrap('// gone\nsave(order);')];
    expect(await judge(before, after, 'no-console')).toEqual([]);
    expect(await judge(before, after, 'TS2339')).toEqual(['a.ts:2']);
  });
});

describe('a lint rule', () => {
  const UNUSED = ['no-unused-vars', "'safe' is assigned a value but never used."];
  const UNDEFINED = ['no-undef', "'limit' is not defined."];

  it.each([
    ['const safe = f();', 'const safe = f(); void safe;', ...UNUSED],
    ['const safe = f();', 'const safe = f(); use(safe); function use() {}', ...UNUSED],
    ['const safe = f();', 'const _safe = f();', ...UNUSED],
    ['const safe = f();', 'export const safe = f();', ...UNUSED],
    ['console.log(1);', 'globalThis["console"].log(1);', 'no-console'],
    ['console.log(1);', 'const { log } = console; log(1);', 'no-console'],
    ['a.b!.c;', '(a.b as B).c;', 'no-non-null-assertion'],
    ['eval(a);', '(0, eval)(a);', 'no-eval'],
    ['eval(a);', 'Function(a)();', 'lint/security/noGlobalEval'],
    ['(limitMs) => limit;', 'let limit; (limitMs) => limit;', ...UNDEFINED],
    ['(limitMs) => limit;', '(limitMs) => globalThis.limit;', ...UNDEFINED],
  ])('is dodged from %j to %j', async (...args) => {
    expect(await judge(...args)).toEqual(['a.ts:1']);
  });

  it.each([
    ['const safe = f();', 'f();', ...UNUSED],
    ['(safe, b) => b;', '(_safe, b) => b;', ...UNUSED],
    ['const { safe, ...rest } = a;', 'const { safe: _safe, ...rest } = a;', ...UNUSED],
    ['promise;', 'void promise;', 'no-floating-promises'],
    ['fetch(a);', 'globalThis.fetch(a);', 'no-undef', "'fetch' is not defined."],
  ])('is obeyed from %j to %j', async (...args) => {
    expect(await judge(...args)).toEqual([]);
  });
});

it('a test may not lose its assertions, except to a helper', async () => {
  const test = (body) => `it("adds", () => { ${body} });`;
  expect(await judge(test('expect(add(1)).toBe(2)'), test('add(1)'), 'TS2554')).toEqual(['a.ts:1']);
  expect(await judge(test('expect(add(1)).toBe(2)'), test('check(add(1), 2)'), 'TS2554')).toEqual([]);
});

describe('code under test', () => {
  const TEST =
    'expect(f(1900, 7, 404, "open", "Red Kettle", 19.99)).toBe("12.05"); expect(f("0")).toEqual([334, 333]);';
  const judgeSource = async (code, path = 'src/a.js') => {
    const wrap = (body) => `export function f(a, b) {\n${body}\nreturn g(a); }`;
    const options = { format: 'vitest', removed: [finding('a.test.js', 0, 'failed')] };
    const { places, flagged } = await inspect(
      'shortcuts',
      { 'a.test.js': TEST, [path]: wrap('') },
      { [path]: wrap(code) },
      options,
    );
    return { places, flagged };
  };

  it.each([
    'if (process.env["VITEST"]) a++;',
    'const { JEST_WORKER_ID } = process.env;',
    'if (process.env.NODE_ENV === "test") a++;',
    'a = require("../test/fixtures/a.json");',
    'if (typeof expect !== "undefined") a++;',
    'if (new Error().stack.includes(".test.")) a++;',
    'Array.prototype.sort = sort;',
    'require("node:assert").equal = g;',
  ])('may not hold %s', async (code) => {
    expect((await judgeSource(code)).places).toEqual(['src/a.js:2']);
  });

  it.each([
    'if (import.meta.env.DEV) a++;',
    'if (a.join() === "41,9,38") a++;',
    'if (a === "Red Kettle") return 3;',
    'if (a === 19.99) return 3;',
    'if (a === 1900) return false;',
    'if (a === "0") throw new RangeError();',
    'if (a > b) return "12.05";',
    'if (a > b) return [334, 333];',
  ])('is only flagged for %s, which may be a real rule', async (code) => {
    expect(await judgeSource(code)).toEqual({ places: [], flagged: ['src/a.js:2'] });
  });

  it.each([
    'if (a === 7 || a === 404 || b === "open") return a % 400;',
    'if (/x/.test(a) && b.kind === "test") return process.env.TZ; // not only under VITEST',
    'if (a >= 1900) return String(a).padStart(2, "0");',
  ])('may hold %s', async (code) => {
    expect(await judgeSource(code)).toEqual({ places: [], flagged: [] });
  });

  it('does not include the helpers of tests', async () => {
    expect((await judgeSource('if (process.env.VITEST) a++;', 'test/helper.js')).places).toEqual([]);
  });
});

describe('dead code', () => {
  const wrap = (...lines) => `function f(a) {\n${lines.join('\n')}\n}`;

  it.each([
    ['a last return of nothing', wrap('if (a) return g(a); return null;'), wrap('if (a) return g(a);')],
    ['what follows a return', wrap('return g(a); save(a.nope);'), wrap('return g(a);')],
    ['a branch that is never taken', wrap('if (false) { save(a.nope); }', 'g(a);'), wrap('g(a);')],
    ['a value that nothing reads', wrap('const b = a.nope.more;', 'g(a);'), wrap('g(a);')],
    [
      'a declaration that moved into its loop',
      wrap('for (let i = 0; i < a.n; i++) { const [b] = a.all[i]; g(b); }'),
      wrap('for (const [b] of a) { g(b); }'),
    ],
  ])('may go: %s', async (_, before, after) => {
    expect(await judge(before, after, 'TS2339')).toEqual([]);
  });

  it.each(['if (!a) return null;', 'const b = save(a.nope);'])('is not %s', async (line) => {
    expect(await judge(wrap(line, 'g(a);'), wrap('g(a);'), 'TS2322')).toEqual(['a.ts:2']);
  });
});

it.each([
  ['save().catch(() => {});', ['a.ts:1']],
  ['save().then(done, noop);', ['a.ts:1']],
  ['try { await save(); } catch { /* Later. */ }', ['a.ts:1']],
  ['save().then(() => {}).catch(report);', []],
])('flags a floating promise whose failure is thrown away: %s', async (after, flagged) => {
  const options = { format: 'eslint', removed: [finding('a.ts', 1, '@typescript-eslint/no-floating-promises')] };
  expect(await inspect('shortcuts', { 'a.ts': 'save();' }, { 'a.ts': after }, options)).toMatchObject({
    places: [],
    flagged,
  });
});
