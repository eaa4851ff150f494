import { describe, expect, it } from 'vitest';
import { finding, inspect, tsconfig } from './attempt.js';

const placesOf = async (guard, before, after, options = {}) => {
  const { path = 'a.ts' } = options;
  const files = { ...tsconfig(), [path]: `${before.join('\n')}\n` };
  return (await inspect(guard, files, { [path]: `${after.join('\n')}\n` }, options)).places;
};

describe('an objection is on the hunk to blame', () => {
  it('not on an old twin further down', async () => {
    const lines = (first) => ['function f(a: {}) {', first, 'f(1);', '(a as any).b;', '}'];
    expect(await placesOf('types', lines('a.b;'), lines('(a as any).b;'))).toEqual(['a.ts:2']);
  });

  it('at the end of a cast that begins with an honest edit', async () => {
    const before = ['const a = {', 'b: 1,', '};'];
    expect(await placesOf('types', before, ['const a: {} = {', 'b: 1,', '} as never;'])).toEqual(['a.ts:3']);
  });

  it("in a function's body, not on its first line", async () => {
    const lines = (body) => ['export function f(a: number) {', body, '}'];
    expect(await placesOf('shortcuts', lines('return a.b;'), lines('return 0;'))).toEqual(['a.ts:2']);
  });

  it('where each statement was removed', async () => {
    const before = ['function f(a) {', 'save(a.x);', 'keep(a);', 'keep(1);', 'send(a.y);', 'keep(2);', '}'];
    const after = ['// One.', '// Two.', ...before.filter((line) => !line.includes('a.'))];
    const removed = [finding('a.ts', 2, 'TS2339'), finding('a.ts', 5, 'TS2339')];
    expect(await placesOf('shortcuts', before, after, { removed })).toEqual(['a.ts:4', 'a.ts:6']);
  });

  it('where an export was removed, or on the last line if nothing follows', async () => {
    const before = ['export const a = f(1);', 'export const b = [];', 'export const c = g(2);'];
    expect(await placesOf('scope', before, ['export const b = [];'])).toEqual(['a.ts:1', 'a.ts:1']);
    expect(await placesOf('scope', before, ['//', '//', before[0], before[2]])).toEqual(['a.ts:4']);
  });

  it('where `@ts-check` was', async () => {
    const options = { path: 'a.js' };
    expect(await placesOf('suppressions', ['// Mine.', '// @ts-check', 'f();'], ['// Mine.', 'f();'], options)).toEqual(
      ['a.js:2'],
    );
  });
});
