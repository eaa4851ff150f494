import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { javascript } from '../../packages/metrics/src/migrations/javascript.ts';
import { contextFor } from '../support/folder.js';
import { TOOLS_PATH } from '../support/readings.js';
import { installFrom, registryOf } from '../support/registry.js';
import { Repo } from '../support/repo.js';

const setUp = ({ root, env }) => javascript.groundwork.make(contextFor(root, { env }));

test.each([
  ['pnpm', '10.34.10', 'pnpm-lock.yaml'],
  ['yarn', '1.22.22', 'yarn.lock'],
])('%s locks the compiler where git sees it, and runs no script', async (manager, version, lockfile) => {
  const scripts = { postinstall: 'git init -q ../ran' };
  const repo = new Repo({
    'package.json': JSON.stringify({ packageManager: `${manager}@${version}`, scripts }),
    '.gitignore': `node_modules\n${lockfile}\n`,
    'index.js': '',
  });
  repo.env.PATH = TOOLS_PATH;
  const registry = await registryOf({ typescript: { '6.1.0': {}, '7.0.0': {} }, '@types/node': { '22.1.0': {} } });
  repo.write({ 'README.md': '' });
  await installFrom(registry, repo, `${manager} install --ignore-scripts`);

  await setUp(repo);

  expect(repo.git('show', `${repo.commit()}:${lockfile}`)).toMatch(/22\.1\.0[^]*6\.1\.0/);
  expect(existsSync(join(repo.dir, 'ran'))).toBe(false);
});

const app = (jsconfig) =>
  new Repo({
    'package.json': JSON.stringify({ devDependencies: { typescript: '6', '@types/node': '22' } }),
    'jsconfig.json': JSON.stringify(jsconfig),
    'src/App.jsx': '',
  });

test.each([
  [{}, undefined],
  [{ paths: { '@/*': ['./src/*'] } }, { '@/*': ['./src/*'] }],
  [
    { baseUrl: 'src', paths: { '~/*': ['parts/*'] } },
    { '*': ['./src/*'], '~/*': ['./src/parts/*'] },
  ],
])('the aliases of a jsconfig with %j are kept', async (compilerOptions, paths) => {
  const repo = app({ compilerOptions });
  await setUp(repo);
  expect(JSON.parse(repo.read('tsconfig.json')).compilerOptions.paths).toEqual(paths);
});

test('a jsconfig that extends what is missing stops the set-up', async () => {
  await expect(setUp(app({ extends: '@acme/base' }))).rejects.toThrow(/jsconfig.json extends .*@acme\/base/);
});
