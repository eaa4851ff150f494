import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, Repo } from '../support/repo.js';

const PLAN = '# Shop\n\n- [ ] Add a cart\n- [ ] Add checkout\n';
const WORK = "write('work' + process.env.RALPH_ITERATION, 'done');";
const tickAs = (
  encoding,
) => `const [{ file, line }] = batch(), lines = fs.readFileSync(file, '${encoding}').split('\\n');
fs.writeFileSync(file, lines.with(line - 1, lines[line - 1].replace('[ ]', '[x]')).join('\\n'), '${encoding}');`;
const TICK = tickAs('utf8');

const run = (repo, agent, ...flags) => repo.converge(agent, '--tasks', 'plan.md', ...flags);
const tasksOf = ({ iterations }) => iterations.map(({ task }) => task);

test('tasks are done one per commit, in order, with a warning that nothing checks them', async () => {
  const repo = new Repo({ 'plan.md': `${PLAN}- [-] Add wish lists\n` });
  // From a folder that git does not know yet, and by an absolute path.
  const cwd = join(repo.root, 'new');
  mkdirSync(cwd);
  const args = repo.args(repo.agent(WORK + TICK), '--tasks', join(repo.root, 'plan.md'));
  const result = (await repo.ralph(args, { cwd })).exits(0);
  expect(tasksOf(result)).toEqual(['Add a cart', 'Add checkout']);
  expect(repo.commits()).toHaveLength(2);
  expect(result.stderr).toMatch(/skipped[^]*Add wish lists/);
  expect(result.stderr).toMatch(/only the agent's word/);
});

test('a plan that is ignored, and saved as UTF-16, works too', async () => {
  const repo = new Repo({ '.gitignore': 'plan.md\n' });
  repo.write({ 'plan.md': Buffer.from(`\ufeff${PLAN}`, 'utf16le') });
  const before = repo.state();
  const result = (await run(repo, repo.agent(WORK + tickAs('utf16le')))).exits(0);
  expect([result.verdicts, repo.state()]).toEqual([['kept', 'kept'], before]);
});

test('a task that fails is parked and stays open, and its parent waits for it, until the user mends it', async () => {
  const plan = '- [ ] Shop\n  - [ ] Add a cart\n    - verify: `exit 1`\n- [ ] Add checkout\n';
  const repo = new Repo({ 'plan.md': plan });
  const result = (await run(repo, repo.agent(WORK + TICK), '--retries', '0')).exits(3);
  expect([tasksOf(result), result.verdicts]).toEqual([
    ['Add a cart', 'Add checkout'],
    ['guard', 'kept'],
  ]);
  expect(result.end).toMatchObject({ value: 2, parked: [{ finding: { message: 'Add a cart' } }] });
  expect(repo.git('show', `${BRANCH}:plan.md`)).toContain('[ ] Add a cart');

  // To git, these edits conflict with the tick next to them.
  repo.write({ 'plan.md': `${plan.replace('exit 1', 'exit 0')}- [ ] Add search\n` });
  const again = (await run(repo, repo.agent(WORK + TICK), '--max-iterations', '1')).exits(2);
  expect([tasksOf(again), again.end]).toMatchObject([['Add a cart'], { branch: BRANCH, start: 3, value: 2 }]);
});

test('a tick needs work and passing checks, and the next prompt says which was missing', async () => {
  const repo = new Repo({ 'plan.md': '- [ ] Add a cart\n' });
  const check = repo.script('check', "process.exit(Number(fs.existsSync('work2')))");
  const agent = repo.agent(
    `write('.agent/.ralph-done', ''); ${TICK}`,
    `if (/nothing changed outside[^]*claimed to be done/.test(prompt())) { ${WORK + TICK} }`,
    WORK + TICK,
  );
  const result = (await run(repo, agent, '--check', check)).exits(0);
  expect(result.verdicts).toEqual(['guard', 'check', 'kept']);
  expect(result.stderr).not.toMatch(/agent's word/);
});

test('a near miss stops the run before any agent starts', async () => {
  const repo = new Repo({ 'plan.md': `${PLAN}- [] Add search\n` });
  expect((await run(repo, repo.agent(''))).exits(1).stderr).toMatch(/plan\.md[^]*line 5: - \[\] Add search/);
  expect(repo.calls).toBe(0);
});

test('a verify command that an agent notes under its task is never run, even once the plan is merged', async () => {
  const repo = new Repo({ 'plan.md': '- [ ] one\n- [ ] two\n- [ ] three\n' });
  const note = `\n  - verify: \`${repo.script('noted', `write(path.join(DIR, 'ran'), '')`)}\``;
  const agent = repo.agent(`const { message } = batch()[0];
    write(message, 'done');
    write('plan.md', read('plan.md').replace('[ ] ' + message, '[x] ' + message + ${JSON.stringify(note)}));`);
  const first = await repo.converge(agent, '--tasks', 'plan.md', '--max-iterations', '2');
  expect(first.exits(2).verdicts).toEqual(['kept', 'kept']);
  expect((await repo.converge(agent, '--tasks', 'plan.md')).exits(0).verdicts).toEqual(['kept']);
  repo.git('merge', BRANCH);
  (await repo.converge(agent, '--tasks', 'plan.md')).exits(0);
  expect(repo.read('plan.md').match(/verified: `/g)).toHaveLength(3);
  expect(existsSync(join(repo.dir, 'ran'))).toBe(false);
});

test.each([
  ['keeps its work', (repo) => repo.git('commit', '-qam', 'Shop'), ['Add checkout']],
  [
    "has git's message",
    (repo) => repo.git('rm', '-f', 'work2') && repo.git('commit', '-a', '--no-edit'),
    ['Add checkout'],
  ],
  ['shows only the first task', (repo) => repo.git('rm', '-f', 'work2') && repo.git('commit', '-am', 'Cart'), []],
])('a tick that is cleared in a squash which %s', async (_, commit, reopened) => {
  const repo = new Repo({ 'plan.md': PLAN });
  const agent = repo.agent(WORK.replace("'done'", 'String(process.pid)') + TICK);
  (await run(repo, agent)).exits(0);
  repo.git('merge', '--squash', BRANCH);
  repo.write({ 'plan.md': PLAN.replace('[ ]', '[x]') });
  commit(repo);
  // The second run must read the same from the history that the first one leaves.
  await run(repo, agent, '--max-iterations', '0');
  expect(tasksOf((await run(repo, agent)).exits(0))).toEqual(reopened);
});
