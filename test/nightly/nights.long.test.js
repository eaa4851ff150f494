import { expect, test } from 'vitest';
import { converge } from '../../dist/index.js';
import { command } from '../../dist/metrics.js';
import { BRANCH, bugs, Repo } from '../support/repo.js';
import { Origin } from './origin.js';

test('work that --fresh discarded stays out after its successor is merged and deleted', async () => {
  const origin = new Origin(bugs(3));
  const night = (step, ...flags) => origin.night(origin.agent(step), ['--max-iterations=1', ...flags]);
  (await night(`fixOne(); write('unwanted.txt', '')`)).exits(2);
  const discarded = origin.tip();
  (await night('fixOne()', '--fresh')).exits(2);
  origin.git('pull', '-q', '--no-ff', '--no-rebase', '--no-edit', 'origin', `${BRANCH}-take-2`);
  origin.git('push', '-q', 'origin', 'main', `:${BRANCH}-take-2`);
  expect((await night('fixOne()')).exits(2).end).toMatchObject({ branch: `${BRANCH}-take-2`, start: 2 });
  expect(origin.tip()).toBe(discarded);
});

test('with requireAgent, a run whose agent could not work at all fails, and says why and until when', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  process.env.RALPH_HOME = repo.env.RALPH_HOME;
  const limited = {
    failure: { kind: 'usage-limit', message: 'Weekly limit reached.', resetsAt: Date.parse('2999-01-02') },
  };
  const run = (results, options) =>
    converge({
      ...{ cwd: repo.root, metric: command(repo.metric), maxTimeMs: 3_600_000, requireAgent: true, ...options },
      agents: [{ name: 'model', run: async () => results.shift() ?? limited }],
    });
  await expect(run([])).rejects.toThrow(/until 2999-01-02[^]*Weekly limit/);
  expect(await run([], { requireAgent: false })).toMatchObject({ status: 'limit' });
  expect(await run([{}])).toMatchObject({ status: 'limit' });
  const crashes = () => Array.from({ length: 9 }, () => ({ failure: { kind: 'failed', message: 'It is down.' } }));
  await expect(run(crashes(), { stall: 1 })).rejects.toThrow(/could not work at all[^]*It is down/);
  const { status, detail } = await run(crashes(), { stall: 1, requireAgent: false });
  expect([status, detail]).toEqual(['stalled', expect.stringMatching(/--stall[^]*kept failing: It is down/)]);
});
