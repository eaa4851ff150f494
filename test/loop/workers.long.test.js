import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo } from '../support/repo.js';

/** Holds each agent until this many have started, so that they truly overlap. */
const together = (count) =>
  `while (read(path.join(DIR, 'calls')).length < ${count}) child.spawnSync('node', ['-e', '']);`;

test('workers take disjoint batches, and every commit still falls', async () => {
  const repo = new Repo(bugs(6));
  const run = (await repo.converge(repo.agent(`${together(3)} fixBatch()`), '--workers', '3')).exits(0);
  expect(repo.counts()).toEqual([4, 2, 0]);
  expect(new Set(run.iterations.map(({ worker }) => worker)).size).toBe(3);
});

test("a worker whose attempt has landed goes on while the others' are judged", async () => {
  const repo = new Repo(bugs(3));
  const bothSaved = `while (git('-C', path.join(DIR, 'repo'), 'for-each-ref', 'refs/ralph/attempts').trim().split('\\n').length < 2);`;
  // The judge holds the first attempt until the second waits behind it, and the second until the third call has begun.
  const gate = repo.script(
    'gate',
    `if (buggy().length === 2) { ${bothSaved} } else if (buggy().length === 1) { ${together(3)} }`,
  );
  const flags = ['--workers=2', '--batch-size=1', '--check', gate];
  const run = await repo.converge(repo.agent('fixBatch()'), ...flags);
  expect(run.exits(0).verdicts).toEqual(['kept', 'kept', 'kept']);
});

test('a conflict costs no retry', async () => {
  const repo = new Repo({ ...bugs(3), 'version.txt': '0\n' });
  const agent = repo.agent(`${together(3)} fixBatch(); write('version.txt', process.env.RALPH_ITERATION)`);
  const run = (await repo.converge(agent, '--workers=3', '--batch-size=1', '--retries=0', '--stall=1')).exits(0);
  expect(run.verdicts).toEqual(['kept', 'conflict', 'conflict', 'kept', 'kept']);
  expect(repo.counts()).toEqual([2, 1, 0]);
});

test('nor does a fix that another worker landed first', async () => {
  const repo = new Repo(bugs(2));
  const run = await repo.converge(repo.agent(`${together(2)} fixOne()`), '--workers=2', '--retries=0', '--stall=1');
  expect(run.exits(0).verdicts).toEqual(['kept', 'conflict', 'kept']);
});

test('two fixes that only break together never both land', async () => {
  const repo = new Repo(bugs(2));
  const check = repo.script('check', `process.exit(Number(fs.existsSync('a') && fs.existsSync('b')))`);
  const agent = repo.agent(`${together(2)} fixBatch(); write('a', '')`, `fixBatch(); write('b', '')`, 'fixBatch()');
  expect((await repo.converge(agent, '--workers=2', '--check', check)).exits(0).verdicts).toEqual([
    'kept',
    'check',
    'kept',
  ]);
});

test('reaching the target ends the other workers, and saves their edits', async () => {
  const repo = new Repo(bugs(2));
  const waits = `while (!fs.existsSync(path.join(DIR, 'slow'))) child.spawnSync('node', ['-e', '']);`;
  const agent = repo.agent(`${waits} fixAll()`, `write('slow.txt', ''); write(path.join(DIR, 'slow'), ''); hang()`);
  expect((await repo.converge(agent, '--workers=2')).exits(0).verdicts).toEqual(['kept']);
  expect(repo.saved('slow.txt')).toBe(true);
});

test('shards share out the findings, and merge lands them once, less what the judge refuses', async () => {
  const repo = new Repo({ ...bugs(6), 'version.txt': '0\n' });
  const agent = repo.agent(
    `fixBatch(); if (process.env.RALPH_ITERATION === '1') write('version.txt', batch()[0].file)`,
  );
  for (const shard of [1, 2]) {
    repo.git('clone', '-q', '.', `../machine${shard}`);
    const args = repo.args(agent, '--shard', `${shard}/2`, '--batch-size=1', '--branch', `shard${shard}`);
    expect((await repo.ralph(args, { cwd: join(repo.dir, `machine${shard}`) })).exits(0).end.value).toBeGreaterThan(0);
    repo.git('fetch', '-q', `../machine${shard}`, `shard${shard}:shard${shard}`);
  }
  expect(repo.calls).toBe(6);
  const merge = () => repo.ralph(['merge', '--metric', repo.metric, '--branch', BRANCH, 'shard1', 'shard2']);
  expect((await merge()).exits(3).stderr).toMatch(/Dropped 1 commit:\n.* of shard2 \(conflict\)/);
  (await merge()).exits(3);
  expect(repo.counts()).toEqual([5, 4, 3, 2, 1]);
  expect(repo.git('log', '-1', '--format=%s', BRANCH)).toMatch(/next: 1 to go$/);
});
