import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BRANCH, bugs, until } from '../support/repo.js';
import { Origin, SERVER, servedBy } from './origin.js';

const ONCE = ['--max-iterations', '1'];
const TOKEN = { RALPH_GITHUB_TOKEN: 'made-up-token' };
const move = (from, to) => `fs.renameSync(path.join(DIR, '${from}'), path.join(DIR, '${to}'));`;

test("each kept commit is pushed before the next attempt, and the user's checkout stays as it is", async () => {
  const origin = new Origin(bugs(2));
  origin.git('config', 'remote.origin.mirror', 'true');
  origin.git('config', 'push.followTags', 'true');
  origin.git('tag', '-am', 'private', 'private');
  const before = origin.state();
  const look = `${SERVER} if (server('rev-parse', '${BRANCH}') === git('rev-parse', 'HEAD').trim()) fixOne();`;
  const run = await origin.converge(origin.agent('fixOne()', look), '--push');
  expect(run.exits(0).verdicts).toEqual(['kept', 'kept']);
  expect(origin.tip()).toBe(run.end.commit);
  expect(origin.gitIn(origin.bare, 'for-each-ref', '--format=%(refname)')).toMatch(
    /^\S+main\n\S+result\nrefs\/ralph\/state\/\S+$/,
  );
  expect(origin.state()).toEqual(before);
  expect(existsSync(join(origin.root, '.git/FETCH_HEAD'))).toBe(false);
});

test('several workers push one after the other', async () => {
  const origin = new Origin();
  const run = await origin.night(origin.agent('fixBatch()'), ['--workers', '3', '--batch-size', '1']);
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

test('shallow, detached checkouts go on night after night, whatever became of base and branch', async () => {
  const origin = new Origin(bugs(5));
  origin.advance({ 'a.txt': 'a' });
  const goal = ['--metric', origin.metric, '--agent', origin.agent('fixOne()')];
  const night = async (cwd = origin.checkout()) => {
    const { end } = await origin.ralph(['converge', ...goal, '--push', '--output', 'json', ...ONCE], { cwd });
    expect(end.commit).toBe(origin.tip(end.branch));
    return end;
  };
  const merge = (how, branch) => {
    origin.git('fetch', '-q', 'origin', branch);
    origin.git('merge', how, '--no-commit', 'FETCH_HEAD');
    origin.advance({});
  };
  // With no --branch, they must arrive at the name that a checkout of the base gives.
  const { branch, commit } = await night(origin.root);
  const successor = `${branch}-take-2`;

  origin.advance({ 'src/new.txt': 'BUG new\n' });
  expect(await night(), 'the base moved on').toMatchObject({ start: 5, branch });
  expect(origin.gitIn(origin.bare, 'rev-list', branch, '^main')).toContain(commit);

  merge('--no-ff', branch);
  expect(await night(), 'merged').toMatchObject({ start: 4, branch });

  merge('--squash', branch);
  expect(await night(), 'squash-merged').toMatchObject({ start: 3, branch: successor });
  expect(await night(), 'a successor').toMatchObject({ start: 2, branch: successor });

  merge('--squash', successor);
  origin.git('push', '-q', 'origin', `:${branch}`, `:${successor}`);
  expect(await night(), 'squash-merged and deleted').toMatchObject({ start: 1, branch, status: 'converged' });
});

describe('faults', () => {
  test('one that passes costs nothing; a result that stays unpushed fails the command, and the next run pushes it', async () => {
    const origin = new Origin(bugs(4));
    const [leave, come] = [move('origin.git', 'away'), move('away', 'origin.git')];
    const agent = origin.agent(`${leave} fixOne()`, 'fixOne()', `${come} fixOne()`, `${leave} fixOne()`);
    const run = await origin.converge(agent, '--push');
    expect(run.exits(1).stderr.match(/A push failed/g)).toHaveLength(2);
    expect(run.stderr).toMatch(/The result is not pushed[^]*git push origin ralph\/result/);
    expect(origin.gitIn(join(origin.dir, 'away'), 'rev-parse', BRANCH)).toBe(origin.commits()[2]);
    origin.git('remote', 'set-url', 'origin', join(origin.dir, 'away'));
    (await origin.converge(origin.agent(''), '--push')).exits(0);
    expect(origin.gitIn(join(origin.dir, 'away'), 'rev-parse', BRANCH)).toBe(run.end.commit);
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
  test('opens one draft once there is work, and adds later nights to it, with outputs and a summary for the job', async () => {
    const origin = new Origin(bugs(2)).withGh();
    (await origin.night(origin.agent(''), ['--pr', ...ONCE], TOKEN)).exits(2);
    expect([origin.tip(), origin.gh.pulls]).toEqual(['', []]);
    const agent = origin.agent('if (!process.env.RALPH_GITHUB_TOKEN && !process.env.GH_TOKEN) fixOne()');
    const [GITHUB_OUTPUT, GITHUB_STEP_SUMMARY] = ['output', 'summary'].map((name) => join(origin.dir, name));
    (await origin.night(agent, ['--pr', ...ONCE], TOKEN)).exits(2);
    expect(new Set(origin.gh.calls.map(({ token }) => token))).toEqual(new Set(['made-up-token']));
    (await origin.night(agent, ['--pr'], { GITHUB_OUTPUT, GITHUB_STEP_SUMMARY })).exits(0);
    const { pulls } = origin.gh;
    expect(pulls).toMatchObject([
      { draft: true, head: BRANCH, base: 'main', body: expect.stringMatching(/1 → 0[^]*2 → 1/) },
    ]);
    expect(readFileSync(GITHUB_OUTPUT, 'utf8')).toBe(
      `status=converged\nstart=1\nvalue=0\niterations=1\nbranch=${BRANCH}\ncommit=${origin.tip()}\npull-request=${pulls[0].url}\n`,
    );
    expect(readFileSync(GITHUB_STEP_SUMMARY, 'utf8')).toContain('1 → 0');
    (await origin.night(agent, ['--pr'])).exits(0);
    expect(origin.gh.pulls).toEqual(pulls);
  });

  test('a gh that is not logged in fails before any agent, and one that may not create names the setting', async () => {
    const origin = new Origin().withGh();
    const agent = origin.agent('fixAll()');
    expect(
      (await origin.night(agent, ['--pr'], { GH_FAILS_list: 'please run: gh auth login' })).exits(1).stderr,
    ).toContain('GH_TOKEN');
    expect(origin.calls).toBe(0);
    const GITHUB_OUTPUT = join(origin.dir, 'output');
    // A server that refuses refs/ralph/ still gets the branch.
    origin.gitIn(origin.bare, 'config', 'receive.hideRefs', 'refs/ralph');
    const run = await origin.night(agent, ['--pr'], {
      GITHUB_OUTPUT,
      GH_FAILS_create: 'GitHub Actions is not permitted to create',
    });
    expect(run.exits(1).stderr).toMatch(/Memory and parked findings are not pushed[^]*Allow GitHub Actions to create/);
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
