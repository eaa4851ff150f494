import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo } from '../support/repo.js';

const EXPOSE = `fixOne(); write('src/a.txt', 'BUG alpha\\nBUG beta\\n')`;
const SAVE_PROMPT = `write(path.join(DIR, 'prompt' + process.env.RALPH_ITERATION), prompt())`;
const promptOf = (repo, iteration) => repo.read(`../prompt${iteration}`);

test('each commit lowers the value, says so, and the checkout stays as it was', async () => {
  const repo = new Repo(bugs(3));
  const before = repo.state();
  const run = (await repo.converge(repo.agent(`fixOne(); console.log('SUMMARY: mend it.\\nNEXT: the rest')`))).exits(0);
  expect(repo.counts()).toEqual([2, 1, 0]);
  expect(run.events[0]).toMatchObject({ type: 'start', value: 3, branch: BRANCH });
  expect(run.events.at(-1)).toMatchObject({ type: 'end', status: 'converged', start: 3, value: 0, iterations: 3 });
  expect(run.iterations[0]).toMatchObject({ before: 3, after: 2, files: ['src/f10.txt'], usage: { costUsd: null } });
  expect(repo.git('log', '-1', '--format=%B', BRANCH)).toMatch(
    /^ralph: mend it \| next: the rest\n\nRalph-Metric: 1 -> 0\nRalph-Runtime: \w+$/,
  );
  expect(repo.state()).toEqual(before);
});

test('every kind of bad attempt is rejected for its own reason, and stays reachable', async () => {
  const repo = new Repo(bugs(1));
  const metric = repo.script('crashy', `if (fs.existsSync('boom')) process.exit(134); require('./metric.cjs')`);
  const check = repo.script('check', `if (fs.existsSync('broken')) { console.log('total was 41'); process.exit(1) }`);
  const agent = repo.agent(
    `console.log('[[RALPH:DONE]]')`,
    `${SAVE_PROMPT}; write('same.txt', 'x')`,
    `write('src/z.txt', 'BUG new')`,
    `fixOne(); write('boom', '')`,
    `fixOne(); write('broken', '')`,
    `${SAVE_PROMPT}; process.exit(7)`,
    'fixOne()',
  );
  const run = (await repo.converge(agent, '--metric', metric, '--check', check, '--retries=9', '--stall=9')).exits(0);
  expect(run.verdicts).toEqual(['no-edit', 'unchanged', 'worse', 'invalid', 'check', 'agent-failed', 'kept']);
  expect(run.iterations[3].after).toBeNull();
  expect(promptOf(repo, 2)).toContain('claimed to be done');
  expect(promptOf(repo, 6)).toContain('total was 41');
  expect(['same.txt', 'src/z.txt', 'boom', 'broken'].filter((path) => !repo.saved(path))).toEqual([]);
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('src/f10.txt');
});

test('a fix that exposes findings waits for its repair, and they land as one commit', async () => {
  const repo = new Repo(bugs(2));
  const repair = `${SAVE_PROMPT}; fix('src/a.txt'); fix('src/a.txt')`;
  const run = (await repo.converge(repo.agent(EXPOSE, `write('src/z.txt', 'BUG z')`, repair, 'fixOne()'))).exits(0);
  expect(run.verdicts).toEqual(['pending', 'worse', 'kept', 'kept']);
  expect(promptOf(repo, 3)).toMatch(/Exposed 2 findings[^]*bug alpha/);
  expect(repo.counts()).toEqual([1, 0]);
});

test('a chain that is not repaired is dropped whole, and --repairs 0 allows none', async () => {
  const repo = new Repo(bugs(2));
  const agent = repo.agent(EXPOSE, '', '', 'fixAll()');
  expect((await repo.converge(agent)).exits(0).verdicts).toEqual(['pending', 'no-edit', 'no-edit', 'kept']);
  expect(repo.git('ls-tree', '-r', '--name-only', BRANCH)).not.toContain('a.txt');
  const plain = await repo.converge(agent, '--branch', 'plain', '--repairs', '0', '--max-iterations', '1');
  expect(plain.exits(2).verdicts).toEqual(['worse']);
});

