import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { measure, outcome, places, replay } from '../support/readings.js';

const json = JSON.stringify;
const WRONG = "export const n: number = '';\n";
const LONG = 'packages/b-with-a-name-so-long-that-pnpm-cuts-it';
const BOTH = ['packages/a/src/index.ts:1 TS2322', `${LONG}/src/index.ts:1 TS2322`];

/** Two packages with the same error in the same relative path. Only one has a version, which changes what npm prints. */
function workspace({ check = 'tsc', files } = {}) {
  const member = (folder, name, version) => ({
    [`${folder}/package.json`]: json({ name, version, scripts: { check } }),
    [`${folder}/tsconfig.json`]: json({ compilerOptions: { noEmit: true, lib: ['es5'], types: [] } }),
    [`${folder}/src/index.ts`]: WRONG,
  });
  const folder = temporaryFolder({
    'package.json': json({ name: 'root', packageManager: 'pnpm@10.34.10', workspaces: ['packages/*'] }),
    'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
    'turbo.json': json({ tasks: { check: { inputs: ['package.json'] } } }),
    ...member('packages/a', '@x/a', '1.0.0'),
    ...member(LONG, 'b'),
    ...files,
  });
  execFileSync('git', ['init', '-q'], { cwd: folder });
  return folder;
}

describe('findings get the path of their package', () => {
  test.each([
    'pnpm -r --no-bail --workspace-concurrency=1 check',
    'pnpm -r --no-bail exec tsc',
    'turbo run check --continue',
    'npm run check --workspaces',
    'npm run -s check --workspaces',
  ])('%s', async (line) => {
    expect(places(await measure(workspace(), line)).sort()).toEqual(BOTH);
  });

  test.each(['pnpm --filter @x/a check', 'cd packages/a && tsc'])('%s', async (line) => {
    expect(places(await measure(workspace(), line))).toEqual([BOTH[0]]);
  });

  test('from a folder inside the workspace', async () => {
    const root = workspace();
    const reading = await measure(join(root, 'packages/a'), 'pnpm -r --no-bail check', { root });
    expect(places(reading).sort()).toEqual([BOTH[1].replace('packages', '..'), 'src/index.ts:1 TS2322']);
  });

  test('for a runner that reports on both streams', async () => {
    const failing = `it('fails', () => expect(1).toBe(2));`;
    const files = { 'packages/a/x.test.js': failing, [`${LONG}/x.test.js`]: failing, 'packages/c/package.json': '{}' };
    const reading = await measure(
      workspace({ check: 'vitest run --globals --pool=threads', files }),
      'npm run check --workspaces --if-present',
    );
    expect(places(reading)).toEqual(['packages/a/x.test.js:1 test', `${LONG}/x.test.js:1 test`]);
  });

  test('under the prefixes of yarn', async () => {
    const stdout = ['@x/a', 'b'].map((name) => `[${name}]: src/index.ts(1,14): error TS2322: Wrong.`).join('\n');
    const reading = await replay({ command: 'yarn workspaces foreach -Av run check', stdout }, { cwd: workspace() });
    expect(places(reading)).toEqual(BOTH);
  });
});

describe('a run that leaves packages out is invalid', () => {
  test.each([
    ['pnpm -r check', /first package that fails.*`--no-bail`/],
    ['turbo run check', /first package that fails.*`--continue`/],
  ])('%s', async (line, reason) => {
    expect(outcome(await measure(workspace(), line))).toMatch(reason);
  });

  test.each([
    ['yarn workspaces run check', /its own --metric/],
    ['lerna run check', /`--no-bail`/],
  ])('%s', async (line, reason) => {
    const stdout = 'src/index.ts(1,14): error TS2322: Wrong.';
    expect(outcome(await replay({ command: line, stdout }, { cwd: workspace() }))).toMatch(reason);
  });

  test.each(['pnpm -r --no-bail check', 'turbo run check --continue', 'npm run check --workspaces --if-present'])(
    'a package that fails with no finding, under %s',
    async (line) => {
      const files = {
        [`${LONG}/package.json`]: '{ "name": "b" }',
        'packages/c/package.json': json({ name: '@x/c', scripts: { check: 'exit 1' } }),
      };
      expect(outcome(await measure(workspace({ files }), line))).toMatch(
        /failed in packages\/c but reported no finding/,
      );
    },
  );
});

test('a path that fits two packages is not guessed', async () => {
  const stdout = 'src/index.ts:1: wrong';
  const reading = await replay(
    { command: 'npm run -s check -ws', stdout },
    { cwd: workspace({ check: 'own-linter' }) },
  );
  expect(outcome(reading)).toMatch(/does not say whose src\/index\.ts/);
});

test("turbo's cache never stands in for a measurement", async () => {
  const folder = workspace({ files: { 'packages/a/src/index.ts': 'export {};' } });
  const line = 'turbo run check --filter=@x/a';
  expect(outcome(await measure(folder, line))).toBe(0);
  writeFiles(folder, { 'packages/a/src/index.ts': WRONG });
  expect(places(await measure(folder, line))).toEqual([BOTH[0]]);
  expect(outcome(await measure(folder, `${line} --cache=local:rw`))).toMatch(/replayed .* cache/);
});
