import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { converge } from '../../dist/index.js';
import { codefix, command } from '../../dist/metrics.js';
import { narrowed, widened } from '../../packages/core/src/goal/focus.ts';
import { PROJECT, Repo } from '../support/repo.js';

const finding = (file, more) => ({ file, line: 1, code: 'x', message: 'wrong', ...more });
const reading = (findings, more) => ({ kind: 'valid', value: findings.length, findings, ...more });
const filesOf = (findings) => findings.map(({ file }) => file);

test('a glob counts its files, the entries of a list that it names, and what waits to be asked for', () => {
  const all = ['src/a', 'lib/b', '', 'src/node_modules/c'].map((file) => finding(file));
  const given = reading([...all, finding('lib/d', { listedIn: 'src/list.json' })], {
    onRequest: [finding('src/a.test'), finding('lib/b.test')],
  });
  const counted = narrowed(given, 'lint', { isNamed: (path) => path.startsWith('src/') });
  expect([counted.value, filesOf(counted.findings)]).toEqual([3, ['src/a', 'lib/d', 'src/a.test']]);
  expect(filesOf(counted.others)).toEqual(['lib/b', '', 'src/node_modules/c']);
  expect(widened(counted).value).toBe(6);
});

test('an old finding excuses one that reads the same, wherever in its file', () => {
  const counted = narrowed(reading([finding('a', { line: 7 }), finding('a'), finding('b')]), 'tsc', {
    old: [finding('a')],
  });
  expect([filesOf(counted.findings), filesOf(counted.others)]).toEqual([['a', 'b'], ['a']]);
});

test('a metric that does not list all that it counts cannot be narrowed by path', () => {
  expect(narrowed({ kind: 'valid', value: 3 }, 'wc', { isNamed: () => true }).reason).toMatch(
    /`wc` must list them all/,
  );
});

function run(only, ...steps) {
  const repo = new Repo({ 'src/a.txt': 'BUG a\n', 'lib/b.txt': 'BUG b\n' });
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  const prompts = [];
  const agent = {
    name: 'scripted',
    async run({ cwd, promptFile }) {
      prompts.push(readFileSync(promptFile, 'utf8'));
      for (const [file, text] of Object.entries(steps.shift())) writeFileSync(join(cwd, file), text);
      return {};
    },
  };
  return { prompts, done: converge({ cwd: repo.root, metric: command('git grep -n BUG'), only, agents: [agent] }) };
}

test('a fix that adds a finding elsewhere is refused, and the rest may stay', async () => {
  const fixed = { 'src/a.txt': 'ok a\n' };
  const { done, prompts } = run(['src'], { ...fixed, 'lib/b.txt': 'BUG b\nBUG moved\n' }, fixed);
  expect(await done).toMatchObject({ status: 'converged', start: 1, value: 0, iterations: 2 });
  expect(prompts[0]).toContain('in `src` down to 0');
  expect(prompts[0]).not.toContain('lib/b.txt');
  expect(prompts[1]).toMatch(/may not become more[^]*lib\/b.txt:2/);
});

test("a linter's own fixes stay in the named paths", async () => {
  const repo = new Repo({
    'app/eslint.config.mjs': "export default [{ rules: { 'prefer-const': 'error' } }];\n",
    'app/src/a.js': 'let a = 1;\nexport default a;\n',
    'app/lib/b.js': 'let b = 1;\nexport default b;\n',
  });
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  const metric = command(`node "${join(PROJECT, 'test/node_modules/eslint/bin/eslint.js')}"`);
  const cwd = join(repo.root, 'app');
  const { value, commit } = await converge({ cwd, metric, only: ['src/**'], agents: [codefix()], compare: false });
  expect([value, repo.git('diff', '--name-only', 'HEAD', commit)]).toEqual([0, 'app/src/a.js']);
});

test('a glob that matches no file is no zero', async () => {
  await expect(run(['src', 'scr/**']).done).rejects.toThrow('--only scr/** matches no committed file');
});
