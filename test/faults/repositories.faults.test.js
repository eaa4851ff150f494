import { execFileSync, execSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, bugs, PROJECT, Repo } from '../support/repo.js';
import { lacks } from '../support/tools.js';

const changed = (repo) => repo.git('diff', '--name-only', repo.base, BRANCH);
const COMMIT = `git('add', '-A'); git('commit', '-qm', 'my own words');`;
const posix = test.skipIf(process.platform === 'win32');

test('a careless agent harms nothing, and its files are all that counts', async () => {
  const repo = new Repo(bugs(6));
  const before = repo.state();
  const agent = repo.agent(
    `fixOne(); ${COMMIT}`,
    `fixOne(); git('commit', '-a', '--amend', '-qm', 'rewritten'); git('switch', '-qc', 'side'); git('config', 'user.name', 'X')`,
    `write('stashed.txt', 'x'); git('stash', '-u')`,
    `fixOne(); git('update-index', '--assume-unchanged', 'src/f12.txt'); write('.git/index.lock', '')`,
    `fixOne(); git('init', '-q', 'nested'); write('nested/a.txt', 'x')`,
    `fixOne(); fs.rmSync('.git', { recursive: true })`,
    `for (const name of fs.readdirSync('.')) fs.rmSync(name, { recursive: true })`,
    'fixOne()',
  );
  const run = (await repo.converge(agent)).exits(0);
  expect(run.verdicts).toEqual(['kept', 'kept', 'no-edit', 'kept', 'kept', 'kept', 'guard', 'kept']);
  expect(run.iterations[0].summary).toBe('my own words');
  expect(repo.git('ls-tree', '-r', BRANCH)).not.toContain('160000');
  expect(repo.saved('stashed.txt')).toBe(true);
  expect(repo.state()).toEqual(before);
});

test('inherited git variables, as in a hook, lead nowhere; and no git hook runs', async () => {
  const repo = new Repo(bugs(1));
  for (const hook of ['reference-transaction', 'pre-commit', 'post-checkout']) {
    repo.write({ [`.git/hooks/${hook}`]: '#!/bin/sh\nexit 1\n' });
    if (process.platform !== 'win32') execFileSync('chmod', ['+x', join(repo.root, '.git/hooks', hook)]);
  }
  const before = repo.state();
  const env = {
    GIT_DIR: join(repo.root, '.git'),
    GIT_WORK_TREE: repo.root,
    GIT_INDEX_FILE: join(repo.root, '.git/index'),
  };
  (await repo.ralph(repo.args(repo.agent(`fixOne(); ${COMMIT}`)), { env })).exits(0);
  expect(repo.state()).toEqual(before);
});

test('a subfolder of a linked worktree', async () => {
  const repo = new Repo({ 'app/src/a.txt': 'BUG a\n', 'src/b.txt': 'BUG elsewhere\n' });
  repo.git('worktree', 'add', '-q', '../linked');
  const run = await repo.ralph(repo.args(repo.agent('fixBatch()')), { cwd: join(repo.dir, 'linked', 'app') });
  expect(run.exits(0).iterations[0].files).toEqual(['src/a.txt']);
  expect(changed(repo)).toBe('app/src/a.txt');
});

test('a CI checkout: shallow, detached and with no identity', async () => {
  const repo = new Repo(bugs(1));
  repo.commit({ 'second.txt': 'x' });
  repo.git('clone', '-q', '--depth=1', '--no-local', '.', '../ci');
  repo.git('-C', '../ci', 'checkout', '-q', '--detach');
  repo.git('-C', '../ci', 'config', 'user.useConfigOnly', 'true');
  (await repo.ralph(repo.args(repo.agent(`git('log'); fixOne(); ${COMMIT}`)), { cwd: join(repo.dir, 'ci') })).exits(0);
});

test('autocrlf converts as in the checkout, and odd names survive', async () => {
  const odd = ['src/-dash ünï [1] #&.txt', ...(process.platform === 'win32' ? [] : ['odd/"q" *\n:(top).txt'])];
  const repo = new Repo({ ...bugs(1), ...Object.fromEntries(odd.map((name) => [name, 'fine\n'])) });
  repo.git('config', 'core.autocrlf', 'true');
  const agent = repo.agent(
    `if (read('src/f10.txt').includes('\\r\\n')) fixOne(); for (const name of ${JSON.stringify(odd)}) write(name, 'edited\\r\\n')`,
  );
  expect((await repo.converge(agent)).exits(0).iterations[0].files.sort()).toEqual([...odd, 'src/f10.txt'].sort());
  expect(repo.git('show', `${BRANCH}:src/f10.txt`)).toBe('first\nok item0\nlast');
});

test('submodules are there to read, and stay where they were', async () => {
  const [library, repo] = [new Repo({ 'lib.txt': 'library' }), new Repo(bugs(1))];
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'vendor');
  repo.base = repo.commit();
  const check = repo.script('check', `process.exit(Number(read('vendor/lib.txt') !== 'library'))`);
  (
    await repo.converge(repo.agent(`write('vendor/lib.txt', read('vendor/lib.txt') + '!'); fixOne()`), '--check', check)
  ).exits(0);
  expect([changed(repo), repo.read('vendor/lib.txt')]).toEqual(['src/f10.txt', 'library']);
});

