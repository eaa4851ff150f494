import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireStaysInClone } from '../../packages/core/src/judge/checkout-paths.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { bugs, Repo } from '../support/repo.js';

/** Tries a command in a clone of `my app`. CHECKOUT, in the command and in `files`, stands for that folder. */
function trying(command, files = {}) {
  const dir = temporaryFolder();
  const [checkout, root] = [join(dir, 'my app'), join(dir, 'clone')];
  const named = (text) => text.replaceAll('CHECKOUT', checkout);
  const committed = { 'check.sh': '', 'bin/verify': '', ...files };
  for (const [path, text] of Object.entries(committed))
    for (const folder of [checkout, root]) writeFiles(folder, { [path]: named(text) });
  writeFiles(checkout, {
    '.env': '',
    'bin/linter': '',
    'node_modules/x/cli.js': '',
    'env/pyvenv.cfg': '',
    'env/bin/python': '',
  });
  writeFiles(dir, { 'my app-2/check.sh': '' });
  for (const name of ['verify', 'linter']) chmodSync(join(checkout, 'bin', name), 0o755);
  symlinkSync(checkout, join(dir, 'link'), 'junction');
  const env = { PATH: join(checkout, 'bin'), HOME: dir, PWD: root };
  return () => requireStaysInClone(named(command), { checkout, root, cwd: root, env });
}

test.each([
  ['sh "CHECKOUT/check.sh"'],
  ['cd CHECKOUT&&sh check.sh'],
  ['jest --rootDir=CHECKOUT'],
  ['eslint "CHECKOUT/**/*.js"'],
  ['PYTHONPATH=lib:CHECKOUT/bin pytest'],
  ['sh "$HOME/my app/check.sh"'],
  ['sh ../link/check.sh'],
  ['CI=1 verify --all'],
  ['sh run.sh', { 'run.sh': 'sh inner.sh', 'inner.sh': 'sh run.sh; cd "CHECKOUT"' }],
  ['node run.cjs', { 'run.cjs': `process.chdir('CHECKOUT')` }],
  ['npm test', { 'package.json': '{"scripts":{"test":"npm run test:unit","test:unit":"cd CHECKOUT"}}' }],
  ['make test', { Makefile: 'test:\n\tcd CHECKOUT' }],
])('`%s` is refused', (command, files) => {
  expect(trying(command, files)).toThrow(/in your checkout/);
});

test.each([
  ['sh "$PWD/check.sh"'],
  ['sh "CHECKOUT-2/check.sh"'],
  ['node "CHECKOUT/node_modules/x/cli.js" --env-file "CHECKOUT/.env"'],
  ['"CHECKOUT/env/bin/python" -m pytest'],
  ['linter && npm run verify'],
  ['sh run.sh', { 'run.sh': '# First written in CHECKOUT\nexit 0' }],
  ['cat log.txt', { 'log.txt': 'CHECKOUT/check.sh' }],
  ['npm test', { 'package.json': '{"scripts":{"test":"jest","deploy":"cd CHECKOUT"}}' }],
])('`%s` may run', (command, files) => {
  expect(trying(command, files)).not.toThrow();
});

test.each(['--metric', '--check', '--hold', '--tidy', '--tasks'])(
  'a run whose %s reaches the checkout calls no agent',
  async (flag) => {
    const repo = new Repo(bugs(1));
    const command = `git -C "${repo.root}" grep -n BUG`;
    repo.commit({ 'plan.md': `- [ ] Mend it\n  - verify: \`${command}\`\n` });
    const run = await repo.converge(repo.agent('fixAll()'), flag, flag === '--tasks' ? 'plan.md' : command);
    expect(run.exits(1).stderr).toContain(`uses ${repo.root} in your checkout`);
    expect(repo.calls).toBe(0);
  },
);
