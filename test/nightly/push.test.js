import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';
import { Origin } from './origin.js';

const ONCE = ['--max-iterations', '1'];
const SERVER = `const server = (...args) => git('--git-dir', path.join(DIR, 'origin.git'), '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args).trim();`;
const move = (from, to) => `fs.renameSync(path.join(DIR, '${from}'), path.join(DIR, '${to}'));`;

/** A server on this machine, as the remote of a new repository. */
async function servedBy(answer, credentials = '') {
  const server = createServer(answer);
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  onTestFinished(() => server.close().closeAllConnections());
  const repo = new Repo();
  const host = `127.0.0.1:${server.address().port}`;
  repo.git('remote', 'add', 'origin', `http://${credentials}${host}/project.git`);
  return { repo, host };
}

test("each kept commit is pushed before the next attempt, and the user's checkout stays as it is", async () => {
  const origin = new Origin();
  origin.git('config', 'remote.origin.mirror', 'true');
  origin.git('config', 'push.followTags', 'true');
  origin.git('tag', '-am', 'private', 'private');
  const before = origin.state();
  const look = `${SERVER} if (server('rev-parse', '${BRANCH}') === git('rev-parse', 'HEAD').trim()) fixOne();`;
  const run = await origin.converge(origin.agent('fixOne()', look), '--push');
  expect(run.exits(0).verdicts).toEqual(['kept', 'kept', 'kept']);
  expect(origin.tip()).toBe(run.end.commit);
  expect(origin.gitIn(origin.bare, 'for-each-ref', '--format=%(refname)')).toMatch(
    /^\S+main\n\S+result\nrefs\/ralph\/state\/\S+$/,
  );
  expect(origin.state()).toEqual(before);
  expect(existsSync(join(origin.root, '.git/FETCH_HEAD'))).toBe(false);
});

test('several workers push one after the other', async () => {
  const origin = new Origin(bugs(4));
  const run = await origin.night(origin.agent('fixBatch()'), ['--workers', '4', '--batch-size', '1']);
  expect(origin.tip()).toBe(run.exits(0).end.commit);
  expect(run.stderr).not.toContain('warning');
});

test('a fresh clone gets the memory and skips what is parked, though nothing was kept', async () => {
  const origin = new Origin(bugs(2));
  const agent = origin.agent(`if (prompt().includes('mind the gap')) return fixBatch();
    write(process.env.RALPH_MEMORY_FILE, 'mind the gap'); console.log('[[RALPH:BLOCKED:no idea]]')`);
  const flags = ['--batch-size', '1'];
  expect((await origin.night(agent, [...flags, ...ONCE])).end.parked).toHaveLength(1);
  const state = () => origin.gitIn(origin.bare, 'for-each-ref', '--format=%(objectname)', 'refs/ralph');
  const first = state();
  const second = await origin.night(agent, flags);
  expect(second.exits(3).verdicts).toEqual(['kept']);
  expect(origin.gitIn(origin.bare, 'rev-list', state())).toContain(first);
});

describe('a shallow, detached checkout', () => {
  async function afterOneNight() {
    const origin = new Origin();
    origin.advance({ 'a.txt': 'a' });
    const agent = origin.agent('fixOne()');
    (await origin.night(agent, ONCE)).exits(2);
    origin.git('fetch', '-q', 'origin', BRANCH);
    origin.advance({ 'b.txt': 'b' });
    return { origin, agent, first: origin.tip() };
  }

  test('merges in a base that has moved on', async () => {
    const { origin, agent, first } = await afterOneNight();
    origin.advance({ 'src/new.txt': 'BUG new\n' });
    const { end } = (await origin.night(agent, ONCE)).exits(2);
    expect(end).toMatchObject({ start: 3, branch: BRANCH, commit: origin.tip() });
    expect(origin.gitIn(origin.bare, 'rev-list', BRANCH, '^main')).toContain(first);
  });

  test.each([
    ['merged', '--no-ff', false, BRANCH],
    ['squash-merged', '--squash', false, `${BRANCH}-take-2`],
    ['squash-merged and deleted', '--squash', true, BRANCH],
  ])('goes on after the branch was %s', async (_, how, deleted, branch) => {
    const { origin, agent, first } = await afterOneNight();
    origin.git('merge', how, '--no-commit', first);
    origin.advance({});
    if (deleted) origin.git('push', '-q', 'origin', `:${BRANCH}`);
    expect((await origin.night(agent, ONCE)).exits(2).end).toMatchObject({ start: 2, branch });
    const { end } = (await origin.night(agent)).exits(0);
    expect(end).toMatchObject({ start: 1, branch, commit: origin.tip(branch) });
  });

  test('names its branch as a checkout of the base does', async () => {
    const origin = new Origin();
    const args = [
      'converge',
      '--metric',
      origin.metric,
      '--agent',
      origin.agent('fixOne()'),
      '--push',
      '--output',
      'json',
      ...ONCE,
    ];
    const { branch } = (await origin.ralph(args)).exits(2).end;
    expect((await origin.ralph(args, { cwd: origin.checkout() })).end).toMatchObject({ start: 2, branch });
  });
});

