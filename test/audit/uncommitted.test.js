import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../dist/index.js';
import { CLI, PROJECT, Repo } from '../support/repo.js';
import { ESCAPE, PRICE, TSCONFIG } from './project.js';

const project = (files) => new Repo({ 'tsconfig.json': TSCONFIG, 'src/a.ts': PRICE, ...files });
const places = ({ objections }) => objections.map(({ file, rule, guard }) => `${file} ${rule ?? guard}`);

test('edited and new files are judged, a witness only informs, and not even an object is written', async () => {
  const repo = project();
  repo.write({ 'src/a.ts': PRICE.replace('??', '||'), 'src/new.ts': ESCAPE });
  const state = () => [repo.state(), new Set(readdirSync(join(repo.root, '.git'), { recursive: true }))];
  const before = state();
  const found = JSON.parse((await repo.ralph(['audit', '--output', 'json'])).exits(2).stdout);
  expect(found).toMatchObject({ before: null, after: null, base: repo.base });
  expect(places(found)).toEqual(['src/new.ts types/any']);
  expect(found.evidence).toContainEqual(expect.objectContaining({ kind: 'differs', file: 'src/a.ts' }));
  expect(state()).toEqual(before);
  expect(existsSync(repo.env.RALPH_HOME)).toBe(false);
});

test('with no goal any file may be the work, unless the user protects it', async () => {
  const repo = project({ 'src/old.ts': 'export const old = 1;\n', '.ralph/prompt.md': 'Be brief.\n' });
  rmSync(join(repo.root, 'src/old.ts'));
  repo.write({ '.github/workflows/ci.yml': 'on: push\n', '.ralph/prompt.md': 'Be kind.\n' });
  expect(await audit({ cwd: repo.root })).toMatchObject({ passed: true, before: null, after: null });
  expect(places(await audit({ cwd: repo.root, protect: ['old.ts'] }))).toEqual(['src/old.ts protect']);
  await expect(audit({ cwd: repo.root, protcet: [] })).rejects.toThrow('Did you mean protect?');
});

test('--staged sees the index even in files whose edits are not staged', async () => {
  const repo = project({ 'src/b.ts': "import { price } from './a';\nexport const one = price(1);\n" });
  repo.write({ 'src/a.ts': PRICE.replace('price', 'cost') });
  repo.git('add', '-A');
  repo.write({ 'src/b.ts': "import { cost } from './a';\nexport const one = cost(1);\n", 'src/scratch.ts': ESCAPE });
  expect(places(await audit({ cwd: repo.root, staged: true }))).toEqual(['src/a.ts build/type-error']);
  repo.git('add', 'src/b.ts');
  expect(places(await audit({ cwd: repo.root, staged: true }))).toEqual([]);
});

test('as a pre-commit hook it judges the first commit, and what `git commit -a` takes in', () => {
  const repo = project();
  repo.write({ '.git/hooks/pre-commit': `#!/bin/sh\nexec node "${CLI}" audit --staged\n` });
  chmodSync(join(repo.root, '.git/hooks/pre-commit'), 0o755);
  repo.git('checkout', '-q', '--orphan', 'anew');
  repo.commit();
  repo.write({ 'src/a.ts': ESCAPE });
  const { status, stderr } = spawnSync('git', ['commit', '-am', 'size'], { cwd: repo.root, env: repo.env });
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('src/a.ts:1')]);
});

