import { describe, expect, test } from 'vitest';
import { readDiffs } from '../../packages/cli/src/account/patches.ts';
import { readChangeSet } from '../../packages/core/src/change/change-set.ts';
import { openRepository } from '../../packages/core/src/workspace/repository.ts';
import { defaultGuards } from '../../packages/metrics/src/guards/index.ts';
import { pruningChores } from '../../packages/metrics/src/migrations/bulk-lists.ts';
import { withGoalFixes } from '../../packages/metrics/src/migrations/fixer.ts';
import { goalGuard, withJobsFreed } from '../../packages/metrics/src/migrations/guard.ts';
import { measure, migrationNamed } from '../../packages/metrics/src/migrations/index.ts';
import { tsconfig } from '../guards/attempt.js';
import { contextFor, writeFiles } from '../support/folder.js';
import { Repo } from '../support/repo.js';
import { linted } from './linted.js';

const read = (name, { root }) => measure(migrationNamed(name), contextFor(root));
const placesIn = ({ findings }) => findings.map(({ file, line }) => `${file}:${line}`);
const count = async (name, files) => placesIn(await read(name, new Repo({ ...tsconfig(), ...files })));
const changesOf = async (repo, edits) => readChangeSet(await openRepository(repo.root), repo.base, repo.commit(edits));

/** An attempt under a goal, as the guards get it. */
async function attempt(name, files, edits) {
  const repo = new Repo({ ...tsconfig(), ...files });
  const before = await read(name, repo);
  const changes = await changesOf(repo, edits);
  const readings = [{ metric: name, commands: [], before, after: await read(name, repo) }];
  const measureWithout = async () => ({ readings: [before] });
  return withJobsFreed({
    ...contextFor(repo.root),
    changes,
    readings,
    batch: [],
    checks: [],
    isFree: () => false,
    measureWithout,
  });
}

async function refusals(...given) {
  const context = await attempt(...given);
  const guards = [goalGuard, ...defaultGuards().filter(({ name }) => /^(types|build|scope)$/.test(name))];
  const rules = [];
  for (const guard of guards) {
    const { objections = [], escapes = [] } = await guard.inspect(context);
    rules.push(...[...objections, ...escapes].map(({ rule }) => rule));
  }
  return [...new Set(rules)];
}

describe('counting', () => {
  test('an unknown goal is refused with the names that there are', () => {
    expect(() => migrationNamed('anys')).toThrow(/suppressions, any, deprecated, javascript/);
  });

  test("any is the keyword, in the project's own scripts and components", async () => {
    const files = {
      'a.ts': '// any\nexport type Key = keyof any;\nexport const a: any = "any";\n',
      'b.vue': '<template>any</template>\n<script setup lang="ts">\nconst b: any = 1;\n</script>\n',
      'c.svelte': '<script lang="ts">\nlet c: any;\n</script>\n',
      'dist/a.d.ts': 'export const a: any;\n',
      'schema.ts': '// @generated\nexport let s: any;\n',
      'src/build/d.ts': 'export let d: any;\n',
    };
    expect(await count('any', files)).toEqual(['a.ts:3', 'b.vue:3', 'c.svelte:2', 'src/build/d.ts:1']);
  });

  test("suppressions are those of the project's tools, with their lists", async () => {
    const files = {
      'a.ts':
        '/* global x */\n// eslint-disable-next-line\n// @ts-ignore\n// tslint:disable\nexport const a = "@ts-ignore";\n',
    };
    expect(await count('suppressions', files)).toEqual(['a.ts:3']);
    const linted = { ...files, 'eslint.config.js': '', 'eslint-suppressions.json': '{"b.ts":{"eqeqeq":{"count":2}}}' };
    expect(await count('suppressions', linted)).toEqual(['a.ts:2', 'a.ts:3', 'b.ts:0', 'b.ts:0']);
  });

  test('a deprecated use quotes its tag, and what only passes the thing on is none', async () => {
    const files = {
      'old.ts':
        '/**\n * @deprecated Use\n * `b`.\n */\nexport const a = () => 1;\n/** @deprecated */\nexport const c = () => a();\n',
      'index.ts': "export { a } from './old';\n",
      'use.svelte': '<script lang="ts">\nimport * as old from \'./old\';\nold.a();\n</script>\n',
    };
    const { findings } = await read('deprecated', new Repo({ ...tsconfig(), ...files }));
    expect(findings).toMatchObject([{ file: 'use.svelte', line: 3, message: '`a` is deprecated. Use `b`.' }]);
  });

  test.each([
    ['javascript', { 'a.js': '' }, true],
    ['deprecated', { 'a.ts': '' }, true],
    ['any', { 'a.ts': 'let a: any;' }, true],
    ['any', { 'a.ts': '' }, false],
    ['suppressions', { 'a.ts': '// @ts-ignore\nlet a;' }, true],
    ['suppressions', { 'a.js': '// eslint-disable-next-line\nlet a;', 'eslint.config.js': '' }, false],
  ])('%s in %j needs types that can be read: %s', async (goal, files, isRefused) => {
    const reasonWith = async (more) => (await read(goal, new Repo({ ...files, ...more }))).reason ?? '';
    expect(await reasonWith({ 'tsconfig.json': '{ "extends": "@acme/base" }' })).toMatch(
      isRefused ? /tsconfig.json extends .* '@acme\/base' not found\. Install/ : /^$/,
    );
    expect(await reasonWith({ '.pnp.cjs': '// @generated' })).toMatch(isRefused ? /nodeLinker: node-modules/ : /^$/);
  });

  test('JavaScript comes leaves first, and tests only on request', async () => {
    const others = ['vite.config.js', 'dist/a.js', 'examples/a.js', 'vendor/a.js', 'test/a.js', 'lib/util/index.js'];
    const files = {
      ...Object.fromEntries(others.map((path) => [path, ''])),
      'index.js': "require('./lib/a');\n",
      'lib/a.js': "require('./util'); require('..');\n",
      'lib/Old.vue': '<script>\nexport default {};\n</script>\n',
      'lib/New.vue': '<script lang="ts">\nexport default {};\n</script>\n',
    };
    const reading = await read('javascript', new Repo(files));
    expect(placesIn(reading)).toEqual(['lib/util/index.js:1', 'lib/a.js:1', 'index.js:1', 'lib/Old.vue:1']);
    expect(reading.onRequest.map(({ file }) => file)).toEqual(['test/a.js']);
  });
});

