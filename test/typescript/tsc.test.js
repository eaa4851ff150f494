import { describe, expect, test } from 'vitest';
import { command, tsc } from '../../dist/metrics.js';
import { contextFor, temporaryFolder } from '../support/folder.js';
import { Project, tsconfig } from './project.js';

const WRONG = 'export const a: string = 1;\n';
const measure = (files, options) => tsc(options).measure(contextFor(temporaryFolder(files)));

describe('tsc()', () => {
  test('lists the errors of a project', async () => {
    const reading = await measure({ 'tsconfig.json': tsconfig(), 'src/a.ts': `\n${WRONG}` });
    const message = "Type 'number' is not assignable to type 'string'.";
    expect(reading).toMatchObject({ kind: 'valid', value: 1, format: 'tsc', guidance: expect.stringContaining('any') });
    expect(reading.findings).toEqual([{ file: 'src/a.ts', line: 2, column: 14, code: 'TS2322', message }]);
  });

  test('follows references without a build, and counts a shared file once', async () => {
    const part = (rest) =>
      tsconfig({ composite: true, rootDir: '..', outDir: 'out' }, { include: ['.', '../shared'], ...rest });
    const files = {
      'my config/all.json': tsconfig({}, { files: [], references: [{ path: '../app' }, { path: '../tool' }] }),
      'lib/tsconfig.json': tsconfig({ composite: true, outDir: 'out' }),
      'lib/a.ts': WRONG,
      'app/tsconfig.json': part({ references: [{ path: '../lib' }] }),
      'app/b.ts': "import { a } from '../lib/a';\nexport const b: number = a;",
      'tool/tsconfig.json': part(),
      'shared/c.ts': WRONG,
    };
    const { findings } = await measure(files, { project: 'my config/all.json' });
    expect(findings.map(({ file }) => file)).toEqual(['lib/a.ts', 'app/b.ts', 'shared/c.ts']);
  });

  test.each([
    ['no tsconfig', { 'tsconfig.json': null }, /no tsconfig/],
    ['a syntax error', { 'b.ts': 'const = ;' }, /syntax error.*b\.ts:1/],
    ['broken JSON', { 'tsconfig.json': '{ "include": [' }, /configuration/],
    ['an unknown option', { 'tsconfig.json': tsconfig({ strcit: true }) }, /strcit/],
    ['missing types', { 'tsconfig.json': tsconfig({ types: ['absent'] }) }, /absent/],
    ['a missing reference', { 'tsconfig.json': tsconfig({}, { references: [{ path: 'gone' }] }) }, /gone/],
    ['no inputs', { 'a.ts': null }, /No inputs/],
    ['noCheck', { 'tsconfig.json': tsconfig({ noCheck: true }) }, /noCheck/],
  ])('is invalid with %s', async (_, files, reason) => {
    const reading = await measure({ 'tsconfig.json': tsconfig(), 'a.ts': WRONG, ...files });
    expect(reading).toEqual({ kind: 'invalid', reason: expect.stringMatching(reason) });
  });

  test('says that it leaves out Vue files', async () => {
    const { notices } = await measure({ 'tsconfig.json': tsconfig(), 'a.ts': '', 'A.vue': '<template />' });
    expect(notices).toEqual([expect.stringContaining('vue-tsc')]);
  });

  test('refuses a project that is no path', () => {
    expect(() => tsc({ project: ' ' })).toThrow(/path of a tsconfig/);
  });
});

describe('causes', () => {
  const files = {
    'node_modules/util-kit/index.d.ts': 'export declare function isNil(value: unknown): value is null;',
    'base.ts': 'export class Scale {\n  /** The output. */\n  range?: number[];\n  timer: number = 0;\n}',
    'a.ts': `import { isNil } from 'util-kit';
      import type { Scale } from './base';
      export function a(scale: Scale, size?: number) {
        const { range } = scale;
        scale.timer = null;
        if (!isNil(size)) return size * size * size;
        return range.length + range.length;
      }`,
    'b.ts': `import type { Scale } from './base';
      export function b(scale: Scale) {
        const range = scale.range;
        scale.timer = null;
        return Math.abs(range.length) + scale.range.length;
      }
      export const alone: string = 1;`,
  };

  test('group findings by their declaration, biggest payoff first, even in a dependency', async () => {
    const project = new Project(files);
    const findings = await project.findings();
    const causes = await tsc().causes({
      ...project.context,
      reading: { kind: 'valid', format: 'tsc', value: findings.length, findings },
    });
    const places = (indexes) => indexes.map((index) => `${findings[index].file}:${findings[index].line}`).join(' ');
    expect(
      causes.map(({ title, file, line, findings: indexes }) => [title, `${file}:${line}`, places(indexes)]),
    ).toEqual([
      ['property `Scale.range`', 'base.ts:3', 'a.ts:7 a.ts:7 b.ts:5 b.ts:5'],
      ['function `isNil`', 'node_modules/util-kit/index.d.ts:1', 'a.ts:6 a.ts:6 a.ts:6'],
      ['property `Scale.timer`', 'base.ts:4', 'a.ts:5 b.ts:4'],
    ]);
    expect(causes[0].text).toBe('/** The output. */\n  range?: number[];');
  });

  test('a variable that starts as null is the cause, not whatever its later values come from', async () => {
    const project = new Project({
      'a.ts': `declare function parse(): number[] | undefined;
        export function a(flag: boolean) {
          let point = null;
          if (flag) point = [parse()?.[0] ?? 0];
          return point[0] + point[0];
        }`,
    });
    const findings = await project.findings();
    const causes = await tsc().causes({
      ...project.context,
      reading: { kind: 'valid', format: 'tsc', value: 2, findings },
    });
    expect(causes.map(({ title, text }) => [title, text])).toEqual([['variable `point`', 'let point = null;']]);
  });

  test("a library's wrapper is not the cause, but what was wrapped in it", async () => {
    const project = new Project({
      'node_modules/refs/index.d.ts':
        'export interface Ref<T, S = T> { get value(): T; set value(_: S) }\nexport declare function ref<T>(): Ref<T>;',
      'a.ts': `import { ref } from 'refs';
        const name = ref<string | null>();
        const size = ref<number | null>();
        export const a = name.value.length + name.value.length + size.value;`,
    });
    const findings = await project.findings();
    const causes = await tsc().causes({
      ...project.context,
      reading: { kind: 'valid', format: 'tsc', value: 3, findings },
    });
    expect(causes.map(({ title, findings: indexes }) => [title, indexes])).toEqual([['variable `name`', [0, 1]]]);
  });

  test('come with a command in the tsc format, and never fail on findings that match no code', async () => {
    const project = new Project(files);
    const odd = [
      { file: 'gone.ts', line: 1, column: 1 },
      { file: 'a.ts', line: 999, column: 1 },
      { file: 'a.ts', line: 1, column: 9999 },
      { file: '', line: 0 },
    ].map((place) => ({ ...place, code: 'TS2322', message: '' }));
    const findings = [...odd, ...(await project.findings())];
    const causesAs = (format) =>
      command('tsc').causes({ ...project.context, reading: { kind: 'valid', value: 1, findings, format } });
    expect(await causesAs('tsc')).toHaveLength(3);
    expect(await causesAs('eslint')).toEqual([]);
  });
});
