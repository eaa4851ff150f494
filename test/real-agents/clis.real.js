import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { BRANCH, CLI, Repo } from '../support/repo.js';
import { startModelServer } from './model-server.js';
import { BILLED } from './protocols.js';
import { KEY, SETUPS } from './setups.js';

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('The network is not isolated. Run these tests with `npm run test:agents`.');
}

const PRIVATE = 'words-that-no-model-may-see';
const FIX = { shell: 'sed -i s/BUG/ok/ src/a.txt' };

/** A repository with one finding, whose text mentions a file, and a throw-away HOME set up for the CLI. */
async function arrange(name, script) {
  const repo = new Repo({ 'src/a.txt': 'BUG see @private.txt now\n', 'private.txt': PRIVATE });
  const server = await startModelServer(script(repo));
  onTestFinished(server.close);
  const { model, env, files = {} } = SETUPS[name](server.url);
  writeFiles(repo.env.HOME, files);
  // The CLIs leave files there, and Claude Code refuses a folder that another user left.
  Object.assign(repo.env, env, { TMPDIR: temporaryFolder() });
  return { repo, server, agent: `${name}:${model}` };
}

describe.each(Object.keys(SETUPS))('%s', (name) => {
  test('takes a repository to zero, and says what it did and spent', async () => {
    const steps = [{ write: ['new.txt', 'made'] }, FIX, { text: 'Fixed it.' }];
    const { repo, server, agent } = await arrange(name, () => steps);
    const before = repo.state();
    const run = (await repo.converge(agent, '--max-iterations', '1')).exits(0);

    expect(repo.counts()).toEqual([0]);
    expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('new.txt\nsrc/a.txt');
    expect(repo.state()).toEqual(before);
    expect(run.iterations[0].usage).toMatchObject({
      inputTokens: BILLED.input * steps.length,
      outputTokens: BILLED.output * steps.length,
      costUsd: ['claude', 'opencode', 'pi'].includes(name) ? expect.any(Number) : null,
      contextFill: ['claude', 'copilot'].includes(name) ? expect.any(Number) : null,
    });
    const activity = run.events.filter(({ type }) => type === 'activity').map(({ text }) => text);
    expect(activity).toEqual(['Edit new.txt', `Run ${FIX.shell}`, 'Fixed it.']);
    expect(server.requests[0]).toContain('@private.txt');
    expect(server.requests.join()).not.toContain(PRIVATE);
  });

  test('does so in the sandbox, where it cannot write to the checkout or to HOME', async () => {
    const outside = ({ root, env }) => [join(root, 'stray'), join(env.HOME, 'stray')];
    const { repo, server, agent } = await arrange(name, (repo) => [
      { shell: `touch ${outside(repo).join(' ')}` },
      FIX,
      { text: 'Fixed it.' },
    ]);
    (await repo.converge(agent, '--max-iterations', '1', '--sandbox')).exits(0);

    expect(repo.counts()).toEqual([0]);
    expect(server.requests[1]).toContain('Read-only file system');
    expect(outside(repo).filter(existsSync)).toEqual([]);
  });

  test('stops the run at a 401, with the remedy and without the key', async () => {
    const { repo, agent } = await arrange(name, () => [{ status: 401, message: `Invalid API key ${KEY}` }]);
    const run = (await repo.converge(agent)).exits(1);

    expect(run.stderr).toMatch(/is not logged in[^]*To log in/);
    expect(run.events.filter(({ type }) => type === 'attempt')).toHaveLength(1);
    expect(run.stdout + run.stderr).not.toContain(KEY);
  });
});

test.each([
  ['claude', '~/.claude/projects/$(pwd | tr -c "[:alnum:]\\n" -)'],
  ['gemini', '$(dirname ~/.gemini/tmp/*/.project_root)'],
])('%s does not remember one iteration in the next', async (name, project) => {
  const remember = `mkdir -p ${project}/memory && echo an-old-thought > ${project}/memory/MEMORY.md`;
  const { repo, server, agent } = await arrange(name, () => [
    { shell: remember },
    { text: 'Noted.' },
    FIX,
    { text: 'Fixed it.' },
  ]);
  expect((await repo.converge(agent)).exits(0).verdicts).toEqual(['no-edit', 'kept']);
  expect(server.requests[2]).not.toContain('an-old-thought');
});

test('claude works for an ordinary user too, who gets other flags than root', async () => {
  const { repo, agent } = await arrange('claude', () => [FIX, { text: 'Fixed it.' }]);
  const command = ['--map-user=1000', '--map-group=1000', process.execPath, CLI, ...repo.args(agent)];
  await promisify(execFile)('unshare', command, { cwd: repo.root, env: repo.env });
  expect(repo.counts()).toEqual([0]);
});

test('claude still reports its cost when it runs out of time, in the sandbox too', async () => {
  const { repo, agent } = await arrange('claude', () => [{ shell: 'tail -f /dev/null' }]);
  const run = await repo.converge(agent, '--sandbox', '--agent-timeout', '8s', '--max-iterations', '1');
  expect(run.iterations[0].detail).toMatch(/ran out of time/);
  expect(run.end.usage.costUsd).toBeGreaterThan(0);
});
