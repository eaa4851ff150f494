import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';
import { lacks } from '../support/tools.js';

const clonesOf = (repo) => {
  const parent = join(repo.env.RALPH_HOME, 'clones');
  return readdirSync(parent).flatMap((name) => readdirSync(join(parent, name)).map((key) => join(parent, name, key)));
};

test('what an agent does to dependencies and carried files is undone, and a cache is left alone', async () => {
  const repo = new Repo({ ...bugs(3), '.gitignore': 'node_modules/\n.env\n' });
  repo.write({ 'node_modules/dep/index.js': 'original', '.env': 'original' });
  const agent = repo.agent(
    `write('node_modules/dep/index.js', 'patched'); write('node_modules/new/index.js', ''); write('.env', 'x'); fixOne()`,
    `write('node_modules/.cache/x', ''); if (read('node_modules/dep/index.js') === read('.env') && !fs.existsSync('node_modules/new')) fixOne()`,
    `if (fs.existsSync('node_modules/.cache/x')) fixOne()`,
  );
  expect((await repo.converge(agent, '--carry', '.env')).exits(0).verdicts).toEqual(['kept', 'kept', 'kept']);
});

test('a dependency that the lockfile lacks is invalid, as it would be in CI', async () => {
  const repo = new Repo({ ...bugs(1), 'package.json': '{}', 'vendor/package.json': '{"name":"v","version":"1.0.0"}' });
  execSync('npm install --offline --no-audit', { cwd: repo.root, env: repo.env, stdio: 'pipe' });
  repo.commit();
  const agent = repo.agent(`fixOne(); write('package.json', '{"dependencies":{"v":"file:vendor"}}')`);
  const [iteration] = (await repo.converge(agent, '--max-iterations=1')).exits(2).iterations;
  expect(iteration).toMatchObject({ reason: 'invalid', detail: expect.stringContaining('npm ci') });
});

test('a folder that is not committed is refused, and taken in without its nested repositories', async () => {
  const repo = new Repo(bugs(1));
  repo.write({ 'app/src/a.txt': 'BUG a\n', 'nested/a.txt': 'x' });
  repo.git('init', '-q', 'nested');
  const start = (...flags) => {
    const agent = repo.agent(
      `process.chdir('..'); fs.rmSync('app', { recursive: true }); write('app', '')`,
      'fixOne()',
    );
    return repo.ralph(repo.args(agent, ...flags), { cwd: join(repo.root, 'app') });
  };
  expect((await start()).exits(1).stderr).toMatch(/Nothing in app\/ is committed.*--dirty include/);
  expect((await start('--dirty=include')).exits(0).verdicts).toEqual(['guard', 'kept']);
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('app/src/a.txt');
});

test('a rebase of the result branch and unresolved conflicts are left alone; old clones are not', async () => {
  const repo = new Repo(bugs(1));
  const forgotten = join(repo.env.RALPH_HOME, 'clones', 'deleted-repository');
  mkdirSync(forgotten, { recursive: true });
  utimesSync(forgotten, 0, 0);
  repo.git('switch', '-qc', BRANCH);
  repo.commit({ 'src/f10.txt': 'BUG theirs\n' });
  repo.git('switch', '-q', 'main');
  repo.commit({ 'src/f10.txt': 'BUG ours\n' });
  expect(() => repo.git('rebase', 'main', BRANCH)).toThrow();
  const agent = repo.agent('fixOne()');
  expect((await repo.converge(agent, '--dirty=include')).exits(1).stderr).toMatch(/unresolved conflicts[^]*f10/);
  repo.git('checkout', '-qf', '--detach', repo.base);
  expect((await repo.converge(agent)).exits(1).stderr).toContain('is being rebased');
  expect(existsSync(forgotten)).toBe(false);
});

test('runs that fail leave the clones of two branches at most', async () => {
  const repo = new Repo(bugs(1));
  for (const name of ['a', 'b', 'c']) (await repo.converge('exit 0', '--setup', 'exit 1', '--branch', name)).exits(1);
  expect(clonesOf(repo)).toHaveLength(2);
});

test('a torn index costs neither the attempt in flight nor the next run', async () => {
  const repo = new Repo(bugs(1));
  const child = repo.start(repo.args(repo.agent(`write('half.txt', 'x'); write(path.join(DIR, 'busy'), ''); hang()`)));
  await until(() => existsSync(join(repo.dir, 'busy')));
  child.kill('SIGKILL');
  await child.done;
  for (const name of ['agent-1', 'judge']) writeFileSync(join(clonesOf(repo)[0], name, 'index'), '');
  (await repo.converge(repo.agent('fixOne()'))).exits(0);
  expect(repo.saved('half.txt')).toBe(true);
});

test('half an identity, and another commit encoding', async () => {
  const repo = new Repo(bugs(1));
  repo.git('config', 'i18n.commitEncoding', 'ISO-8859-1');
  const args = repo.args(repo.agent(`fixOne(); console.log('SUMMARY: café')`));
  (await repo.ralph(args, { env: { GIT_AUTHOR_NAME: '' } })).exits(0);
  expect(repo.git('log', '-1', '--encoding=UTF-8', '--format=%cn %s', BRANCH)).toBe('Dev ralph: café | next: review');
});

test.skipIf(lacks('git-lfs'))('an LFS file that cannot be fetched stays a pointer', async () => {
  const repo = new Repo(bugs(1));
  repo.git('lfs', 'install', '--local');
  repo.git('lfs', 'track', '*.bin');
  repo.commit({ 'big.bin': 'content' });
  for (const path of ['big.bin', '.git/lfs/objects']) rmSync(join(repo.root, path), { recursive: true });
  (await repo.converge(repo.agent(`if (read('big.bin').includes('oid sha256')) fixOne()`), '--dirty=ignore')).exits(0);
});
