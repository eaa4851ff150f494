import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const FILE = '.ralph/plans/20260101-090000-shop.md';
const PLAN = '# Plan: shop\r\n\r\n- [ ] Add a cart\r\n- [ ] Pay\r\n  - [ ] By card\r\n';
const TICK = (file) =>
  `write('work' + process.env.RALPH_ITERATION, 'x'); write('${file}', read('${file}').replace('[ ]', '[x]'))`;
const ralph =
  (repo) =>
  (...args) =>
    repo.ralph(args);

test('done judges, ticks and commits only what changed since next; a refusal reverts nothing', async () => {
  const repo = new Repo({ [FILE]: PLAN, '.ralph/current': `/moved/${FILE}`, 'other.txt': 'a' });
  const check = repo.script('check', `process.exit(Number(fs.existsSync('broken')))`);
  repo.commit({ '.ralph/config': `test=${check}\n[reminders]\nUse tabs\n` });
  const run = ralph(repo);
  expect((await run('done')).exits(1).stderr).toContain('ralph next');
  repo.write({ 'other.txt': 'staged' });
  repo.git('add', 'other.txt');
  expect((await run('next', '--print')).exits(0).stdout).toMatch(/Use tabs[^]*Add a cart/);
  (await run('done')).exits(1);
  repo.write({ 'cart.txt': 'x', broken: '' });
  expect((await run('tracked')).stdout).toBe('added    broken\nadded    cart.txt\n');
  const before = repo.state();
  expect((await run('done')).exits(1).stderr).toContain('Not done (check)');
  expect(repo.state()).toEqual(before);
  repo.git('add', 'broken');
  repo.git('commit', '-m', "the agent's own", 'broken');
  expect((await run('next', '--print')).stdout).toContain('was rejected (check)');
  repo.git('rm', 'broken');
  repo.git('commit', '-m', 'mended', 'broken');
  (await run('done')).exits(0);
  expect(repo.git('show', '--name-only', '--format=%s')).toBe(`ralph: Add a cart | next: 2 to go\n\n${FILE}\ncart.txt`);
  expect(repo.git('status', '--porcelain')).toBe('M  other.txt');

  await run('next', '--print');
  repo.write({ 'card.txt': 'x' });
  expect((await run('done')).exits(0).stdout).toContain('The target is reached');
  expect(repo.read(FILE)).toBe(PLAN.replaceAll('[ ]', '[x]'));
});

test('any metric can be worked by hand, and stuck advises or parks', async () => {
  const repo = new Repo(bugs(2));
  const run = ralph(repo);
  const next = async () => (await run('next', '--print', '--metric', repo.metric, '--batch-size', '1')).stdout;
  expect(await next()).toContain('bug item0');
  const adviser = repo.script('adviser', `fixAll(); console.log(prompt().includes('item0') ? 'Try harder.' : 'What?')`);
  expect((await run('stuck', '--agent', adviser)).exits(0).stdout).toBe('Try harder.\n');
  (await run('stuck', '--park', 'needs a key')).exits(0);
  expect(await next()).toContain('bug item1');
  repo.write({ 'src/f11.txt': 'ok\nBUG exposed\n' });
  expect((await run('done')).exits(1).stderr).toContain('bug exposed');
  repo.write({ 'src/f11.txt': 'ok\n' });
  (await run('done', 'mend', 'it')).exits(0);
  expect(repo.git('log', '-1', '--format=%B')).toMatch(/^ralph: mend it[^]*Ralph-Metric: 2 -> 1/);
  expect(await next()).toContain('parked');
});

test('next, done and drop wait for a conflict, and done commits only where the step began, all or nothing', async () => {
  const repo = new Repo({ 'plan.md': '- [ ] a\n', x: '1' });
  const run = ralph(repo);
  const refused = async (...args) => {
    const before = repo.state();
    const { stderr } = (await run(...args)).exits(1);
    expect(repo.state()).toEqual(before);
    return stderr;
  };
  repo.write({ x: '2' });
  repo.git('stash');
  repo.commit({ x: '3' });
  await run('next', '--print', '--tasks', 'plan.md');
  repo.write({ 'a.txt': 'x' });
  expect(() => repo.git('stash', 'pop')).toThrow();
  for (const args of [['done'], ['next', '--print'], ['drop', 'HEAD', '--reason=no', '--branch=r']])
    expect(await refused(...args)).toContain('conflicts in x');
  repo.git('checkout', 'HEAD', 'x');
  repo.git('switch', '-c', 'feature');
  expect(await refused('done')).toContain('began on main');
  await run('next', '--print');
  repo.write({ '.git/refs/heads/feature.lock': '' });
  expect(await refused('done')).toContain('feature.lock');
  repo.write({ '.git/refs/heads/feature.lock': null });
  (await run('done')).exits(0);
  expect([repo.git('show', 'feature:plan.md'), repo.git('status', '--porcelain')]).toEqual(['- [x] a', '']);
});

