import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { converge } from '../../dist/index.js';
import { printPatch } from '../../packages/cli/src/text/patch.ts';
import { print, printJson, printLines } from '../../packages/cli/src/text/terminal.ts';
import { listRuns } from '../../packages/core/src/journal/runs.ts';
import { TimeLimit } from '../../packages/core/src/loop/time-limit.ts';
import { bugs, Repo } from '../support/repo.js';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

function buggy(cwd) {
  const files = readdirSync(join(cwd, 'src')).map((name) => `src/${name}`);
  return files.filter((file) => readFileSync(join(cwd, file), 'utf8').includes('BUG'));
}

function read({ cwd }) {
  const findings = buggy(cwd).map((file) => ({ file, line: 1, code: 'bug', message: file }));
  return { kind: 'valid', value: findings.length, findings };
}

function fixBatch({ cwd, findings }) {
  for (const { file } of findings) writeFileSync(join(cwd, file), 'ok');
}

/** `go` runs the loop in this process, with a metric and an agent that start none. */
function project(count) {
  const repo = new Repo(bugs(count));
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  const go = ({ measure = read, run, ...options } = {}) =>
    converge({
      ...{ cwd: repo.root, compare: false, batchSize: 1, ...options },
      metric: { name: 'bugs', measure: async (context) => measure(context) },
      agents: [{ name: 'agent', run: async (context) => (run ?? fixBatch)(context) }],
    });
  return { repo, go };
}

/** Lets an hour pass on the monotonic clock at each call. */
function fastClock() {
  const now = performance.now.bind(performance);
  let skipped = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now() + skipped);
  return () => (skipped += 3_600_000);
}

test('a wall clock that is set changes neither the time limit nor the order of runs', async () => {
  const { repo, go } = project(3);
  vi.useFakeTimers({ toFake: ['Date'] });
  const setClock = (hours) => vi.setSystemTime(Date.now() + hours * 3_600_000);
  const hourPasses = fastClock();
  const first = await go({ maxTimeMs: 1_800_000, maxIterations: 1, run: (it) => (setClock(9), fixBatch(it)) });
  expect(first.detail).toContain('--max-iterations');
  setClock(-50);
  const second = await go({ maxTimeMs: 1_800_000, run: (it) => (hourPasses(), setClock(-9), fixBatch(it)) });
  expect(second).toMatchObject({ status: 'limit', value: 1, detail: expect.stringContaining('--max-time') });
  expect(listRuns({ store: join(repo.root, '.git', 'ralph') })).toEqual([second.run, first.run]);
});

test('past the time limit, a queue of attempts is saved and not judged', async () => {
  const { repo, go } = project(3);
  const hourPasses = fastClock();
  let waiting = 3;
  const run = async (context) => {
    fixBatch(context);
    if (--waiting === 0) hourPasses();
    while (waiting > 0) await sleep(5);
  };
  expect(await go({ maxTimeMs: 1_800_000, workers: 3, run })).toMatchObject({ status: 'limit', value: 2 });
  expect(Object.keys(bugs(3)).map((file) => repo.saved(file))).toEqual([true, true, true]);
});

test('past the time limit, reviewed attempts are not judged again one after another', async () => {
  const { repo, go } = project(4);
  const hourPasses = fastClock();
  let waiting = 4;
  const run = async () => {
    if (--waiting === 0) hourPasses();
    while (waiting > 0) await sleep(5);
    return { message: 'Fine.' };
  };
  const result = await go({ maxTimeMs: 1_800_000, workers: 4, review: { name: 'reviewer', run } });
  expect(result).toMatchObject({ status: 'limit', value: 2 });
  expect(Object.keys(bugs(4)).every((file) => repo.saved(file))).toBe(true);
});

test('the time limit allows a grace period, and aborts one timeout after that', () => {
  vi.useFakeTimers();
  const time = new TimeLimit({ maxTimeMs: 100_000, metricTimeoutMs: 30_000 });
  const after = (seconds) => vi.advanceTimersByTime(seconds * 1000) && [time.admit(), time.signal.aborted];
  expect([after(101), after(8), after(2), after(30)]).toEqual([
    [true, false],
    [true, false],
    [false, false],
    [false, true],
  ]);
});

test.each([
  ['at the baseline', [0, 1], 'stalled'],
  ['after an edit', [1, 0, 1], 'stalled'],
  ['twice, after it was seen to vary', [1, 0, 1, 0, 0, 1], 'stalled'],
  ['five times, after it was seen to vary', [1, 0, 1, 0], 'converged'],
])('a flaky metric that reads 0 %s', async (_, values, status) => {
  const left = [...values];
  const measure = () => ({ kind: 'valid', value: left.length > 1 ? left.shift() : left[0] });
  const run = ({ cwd, iteration }) => writeFileSync(join(cwd, 'note'), `${iteration}`);
  expect(await project(1).go({ measure, run, retries: 1 })).toMatchObject({ status, start: 1 });
});

test.each(['start', 'iteration', 'end'])('a listener whose promise for %s rejects ends the run', async (failing) => {
  const onEvent = async ({ type }) => {
    await sleep(type === 'start' ? 0 : 50);
    if (type === failing) throw new Error('no database');
  };
  await expect(project(1).go({ onEvent })).rejects.toThrow('no database');
});

test.each(['start', 'attempt', 'saved', 'iteration', 'end'])(
  'a promise that rejects at %s lets no more happen than a throw does',
  async (failing) => {
    const outcome = async (fail) => {
      const { repo, go } = project(2);
      const [seen, run] = [[], vi.fn(fixBatch)];
      const onEvent = ({ type }) => seen.push(type) && type === failing && fail(new Error('no database'));
      await expect(go({ onEvent, run })).rejects.toThrow('no database');
      return { calls: run.mock.calls.length, commits: repo.commits().length, ends: seen.filter((it) => it === 'end') };
    };
    const thrown = await outcome((error) => {
      throw error;
    });
    expect(await outcome((error) => Promise.reject(error))).toEqual({ ...thrown, ends: ['end'] });
    expect(thrown.ends).toEqual(['end']);
  },
);

test.each(['GITHUB_ACTIONS', 'TF_BUILD'])('under %s no text is a command, and JSON keeps its meaning', (variable) => {
  vi.stubEnv(variable, 'true');
  const written = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const text = 'a ###[error]x ##vso[task.complete]\r ::add-mask::y #\u001b[0m#[group]';
  print(text);
  printLines([['#', ['dim', '#[error]']]]);
  printPatch(Buffer.from(`+${text}\n`));
  printJson(text);
  const output = written.mock.calls.map(([chunk]) => chunk);
  written.mockRestore();
  expect(output.join('')).not.toMatch(/##\w*\[|^\s*::/m);
  expect(JSON.parse(output.at(-1))).toBe(text);
});

test('a fresh start tries parked findings again, also where no commit was kept', async () => {
  const { go } = project(1);
  expect(await go({ run: () => {}, retries: 0 })).toMatchObject({ status: 'stalled' });
  expect([(await go()).status, (await go({ fresh: true })).status]).toEqual(['stalled', 'converged']);
});
