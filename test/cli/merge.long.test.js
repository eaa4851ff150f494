import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo } from '../support/repo.js';

test('merge honours the reviewer, --tidy and the hooks, and names the flags that it has no use for', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  repo.git('switch', '-qc', 'shard');
  repo.commit({ 'src/f10.txt': 'vetoed' });
  repo.commit({ 'src/f11.txt': 'fine' });
  repo.git('switch', '-q', 'main');
  const hook = repo.script('hook', `fs.appendFileSync(path.join(DIR, 'seen'), JSON.parse(read(0)).type + ' ')`);
  const flags = [
    ...['--metric', repo.metric, '--branch', BRANCH, '--output', 'json', '--workers', '2'],
    ...['--before-iteration', hook, '--after-iteration', hook],
    ...['--tidy', repo.script('tidy', `write('tidied', 'yes')`)],
    ...['--review', repo.script('reviewer', `if (prompt().includes('+vetoed')) console.log('[[RALPH:BLOCKED:no]]')`)],
  ];
  const run = (await repo.ralph(['merge', 'shard', ...flags])).exits(3);
  expect([run.verdicts, repo.read('../seen')]).toEqual([['review', 'kept'], 'attempt iteration attempt iteration ']);
  expect(repo.git('diff', '--name-only', 'main', BRANCH)).toBe('src/f11.txt\ntidied');
  expect(run.stderr).toContain('no use for --workers');
});

/** A shard that has fixed two of three bugs, one in each commit. */
async function withShard(files) {
  const repo = new Repo(bugs(3)).withQuickMetric();
  if (files) repo.commit(files);
  const goal = (branch) => ['--metric', repo.metric, '--branch', branch];
  await repo.ralph(['converge', ...goal('shard'), '--agent', repo.agent('fixOne()'), '--max-iterations', '2']);
  const merge = (...flags) => repo.ralph(['merge', 'shard', ...goal(BRANCH), '--output', 'json', ...flags]);
  const buggy = (branch = BRANCH) => repo.git('grep', '-l', 'BUG', branch).match(/f\d+/g);
  const drop = async (commit, branch = 'shard') =>
    (await repo.ralph(['drop', commit, ...goal(branch), '--reason', 'No.'])).exits(0);
  const squash = () => repo.git('merge', '--squash', BRANCH) && repo.commit();
  return { repo, merge, buggy, drop, squash };
}

test('what was dropped on a branch is dropped in the merge, also after an earlier merge landed it', async () => {
  const { repo, merge, buggy, drop } = await withShard();
  const [first, second] = repo.commits('shard');
  await drop(first);
  expect([(await merge()).exits(3).end.value, buggy()]).toEqual([2, ['f10', 'f12']]);
  expect((await repo.ralph(['status'])).stdout).toContain('1 by `ralph drop`');
  await drop(second);
  expect([(await merge()).exits(3).end.value, buggy()]).toEqual([3, ['f10', 'f11', 'f12']]);

  const tip = repo.git('rev-parse', BRANCH);
  const again = (await merge()).exits(3).end;
  expect([again.commit, again.parked.length]).toEqual([tip, 2]);
  await drop('shard');
  expect([(await merge()).verdicts, buggy()]).toEqual([['kept'], ['f10', 'f12']]);
});

test('a drop reaches work that was squashed, and once overruled it is not repeated', async () => {
  const { repo, merge, buggy, drop, squash } = await withShard();
  await merge();
  squash();
  repo.commit({ 'src/f11.txt': 'rewritten, so that the shard conflicts' });
  await drop(repo.commits('shard')[0]);
  const { branch } = (await merge()).end;
  expect(buggy(branch)).toEqual(['f10', 'f12']);
  await drop(branch, BRANCH);
  expect(buggy((await merge('--fresh')).end.branch)).toEqual(['f12']);
});

test('a drop that conflicts stops the merge only if the result holds the work', async () => {
  const { repo, merge, drop, squash } = await withShard();
  await merge();
  squash();
  await drop(repo.commits('shard')[0]);
  repo.commit({ 'src/f10.txt': 'changed\nok item0\nlast\n' });
  expect((await merge()).exits(1).stderr).toContain('takes back work that');
  repo.commit({ 'src/f10.txt': 'another fix\n' });
  (await merge()).exits(3);
});

test('an earlier take of the result is merged as it is named, also under --push', async () => {
  const { repo, merge, buggy } = await withShard();
  repo.git('init', '--bare', '../origin');
  repo.git('remote', 'add', 'origin', '../origin');
  await merge('--push');
  const flags = ['--metric', repo.metric, '--branch', BRANCH, '--push'];
  await repo.ralph(['converge', ...flags, '--agent', repo.agent(''), '--fresh', '--max-iterations', '0']);
  (await repo.ralph(['merge', BRANCH, ...flags])).exits(3);
  expect(buggy(`${BRANCH}-take-2`)).toEqual(['f12']);
});

test('a commit that the user has reset away does not come back under the work of a shard', async () => {
  const { repo, merge, buggy } = await withShard({ 'src/f12.txt': 'regretted' });
  repo.git('reset', '--hard', repo.base);
  expect([(await merge()).exits(3).verdicts, buggy()]).toEqual([['kept', 'kept'], ['f12']]);
});

test('merge --dry-run lists the commits that it would take up, and moves nothing', async () => {
  const { repo, merge } = await withShard();
  const listed = async () => (await merge('--dry-run')).exits(0).events[0].commits.map(({ commit }) => commit);
  expect([await listed(), repo.commits()]).toEqual([repo.commits('shard'), []]);
  await merge();
  expect(await listed()).toEqual([]);
});

test('after a merge, drop knows the goal, and what a second drop restores is no longer parked', async () => {
  const { repo, merge } = await withShard();
  await merge();
  const drop = async () => (await repo.ralph(['drop', BRANCH, '--reason', 'No.'])).exits(0).stdout;
  const status = async () => (await repo.ralph(['status'])).stdout;
  expect([await drop(), await status()]).toEqual([
    expect.stringContaining('1 -> 2'),
    expect.stringContaining('parked'),
  ]);
  expect([await drop(), await status()]).toEqual([
    expect.stringContaining('2 -> 1'),
    expect.not.stringContaining('parked'),
  ]);
  expect((await repo.ralph(['resume'])).exits(1).stderr).toContain('another command started it');
});