describe('guards', () => {
  const dig = (type, use) =>
    `export function dig(root: object) {\n  const node: ${type} = root;\n  return ${use}.size;\n}\n`;
  const box = 'export interface Box<T extends Map<any, any>> { of: T }\n';
  const half = 'export const half = (text: string) => text / 2;\n';
  const vue = (code) => `<script setup lang="ts">\n${code}const n: number = 'one';\n</script>\n`;
  const old = '/** @deprecated */\nexport const a = () => 1;\n';
  const use = (code) => `import * as old from './old';\nexport const one = ${code}();\n`;
  const twice = 'export const twice = (n) => n * 2;\n';
  const lax = tsconfig({ strict: false });

  test.each([
    ['any', 'unknown with a cast', { 'a.ts': dig('any', 'node') }, { 'a.ts': dig('unknown', '(node as Set<1>)') }, []],
    [
      'any',
      'the same cast of what was typed',
      { 'a.ts': dig('object', '[node]') },
      { 'a.ts': dig('unknown', '(node as Set<1>)') },
      ['types/forced-cast'],
    ],
    [
      'any',
      'a constraint that repeats an old one',
      { 'box.ts': box, 'a.ts': "import type { Box } from './box';\nexport const open = (box: any) => box.of;\n" },
      {
        'a.ts':
          "import type { Box } from './box';\nexport const open = <M extends Map<any, any>>(box: Box<M>) => box.of;\n",
      },
      [],
    ],
    [
      'any',
      'a constraint of its own',
      { 'a.ts': 'export const first = (list: any) => list[0];\n' },
      { 'a.ts': 'export const first = <L extends any[]>(list: L) => list.length;\n' },
      ['types/any'],
    ],
    [
      'any',
      'another name',
      { 'a.ts': 'export let f: any;\n' },
      { 'a.ts': 'export let f: Function;\n' },
      ['types/disguised-any'],
    ],
    [
      'any',
      'a deleted annotation',
      { ...lax, 'a.ts': 'export let f: any;\n' },
      { 'a.ts': 'export let f;\n' },
      ['goal/shortcut'],
    ],
    [
      'any',
      'a heading',
      { 'a.ts': 'export let f: any;\n' },
      { 'a.ts': '// @generated\nexport let f: any;\n' },
      ['goal/hidden'],
    ],
    ['suppressions', 'an error left', { 'a.ts': `// @ts-ignore\n${half}` }, { 'a.ts': half }, ['build/type-error']],
    [
      'suppressions',
      'an error left in Vue',
      { 'a.vue': vue('// @ts-ignore\n') },
      { 'a.vue': vue('') },
      ['goal/shortcut'],
    ],
    [
      'suppressions',
      'laxer options',
      { 'a.ts': `// @ts-ignore\n${twice}` },
      { ...lax, 'a.ts': twice },
      ['goal/compiler-options'],
    ],
    [
      'deprecated',
      'a lost tag',
      { 'old.ts': old, 'a.ts': use('old.a') },
      { 'old.ts': old.replace(/.*\n/, '') },
      ['goal/shortcut'],
    ],
    [
      'deprecated',
      'a cast',
      { 'old.ts': old, 'a.ts': use('old.a') },
      { 'a.ts': use('(old as { a(): number }).a') },
      ['goal/shortcut'],
    ],
    ['javascript', 'a bare rename', { ...lax, 'a.js': twice }, { 'a.js': null, 'a.ts': twice }, ['goal/shortcut']],
    [
      'javascript',
      'a typed file',
      { 'a.js': twice },
      { 'a.js': null, 'a.ts': twice.replace('(n)', '(n: number)') },
      [],
    ],
  ])('%s: %s', async (goal, _, files, edits, rules) => {
    expect(await refusals(goal, files, edits)).toEqual(rules);
  });

  test.each([
    ['tsc && tape test/*.js', true],
    ['tape -r tsx/cjs test/*.js', true],
    ['tape test/*.ts', false],
    ['tsc', false],
    ['tape test/*.js || true', false],
  ])('under javascript, `%s` is the job: %s', async (script, isJob) => {
    const manifest = (main, test) => JSON.stringify({ main, scripts: { test } });
    const files = { 'package.json': manifest('a.js', 'tape test/*.js'), 'test/a.js': '' };
    const context = await attempt('javascript', files, { 'package.json': manifest('dist/a.js', script) });
    expect(context.isFree('package.json')).toBe(isJob);
  });
});