describe('a remote that someone else changed', () => {
  test('ends the run, and is left alone until --fresh starts a successor', async () => {
    const origin = new Origin();
    const meddle = `${SERVER} server('update-ref', 'refs/heads/${BRANCH}', server('commit-tree', '${BRANCH}^{tree}', '-p', '${BRANCH}', '-m', 'theirs')); fixOne();`;
    const run = await origin.converge(origin.agent('fixOne()', meddle), '--push');
    expect(run.exits(1).stderr.match(/has diverged/g)).toHaveLength(1);
    expect(origin.counts()).toEqual([2, 1]);
    const agent = origin.agent('fixAll()');
    expect((await origin.converge(agent, '--push')).exits(1).stderr).toContain('has diverged');
    expect(origin.calls).toBe(2);
    expect((await origin.converge(agent, '--push', '--fresh')).exits(0).end.commit).toBe(
      origin.tip(`${BRANCH}-take-2`),
    );
    expect(origin.gitIn(origin.bare, 'log', '-1', '--format=%s', BRANCH)).toBe('theirs');
  });

  test('does not get back the commits that were taken off it', async () => {
    const origin = new Origin();
    const agent = origin.agent('fixOne()');
    (await origin.converge(agent, '--push', '--max-iterations', '2')).exits(2);
    origin.gitIn(origin.bare, 'update-ref', `refs/heads/${BRANCH}`, `${BRANCH}~`);
    expect((await origin.converge(agent, '--push')).exits(1).stderr).toContain('has diverged');
    expect(origin.tip()).toBe(origin.commits()[0]);
  });
});

describe('faults', () => {
  test('one that passes costs nothing', async () => {
    const origin = new Origin();
    const agent = origin.agent(
      `${move('origin.git', 'away')} fixOne()`,
      'fixOne()',
      `${move('away', 'origin.git')} fixOne()`,
    );
    const run = (await origin.converge(agent, '--push')).exits(0);
    expect(run.stderr.match(/A push failed/g)).toHaveLength(1);
    expect(origin.tip()).toBe(run.end.commit);
  });

  test('a result that stays unpushed fails the command, and the next run pushes it', async () => {
    const origin = new Origin();
    const run = await origin.converge(origin.agent(`${move('origin.git', 'away')} fixAll()`), '--push');
    expect(run.exits(1).stderr).toMatch(/The result is not pushed[^]*git push origin ralph\/result/);
    origin.git('remote', 'set-url', 'origin', join(origin.dir, 'away'));
    (await origin.converge(origin.agent(''), '--push')).exits(0);
    expect(origin.gitIn(join(origin.dir, 'away'), 'rev-parse', BRANCH)).toBe(run.end.commit);
  });

  test('a server that refuses refs/ralph/ still gets the branch', async () => {
    const origin = new Origin(bugs(1));
    origin.gitIn(origin.bare, 'config', 'receive.hideRefs', 'refs/ralph');
    const run = (await origin.night(origin.agent('fixOne()'))).exits(0);
    expect(run.stderr).toContain('Memory and parked findings are not pushed');
    expect(origin.tip()).toBe(run.end.commit);
  });

  test('a remote that is missing, or has a branch in the way, fails before any agent', async () => {
    const origin = new Origin();
    const fails = async (...flags) => (await origin.converge(origin.agent('fixAll()'), ...flags)).exits(1).stderr;
    expect(await fails('--push', '--remote', 'upstream')).toContain('no remote upstream');
    expect(await fails('--remote', 'origin')).toContain('needs --push');
    origin.git('remote', 'rename', 'origin', 'only');
    origin.gitIn(origin.bare, 'branch', 'ralph', 'main');
    expect(await fails('--push')).toContain('only has a branch ralph');
    origin.git('remote', 'remove', 'only');
    expect(await fails('--push')).toContain('no remote to push to');
    expect(origin.calls).toBe(0);
  });

  test('credentials are neither asked for nor shown, and the token replaces that of the checkout', async () => {
    const headers = [];
    const { repo, host } = await servedBy((request, response) => {
      headers.push(request.headersDistinct.authorization);
      response.writeHead(401, { 'WWW-Authenticate': 'Basic realm="git"' }).end();
    }, 'made-up-secret@');
    repo.git('config', `http.http://${host}/.extraheader`, 'AUTHORIZATION: basic old');
    const env = { RALPH_GITHUB_TOKEN: 'made-up-token', GITHUB_SERVER_URL: `http://${host}` };
    const run = (await repo.ralph(repo.args(repo.agent('fixAll()'), '--push'), { env })).exits(1);
    expect(run.stderr).toContain('answers no prompts');
    expect(run.stdout + run.stderr).not.toContain('made-up');
    expect(headers[0]).toEqual([`Basic ${btoa('x-access-token:made-up-token')}`]);
  });

  test.skipIf(process.platform === 'win32')('Ctrl-C ends a fetch that hangs', async () => {
    let isOpen = false;
    const { repo } = await servedBy((request) => {
      isOpen = true;
      request.socket.on('close', () => (isOpen = false));
    });
    const child = repo.start(repo.args(repo.agent('fixAll()'), '--push'));
    await until(() => isOpen);
    child.kill('SIGINT');
    expect((await child.done).exits(130).end.status).toBe('interrupted');
    await until(() => !isOpen);
  });
});