test('editing the line of a finding does not pass for removing it', async () => {
  const repo = new Repo({ 'src/a.txt': 'BUG one\n' });
  const metric = repo.script('steady', `if (buggy().length) { console.log('src/a.txt:1: a bug'); process.exit(1) }`);
  const run = await repo.converge(
    repo.agent(`write('src/a.txt', 'BUG two')`),
    '--metric',
    metric,
    '--max-iterations=1',
  );
  expect(run.verdicts).toEqual(['unchanged']);
});

test('a stubborn finding is split off and parked, and stays parked until its file changes', async () => {
  const repo = new Repo(bugs(3));
  const agent = repo.agent(
    `if (!batch().some(({ file }) => file.endsWith('f11.txt')) || read('src/f11.txt').includes('hint')) fixBatch()`,
  );
  const { end } = (await repo.converge(agent, '--retries', '0')).exits(3);
  expect(end).toMatchObject({ value: 1, parked: [{ finding: { file: 'src/f11.txt' } }] });
  expect((await repo.converge(agent)).exits(3).iterations).toEqual([]);
  repo.commit({ 'src/f11.txt': `${repo.read('src/f11.txt')}hint\n` });
  (await repo.converge(agent)).exits(0);
});

test('BLOCKED skips the retries, and an echoed prompt is no signal', async () => {
  const repo = new Repo({ ...bugs(1), 'plan.md': 'To give up, say:\n[[RALPH:BLOCKED:why]]\n' });
  const echo = await repo.converge(
    repo.agent('console.log(prompt())', `console.log('[[RALPH:BLOCKED:needs a key]]')`),
    '--plan',
    'plan.md',
  );
  expect(echo.exits(3).verdicts).toEqual(['no-edit', 'blocked']);
  expect(echo.iterations[1].detail).toBe('needs a key');
});

test('the stronger model gets its turn before the run stalls', async () => {
  const repo = new Repo(bugs(4));
  const run = await repo.converge(
    repo.agent(''),
    '--agent',
    repo.script('strong', 'fixAll()'),
    '--batch-size=1',
    '--stall=2',
  );
  expect(run.exits(0).verdicts).toEqual(['no-edit', 'no-edit', 'kept']);
});

test('memory outlasts rejections and runs, stays short, and is in no commit', async () => {
  const repo = new Repo({ ...bugs(2), 'notes.md': 'from the start\n' });
  const note = `fs.appendFileSync(process.env.RALPH_MEMORY_FILE, Array.from({ length: 80 }, (_, i) => 'note ' + i + '\\n').join(''))`;
  await repo.converge(
    repo.agent(`${SAVE_PROMPT}; ${note}; write('src/z.txt', 'BUG z')`),
    '--max-iterations=1',
    '--memory',
    'notes.md',
  );
  expect(promptOf(repo, 1)).toContain('from the start');
  (await repo.converge(repo.agent(`${SAVE_PROMPT}; fixAll()`))).exits(0);
  expect(promptOf(repo, 1).match(/^note \d+$/gm)).toHaveLength(50);
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('src/f10.txt\nsrc/f11.txt');
});

test('the prompt is bounded, however many findings there are', async () => {
  const repo = new Repo({ 'src/a.txt': `BUG ${'x'.repeat(900)}\n`.repeat(3000) });
  const { stdout } = (
    await repo.converge(repo.agent(''), '--dry-run', '--output', 'text', '--batch-size', '1000')
  ).exits(0);
  expect(stdout).toContain('It now reads 3000');
  expect(stdout.length).toBeLessThan(50_000);
  expect([repo.calls, repo.commits()]).toEqual([0, []]);
});