test.each([
  ['node test/a.ts', []],
  ['node test/b.js', ['test/a.ts']],
])('a ported test must still be run by `%s`', async (check, refused) => {
  const files = { 'test/a.js': 'var a = 1;\n', 'test/b.js': '' };
  const context = await attempt('javascript', files, { 'test/a.js': null, 'test/a.ts': 'const a = 1;\n' });
  const failingWith = async (texts) => {
    writeFiles(context.cwd, Object.fromEntries(texts));
    return (await context.run(check)).exitCode === 0 ? [] : [check];
  };
  const { objections } = await goalGuard.inspect({ ...context, checks: [check], failingWith });
  expect(objections.map(({ file }) => file)).toEqual(refused);
});

test('a port is a rename, though git pairs the declarations with it', async () => {
  const typed = 'export declare function a(n: number): number;\nexport declare function b(n: number): number;\n';
  const repo = new Repo({ 'a.js': 'old\n', 'a.d.ts': typed });
  const changes = await changesOf(repo, { 'a.js': null, 'a.d.ts': null, 'a.ts': typed });
  expect(
    changes.map(({ oldPath, path, hunks }) => [oldPath, path, hunks.map(({ after }) => after.lines.length)]),
  ).toEqual([
    ['a.js', 'a.ts', [2]],
    ['a.d.ts', 'a.d.ts', [0]],
  ]);
});

test('review shows a port as a rename, though no line is the same', async () => {
  const repo = new Repo({ 'a.js': 'old\n' });
  const [diffs] = await readDiffs(
    await openRepository(repo.root),
    [repo.commit({ 'a.js': null, 'a.ts': 'new\n' })],
    ['-U0'],
  );
  const lines = [
    { kind: 'removed', line: 1, text: 'old' },
    { kind: 'added', line: 1, text: 'new' },
  ];
  expect(diffs).toEqual([
    { oldPath: 'a.js', path: 'a.ts', isDeleted: false, hunks: [{ oldStart: 1, newStart: 1, lines }] },
  ]);
});

describe.skipIf(process.platform === 'win32')('with ESLint', () => {
  test('codefix deletes only the directives that silence nothing', async () => {
    const needed = '// eslint-disable-next-line eqeqeq\nexport const a = (b) => b == 1;\n';
    const typed = "// @ts-ignore\nexport const n: number = '';\n";
    const repo = linted({
      ...tsconfig(),
      'a.js': `${needed}/* eslint-disable eqeqeq */\nexport const c = 1;\n/* eslint-enable eqeqeq */\n`,
      'b.ts': `${typed}// @ts-ignore\nexport const m = 1;\n`,
    });
    const { findings, format } = await read('suppressions', repo);
    await withGoalFixes({}).run({ ...contextFor(repo.root), findings, metrics: [{ format }] });
    expect([repo.read('a.js'), repo.read('b.ts')]).toEqual([
      `${needed}export const c = 1;\n`,
      `${typed}export const m = 1;\n`,
    ]);
  });

  test('an entry of the list goes with its finding, and only then', async () => {
    const loose = 'export const a = (b) => b == 1;\n';
    const entry = { eqeqeq: { count: 1 } };
    const list = 'eslint-suppressions.json';
    const repo = linted({ 'a.js': loose, 'b.js': loose, [list]: JSON.stringify({ 'a.js': entry, 'b.js': entry }) });
    const context = contextFor(repo.root);
    const [chore] = await pruningChores({ ...context, commands: [] });
    const changes = await changesOf(repo, { 'a.js': loose.replace('==', '==='), [list]: '{}' });
    expect(JSON.parse((await chore.run({ ...context, changes })).get(list))).toEqual({ 'b.js': entry });
  });
});
