import { chmodSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { combine } from '../../packages/core/src/goal/measurement.ts';
import { Hold } from '../../packages/core/src/judge/holds.ts';
import { findFormatter } from '../../packages/metrics/src/goals/formatter.ts';
import { temporaryFolder } from '../support/folder.js';
import { BRANCH, bugs, PROJECT, Repo } from '../support/repo.js';

const WARNINGS = 'git grep -n WARN';

test('a hold may fail, but an attempt that adds to it loses that hunk or is rejected', async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG one\n\nBUG two\n', 'lint.txt': 'WARN old\n' }).withQuickMetric();
  const lint = repo.script('lint', `try { console.log(git('grep', '-n', 'WARN')) } finally { process.exit(1) }`);
  expect((await repo.converge(repo.agent(''), '--check', lint)).exits(1).stderr).toContain('--hold');
  const agent = repo.agent(
    `write('src/a.txt', 'ok one\\n\\nWARN two\\n')`,
    `if (prompt().includes('WARN two')) fixOne()`,
  );
  const run = (await repo.converge(agent, '--hold', WARNINGS)).exits(0);
  expect(run.verdicts).toEqual(['salvaged', 'kept']);
  expect(run.iterations[1].checks).toEqual([{ command: WARNINGS, passed: true }]);
  expect(repo.git('grep', '-c', 'WARN', BRANCH)).toBe(`${BRANCH}:lint.txt:1`);
});

test('a hold that cannot be read counts once it can, and one that cannot start is an error', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  const hold = repo.script(
    'hold',
    `if (buggy().length > 1) process.exit(2); console.log(fs.existsSync('worse') ? 5 : 4)`,
  );
  expect((await repo.converge(repo.agent(''), '--hold', 'no-such-tool')).exits(1).stderr).toContain('no-such-tool');
  const run = await repo.converge(repo.agent('fixOne()', `fixOne(); write('worse', '')`, 'fixOne()'), '--hold', hold);
  expect(run.exits(0).verdicts).toEqual(['kept', 'check', 'kept']);
  expect(run.stderr).toContain('held only from');
});

/** A project whose package.json asks for a formatter, which is the real one from this repository's own install. */
function formattedBy(name, program, config) {
  const repo = new Repo({
    '.gitignore': 'node_modules\n',
    'package.json': '{}\n',
    'src/neat.js': 'export const a = "BUG";\n',
    'src/messy.js': 'export const   b = "BUG"\n',
    ...config,
  }).withQuickMetric();
  const entry = join(realpathSync(join(PROJECT, program[0], 'node_modules', program[1])), program[2]);
  const shim = `node_modules/.bin/${name}`;
  repo.write({ [shim]: `#!/bin/sh\nexec node "${entry}" "$@"\n`, [`${shim}.cmd`]: `@node "${entry}" %*\r\n` });
  chmodSync(join(repo.root, shim), 0o755);
  return repo;
}

const EDIT = `write('src/neat.js', "export const a =   'ok'\\n"); write('src/messy.js', 'export const   b = "ok"\\n'); write('src/[new].js', 'f( 1 )')`;

test.each([
  ['Prettier', ['test', 'prettier', 'bin/prettier.cjs'], { '.prettierrc': '{}\n' }],
  ['Biome', ['.', '@biomejs/biome', 'bin/biome'], { 'biome.json': '{}\n' }],
])('%s formats what an attempt changed, unless it was not formatted before', async (name, program, config) => {
  const repo = formattedBy(name.toLowerCase(), program, config);
  const run = (await repo.converge(repo.agent(EDIT))).exits(0);
  expect(run.stderr).toContain(`${name} formats`);
  expect(['neat', 'messy', '[new]'].map((file) => repo.git('show', `${BRANCH}:src/${file}.js`))).toEqual([
    'export const a = "ok";',
    'export const   b = "ok"',
    'f(1);',
  ]);
});

test.each([
  ['its config', { 'prettier.config.cjs': 'module.exports = {};\n' }],
  ['the format script', { 'package.json': '{ "scripts": { "format": "prettier --write ." } }\n' }],
])('beside a Biome that only lints, %s chooses Prettier', (_, files) => {
  const bins = ['biome', 'prettier', 'biome.cmd', 'prettier.cmd'].map((name) => `node_modules/.bin/${name}`);
  const cwd = temporaryFolder({
    '.git/HEAD': '',
    'biome.json': '{}',
    ...files,
    ...Object.fromEntries(bins.map((bin) => [bin, ''])),
  });
  for (const bin of bins) chmodSync(join(cwd, bin), 0o755);
  expect(findFormatter({ cwd, root: cwd }).name).toBe('Prettier');
});

test.each([
  ['two tests that each fail once are chance', ['a', 'b'], false],
  ['one that fails twice is a breach', ['a', 'a'], true],
])('in a hold, %s', async (_, failures, isBreach) => {
  const runs = [[], ...failures.map((key) => [{ file: 't.js', line: 0, code: '', message: key, key }])];
  const read = async () => {
    const findings = runs.shift();
    return { measured: combine([{ kind: 'valid', value: findings.length, findings }], ['tests'], () => '') };
  };
  const hold = new Hold('tests', { read, isVolatile: true });
  expect((await hold.compare({ tree: 'tip' }, { tree: 'attempt' })).kind).toBe(isBreach ? 'breached' : 'kept');
  expect(runs).toEqual([]);
});

test('done formats the step, next goes on with its goal, and status knows the steps', async () => {
  const repo = formattedBy('biome', ['.', '@biomejs/biome', 'bin/biome'], { 'biome.json': '{}\n' });
  (await repo.ralph(['next', '--metric', repo.metric, '--print'])).exits(0);
  repo.write({ 'src/neat.js': "export const a =   'ok'\n" });
  (await repo.ralph(['done'])).exits(0);
  expect([repo.read('src/neat.js'), repo.git('status', '--porcelain')]).toEqual(['export const a = "ok";\n', '']);
  expect((await repo.ralph(['next', '--print'])).exits(0).stdout).toContain('src/messy.js');
  expect((await repo.ralph(['status'])).stdout).toMatch(/1 step done on .*: 2 -> 1/);
});
