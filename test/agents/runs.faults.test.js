import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bugs, Repo } from '../support/repo.js';
import { standIn } from './stand-in.js';

const FIX = "fix(batch()[0]); replay('success');";

function repoWith(name, code, files = bugs(1)) {
  const repo = new Repo(files);
  repo.env.PATH = standIn(repo.dir, name, code);
  return repo;
}

const eventsOf = (run, wanted) => run.events.filter(({ type }) => type === wanted);
const resettingIn = (seconds) =>
  `replay('subscription-limit', (text) => text.replace('1798182424', Math.ceil(Date.now() / 1000) + ${seconds}));`;

describe('failures', () => {
  test('a refused key stops the run at once, and what was edited before it is kept', async () => {
    const repo = repoWith('pi', "fix(batch()[0]); replay('edit-then-401')", bugs(2));
    expect((await repo.converge('pi')).exits(1).stderr).toMatch(/pi is not logged in[^]*\/login/);
    expect([repo.calls, repo.counts()]).toEqual([1, [1]]);
  });

  test('a passing fault is tried again within its iteration', async () => {
    const repo = repoWith('gemini', `if (call === 1) replay('500'); else { ${FIX} }`);
    const run = (await repo.converge('gemini', '--max-iterations', '1')).exits(0);
    expect(eventsOf(run, 'wait')).toMatchObject([{ reason: 'transient' }]);
  });

  test('a usage limit is waited out, and costs no iteration', async () => {
    const repo = repoWith('claude', `if (call === 1) ${resettingIn(2)} else { ${FIX} }`);
    const run = (await repo.converge('claude', '--max-iterations', '1')).exits(0);
    const [wait] = eventsOf(run, 'wait');
    expect([wait.reason, repo.calls, run.verdicts]).toEqual(['usage-limit', 2, ['kept']]);
    expect(Date.parse(run.iterations[0].time)).toBeGreaterThanOrEqual(Date.parse(wait.until));
  });

  test('a reset beyond --max-time ends the run as a limit', async () => {
    const repo = repoWith('claude', resettingIn(7200));
    expect((await repo.converge('claude', '--max-time', '1h')).exits(2).end.detail).toMatch(/usage limit/);
    expect(repo.calls).toBe(1);
  });

  test('an overflow halves the batch, and uses up no try', async () => {
    const code = "if (batch().length > 2) replay('context'); else { batch().forEach(fix); replay('success'); }";
    const repo = repoWith('codex', code, bugs(4));
    const run = (await repo.converge('codex', '--retries', '0')).exits(0);
    expect([run.verdicts, repo.counts()]).toEqual([
      ['agent-failed', 'kept', 'kept'],
      [2, 0],
    ]);
  });
});

test('a batch climbs the ladder with its history, and the next one starts at the bottom', async () => {
  const code = `if (args.includes('weak')) replay('success'); else if (prompt.includes('edited nothing')) { ${FIX} }`;
  const repo = repoWith('claude', code, { 'src/a.txt': 'BUG one\n', 'src/b.txt': 'BUG two\n' });
  const run = (
    await repo.converge('claude:weak', '--agent', 'claude:strong', '--retries', '0', '--batch-size', '1')
  ).exits(0);
  const agentsFor = (file) => run.iterations.filter(({ task }) => task.includes(file)).map(({ agent }) => agent);
  for (const file of ['a.txt', 'b.txt']) expect(agentsFor(file)).toEqual(['claude:weak', 'claude:strong']);
});

test('with no --agent an installed CLI is used and named, with the arguments from the config', async () => {
  const files = { ...bugs(1), '.ralph/config.toml': '[agent-args]\nclaude = ["--max-turns", "9"]\n' };
  const repo = repoWith('claude', `if (args.slice(-2).join() === '--max-turns,9') { ${FIX} }`, files);
  expect((await repo.ralph(['converge', '--metric', repo.metric])).exits(0).stderr).toMatch(/Using claude/);
});

describe('budgets', () => {
  test.each([
    ['--max-cost', '0.02'],
    ['--max-tokens', '5000'],
  ])('%s stops between iterations, and keeps the work that crossed it', async (...cap) => {
    const repo = repoWith('claude', FIX, bugs(3));
    const { end } = (await repo.converge('claude', ...cap)).exits(2);
    expect(repo.counts()).toEqual([2, 1]);
    expect(end.usage).toEqual({ inputTokens: 9600, outputTokens: 300, costUsd: 0.02772, contextFill: 0.008 });
  });

  test('a cap that the CLI cannot report against is refused at the start', async () => {
    const repo = repoWith('codex', FIX);
    expect((await repo.converge('codex', '--max-cost', '1')).exits(1).stderr).toMatch(/codex does not report its cost/);
    expect(repo.calls).toBe(0);
  });

  test('a model without a price gets a warning under --max-cost', async () => {
    const repo = repoWith('opencode', "fix(batch()[0]); replay('success', (text) => text.replaceAll('0.00387', '0'))");
    expect((await repo.converge('opencode', '--max-cost', '1')).exits(0).stderr).toMatch(/reported no cost/);
  });

  test('a nearly full context window gets a warning', async () => {
    const repo = repoWith('claude', "fix(batch()[0]); replay('success', (text) => text.replaceAll('200000', '1700'))");
    expect((await repo.converge('claude')).exits(0).stderr).toMatch(/94% of claude's context window/);
  });
});

test('a key that an agent prints is neither shown nor stored', async () => {
  const key = 'made-up-key-4711';
  const code = `console.error('${key}'); fix(batch()[0]); replay('success', (text) => text.replaceAll('All done.', '${key}'))`;
  const repo = repoWith('claude', code);
  const run = (await repo.ralph(repo.args('claude'), { env: { ANTHROPIC_API_KEY: key } })).exits(0);
  const journal = readdirSync(join(repo.root, '.git', 'ralph'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join();
  expect(run.stderr).toMatch(/ANTHROPIC_API_KEY is set/);
  expect(journal).toContain('[redacted]');
  expect(run.stdout + run.stderr + journal + repo.git('log', '--all')).not.toContain(key);
});