test('review sees uncommitted work, the last commits or a run, and changes nothing', async () => {
  const repo = new Repo(bugs(1));
  await repo.converge(repo.agent('fixOne()'));
  repo.commit({ 'committed.txt': 'x' });
  repo.write({ 'loose.txt': 'x' });
  const before = repo.state();
  const reviewer = repo.script(
    'reviewer',
    `write('loose.txt', 'mine'); console.log(prompt().match(/^\\+\\+\\+ b.(.*)/m)[1])`,
  );
  const reviewed = async (...flags) =>
    (await repo.ralph(['review', '--agent', reviewer, ...flags])).exits(0).stdout.trim();
  expect([await reviewed(), await reviewed('--commits', '1'), await reviewed('--run')]).toEqual([
    'loose.txt',
    'committed.txt',
    'src/f10.txt',
  ]);
  expect(repo.state()).toEqual(before);
});

test('init, note, list and switch manage plans, and yolo runs an uncommitted one into the checkout', async () => {
  const repo = new Repo({
    'package.json': '{"scripts":{"lint":"node -v","test":"echo \\"Error: no test specified\\""}}',
  });
  const run = ralph(repo);
  (await run('init', 'Add a cart')).exits(0);
  expect(repo.read('.ralph/config.toml')).toContain('check = [\n  "npm run lint", # lint\n]');
  const first = repo.read('.ralph/current').trim();
  (await run('note', 'prices are', 'in cents')).exits(0);
  expect(repo.read(first)).toMatch(/## Notes\n- \d{4}-\d\d-\d\d: prices are in cents/);
  (await run('init', 'Add a shelf')).exits(0);
  expect((await run('list')).stdout).toMatch(/\* 1 +0\/1 +Add a shelf.*\n {2}2 +0\/1 +Add a cart/);
  expect((await run('switch', 'add')).exits(1).stderr).toContain('several plans');
  (await run('switch', 'cart')).exits(0);
  const agent = repo.agent(
    `write('cart.txt', 'x'); write('${first}', read('${first}').replace(/\\[ \\](?![^]*\\[ \\])/, '[x]'))`,
  );
  expect((await run('yolo', '--agent', agent)).exits(1).stderr).toContain('--yes');
  (await run('yolo', '--yes', '--agent', agent)).exits(0);
  expect([repo.read('cart.txt'), repo.read(first)]).toEqual(['x', expect.stringContaining('[x] Add a cart')]);
  expect(repo.git('status', '--porcelain', '--untracked-files=no')).toBe('');
});

test('a plan that git ignores is ticked in place, and stays out of git', async () => {
  const repo = new Repo({ '.gitignore': 'plan.md\n' });
  repo.write({ 'plan.md': '- [ ] a\n- [ ] b\n- [ ] c\n' });
  expect((await repo.ralph(['next', '--print', '--tasks', 'plan.md'])).stderr).not.toContain('--restart');
  repo.write({ 'a.txt': 'x', 'plan.md': '- [ ] a\n- [ ] b\n- [ ] c\n- [ ] d\n' });
  expect((await repo.ralph(['done'])).exits(1).stderr).toContain('If that was you, `ralph next --restart`');
  repo.write({ 'plan.md': '- [ ] a\n- [ ] b\n- [ ] c\n' });
  (await repo.ralph(['done'])).exits(0);
  expect(repo.git('ls-files')).toBe('.gitignore\na.txt');
  const agent = repo.agent(TICK('plan.md'));
  (await repo.converge(agent, '--tasks', 'plan.md', '--max-iterations=1')).exits(2);
  expect(
    (await repo.converge(repo.agent(`${TICK('plan.md')}; write('c', '')`), '--tasks', 'plan.md', '--apply')).exits(0)
      .end.start,
  ).toBe(1);
  expect(repo.read('plan.md')).not.toContain('[ ]');
});

test('run and yolo take the three files of ralphctl; progress.txt is shown, and may only grow', async () => {
  const repo = new Repo({
    'SPEC.md': '# Spec\n\n<!-- todo -->\n',
    'IMPLEMENTATION_PLAN.md': '- [ ] a\n',
    'PROMPT.md': 'house style',
    '.ralph/progress.txt': 'learnt\n',
  });
  const work = TICK('IMPLEMENTATION_PLAN.md');
  const agent = repo.agent(
    `${work}; write('.ralph/progress.txt', 'new')`,
    `if (/Sell things[^]*house style[^]*learnt/.test(prompt())) { ${work} }`,
  );
  const args = ['run', '--agent', agent, '--branch', BRANCH, '--output', 'json'];
  expect((await repo.ralph(args)).exits(1).stderr).toContain('SPEC.md:1: the spec is empty');
  repo.commit({ 'SPEC.md': 'Sell things.' });
  const result = (await repo.ralph(['yolo', '--yes', ...args.slice(1)])).exits(0);
  expect(result.verdicts).toEqual(['guard', 'kept']);
  expect(result.stderr).toContain("only the agent's word");
});

test.each(['next', 'interview', 'switch'])('`ralph %s` does not wait for input without a terminal', async (command) => {
  (await new Repo({ [FILE]: PLAN, '.ralph/current': FILE }).ralph([command])).exits(1);
});
