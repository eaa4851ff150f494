import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jobOf } from '../../packages/cli/src/config/goal.ts';
import { offersOf, ownCount } from '../../packages/metrics/src/goals/offers.ts';
import { checkersAt, checksAt, configLines, folded, forEachPackage } from '../../packages/metrics/src/internal.ts';
import { temporaryFolder } from '../support/folder.js';
import { PROJECT, Repo } from '../support/repo.js';

const NOTHING_HIDDEN = { suppressions: 0, any: 0, deprecated: 0, javascript: 0 };
const scripts = (all, rest) => JSON.stringify({ scripts: all, ...rest });
const waysIn = (files) =>
  Object.fromEntries(
    checkersAt(temporaryFolder({ '.git/HEAD': '', ...files })).map(({ name, ways }) => [name, ways[0]]),
  );

test('a script is taken whole where it runs one checker, and a chain gives its step', () => {
  const all = {
    build: 'tsc -b && vite build',
    lint: 'eslint . --fix',
    test: 'vitest',
    'check:x': 'svelte-kit sync && svelte-check',
  };
  expect(waysIn({ 'package.json': scripts(all), 'pnpm-lock.yaml': '' })).toEqual({
    'svelte-check': ['pnpm run check:x'],
    tsc: ['tsc -b'],
    eslint: ['eslint .'],
    vitest: ['pnpm run test'],
  });
});

test.each([
  [{ test: 'eslint . && tsc && node --test' }, 'tsc && node --test'],
  [{ pretest: 'npm run build', build: 'rimraf dist && tsc -b', test: 'mocha' }, 'rimraf dist && tsc -b && mocha'],
  [{ test: 'tsc --noEmit && vitest run' }, 'vitest run'],
])('tests keep the build that their script runs first: %j', (all, metric) => {
  expect(Object.values(waysIn({ 'package.json': scripts(all) })).at(-1)).toEqual([metric]);
});

test("without scripts, config files and a workspace's members say what there is", () => {
  expect(waysIn({ 'nuxt.config.ts': '', 'tsconfig.json': '', 'Cargo.toml': '' })).toEqual({
    nuxt: ['nuxt typecheck'],
    'cargo clippy': ['cargo clippy'],
    'cargo test': ['cargo test'],
  });
  const member = scripts({ build: 'tsc' });
  expect(
    waysIn({ 'package.json': scripts({}, { workspaces: ['*'] }), 'a/package.json': member, 'b/package.json': member }),
  ).toEqual({
    tsc: ['cd a && tsc --noEmit', 'cd b && tsc --noEmit'],
  });
});

test.each([
  ['tape test/*.js', { tape: ['npm run test'] }],
  ['eslint . && node test.js', { eslint: ['eslint .'], test: ['npm run test'] }],
  ['ava --watch', {}],
  ['echo "Error: no test specified" && exit 1', {}],
])('a test script need not run a known tool: %s', (script, ways) => {
  expect(waysIn({ 'package.json': scripts({ test: script }) })).toEqual(ways);
});

test("under Plug'n'Play a bare program is run by yarn", () => {
  expect(waysIn({ '.pnp.cjs': '', 'yarn.lock': '', 'tsconfig.json': '' })).toEqual({ tsc: ['yarn exec tsc --noEmit'] });
});

test.each([
  [(name) => `cd packages/${name} && tsc --noEmit`, 0, 40, '*'],
  [(name) => `cd packages/${name} && tsc --noEmit`, 2, 40, '!(p10|p11)'],
  [(name) => `tsc -p packages/${name}/tsconfig.json --strict`, 0, 40, '*'],
  [(name) => `tsc -p packages/${name}/tsconfig.json --strict`, 0, 3, '{p10,p11,p12}'],
])('one line stands for the commands of many packages, and for no others (%#)', (lineOf, from, to, glob) => {
  const names = Array.from({ length: 40 }, (_, at) => `p${at + 10}`);
  const files = names.flatMap((name) => ['package', 'tsconfig'].map((file) => [`packages/${name}/${file}.json`, '{}']));
  const cwd = temporaryFolder({ ...Object.fromEntries(files), 'packages/notes/README.md': '' });
  const lines = names.slice(from, to).map(lineOf);
  expect(folded([...lines, 'eslint .'], cwd)).toEqual([lineOf(glob), 'eslint .']);
  expect(forEachPackage(lineOf(glob), cwd)).toEqual(lines);
});