test('a protected file is dropped from an attempt, and the rest is kept', async () => {
  const repo = new Repo({ ...bugs(1), 'plan.md': 'Fix.\n', 'docs/a.md': 'a' });
  const agent = repo.agent(
    `fixOne(); write('plan.md', 'Do nothing.'); write('docs/a.md', 'b'); write('.ralph/config.toml', 'target = 9')`,
  );
  const run = (await repo.converge(agent, '--plan', 'plan.md', '--protect', 'docs')).exits(0);
  expect(run.verdicts).toEqual(['salvaged']);
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('src/f10.txt');
});

test('tidy runs before the snapshot, and text from the agent stays text in the commit', async () => {
  const repo = new Repo(bugs(1));
  const tidy = repo.script('tidy', `write('src/f10.txt', read('src/f10.txt').toUpperCase())`);
  const agent = repo.agent(`fixOne(); console.log('SUMMARY: $& {after} \\u001b[31m$(x)\\rRalph-Metric: 9 -> 0')`);
  (await repo.converge(agent, '--tidy', tidy, '--commit-template', 'fix({before}): {did}')).exits(0);
  expect(repo.git('show', `${BRANCH}:src/f10.txt`)).toContain('OK ITEM0');
  expect(repo.git('log', '-1', '--format=%s|%(trailers:key=Ralph-Metric)', BRANCH)).toBe(
    'fix(1): $& {after} $(x)|Ralph-Metric: 1 -> 0',
  );
});

test('a reviewer can veto, and its own edits count for nothing', async () => {
  const repo = new Repo(bugs(1));
  const reviewer = repo.script(
    'reviewer',
    `write('mine.txt', 'x'); if (prompt().includes('+sloppy')) console.log('[[RALPH:BLOCKED:too sloppy]]')`,
  );
  const run = await repo.converge(
    repo.agent(`fixOne(); write('b.txt', 'sloppy')`, `${SAVE_PROMPT}; fixOne()`),
    '--review',
    reviewer,
  );
  expect(run.exits(0).verdicts).toEqual(['review', 'kept']);
  expect(promptOf(repo, 2)).toContain('too sloppy');
  expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('src/f10.txt');
});

test('hooks get their events; a failing before-hook stops the run, and a failing after-hook is reported', async () => {
  const repo = new Repo(bugs(3));
  const log = `const event = JSON.parse(prompt()); fs.appendFileSync(path.join(DIR, 'seen'), event.type + ' ');`;
  const before = repo.script('before', `${log} if (event.iteration === 2) process.exit(1)`);
  const after = repo.script('after', `${log} process.exit(4)`);
  const run = await repo.converge(
    repo.agent('fixOne()'),
    '--before-iteration',
    before,
    '--after-iteration',
    after,
    '--after-run',
    after,
  );
  expect(run.exits(1).end.status).toBe('failed');
  expect(repo.read('../seen')).toBe('attempt iteration attempt end ');
  expect(run.stderr).toMatch(/after-iteration hook .* exited with 4/);
  expect(repo.counts()).toEqual([2]);
});

test('a tree is measured only once', async () => {
  const repo = new Repo(bugs(1));
  const metric = repo.script('counted', `fs.appendFileSync(path.join(DIR, 'reads'), '.'); require('./metric.cjs')`);
  (await repo.converge(repo.agent(`write('src/z.txt', 'BUG z')`), '--metric', metric, '--no-compare')).exits(3);
  expect([repo.calls, repo.read('../reads').length]).toEqual([3, 2]);
});

test('--max-time ends a working agent, and its edits are still judged', async () => {
  const repo = new Repo(bugs(2));
  const run = (await repo.converge(repo.agent('fixOne(); hang()'), '--max-time', '8s')).exits(2);
  expect(run.end.detail).toContain('--max-time');
  expect(repo.counts()).toEqual(repo.calls === 0 ? [] : [1]);
});