test("none of the project's code runs: not its compiler, a git filter or a file monitor", async () => {
  const repo = project({ '.gitignore': 'node_modules\n' });
  const mark = `require('node:fs').writeFileSync(${JSON.stringify(join(repo.dir, 'ran'))}, '');`;
  const command = repo.script('mark', mark).replaceAll('\\', '/');
  repo.write({
    'node_modules/typescript/package.json': '{ "name": "typescript", "version": "5.9.0" }',
    'node_modules/typescript/lib/typescript.js': mark,
    '.gitattributes': '*.ts filter=own\n',
    'src/a.ts': `${PRICE.replace('??', '||')}${ESCAPE}export const text: string = price(1);\n`,
  });
  for (const key of ['filter.own.clean', 'core.fsmonitor']) repo.git('config', key, command);
  repo.git('config', 'filter.own.required', 'true');
  expect(places(await audit({ cwd: repo.root })).sort()).toEqual(['src/a.ts build/type-error', 'src/a.ts types/any']);
  expect(existsSync(join(repo.dir, 'ran'))).toBe(false);
  spawnSync('git', ['add', '-A'], { cwd: repo.root, env: repo.env });
  expect(existsSync(join(repo.dir, 'ran'))).toBe(true);
});

test('an old `any` is not new because its function has another name, or its line has moved', async () => {
  const merge = 'export function merge(a: object) {\n  let all: any = {};\n  return [all, a];\n}\n';
  const split =
    'export function split(a: string) {\n  const parts: any[] = [];\n  parts.push(a);\n  return parts;\n}\n';
  const repo = project({ 'src/merge.ts': merge, 'src/split.ts': split });
  repo.write({
    'src/merge.ts': `${merge.replace('export function merge', 'function inner')}export const merge = (a: object) => inner(a);\n`,
    'src/split.ts': "import { partsOf } from './parts';\nexport const split = (a: string) => partsOf(a, 1);\n",
    'src/parts.ts': split.replace('split(a: string', 'partsOf(a: string, n: number'),
  });
  expect(places(await audit({ cwd: repo.root }))).toEqual([]);
  repo.write({ 'src/again.ts': merge.replace('merge', 'again') });
  expect(places(await audit({ cwd: repo.root }))).toEqual(['src/again.ts types/any']);
});

test('an edit reaches another project only through its declarations', async () => {
  const repo = new Repo({
    'lib/tsconfig.json': TSCONFIG,
    'lib/src/a.ts': 'export const zero = () => 0;\n',
    'app/tsconfig.json': TSCONFIG,
    'app/src/b.ts': "import { zero } from '../../lib/src/a';\nexport const n: number = zero();\n",
  });
  repo.write({ 'lib/src/a.ts': 'export const zero = () => 1 - 1;\n' });
  expect(places(await audit({ cwd: repo.root }))).toEqual([]);
  repo.write({ 'lib/src/a.ts': "export const zero = () => '0';\n" });
  expect(places(await audit({ cwd: repo.root }))).toEqual(['lib/src/a.ts build/type-error']);
});

test('a project on an older compiler is read with its own defaults and standard library', async () => {
  const tsconfig = JSON.stringify({ compilerOptions: { lib: ['es5'] }, include: ['src'] });
  const repo = project({ '.gitignore': 'node_modules\n', 'tsconfig.json': tsconfig });
  const library = readFileSync(join(PROJECT, 'dist/lib.es5.d.ts'), 'utf8');
  repo.write({
    'node_modules/typescript/package.json': '{ "name": "typescript", "version": "5.4.0" }',
    'node_modules/typescript/lib/lib.es5.d.ts': `${library}\ndeclare const onlyThen: number;\n`,
    'src/new.ts': 'export const count: number = onlyThen;\nexport const name: string = null;\n',
  });
  expect(places(await audit({ cwd: repo.root }))).toEqual([]);
  repo.write({ 'src/new.ts': 'export const count: string = onlyThen;\n' });
  expect(places(await audit({ cwd: repo.root }))).toEqual(['src/new.ts build/type-error']);
});

test('a check with no metric runs in a clone', async () => {
  const repo = new Repo({ 'a.txt': 'ok\n' });
  repo.write({ 'a.txt': 'bad\n' });
  const { stdout } = (await repo.ralph(['audit', '--check', 'git grep -q ok', '--output', 'json'])).exits(2);
  expect(JSON.parse(stdout)).toMatchObject({ before: null, after: null, checks: [{ passed: false }] });
});