describe('--pr', () => {
  test('opens one draft and adds later nights to it, with outputs and a summary for the job', async () => {
    const origin = new Origin().withGh();
    const agent = origin.agent('if (!process.env.RALPH_GITHUB_TOKEN && !process.env.GH_TOKEN) fixOne()');
    const [GITHUB_OUTPUT, GITHUB_STEP_SUMMARY] = ['output', 'summary'].map((name) => join(origin.dir, name));
    (await origin.night(agent, ['--pr', ...ONCE], { RALPH_GITHUB_TOKEN: 'made-up-token' })).exits(2);
    expect(new Set(origin.gh.calls.map(({ token }) => token))).toEqual(new Set(['made-up-token']));
    (await origin.night(agent, ['--pr'], { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY })).exits(0);
    const { pulls } = origin.gh;
    expect(pulls).toMatchObject([
      { draft: true, head: BRANCH, base: 'main', body: expect.stringMatching(/2 → 0[^]*3 → 2/) },
    ]);
    expect(readFileSync(GITHUB_OUTPUT, 'utf8')).toBe(
      `status=converged\nstart=2\nvalue=0\niterations=2\nbranch=${BRANCH}\ncommit=${origin.tip()}\npull-request=${pulls[0].url}\n`,
    );
    expect(readFileSync(GITHUB_STEP_SUMMARY, 'utf8')).toContain('2 → 0');
    (await origin.night(agent, ['--pr'])).exits(0);
    expect(origin.gh.pulls).toEqual(pulls);
  });

  test('with nothing to propose, there is neither a branch nor a pull request', async () => {
    const origin = new Origin().withGh();
    (await origin.night(origin.agent(''), ['--pr', ...ONCE])).exits(2);
    expect([origin.tip(), origin.gh.pulls]).toEqual(['', []]);
  });

  test('a gh that is not logged in fails before any agent, and one that may not create names the setting', async () => {
    const origin = new Origin().withGh();
    const agent = origin.agent('fixAll()');
    expect(
      (await origin.night(agent, ['--pr'], { GH_FAILS_list: 'please run: gh auth login' })).exits(1).stderr,
    ).toContain('GH_TOKEN');
    expect(origin.calls).toBe(0);
    const GITHUB_OUTPUT = join(origin.dir, 'output');
    const run = await origin.night(agent, ['--pr'], {
      GITHUB_OUTPUT,
      GH_FAILS_create: 'GitHub Actions is not permitted to create',
    });
    expect(run.exits(1).stderr).toContain('Allow GitHub Actions to create');
    expect(origin.tip()).toBe(run.end.commit);
    expect(readFileSync(GITHUB_OUTPUT, 'utf8')).toContain('status=failed');
  });

  test('a missing gh fails before any agent', async () => {
    const origin = new Origin();
    origin.install(
      'git',
      `process.exitCode = child.spawnSync('git', process.argv.slice(2), { stdio: 'inherit', env: { ...process.env, PATH: ${JSON.stringify(process.env.PATH)} } }).status`,
    );
    const env = { PATH: join(origin.dir, 'bin') };
    expect((await origin.night(origin.agent('fixAll()'), ['--pr'], env)).exits(1).stderr).toContain('--pr needs gh');
    expect(origin.calls).toBe(0);
  });
});