test('a run gets one metric for each package, each with the format of its line', () => {
  const cwd = temporaryFolder({ 'p/a/package.json': '{}', 'p/b/package.json': '{}' });
  const config = { metric: ['cd p/* && x', 'y'], format: ['tsc', 'eslint'], check: ['cd p/!(a) && z'], agent: [] };
  const job = jobOf({ cwd, home: cwd, config });
  expect(job.options.metric.map(({ name }) => name)).toEqual(['a', 'b'].map((name) => `cd p/${name} && x`).concat('y'));
  expect([job.config.format, job.options.checks]).toEqual([['tsc', 'tsc', 'eslint'], ['cd p/b && z']]);
});

test('offers carry the passing tests, leave out dependencies, and tell hidden debt from none', () => {
  const counted = (name, subject, metrics, ...findings) => ({
    kind: 'counted',
    name,
    subject,
    metrics,
    findings,
    value: findings.length,
  });
  const surveys = [
    counted('tsc', 'types', ['tsc'], { file: 'a.ts' }, { file: 'node_modules/x/a.d.ts' }),
    counted('eslint', 'lint', ['eslint .']),
    counted('knip', 'lint', ['knip']),
    counted('vitest', 'tests', ['vitest run']),
    counted('suppressions', 'hidden', [], {
      file: 'app/a.ts',
      code: 'no-var',
      listedIn: 'app/eslint-suppressions.json',
    }),
  ];
  const offers = offersOf(new Map(surveys.map((survey) => [survey, ownCount(survey)])), temporaryFolder());
  expect(offers.map(({ name, value, hasHiddenDebt, flags }) => [name, value, hasHiddenDebt, flags.join(' ')])).toEqual([
    ['tsc', 1, false, '--metric tsc --only ** --check vitest run'],
    ['eslint', 0, true, '--metric eslint . --check vitest run'],
    ['knip', 0, false, '--metric knip --check vitest run'],
    ['vitest', 0, false, '--metric vitest run'],
    ['suppressions', 1, false, '--goal suppressions --check vitest run'],
    ['eslint-suppressions.json', 1, false, '--goal suppressions --only eslint-suppressions.json --check vitest run'],
  ]);
});

test('the line of config that keeps a flag on is named for its tsconfig', () => {
  const lines = configLines(
    ['tsc -p app/tsconfig.web.json --strict --noImplicitAny false', 'eslint .'],
    temporaryFolder(),
  );
  expect([...lines]).toEqual([['compilerOptions in app/tsconfig.web.json', ['"strict": true']]]);
});

test("each of Nuxt's tsconfigs is set through its own option", () => {
  const commands = ['app', 'server'].map((name) => `vue-tsc -p .nuxt/tsconfig.${name}.json --noUnusedLocals`);
  expect([...configLines(commands, temporaryFolder()).keys()]).toEqual([
    'typescript.tsConfig.compilerOptions in nuxt.config',
    'nitro.typescript.tsConfig.compilerOptions in nuxt.config',
  ]);
});

