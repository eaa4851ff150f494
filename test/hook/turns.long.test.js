import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ESCAPE, PRICE, TSCONFIG } from '../audit/project.js';
import { bugs, CLI, Repo } from '../support/repo.js';

/** Plays a host. Each event gives the hook's reply, or undefined for silence. */
function hostOf(repo, { args = [], env } = {}) {
  const fire = (hook_event_name, fields) => {
    const input = JSON.stringify({ hook_event_name, session_id: 'one', cwd: repo.root, ...fields });
    const options = { input, env: { ...repo.env, ...env }, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, 'hook', ...args], options);
    expect([status, stderr]).toEqual([0, '']);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  return {
    prompt: (prompt = 'Go.') => fire('UserPromptSubmit', { prompt }),
    stop: () => fire('Stop', { stop_hook_active: false }),
    stopAgain: () => fire('Stop', { stop_hook_active: true }),
  };
}

const typed = () => new Repo({ 'tsconfig.json': TSCONFIG, 'src/a.ts': PRICE });

test('the agent is sent back once for each objection, and then the user is told', () => {
  const repo = typed();
  const host = hostOf(repo);
  repo.write({ 'src/mine.ts': ESCAPE });
  const objects = repo.git('count-objects');
  host.prompt();
  repo.write({ 'src/b.ts': ESCAPE });
  const { decision, reason } = host.stop();
  expect([decision, reason.match(/src\/\w+\.ts:\d/g)]).toEqual(['block', ['src/b.ts:1']]);
  expect(host.stop()).toBeUndefined();

  host.prompt(reason);
  repo.write({ 'src/b.ts': `\n${ESCAPE.trim()} // needed\n`, 'src/c.ts': ESCAPE });
  expect(host.stopAgain().reason.match(/src\/\w+\.ts:\d/g)).toEqual(['src/c.ts:1']);
  expect(host.stopAgain()).toEqual({ systemMessage: expect.stringMatching(/2 objections[^]*src\/b\.ts:2/) });

  repo.write({ 'src/later.ts': ESCAPE });
  expect(host.stop()).toBeUndefined();
  expect(repo.git('count-objects')).toBe(objects);
});

test('it is silent inside a run, for the second of two hosts, and for honest work under a config with a goal', () => {
  const repo = typed();
  const host = hostOf(repo);
  repo.commit({ '.ralph/config.toml': 'metric = "exit 1"\nprotect = ["src/**"]\n' });
  host.prompt();
  repo.write({ 'src/b.ts': ESCAPE });
  expect(hostOf(repo, { env: { RALPH_ITERATION: '1' } }).stop()).toBeUndefined();
  expect(hostOf(repo, { args: ['--host', 'copilot'] }).stop()).toBeUndefined();
  repo.write({ 'src/b.ts': 'export const b = 1;\n' });
  expect(host.stop()).toBeUndefined();
});

test('its own failure lets the turn end', () => {
  const repo = typed();
  const host = hostOf(repo);
  host.prompt();
  repo.write({ 'src/b.ts': ESCAPE, '.ralph/config.toml': 'not toml' });
  expect(host.stop()).toEqual({ systemMessage: expect.stringMatching(/could not judge[^]*config\.toml/) });
});

test("a goal holds until zero with passing checks, and leaves out the user's edits between turns", async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  const host = hostOf(repo);
  const flags = ['--metric', repo.metric, '--check', 'git grep -q first src/f11.txt', '--protect', '*.md'];
  (await repo.ralph(['hook', 'goal', ...flags])).exits(0);
  host.prompt();
  repo.write({ 'src/f10.txt': 'ok\n' });
  expect(host.stop().reason).toMatch(/from 2 to 1[^]*src\/f11\.txt:2/);
  repo.write({ 'mine.md': 'notes\n' });
  host.prompt();
  repo.write({ 'src/f11.txt': 'ok\n' });
  expect(host.stop().reason).toMatch(/1 objection:[^]*git grep -q first/);
  repo.write({ 'src/f11.txt': 'first\nok\n' });
  expect(host.stopAgain().systemMessage).toMatch(/is reached[^]*mine\.md[^]*ralph audit \w+ --metric/);
  expect(host.stopAgain()).toBeUndefined();
});

test('a goal ends when it stalls, and with --off', async () => {
  const repo = new Repo(bugs(1)).withQuickMetric();
  const host = hostOf(repo);
  const set = async () => (await repo.ralph(['hook', 'goal', '--metric', repo.metric, '--stall', '2'])).exits(0);
  await set();
  expect(host.stop().decision).toBe('block');
  expect(host.stopAgain()).toEqual({ systemMessage: expect.stringContaining('stalled') });
  expect(host.stop()).toBeUndefined();
  await set();
  (await repo.ralph(['hook', 'goal', '--off'])).exits(0);
  expect([host.stop(), repo.git('for-each-ref', 'refs/ralph/marks')]).toEqual([undefined, '']);
});
