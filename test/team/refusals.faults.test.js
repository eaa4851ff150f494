import { expect, test } from 'vitest';
import { Origin } from '../nightly/origin.js';
import { writeFiles } from '../support/folder.js';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const WHY = ['--reason', 'billing needs it'];
const TWO_HUNKS = { 'src/a.txt': 'BUG one\n\nBUG two\n' };

/** One night fixed each of two files in a commit of its own. */
async function fixed(...flags) {
  const origin = new Origin(bugs(2)).withGh();
  (await origin.night(origin.agent('fixOne()'), flags)).exits(0);
  origin.git('fetch', '-q', 'origin');
  return origin;
}

/** As the person of `origin`, and pushed. */
function revertLast(origin, branch) {
  origin.git('switch', '-q', branch);
  origin.git('revert', '--no-edit', 'HEAD');
  origin.git('push', '-q', 'origin', branch);
  origin.git('switch', '-q', 'main');
}

function squash(origin) {
  origin.git('fetch', '-q', 'origin');
  origin.git('merge', '-q', '--squash', `origin/${BRANCH}`);
  origin.advance({});
}

/** The next night's agent fixes all that it sees. */
async function leftOpen(origin, ...flags) {
  const { end } = (await origin.night(origin.agent('fixAll()'), flags)).exits(3);
  return end.parked.map(({ finding }) => finding.file);
}

test('dropping a thing twice does not bring it back, and dropping the drop does', async () => {
  const repo = new Repo(TWO_HUNKS).withQuickMetric();
  (await repo.converge(repo.agent('fixAll()'))).exits(0);
  const [commit] = repo.commits();
  const drop = (what) => repo.ralph(['drop', what, ...WHY]);
  repo.git('switch', '-q', '--detach', BRANCH);
  (await drop('src/a.txt:1:4')).exits(0);
  repo.git('switch', '-q', 'main');
  expect((await drop('src/a.txt:1')).exits(1).stderr).toContain('already');
  (await drop(commit)).exits(0);
  expect(repo.git('diff', 'main', BRANCH)).toBe('');
  expect((await drop(commit)).exits(1).stderr).toContain('already');
  (await drop(BRANCH)).exits(0);
  expect(repo.git('show', `${BRANCH}:src/a.txt`)).toBe('BUG one\n\nok two');
});

test('a dropped change stays out of a file that was renamed', async () => {
  const repo = new Repo(TWO_HUNKS).withQuickMetric();
  const agent = repo.agent('fixAll()');
  (await repo.converge(agent)).exits(0);
  (await repo.ralph(['drop', 'src/a.txt:1', ...WHY])).exits(0);
  for (const [from, to] of ['ab', 'bc']) {
    repo.git('mv', `src/${from}.txt`, `src/${to}.txt`);
    repo.commit();
  }
  expect((await repo.converge(agent, '--retry-parked', '--max-iterations=1')).exits(2).verdicts).toEqual(['guard']);
});

test("the report's command works in a clone that knows no goal, and outlasts a squash that deletes the branch", async () => {
  const origin = await fixed();
  const dropping = ['drop', 'src/f11.txt:2', '--branch', BRANCH, ...WHY, '--push'];
  expect((await origin.ralph(dropping, { cwd: origin.checkout() })).exits(0).stdout).toContain('no metric or check');
  squash(origin);
  origin.git('push', '-q', 'origin', `:${BRANCH}`);
  const night = (await origin.night(origin.agent('fixAll()'), ['--max-iterations=1'])).exits(2);
  expect(night.iterations).toMatchObject([{ reason: 'guard', detail: expect.stringContaining('billing needs it') }]);
});

test('a drop made without the goal is parked by the next night', async () => {
  const origin = await fixed();
  (await origin.ralph(['drop', 'src/f11.txt:2', '--branch', BRANCH, ...WHY, '--push'])).exits(0);
  expect(await leftOpen(origin)).toEqual(['src/f11.txt']);
});

