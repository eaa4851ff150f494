import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STRAGGLER, survivors } from '../support/processes.js';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';

const HALF_DONE = `write('half.txt', 'x'); fs.appendFileSync(process.env.RALPH_MEMORY_FILE, 'mind the cache\\n'); ${STRAGGLER} hang()`;
const runsOf = (repo) =>
  readdirSync(join(repo.root, '.git/ralph/runs'))
    .sort()
    .map((run) => join(repo.root, '.git/ralph/runs', run));
const clonesOf = (repo) =>
  readdirSync(join(repo.dir, 'home/clones')).flatMap((key) => readdirSync(join(repo.dir, 'home/clones', key)));

async function midAttempt(repo, ...flags) {
  const child = repo.start(repo.args(repo.agent('fixOne()', HALF_DONE), ...flags));
  await until(() => survivors(repo.dir).length === 2);
  return child;
}

test('a hung metric gives an invalid reading', async () => {
  const repo = new Repo(bugs(1));
  const metric = repo.script('slow', `if (fs.existsSync('slow')) hang(); else require('./metric.cjs')`);
  const run = await repo.converge(
    repo.agent(`fixOne(); write('slow', '')`),
    '--metric',
    metric,
    '--metric-timeout=5s',
    '--max-iterations=1',
  );
  expect(run.verdicts).toEqual(['invalid']);
});

test('a closed standard output is no crash', async () => {
  const repo = new Repo(bugs(2));
  const child = repo.start(repo.args(repo.agent('fixOne()')));
  child.stdout.destroy();
  (await child.done).exits(0);
});

test('a flood of output is stored capped, and the last words are still read', async () => {
  const repo = new Repo(bugs(1));
  const flood = `process.stdout.write('x'.repeat(30e6) + '\\nSUMMARY: the end\\n'); fixOne()`;
  expect((await repo.converge(repo.agent(flood))).exits(0).iterations[0].summary).toBe('the end');
  expect(statSync(join(runsOf(repo)[0], 'iterations/1/transcript.txt')).size).toBeLessThan(1.1 * 2 ** 20);
});

test('an attempt beyond the size limit is refused, and what fits is saved', async () => {
  const repo = new Repo(bugs(1));
  const huge = `fixOne(); write('dump.bin', ''); fs.truncateSync('dump.bin', 101 * 2 ** 20)`;
  const run = (await repo.converge(repo.agent(huge, 'fixOne()'))).exits(0);
  expect(run.iterations[0]).toMatchObject({
    reason: 'invalid',
    detail: expect.stringContaining('dump.bin'),
    files: ['src/f10.txt'],
  });
});

// Windows has no signals to send, and cannot find the children of a process that has ended.
describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('what an agent, metric, check, setup or hook leaves running ends with it', async () => {
    const repo = new Repo(bugs(1));
    const leaves = repo.script('leaves', STRAGGLER);
    const metric = repo.script('leaky', `${STRAGGLER} require('./metric.cjs')`);
    const flags = ['--check', '--setup', '--tidy', '--after-iteration', '--after-run'].flatMap((flag) => [
      flag,
      leaves,
    ]);
    (await repo.converge(repo.agent(`fixOne(); ${STRAGGLER}`), '--metric', metric, ...flags)).exits(0);
    expect(repo.read('../pids').split(' ').length).toBeGreaterThan(16);
    expect(survivors(repo.dir)).toEqual([]);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('%s saves the attempt in flight and exits %i', async (signal, code) => {
    const repo = new Repo();
    const child = await midAttempt(repo);
    child.kill(signal);
    expect((await child.done).exits(code).end).toMatchObject({ status: 'interrupted', value: 2 });
    expect([survivors(repo.dir), repo.counts(), repo.saved('half.txt')]).toEqual([[], [2], true]);
  });

  test('after SIGKILL nothing survives, and resume saves what was left and goes on with its memory', async () => {
    const repo = new Repo();
    const child = await midAttempt(repo);
    child.kill('SIGKILL');
    await until(() => survivors(repo.dir).length === 0);
    writeFileSync(join(runsOf(repo)[0], 'journal.ndjson'), '{"type":"itera', { flag: 'a' });
    writeFileSync(join(repo.root, '.git/refs/heads', `${BRANCH}.lock`), '');
    repo.agent(`if (prompt().includes('mind the cache')) fixOne()`);
    expect((await repo.ralph(['resume'])).exits(0).end.start).toBe(2);
    expect([repo.counts(), repo.saved('half.txt')]).toEqual([[2, 1, 0], true]);
    expect(repo.git('ls-tree', '--name-only', BRANCH)).toBe('src');
  });

  test('clean spares a live run and result branches, and removes the rest', async () => {
    const repo = new Repo();
    (
      await repo.converge(
        repo.script('once', `fixOne(); write('old.txt', '')`),
        '--branch',
        'old',
        '--max-iterations=1',
      )
    ).exits(2);
    const child = await midAttempt(repo);
    expect((await repo.ralph(['clean'])).exits(0).stdout).toMatch(/1 set of clones, 1 attempt and 1 journal/);
    child.kill('SIGINT');
    (await child.done).exits(130);
    expect([repo.saved('half.txt'), repo.saved('old.txt'), repo.counts('old')]).toEqual([true, false, [2]]);
    (await repo.ralph(['clean', '--all'])).exits(0);
    expect([clonesOf(repo), runsOf(repo), repo.git('for-each-ref', 'refs/ralph')]).toEqual([[], [], '']);
  });
});

test('clones do not pile up', async () => {
  const repo = new Repo(bugs(1));
  for (const branch of ['a', 'b', 'c']) await repo.converge(repo.agent(''), '--branch', branch, '--max-iterations=0');
  expect(clonesOf(repo)).toHaveLength(2);
  (await repo.converge(repo.agent('fixOne()'), '--branch', 'c')).exits(0);
  expect(clonesOf(repo)).toHaveLength(1);
});
