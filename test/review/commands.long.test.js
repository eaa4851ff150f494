import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';
import { night, readJournal, runFolders } from './night.js';

const out = async (repo, ...args) => (await repo.ralph(args)).exits(0).stdout;
const refusal = async (repo, ...args) => (await repo.ralph(args)).exits(1).stderr;
const statusOf = async (repo, ...args) => JSON.parse(await out(repo, 'status', '--output', 'json', ...args));
const filesOf = (patch) => [...patch.matchAll(/^\+\+\+ b\/(.*)/gm)].map(([, file]) => file);

test('status, log and diff tell what needs a person, also of earlier runs, with or without their journals', async () => {
  const repo = night();
  const status = await out(repo, 'status');
  expect(status).toMatch(/^stalled: 4 -> 1 in 4 iterations, .*s, 6\.0k tokens, \$1\.00$/m);
  expect(status).toMatch(
    /^ 1\. Changed result: .*\n.*\n {4}src\/f11\.txt:2 {2}A zero .*\n +call +price\(0\).*\n +before +0\n/m,
  );
  expect(status).toContain('Only counted: 1 change with no difference found.\nThis tip has no review of its own');
  expect(status).toContain('The JavaScript is not the same as before: behaviour may differ in 1 of 5 changed files.');
  expect(status).not.toContain('200 trials');
  expect(await out(repo, 'status', '--all')).toContain('200 trials');
  expect((await statusOf(repo)).review).toMatchObject({
    evidence: [{ kind: 'differs', file: 'src/f11.txt', line: 2 }, { kind: 'suspicious' }, { kind: 'unproven' }],
    counts: { differs: 1, agrees: 1, bug: 0 },
    ...{ commits: [repo.commits()[1]], assertions: 1, escapes: 1, dependencies: ['left-pad'] },
  });
  expect(await out(repo, 'diff', '--review')).toMatch(/after +10\n +1 +first\n +- BUG item1\n +> 2 \+ logic/);
  for (const part of ['src/f11.txt:2  cart!', 'the vendor has no types', 'left-pad', 'bug item3  (scripted: blocked)'])
    expect(status).toContain(part);

  expect(await out(repo, 'log')).toMatch(/^ {2}4 {2}rejected {2}1 -> 2 .*1\.5k tokens +\$0\.25 {2}blocked: /m);
  const one = await out(repo, 'log', '--iteration', '4');
  expect(one).toMatch(/Files: src\/worse\.txt[^]*--- prompt ---[^]*item3[^]*--- transcript ---\n\[\[RALPH:BLOCKED/);
  expect(status + one).not.toContain('\u001b');

  expect(filesOf(await out(repo, 'diff', '--runtime-only'))).toEqual(['src/f11.txt']);
  const coloured = await repo.ralph(['diff', '--iteration', '4'], { env: { FORCE_COLOR: '1' } });
  expect(filesOf(stripVTControlCharacters(coloured.stdout))).toEqual(['src/worse.txt']);
  expect(coloured.stdout).toContain('<U+001B>[2J');

  expect(await refusal(repo, 'log', '--iteration', '9')).toContain('no iteration 9. Its last is 4');
  expect(await refusal(repo, 'diff', '--branch', 'nope')).toMatch(/No run matches --branch nope[^]*ralph\/result/);
  expect(await refusal(repo, 'report', '--out', repo.dir)).toContain('Could not write the report');
  repo.git('update-ref', '-d', repo.git('for-each-ref', '--format=%(refname)', 'refs/ralph/attempts/*/4'));
  repo.git('prune');
  expect(await refusal(repo, 'diff', '--iteration', '4')).toContain('`ralph clean` removes attempts');
  expect(await out(repo, 'report', '--out', '-')).toContain('`ralph clean` removes attempts');

  // A second run adds to the branch.
  (await repo.converge(repo.agent('fixAll()'), '--retry-parked', '--setup', 'exit 0')).exits(0);
  const [first] = runFolders(repo);
  expect(await out(repo, 'status', '--run', basename(first).slice(-11))).toMatch(/^stalled[^]*It has since changed/m);
  expect(await out(repo, 'diff', '--run', '--stat')).toMatch(/^ src\/f13\.txt .*\n 1 file changed/);

  rmSync(first, { recursive: true });
  const later = await out(repo, 'status');
  expect(later).toContain('holds 4 commits (1 from this run, 3 from earlier runs, which began at 4)');
  expect(later).toMatch(/Untested change: src\/f13\.txt/);
  const whole = await repo.ralph(['diff']);
  execFileSync('git', ['apply', '--index'], { cwd: repo.root, env: repo.env, input: whole.stdout });
  expect(repo.git('write-tree')).toBe(repo.git('rev-parse', `${BRANCH}^{tree}`));
  expect(whole.stderr).toContain("--run shows the last run's part");

  await out(repo, 'clean', '--all');
  repo.git('update-ref', `refs/remotes/origin/${BRANCH}`, BRANCH);
  repo.git('branch', '-D', BRANCH);
  expect(await out(repo, 'diff', '--branch', BRANCH)).toBe(whole.stdout);
  const carried = await out(repo, 'diff', '--review', '--branch', BRANCH);
  for (const part of [
    'price(0)',
    'src/f11.txt:2  cart!',
    'the vendor has no types',
    'left-pad',
    'what each commit said',
  ])
    expect(carried).toContain(part);
});

test('a plain run has a line per iteration and a summary without noise, whose next step fits the status', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  const run = (agent, ...flags) => repo.ralph(repo.args(repo.agent(agent), '--output', 'text', ...flags));
  const idle = (await run('', '--max-iterations', '1')).exits(2);
  expect(idle.stdout).toMatch(/^ {2}1 {2}rejected {2}2 -> 2 .*no-edit[^]*^limit: 2 -> 2 in 1 iteration, \S+$/m);
  expect(idle.stdout).toMatch(/holds no commit[^]*ralph resume/);
  expect(idle.stdout).not.toMatch(/git merge|note:/);
  expect(idle.stderr).toContain('note:');

  const done = (await run('console.log("hello"); fixAll()', '--verbose')).exits(0);
  expect(done.stdout).toMatch(/^converged: 2 -> 0 [^]*ralph diff[^]*git merge ralph\/result/m);
  expect(done.stdout).not.toMatch(/assertion|tokens|resume|null|undefined/);
  expect(done.stdout).toMatch(/^ 1\. Untested change: .*\n.*\n {4}src\/f10\.txt:2 /m);
  expect(done.stderr).toContain('[1] hello');
  repo.git('merge', BRANCH);
  expect(await out(repo, 'status')).not.toContain('git merge');
});

test('a run that goes on is told from one that was killed', async () => {
  const repo = new Repo().withQuickMetric();
  const waiting = join(repo.dir, 'waiting');
  const child = repo.start(repo.args(repo.agent('fixOne()', `write(path.join(DIR, 'waiting'), ''); hang()`)));
  await until(() => existsSync(waiting));
  expect(await statusOf(repo)).toMatchObject({
    status: 'running',
    value: 2,
    unjudged: [{ iteration: 2 }],
    review: { commits: repo.commits() },
  });
  expect(await out(repo, 'status')).toMatch(/^running: 3 -> 2 [^]*iteration 2: /m);
  child.kill('SIGKILL');
  await child.done;
  expect(await out(repo, 'status')).toMatch(/^killed: 3 -> 2 [^]*ralph resume/m);
});

test.skipIf(process.platform === 'win32')('an interrupted attempt can be read, though it has no verdict', async () => {
  const repo = new Repo().withQuickMetric();
  const child = repo.start(repo.args(repo.agent(`write('half.txt', 'x'); write(path.join(DIR, 'w'), ''); hang()`)));
  await until(() => existsSync(join(repo.dir, 'w')));
  child.kill('SIGTERM');
  await child.done;
  expect(readJournal(repo).map(({ type }) => type)).not.toContain('iteration');
  expect(await out(repo, 'log')).toContain('1  saved, but not judged');
  expect(filesOf(await out(repo, 'diff', '--iteration', '1'))).toEqual(['half.txt']);
});

test('status shows a plan and a step without any run, and a run that never had a baseline', async () => {
  const plan = '# Shop\n\n- [x] One\n- [ ] Two\n- [-] Three\n\n## Notes\n\n- Mind the tax\n';
  const repo = new Repo({ 'IMPLEMENTATION_PLAN.md': plan, 'other.md': '- [ ] Else\n' });
  expect(await out(repo, 'status')).toMatch(
    /█{8}░{16} {2}1\/3 done, 1 skipped\nNext tasks:\n {2}Two\n[^]*Mind the tax/,
  );
  expect(await refusal(repo, 'status', '--tasks', 'gone.md')).toContain('gone.md does not exist');
  expect(await refusal(repo, 'log')).toContain('There is no run');
  await out(repo, 'next', '--print', '--tasks', 'other.md');
  expect(await statusOf(repo, '--tasks', 'other.md')).toMatchObject({
    status: null,
    plan: { done: 0, total: 1, next: ['Else'] },
    step: expect.stringContaining('Else'),
  });
  (await repo.converge(repo.agent(''), '--metric', 'exit 9')).exits(1);
  expect(await out(repo, 'status')).toContain('ended before it had a baseline');
});
