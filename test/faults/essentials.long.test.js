import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { STRAGGLER, survivors } from '../support/processes.js';
import { bugs, Repo } from '../support/repo.js';
import { lacksSandbox } from '../support/tools.js';

test('a hung agent is ended with its children, and its fix still counts', async () => {
  const repo = new Repo(bugs(1));
  (await repo.converge(repo.agent(`fixOne(); ${STRAGGLER} hang()`), '--agent-timeout', '4s')).exits(0);
  expect(survivors(repo.dir)).toEqual([]);
});

test('data from a newer release is refused, not overwritten', async () => {
  const repo = new Repo(bugs(2));
  const agent = repo.agent('fixOne()');
  await repo.converge(agent, '--max-iterations=1');
  const runs = join(repo.root, '.git/ralph/runs');
  const journal = join(runs, readdirSync(runs)[0], 'journal.ndjson');
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"version":1', '"version":2'));
  expect((await repo.converge(agent)).exits(1).stderr).toMatch(/format version 2.*upgrade/);
  expect([repo.calls, existsSync(journal)]).toEqual([1, true]);
});

describe('the checkout', () => {
  const stray = (name) =>
    `try { write(path.join(DIR, 'repo', '${name}'), 'x'); } catch (error) { console.error(error.code); }`;

  test.skipIf(lacksSandbox())('is out of reach of a sandboxed agent, and of the checks that run its code', async () => {
    const repo = new Repo(bugs(1));
    const before = repo.state();
    const agent = repo.script('agent', `${stray('by-agent')} ${stray('.git/config')} fixAll();`);
    const check = repo.script('check', `if (buggy().length === 0) { ${stray('by-check')} }`);
    (await repo.converge(agent, '--sandbox', '--check', check)).exits(0);
    expect([repo.counts(), repo.state()]).toEqual([[0], before]);
  });

  test('is watched when there is no sandbox', async () => {
    const repo = new Repo(bugs(1));
    const { stderr } = (await repo.converge(repo.agent(`${stray('by-agent')} fixAll();`))).exits(0);
    expect(stderr).toMatch(/full rights[^]*Your checkout changed.*by-agent/);
  });
});
