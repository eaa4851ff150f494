import { expect, test } from 'vitest';
import { withoutNeedless } from '../../packages/metrics/src/evidence/needless.ts';
import { tsconfig } from '../guards/attempt.js';
import { contextFor, temporaryFolder, writeFiles } from '../support/folder.js';
import { changeOf } from '../support/hunks.js';

const START = `import type { Lone, Used } from './types';
declare const s: string, maybe: string | undefined, loose: any, list: string[], used: Used, o: { a: string; b?: { c: 1 } };
declare function make<T>(): T;
declare function text(): string;
`;

/** `«…»` is an assertion that the run added and that goes, `‹…›` one that it added and that stays. */
const LINES = [
  's«!».length + maybe‹!›.length;',
  'if (maybe) maybe«!».length;',
  'text()«!» + o«!».a«!»;',
  'o.b?.c‹!›;',
  '«(»s« as string)».length;',
  '«<string>»text();',
  'used« as Used»;',
  'used.lone‹ as Lone›;',
  'loose‹ as string›;',
  'loose‹!›;',
  'make()‹ as string›;',
  '[]‹ as string[]›;',
  's‹ as string | undefined›;',
  'let late: string; list.map((it) => (late = it)); late‹!›;',
  'list[0]‹!›;',
  'return <T>(it: T) => it‹!›;',
  's‹ /* why */ as string›;',
  'return(s« as string»);',
  's!.length;',
  's!.length + s‹!›.length;',
];

async function pruned(before, after, options) {
  const cwd = temporaryFolder();
  const types = 'export interface Lone { a: 1 }\nexport interface Used { lone: Lone }';
  writeFiles(cwd, { ...tsconfig(options), 'types.ts': types, 'a.ts': after });
  const changes = [changeOf({ path: 'a.ts', oldPath: 'a.ts', before, after })];
  return (await withoutNeedless({ ...contextFor(cwd), changes, readings: [], checks: [] })).get('a.ts');
}

test('only a new assertion on a value that has the type already is taken out', async () => {
  const text = START + LINES.map((line, at) => `export function f${at}() {\n  ${line}\n}\n`).join('');
  const without = (pattern) => text.replace(pattern, '').replace(/[«»‹›]/g, '');
  const result = await pruned(without(/«.*?»|‹.*?›/g), without(/$^/), { noUncheckedIndexedAccess: true });
  expect(result).toBe(without(/«.*?»/g));
});

test("the options are the project's own", async () => {
  expect(await pruned(`${START}list[0];`, `${START}list[0]!;`)).toBe(`${START}list[0];`);
});

test("the user's assertion stays, even if its operand was edited", async () => {
  expect(await pruned(`${START}s!.length;`, `${START}o.a!.length;`)).toBeUndefined();
});
