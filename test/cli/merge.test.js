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
