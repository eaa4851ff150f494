import { expect, test } from 'vitest';
import { BRANCH, Repo } from '../support/repo.js';

const replace = (from, to) => `write('src/a.txt', read('src/a.txt').replace('${from}', '${to}'));`;
const WHY = ['--reason', 'billing needs it'];

test('a hunk is dropped beside later edits, stays parked through edits and new agents, and is never made again', async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG one\nBUG two\n\nBUG three\n' }).withQuickMetric();
  const steps = [replace('BUG one', 'ok one') + replace('BUG three', 'ok three'), replace('BUG two', 'ok two\\nmore')];
  (await repo.converge(repo.agent(...steps))).exits(0);
  const before = repo.state();
  expect((await repo.ralph(['report', '--out', '-'])).stdout).toContain(
    `ralph drop ./src/a.txt --branch ${BRANCH} --at`,
  );
  expect((await repo.ralph(['drop', 'src/a.txt:4', ...WHY])).exits(1).stderr).toContain('changes nothing at');
  (await repo.ralph(['drop', 'src/a.txt:1', ...WHY])).exits(0);
  expect([repo.git('show', `${BRANCH}:src/a.txt`), repo.state()]).toEqual([
    'BUG one\nok two\nmore\n\nok three',
    before,
  ]);
  expect((await repo.ralph(['report', '--out', '-'])).stdout).toContain('billing needs it');

  repo.commit({ 'src/b.txt': 'BUG new\n' });
  const other = repo.script('other', `write(path.join(DIR, 'prompt'), prompt()); fixAll()`);
  const again = (await repo.converge(other)).exits(3);
  expect([again.verdicts, again.end.parked]).toMatchObject([
    ['salvaged'],
    [{ finding: { file: 'src/a.txt', line: 1 } }],
  ]);
  expect((await repo.converge(other, '--retry-parked', '--max-iterations=1')).exits(2).verdicts).toEqual(['guard']);
  expect(repo.read('../prompt')).toContain('billing needs it');
});

test('a commit that later ones depend on is not dropped, and they are named', async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG BUG\n', 'src/b.txt': 'BUG\n', 'src/c.txt': 'BUG\n' });
  const missing = `if (read('src/c.txt').includes('uses') && !read('src/b.txt').includes('declares')) { console.log('src/c.txt:1: missing'); process.exitCode = 1 }`;
  const metric = repo.script(
    'names',
    `for (const file of buggy()) for (const at of read(file).match(/BUG/g).keys()) { console.log(file + ':1: bug ' + at); process.exitCode = 1 } ${missing}`,
  );
  const agent = repo.agent('fixOne()', 'fixOne()', `write('src/b.txt', 'declares')`, `write('src/c.txt', 'uses')`);
  (await repo.converge(agent, '--metric', metric)).exits(0);
  const commits = repo.commits();
  for (const at of [0, 2])
    expect((await repo.ralph(['drop', commits[at], ...WHY])).exits(1).stderr).toContain(commits[at + 1].slice(0, 8));
  expect(repo.commits()).toEqual(commits);
});

test('split by package follows the workspace, and says why it joined two parts', async () => {
  const files = Object.fromEntries(
    ['a', 'b', 'c'].flatMap((name) => [
      [`libs/${name}/package.json`, `{ "name": "${name}" }`],
      [`libs/${name}/x.txt`, 'BUG\n'],
    ]),
  );
  const repo = new Repo({ 'package.json': '{ "workspaces": ["libs/*"] }', ...files }).withQuickMetric();
  const check = repo.script('check', `process.exit(Number(read('libs/a/x.txt') !== read('libs/c/x.txt')))`);
  (await repo.converge(repo.agent('fixBatch()'), '--check', check)).exits(0);
  expect((await repo.ralph(['split', '--by', 'owner'])).exits(1).stderr).toContain('no CODEOWNERS');
  const { parts } = JSON.parse((await repo.ralph(['split', '--by', 'package', '--output', 'json'])).exits(0).stdout);
  expect(parts).toMatchObject([
    { owners: ['b'], before: 3, after: 2, joined: [] },
    { owners: ['a', 'c'], after: 1, joined: [expect.stringMatching(/part of a fails alone.*check/)] },
  ]);
});
