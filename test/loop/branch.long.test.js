import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';

const WAIT = `while (!fs.existsSync(path.join(DIR, 'go'))) child.spawnSync('node', ['-e', 'setTimeout(() => {}, 50)']);`;

test('with no --branch the same command goes on, and merges a base that moved', async () => {
  const repo = new Repo(bugs(2));
  const args = ['converge', '--metric', repo.metric, '--agent', repo.agent('fixOne()'), '--output', 'json'];
  const { branch } = (await repo.ralph([...args, '--max-iterations', '1'])).exits(2).end;
  repo.commit({ 'src/later.txt': 'BUG later\n' });
  expect((await repo.ralph(args)).exits(0).end).toMatchObject({ branch, start: 2, value: 0 });
  repo.git('merge', '--ff-only', branch);
});

test.each([
  ['a conflict', (repo) => repo.commit({ 'src/f10.txt': 'first\nBUG reworded\nlast\n' }), []],
  ['a squash-merge', (repo) => repo.git('merge', '--squash', BRANCH) && repo.commit(), []],
  ['--fresh', () => {}, ['--fresh']],
])('after %s a successor starts from the base, and the old branch stays', async (_, change, flags) => {
  const repo = new Repo(bugs(3));
  const agent = repo.agent('fixOne()');
  await repo.converge(agent, '--max-iterations=1');
  const old = repo.git('rev-parse', BRANCH);
  change(repo);
  const { end, events } = await repo.converge(agent, '--max-iterations=1', ...flags);
  expect([end.branch, events[0].commit]).toEqual([`${BRANCH}-take-2`, repo.git('rev-parse', 'HEAD')]);
  expect(repo.git('rev-parse', BRANCH)).toBe(old);
});

test('uncommitted work is refused, ignored or included once, and never touched', async () => {
  const repo = new Repo(bugs(1));
  const agent = repo.agent('fixOne()');
  repo.write({ 'src/f10.txt': 'BUG one\nBUG two\n', 'src/new.txt': 'BUG three\n' });
  const before = repo.state();
  expect((await repo.converge(agent)).exits(1).stderr).toMatch(/--dirty include[^]*--dirty ignore/);
  expect((await repo.converge(agent, '--dirty', 'ignore', '--branch', 'other')).exits(0).end.start).toBe(1);
  (await repo.converge(agent, '--dirty', 'include', '--max-iterations=1')).exits(2);
  (await repo.converge(agent, '--dirty', 'include')).exits(0);
  expect(repo.counts()).toEqual([3, 2, 1, 0]);
  expect(repo.state()).toEqual(before);
});

test('untracked files alone get a notice, even with findings in them', async () => {
  const repo = new Repo(bugs(1));
  repo.write({ 'src/scratch.txt': 'BUG mine\n' });
  expect((await repo.converge(repo.agent('fixAll()'))).exits(0).stderr).toContain('src/scratch.txt');
});

test('a clone that reads differently stops the run, and --carry or --setup mends that', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': 'generated/\n' });
  repo.write({ 'generated/client.txt': 'x' });
  const metric = repo.script(
    'needs',
    `if (!fs.existsSync('generated/client.txt')) { console.log('src/f10.txt:1: no client'); process.exitCode = 1 } require('./metric.cjs')`,
  );
  const flags = [repo.agent('fixAll()'), '--metric', metric];
  expect((await repo.converge(...flags)).exits(1).stderr).toMatch(/no client[^]*--carry/);
  expect([repo.calls, repo.git('branch', '--list', BRANCH)]).toEqual([0, '']);
  (await repo.converge(...flags, '--carry', 'generated/**')).exits(0);
  (
    await repo.converge(
      ...flags,
      '--setup',
      repo.script('setup', `write('generated/client.txt', 'y')`),
      '--branch',
      'other',
    )
  ).exits(0);
});

test('a file that git ignores cannot lower the value, and what the metric writes is in no commit', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': 'local/\n' });
  const metric = repo.script(
    'shim',
    `write('cache.json', '{}'); if (!fs.existsSync('local/shim')) require('./metric.cjs')`,
  );
  const agent = repo.agent(
    `write('local/shim', ''); write('note.txt', 'x')`,
    `require('./shim.cjs'); fixOne(); process.exitCode = 0`,
  );
  expect((await repo.converge(agent, '--metric', metric)).exits(0).verdicts).toEqual(['unchanged', 'kept']);
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('src/f10.txt');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each([
  [
    'moved',
    (repo) => repo.git('update-ref', `refs/heads/${BRANCH}`, repo.git('commit-tree', 'HEAD^{tree}', '-m', 'theirs')),
    /moved/,
  ],
  ['checked out', (repo) => repo.git('switch', '-q', BRANCH), /checked out/],
])(
  'a result branch that is %s meanwhile is not overwritten; a second run is refused',
  async (_, interfere, message) => {
    const repo = new Repo(bugs(1));
    const first = repo.start(repo.args(repo.agent(`${WAIT} fixAll()`)));
    await until(() => repo.calls === 1);
    expect((await repo.converge(repo.script('other', 'fixAll()'))).exits(1).stderr).toContain(`process ${first.pid}`);
    interfere(repo);
    const theirs = repo.git('rev-parse', BRANCH);
    repo.write({ '../go': '' });
    expect((await first.done).exits(1).stderr).toMatch(message);
    expect(repo.git('rev-parse', BRANCH)).toBe(theirs);
    expect(repo.git('for-each-ref', 'refs/ralph/attempts')).not.toBe('');
  },
);

test('--apply fast-forwards around unrelated work, and holds back from work that it would overwrite', async () => {
  const repo = new Repo({ ...bugs(2), 'other.txt': 'a' });
  const agent = repo.agent('fixOne()');
  repo.write({ 'other.txt': 'mine', 'src/f11.txt': 'mine too' });
  (await repo.converge(agent, '--apply', '--dirty', 'ignore', '--max-iterations=1')).exits(2);
  expect(repo.git('rev-parse', 'HEAD')).toBe(repo.git('rev-parse', BRANCH));
  expect(repo.read('src/f10.txt')).toContain('ok item0');
  const before = repo.state();
  expect((await repo.converge(agent, '--apply', '--dirty', 'ignore')).exits(0).stderr).toMatch(
    /Not applied.*f11[^]*git merge/,
  );
  expect(repo.state()).toEqual(before);
  expect(repo.read('other.txt')).toBe('mine');
});

test('--apply after --dirty include leaves a clean checkout', async () => {
  const repo = new Repo(bugs(1));
  repo.write({ 'src/f10.txt': 'BUG changed\n', 'src/new.txt': 'BUG new\n' });
  (await repo.converge(repo.agent('fixAll()'), '--apply', '--dirty', 'include')).exits(0);
  expect([repo.git('status', '--porcelain'), repo.read('src/new.txt')]).toEqual(['', 'ok new\n']);
});

test('a run that is resumed on another branch is not applied there', async () => {
  const repo = new Repo(bugs(1)).withQuickMetric();
  await repo.converge(repo.agent('fixOne()'), '--apply', '--max-iterations=0');
  repo.git('switch', '-qc', 'other');
  expect((await repo.ralph(['resume', '--max-iterations=1'])).exits(0).stderr).toContain('began on main');
  expect(repo.git('rev-parse', 'other')).toBe(repo.base);
});