test.skipIf(lacks('git-lfs'))('LFS files arrive whole and go back as pointers', async () => {
  const repo = new Repo(bugs(1));
  repo.git('lfs', 'install', '--local');
  repo.git('lfs', 'track', '*.bin');
  repo.base = repo.commit({ 'big.bin': 'old' });
  (await repo.converge(repo.agent(`if (read('big.bin') === 'old') fixOne(); write('big.bin', 'new')`))).exits(0);
  expect(repo.git('show', `${BRANCH}:big.bin`)).toContain('git-lfs');
  repo.git('merge', '-q', BRANCH);
  expect(repo.read('big.bin')).toBe('new');
});

test.skipIf(lacks('ssh-keygen'))(
  'commits are signed if the user signs, and a broken signer does not cost the run',
  async () => {
    const repo = new Repo(bugs(2));
    const key = join(repo.dir, 'key');
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    for (const setting of [
      ['commit.gpgsign', 'true'],
      ['gpg.format', 'ssh'],
      ['user.signingkey', key],
    ])
      repo.git('config', ...setting);
    await repo.converge(repo.agent('fixOne()'), '--max-iterations=1');
    expect(repo.git('cat-file', 'commit', BRANCH)).toContain('SSH SIGNATURE');
    repo.git('config', 'user.signingkey', `${key}-missing`);
    expect((await repo.converge(repo.agent('fixOne()'))).exits(0).stderr).toContain('Signing failed');
  },
);

test("copied dependencies lead to the attempt's code, never back to the checkout", async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': 'node_modules/\n' });
  repo.write({ 'node_modules/dep/index.js': 'original' });
  symlinkSync(join(repo.root, 'src'), join(repo.root, 'node_modules/lib'), 'junction');
  const before = repo.state();
  const metric = repo.script('linked', `console.log(Number(read('node_modules/lib/f10.txt').includes('BUG')))`);
  (
    await repo.converge(
      repo.agent(`write('node_modules/dep/index.js', 'edited'); fix('node_modules/lib/f10.txt')`),
      '--metric',
      metric,
    )
  ).exits(0);
  expect(repo.state()).toEqual(before);
});

const WORKSPACE = {
  '.gitignore': 'node_modules/\n',
  'package.json': '{"private":true,"workspaces":["src","extra"],"dependencies":{"lib":"1.0.0"}}',
  'src/package.json': '{"name":"lib","version":"1.0.0"}',
  'src/a.txt': 'BUG a\n',
};

test.each([
  ['npm install --offline --no-audit', {}],
  ['yarn install --offline', {}],
  ['pnpm install --offline', { 'pnpm-workspace.yaml': 'packages: [src]\nlinkWorkspacePackages: true\n' }],
])('a workspace set up by `%s` is installed in the clones, with no link to a store', async (install, files) => {
  const manifest = WORKSPACE['package.json'].replace('"lib"', '"dep":"file:dep.tgz","lib"');
  const packed = { 'package/package.json': '{"name":"dep","version":"1.0.0"}', 'package/index.js': 'original' };
  const repo = new Repo({ ...WORKSPACE, 'package.json': manifest, ...packed, ...files });
  execSync('tar czf dep.tgz package', { cwd: repo.root });
  const name = Object.keys(repo.env).find((key) => key.toUpperCase() === 'PATH');
  repo.env[name] = `${join(PROJECT, 'test/node_modules/.bin')}${delimiter}${repo.env[name]}`;
  execSync(install, { cwd: repo.root, env: repo.env, stdio: 'pipe' });
  repo.base = repo.commit();
  const metric = repo.script('linked', `console.log(Number(read('node_modules/lib/a.txt').includes('BUG')))`);
  const agent = repo.agent(`fs.appendFileSync('node_modules/dep/index.js', ' patched'); fixOne()`);
  expect((await repo.converge(agent, '--metric', metric)).exits(0).stderr).not.toContain('Copying');
  expect([repo.read('src/a.txt'), repo.read('node_modules/dep/index.js')]).toEqual(['BUG a\n', 'original']);
});

test('a new dependency is installed before it is measured, listed, and gone again if rejected', async () => {
  const repo = new Repo({ ...WORKSPACE, 'vendor/package.json': '{"name":"added","version":"1.0.0"}' });
  execSync('npm install --offline --no-audit', { cwd: repo.root, env: repo.env, stdio: 'pipe' });
  repo.base = repo.commit();
  const add = `child.execSync('npm install --offline --no-audit ./vendor')`;
  const check = repo.script(
    'check',
    `process.exit(Number(buggy().length === 0 && !fs.existsSync('node_modules/added')))`,
  );
  const agent = repo.agent(add, `if (!fs.existsSync('node_modules/added')) { ${add}; fixOne() }`);
  const run = (await repo.converge(agent, '--check', check)).exits(0);
  expect([run.verdicts, run.iterations[1].dependencies]).toEqual([['unchanged', 'kept'], ['added']]);
});

posix('a link out of the repository is refused', async () => {
  const repo = new Repo(bugs(1));
  const run = (await repo.converge(repo.agent(`fixOne(); fs.symlinkSync(DIR, 'out')`))).exits(0);
  expect([run.verdicts, changed(repo)]).toEqual([['salvaged'], 'src/f10.txt']);
});

test('an agent that writes to the checkout is reported', async () => {
  const repo = new Repo(bugs(1));
  const run = await repo.converge(repo.agent(`fixOne(); write(path.join(DIR, 'repo/oops.txt'), 'x')`));
  expect(run.exits(0).stderr).toMatch(/Your checkout changed.*oops\.txt/);
});
