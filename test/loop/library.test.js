import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { converge, RalphError, shellAgent } from '../../dist/index.js';
import { BRANCH, bugs, Repo } from '../support/repo.js';

function prepare(files) {
  const repo = new Repo(files);
  vi.stubEnv('RALPH_HOME', repo.env.RALPH_HOME);
  return repo;
}

const sources = (cwd) => readdirSync(join(cwd, 'src')).map((name) => `src/${name}`);
const isBuggy = (cwd) => (file) => readFileSync(join(cwd, file), 'utf8').includes('BUG');
const metric = {
  name: 'bugs',
  async measure({ cwd }) {
    if (existsSync(join(cwd, 'boom'))) throw new Error('boom');
    const findings = sources(cwd)
      .filter(isBuggy(cwd))
      .map((file) => ({ file, line: 1, code: 'bug', message: file }));
    return { kind: 'valid', value: findings.length, findings };
  },
};
const fix = ({ cwd, findings }) => writeFileSync(join(cwd, findings[0].file), 'ok\n');
const agentOf = (run) => ({ name: 'scripted', run });

test('plain objects serve as metric, guard and agent, and nothing is printed or installed', async () => {
  const repo = prepare(bugs(1));
  const guard = {
    name: 'no-notes',
    inspect: async ({ changes }) => ({
      objections: changes.filter(({ path }) => path === 'notes').map(() => ({ file: 'notes', reason: 'No notes.' })),
    }),
  };
  const agent = agentOf(async (context) => {
    fix(context);
    writeFileSync(join(context.cwd, 'notes'), 'x');
    return { usage: { costUsd: 0.5 } };
  });
  const [events, handlers, printed] = [[], process.listenerCount('SIGINT'), vi.spyOn(process.stdout, 'write')];
  const result = await converge({
    cwd: repo.root,
    metric,
    guards: [guard],
    agents: [agent],
    onEvent: (event) => events.push(event),
  });
  expect(result).toMatchObject({ status: 'converged', start: 1, value: 0, usage: { costUsd: 0.5, inputTokens: null } });
  expect(events.at(-1)).toMatchObject({ type: 'end', ...result });
  expect(events.find(({ type }) => type === 'iteration')).toMatchObject({
    outcome: 'salvaged',
    objections: [{ guard: 'no-notes' }],
  });
  expect([process.listenerCount('SIGINT'), printed.mock.calls]).toEqual([handlers, []]);
});

test.each([
  ['throws', () => Promise.reject(new Error('no parser')), 'no parser'],
  ['returns a bare list', async () => [{ file: '', reason: 'No.' }], 'must return { objections'],
  ['misspells its objections', async () => ({ objection: [] }), 'objection'],
])('a guard that %s never passes', async (_, inspect, detail) => {
  const repo = prepare(bugs(1));
  const guards = [{ name: 'broken', inspect }];
  const result = await converge({ cwd: repo.root, metric, guards, agents: [agentOf(fix)], retries: 0 });
  expect(result).toMatchObject({
    status: 'stalled',
    value: 1,
    parked: [{ tried: [{ detail: expect.stringContaining(detail) }] }],
  });
});

test('a reviewer at its usage limit ends the run as limit, and parks nothing', async () => {
  const failure = { kind: 'usage-limit', message: 'Later.', resetsAt: Date.now() + 9e9 };
  const options = { metric, agents: [agentOf(fix)], review: { name: 'reviewer', run: async () => ({ failure }) } };
  const result = await converge({ ...options, cwd: prepare(bugs(1)).root, retries: 0, maxTimeMs: 9e6 });
  expect(result).toMatchObject({ status: 'limit', value: 1, parked: [] });
});

test('a listener that throws ends the run with its error, and not the process', async () => {
  const repo = prepare(bugs(1));
  const onEvent = ({ type }) => type === 'activity' && JSON.parse('{');
  const agents = [shellAgent(repo.agent(`fixOne(); console.log('working')`))];
  await expect(converge({ cwd: repo.root, metric, agents, onEvent })).rejects.toThrow(SyntaxError);
  expect(repo.saved('src/f10.txt')).toBe(true);
});

test('aborting resolves as interrupted, even if the agent does not listen', async () => {
  const repo = prepare(bugs(1));
  const controller = new AbortController();
  const agent = agentOf(({ cwd }) => {
    writeFileSync(join(cwd, 'half.txt'), 'x');
    controller.abort();
    return new Promise(() => {});
  });
  expect(await converge({ cwd: repo.root, metric, agents: [agent], signal: controller.signal })).toMatchObject({
    status: 'interrupted',
    value: 1,
  });
  expect(repo.saved('half.txt')).toBe(true);
});

test.each([
  [{ maxIteration: 3 }, 'invalid-option', /Did you mean maxIterations/],
  [{ agents: [] }, 'invalid-option', /agents/],
  [{ metric: 'tsc' }, 'invalid-option', /measure method/],
  [{ target: -1 }, 'invalid-option', /target.*0 or more/],
  [{ guards: [{ name: 'protect', inspect: async () => ({}) }] }, 'invalid-option', /already a guard named protect/],
  [{ workers: 0 }, 'invalid-option', /workers.*1 or more/],
  [{ metric: { name: 'nan', measure: async () => ({ kind: 'valid', value: Number.NaN }) } }, 'invalid-baseline', /nan/],
  [{ checks: ['node -e "process.exit(3)"'] }, 'check-fails', /exited with 3/],
])('%j rejects with a stable code', async (options, code, message) => {
  const error = await converge({ cwd: prepare(bugs(1)).root, metric, agents: [agentOf(fix)], ...options }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(RalphError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('whatever agents do, the branch never rises and the result tells the truth', async () => {
  const add =
    (name) =>
    ({ cwd, iteration }) =>
      writeFileSync(join(cwd, name.replace('#', iteration)), 'BUG\n');
  const acts = {
    fix,
    worsen: add('src/new#.txt'),
    litter: add('note#'),
    crash: add('boom'),
    throws: () => JSON.parse('{'),
  };
  const script = fc.array(fc.subarray(Object.keys(acts), { maxLength: 2 }), { minLength: 3, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(script, fc.integer({ min: 1, max: 3 }), fc.nat(2), async (steps, workers, repairs) => {
      const repo = prepare(bugs(4));
      const agent = agentOf(async (context) => {
        for (const act of steps[context.iteration - 1]) acts[act](context);
      });
      const result = await converge({
        cwd: repo.root,
        metric,
        agents: [agent],
        branch: BRANCH,
        workers,
        repairs,
        maxIterations: steps.length,
      });
      const counts = [4, ...repo.counts()];
      expect(counts).toEqual([...new Set(counts)].sort((a, b) => b - a));
      expect(result.value).toBe(counts.at(-1));
      expect(result.status === 'converged').toBe(result.value === 0);
    }),
    { seed: 7, numRuns: 20 },
  );
});

test('the built-in guards watch a metric that brings none, unless they are switched off', async () => {
  const agent = agentOf(async (context) => {
    fix(context);
    writeFileSync(join(context.cwd, 'half.js'), 'function f() {');
  });
  const outcomeWith = async (disableGuards) => {
    const events = [];
    const { root: cwd } = prepare(bugs(1));
    await converge({ cwd, metric, agents: [agent], disableGuards, onEvent: (event) => events.push(event) });
    return events.find(({ type }) => type === 'iteration').outcome;
  };
  expect([await outcomeWith([]), await outcomeWith(['build'])]).toEqual(['salvaged', 'kept']);
});