test('a revert on the branch counts though the branch is squashed before the next night', async () => {
  const origin = await fixed();
  revertLast(origin, BRANCH);
  squash(origin);
  expect(await leftOpen(origin)).toEqual(['src/f11.txt']);
});

test('and though it is deleted too, since its pull request keeps the commits', async () => {
  const origin = await fixed('--pr');
  revertLast(origin, BRANCH);
  squash(origin);
  origin.close(BRANCH);
  origin.git('push', '-q', 'origin', `${BRANCH}:refs/pull/1/head`, `:${BRANCH}`);
  expect(await leftOpen(origin, '--pr')).toEqual(['src/f11.txt']);
});

test('a revert on the base counts in a shallow clone, after a merge that deleted the branch', async () => {
  const origin = await fixed();
  origin.git('merge', '-q', `origin/${BRANCH}`);
  origin.git('push', '-q', 'origin', `:${BRANCH}`);
  revertLast(origin, 'main');
  expect(await leftOpen(origin)).toEqual(['src/f11.txt']);
});

test("a revert of a squash counts whatever the squash's message, and one of a person's own fix does not", async () => {
  const origin = await fixed();
  squash(origin);
  revertLast(origin, 'main');
  origin.commit({ 'src/g.txt': 'BUG\n' });
  origin.commit({ 'src/g.txt': 'mine\n' });
  revertLast(origin, 'main');
  expect(await leftOpen(origin)).toEqual(['src/f10.txt', 'src/f11.txt']);
});

test('split knows an owner in any case, refuses to cut from a part, and leaves an emptied part at rest', async () => {
  const CODEOWNERS = '/src/f10.txt @Shop/Pay\n/src/f11.txt @shop/pay\n/src/f12.txt @web\n';
  const repo = new Repo({ ...bugs(3), CODEOWNERS }).withQuickMetric();
  (await repo.converge(repo.agent('fixAll()'))).exits(0);
  const split = () => repo.ralph(['split', '--by', 'owner', '--output', 'json']);
  const [pay, web] = JSON.parse((await split()).exits(0).stdout).parts;
  expect(pay.files).toEqual(['src/f10.txt', 'src/f11.txt']);
  repo.git('switch', '-q', pay.branch);
  expect((await split()).exits(1).stderr).toContain('Switch to the branch');
  repo.git('switch', '-q', 'main');
  (await repo.ralph(['drop', 'src/f12.txt:2', ...WHY])).exits(0);
  (await split()).exits(0);
  const emptied = repo.git('rev-parse', web.branch);
  repo.commit({ 'README.md': 'moved on\n' });
  (await split()).exits(0);
  expect([repo.git('diff', `main...${web.branch}`), repo.git('rev-parse', web.branch)]).toEqual(['', emptied]);
});

test("an emptied part's pull request keeps what people wrote, and counts as open", async () => {
  const origin = new Origin({ ...bugs(2), CODEOWNERS: '/src/f10.txt @pay\n/src/f11.txt @web\n' }).withGh();
  (await origin.converge(origin.agent('fixAll()'))).exits(0);
  const split = () => origin.ralph(['split', '--by', 'owner', '--pr', '--max-open=1']);
  (await split()).exits(0);
  const pulls = origin.gh.pulls.map((pull) => ({ ...pull, body: `Ask Ana first.\n\n${pull.body}` }));
  writeFiles(origin.dir, { 'gh.json': JSON.stringify({ calls: [], pulls }) });
  (await origin.ralph(['drop', 'src/f10.txt:2', ...WHY])).exits(0);
  expect((await split()).exits(0).stdout).toContain('Waits until');
  expect(origin.gh.pulls).toMatchObject([{ body: expect.stringMatching(/^Ask Ana first\.[^]*Nothing is left/) }]);
  expect(origin.gh.pulls[0].body).not.toContain('f10.txt');
});