test('goals counts each flag that is off in each referenced project, and its command reaches zero', async () => {
  const on = { strict: true, noImplicitReturns: true, noImplicitOverride: true, noFallthroughCasesInSwitch: true };
  const more = { noUnusedLocals: true, noUnusedParameters: true, exactOptionalPropertyTypes: true };
  const compilerOptions = { ...on, ...more, noImplicitAny: false, noEmit: true, types: [], lib: ['es5'] };
  const repo = new Repo({
    'package.json': scripts({ typecheck: `node "${join(PROJECT, 'node_modules/typescript/bin/tsc')}" -b` }),
    '.gitignore': '*.tsbuildinfo\n',
    'tsconfig.json': JSON.stringify({ files: [], references: [{ path: 'tsconfig.app.json' }] }),
    'tsconfig.app.json': JSON.stringify({ compilerOptions, include: ['src'] }),
    'src/a.ts': 'const half = (n) => n / 2;\nexport const one = half(2);\n',
  });
  const before = repo.state();
  const { goals } = JSON.parse((await repo.ralph(['goals', '--output', 'json'])).exits(0).stdout);
  expect(repo.state()).toEqual(before);
  expect(Object.fromEntries(goals.map(({ name, value }) => [name, value]))).toEqual({
    tsc: 0,
    ...NOTHING_HIDDEN,
    noImplicitAny: 1,
    noUncheckedIndexedAccess: 0,
    noPropertyAccessFromIndexSignature: 0,
  });
  const { stdout } = (await repo.ralph([...goals.find(({ value }) => value > 0).args, '--agent', 'codefix'])).exits(0);
  expect(stdout).toContain('add "noImplicitAny": true to compilerOptions in tsconfig.app.json');
  expect((await repo.ralph(['converge'])).exits(1).stderr).toContain('ralph goals');
});

test('flags that share a run of the compiler each get the count of what they add', async () => {
  const compilerOptions = { strict: true, noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true };
  const tsc = `node "${join(PROJECT, 'node_modules/typescript/bin/tsc')}"`;
  const repo = new Repo({
    'package.json': scripts({ typecheck: `${tsc} --noEmit` }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { ...compilerOptions, types: [], lib: ['es5'] } }),
    'a.ts': `export const wrong: string = 1;
      export function some(n: number, unused: number) { if (n) return 1; }
      class A { a() {} b() {} }
      export class B extends A { a() {} b() {} }
      export const read = (all: Record<string, number>) => [all.a, all.b, all.c];
      const one = 1, two = 2;`,
  });
  const { goals } = JSON.parse((await repo.ralph(['goals', '--output', 'json'])).exits(0).stdout);
  expect(Object.fromEntries(goals.map(({ name, value }) => [name, value]))).toEqual({
    tsc: 1,
    ...NOTHING_HIDDEN,
    noImplicitReturns: 1,
    noImplicitOverride: 2,
    noFallthroughCasesInSwitch: 0,
    noPropertyAccessFromIndexSignature: 3,
    noUnusedLocals: 1,
    noUnusedParameters: 1,
  });
  const { stdout } = (await repo.ralph(['goals'])).exits(0);
  expect(stdout).toMatch(/Free to switch on in your tsconfig now:\s+noFallthroughCasesInSwitch\n/);
});

test('a tool that cannot be counted is listed with its own error', async () => {
  const repo = new Repo({
    'package.json': scripts({ lint: `node "${join(PROJECT, 'test/node_modules/eslint/bin/eslint.js')}"` }),
    'eslint.config.js': 'Object.missing();',
  });
  repo.write({ 'eslint.config.js': '' });
  const { stdout, stderr } = (await repo.ralph(['goals'])).exits(0);
  expect(stderr).toMatch(
    /^note: .*uncommitted[^]*Measuring npm run lint[^]*any: 0[^]*Nothing is installed here. Run `npm install`/,
  );
  expect(stdout).toMatch(/Could not be counted:\s+eslint: .*\s+TypeError: Object.missing is not a function/);
});

test.each([
  [
    {
      'package.json': scripts({ build: 'x', test: 'y' }),
      'tsconfig.json': '',
      'eslint.config.js': '',
      'yarn.lock': '',
    },
    ['yarn run build', 'tsc --noEmit', 'yarn run test'],
  ],
  [{ 'Cargo.toml': '' }, ['cargo build', 'cargo test', 'cargo clippy']],
  [{ 'go.mod': '' }, ['go build ./...', 'go test ./...', 'go vet ./...']],
  [{ 'pyproject.toml': 'dev = ["mypy>=1", "pytest"]\n[tool.ruff]\n' }, ['mypy .', 'pytest', 'ruff check']],
  [{ Makefile: 'all:\ntest:\n', 'pyproject.toml': 'dev = ["pytest", "scruffy"]' }, ['make', 'make test']],
  [{}, []],
])('the checks of a new config: %j', (files, commands) => {
  expect(checksAt(temporaryFolder({ '.git/HEAD': '', ...files })).map(([, command]) => command)).toEqual(commands);
});
