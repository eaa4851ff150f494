import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import xterm from '@xterm/headless';
import { expect, test } from 'vitest';
import { frame } from '../../packages/cli/src/display/frame.ts';
import { Progress } from '../../packages/cli/src/display/progress.ts';
import { describeIteration } from '../../packages/cli/src/text/lines.ts';
import { writeFiles } from '../support/folder.js';
import { bugs, Repo, until } from '../support/repo.js';

const at = (seconds) => new Date(seconds * 1000).toISOString();
const usage = (costUsd) => ({ inputTokens: 1500, outputTokens: 0, costUsd, contextFill: null });
const start = { type: 'start', value: 100, target: 0, workers: 1, maxIterations: 25, spent: usage(null) };
const attempt = (iteration, worker = 1) => ({
  type: 'attempt',
  time: at(0),
  iteration,
  worker,
  agent: 'claude',
  task: 'a.ts',
});
const kept = (before, after, agent = 'claude') => ({
  ...{ type: 'iteration', iteration: 1, worker: 1, agent, commit: 'c', before, after },
  ...{ durationMs: 60_000, usage: usage(0.5), spent: usage(1) },
});

const textOf = (line) => line.map((span) => (Array.isArray(span) ? span[1] : span)).join('');

function draw(events, moment) {
  const progress = new Progress();
  for (const event of events) progress.add(event);
  const lines = frame(progress, { now: 10_000, began: 0, columns: 100, rows: 20, ...moment });
  return lines.map(textOf);
}

test("the estimate goes by the models' pace, and says when the iterations will not last", () => {
  const events = [start, kept(100, 50, 'codefix'), kept(50, 40)];
  expect(draw(events).join()).not.toContain('to go');
  expect(draw([...events, kept(40, 30)])).toEqual([
    `${'█'.repeat(21)}${'░'.repeat(9)}  100 → 30 left  70%  █▅▄▄`,
    '10s so far · 2/25 model iterations · 1.5k tokens · $1.00 · about 3m and $1.50 to go',
  ]);
  expect(draw([start, kept(100, 99), kept(99, 98)]).at(-1)).toContain('beyond --max-iterations');
});

test.each([120, 80, 50, 36])('the line of an iteration fits a window of %i columns', (columns) => {
  const event = { ...kept(100, 50), outcome: 'kept', summary: 'type the cart '.repeat(20) };
  const lines = textOf(describeIteration(event, columns)).split('\n');
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(columns);
  expect(lines.join()).toMatch(/100 -> 50.* 1m .*type the cart type the cart/);
});

test('a usage limit counts down, and then gives way to what the agent does', () => {
  const wait = { type: 'wait', time: at(0), iteration: 1, agent: 'claude', reason: 'usage-limit', until: at(3700) };
  const events = [start, attempt(1), { type: 'activity', iteration: 1, text: 'Edit a.ts' }, wait];
  expect(draw(events).at(-1)).toMatch(/Waiting 1h 1m 30s \(until \d\d:\d\d\) for the usage limit of claude/);
  expect(draw(events, { now: 3_699_000 }).at(-1)).toContain('Waiting 1s');
  expect(draw(events, { now: 3_701_000 }).at(-1)).toContain('Edit a.ts');
});

test('many workers fit the window, and an attempt that found nothing leaves no row', () => {
  const events = [start, ...Array.from({ length: 12 }, (_, index) => attempt(index + 1, index + 1))];
  expect([30, 14, 8, 1].map((rows) => draw(events, { rows }).length)).toEqual([26, 14, 8, 1]);
  expect(draw(events, { rows: 8 }).at(-1)).toBe('… and 7 more workers');
  expect(draw([start, { ...attempt(1), agent: 'codefix' }, attempt(1)]).join()).not.toContain('codefix');
});

/** Runs the CLI with its output taken for a terminal, and plays that output into a real terminal emulator. */
function inTerminal(repo, agent, env) {
  writeFiles(repo.dir, {
    'tty.mjs': `if (/ralph.js$/.test(process.argv[1])) Object.assign(process.stdout, { isTTY: true, columns: 50, rows: 20 });`,
  });
  const child = repo.start(repo.args(agent, '--output', 'text'), {
    env: { NODE_OPTIONS: `--import=${pathToFileURL(join(repo.dir, 'tty.mjs')).href}`, ...env },
  });
  const terminal = new xterm.Terminal({ cols: 50, rows: 20, convertEol: true, allowProposedApi: true });
  child.stdout.on('data', (data) => terminal.write(data));
  const screen = () => {
    const { active } = terminal.buffer;
    const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row));
    return lines.map((line) => (line.isWrapped ? '' : '\n') + line.translateToString(true)).join('');
  };
  const ended = child.done.then((result) => new Promise((done) => terminal.write('', () => done(result))));
  return { child, screen, ended };
}

test('the live view cuts wide text to the window, and leaves only the lasting lines behind', async () => {
  const repo = new Repo(bugs(2));
  const talk = `console.log('\\x1b[2J' + '日本語'.repeat(30)); setInterval(() => fs.existsSync(path.join(DIR, 'go')) && process.exit(), 20)`;
  const { screen, ended } = inTerminal(repo, repo.agent('fixOne()', `fixOne(); ${talk}`));
  await until(() => screen().includes('日本語'));
  expect(screen()).toMatch(/Starting at 2[^]*█+░+ {2}2 → 1 left {2}50% {2}█▅\n[^]*\n {5}[日本語]{22}…\n/);
  writeFiles(repo.dir, { go: '' });
  const { stdout } = (await ended).exits(0);
  expect(screen()).toMatch(/^\nStarting at 2.*\n {2}1 {2}kept.*\n.+\n {2}2 {2}kept.*\n.+\n\nconverged: 2 -> 0/);
  expect(screen()).not.toMatch(/[░日]/);
  expect(stdout).toContain('\u001b[32mkept');
});

test('not even a kill leaves the cursor hidden, and NO_COLOR takes only the colour', async () => {
  const repo = new Repo();
  const { child, ended } = inTerminal(repo, repo.agent(`write(path.join(DIR, 'w'), ''); hang()`), { NO_COLOR: '1' });
  await until(() => existsSync(join(repo.dir, 'w')));
  child.kill('SIGKILL');
  const { stdout } = await ended;
  expect(stdout).toContain('3 → 3 left');
  expect(stdout.lastIndexOf('[?25h')).toBeGreaterThan(stdout.lastIndexOf('[?25l'));
  expect(stdout).not.toMatch(/\[\d+m/);
});

test.each([{ TERM: 'dumb' }, { CI: 'true', NO_COLOR: '1' }])('with %o a terminal gets plain lines', async (env) => {
  const repo = new Repo(bugs(1));
  const { stdout } = (await inTerminal(repo, repo.agent('fixAll()'), env).ended).exits(0);
  expect(stdout).toContain('converged');
  expect(stdout).not.toContain('\u001b');
});
