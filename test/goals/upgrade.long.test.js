import { expect, test } from 'vitest';
import { installFrom, registryOf } from '../support/registry.js';
import { BRANCH, Repo } from '../support/repo.js';

const NEW = { 'index.js': 'exports.sum = (a, b) => a + b;', 'CHANGELOG.md': '## 2.0.0\n`add` is now `sum`.\n' };
const TESTS = `const { test } = require('node:test');
const assert = require('node:assert');
test('doubles', () => assert.equal(require('./double.js')(2), 4));
test('has always failed', () => assert.fail());
`;

test('an upgrade counts what it broke, is held back while that is open, and is applied once it is mended', async () => {
  const versions = { '1.0.0': { 'index.js': 'exports.add = (a, b) => a + b;' }, '2.0.0': NEW, '2.1.0': NEW };
  // As with a `prepare` that compiles, the install fails from the bump until the mend.
  const scripts = { test: 'node --test', prepare: `node -e "require('./double.js')(1)"` };
  const repo = new Repo({
    'package.json': JSON.stringify({ scripts, dependencies: { kit: '^1.0.0' } }),
    '.gitignore': 'node_modules\n',
    'double.js': "module.exports = (n) => require('kit').add(n, n);\n",
    'double.test.js': TESTS,
  });
  await installFrom(await registryOf({ kit: versions }), repo, 'npm install --no-audit');
  const before = repo.state();
  const upgrade = (edit) =>
    repo.ralph([
      'converge',
      '--upgrade',
      'kit@2.0.0',
      '--agent',
      repo.agent(edit),
      '--branch',
      BRANCH,
      '--apply',
      '--max-iterations',
      '1',
      '--output',
      'json',
    ]);

  const first = (await upgrade("write(path.join(DIR, 'prompt'), prompt())")).exits(2);
  expect(first.end).toMatchObject({ start: 1, value: 1 });
  expect(first.stderr).toContain('an install that did not finish');
  expect(first.stderr).toContain('Not applied: the upgrade is not finished');
  expect(repo.state()).toEqual(before);
  expect(repo.read('../prompt')).toMatch(/from 1\.0\.0 to 2\.0\.0[^]*`add` is now `sum`/);
  expect((await repo.ralph(['status'])).stdout).toMatch(/Next:(?![^]*git merge)/);
  expect((await repo.ralph(['report', '--out', '-'])).stdout).toContain('**Do not merge yet.**');

  (await upgrade("write('double.js', read('double.js').replace('add', 'sum'))")).exits(0);
  const [bump, ...rest] = repo.commits('main');
  expect([repo.git('show', '--name-only', '--format=%s', bump), rest.length]).toEqual([
    'ralph: upgrade kit to 2.0.0\n\npackage-lock.json\npackage.json',
    1,
  ]);
  const { packages } = JSON.parse(repo.read('package-lock.json'));
  expect([packages[''].dependencies.kit, packages['node_modules/kit'].version]).toEqual(['^2.0.0', '2.0.0']);
});

test('an upgrade whose mend leaves the JavaScript the same is not said to behave the same', async () => {
  const repo = new Repo({
    'package.json': '{ "dependencies": { "kit": "^1.0.0" } }',
    '.gitignore': 'node_modules\n',
    'src/a.ts': 'export type BUG = 1;\n',
  }).withQuickMetric();
  await installFrom(await registryOf({ kit: { '1.0.0': {}, '2.0.0': NEW } }), repo, 'npm install --no-audit');
  const { iterations } = (await repo.converge(repo.agent('fixAll()'), '--upgrade', 'kit@2')).exits(0);
  expect(iterations).toMatchObject([{ runtime: 'same' }]);
  expect((await repo.ralph(['status'])).stdout).toContain('Behaviour may differ');
});
