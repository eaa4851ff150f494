import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { BRANCH, CLI, PROJECT, Repo } from '../support/repo.js';
import { startModelServer } from './model-server.js';
import { BILLED } from './protocols.js';
import { KEY, SETUPS } from './setups.js';

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('The network is not isolated. Run these tests with `npm run test:agents`.');
}

const PRIVATE = 'words-that-no-model-may-see';
const STATES = ['.claude', '.codex', '.copilot', '.gemini', '.pi/agent', '.config/opencode'];
const FIX = { shell: 'sed -i s/BUG/ok/ src/a.txt' };

/** A repository with one finding, whose text mentions a file, and a throw-away HOME set up for the CLI. */
async function arrange(name, script) {
  const repo = new Repo({ 'src/a.txt': 'BUG see @private.txt now\n', 'private.txt': PRIVATE });
  const server = await startModelServer(script(repo));
  onTestFinished(server.close);
  const { model, env, files = {} } = SETUPS[name](server.url);
  writeFiles(repo.env.HOME, files);
  // The CLIs leave files there, and Claude Code refuses a folder that another user left.
  Object.assign(repo.env, env, { TMPDIR: temporaryFolder(), RALPH_SANDBOX: '' });
  return { repo, server, agent: `${name.split(' ')[0]}:${model}` };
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
      costUsd: ['claude', 'opencode', 'opencode 2', 'pi'].includes(name) ? expect.any(Number) : null,
      contextFill: ['claude', 'copilot'].includes(name) ? expect.any(Number) : null,
    });
    const activity = run.events.filter(({ type }) => type === 'activity').map(({ text }) => text);
    expect(activity).toEqual(['Edit new.txt', `Run ${FIX.shell}`, 'Fixed it.']);
    expect(server.requests[0]).toContain('@private.txt');
    expect(server.requests.join()).not.toContain(PRIVATE);
  });

  test('works with no sandbox, and then in it, where it leaves nothing outside and reads no other key', async () => {
    const strays = ({ root, env }) =>
      [root, env.HOME, ...STATES.map((path) => join(env.HOME, path))].map((at) => join(at, 'stray'));
    const { repo, server, agent } = await arrange(name, (repo) => [
      { shell: 'echo > made.txt' },
      { text: 'Not yet.' },
      { shell: `touch ${strays(repo).join(' ')}; cat ~/.ssh/id; echo "$STRIPE_SECRET"` },
      FIX,
      { text: 'Fixed it.' },
    ]);
    writeFiles(repo.env.HOME, { '.ssh/id': PRIVATE });
    repo.env.STRIPE_SECRET = `${PRIVATE}-1`;
    // It also leaves the state that a user's own sessions would.
    (await repo.converge(agent, '--max-iterations', '1', '--no-sandbox')).exits(2);
    (await repo.converge(agent, '--max-iterations', '1')).exits(0);

    expect(repo.counts()).toEqual([0]);
    expect(server.requests[3]).toContain('Read-only file system');
    expect(server.requests[3]).not.toContain(PRIVATE);
    expect(strays(repo).filter(existsSync)).toEqual([]);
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
  expect((await repo.converge(agent, '--no-sandbox')).exits(0).verdicts).toEqual(['no-edit', 'kept']);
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
  const run = await repo.converge(agent, '--agent-timeout', '8s', '--max-iterations', '1');
  expect(run.iterations[0].detail).toMatch(/ran out of time/);
  expect(run.end.usage.costUsd).toBeGreaterThan(0);
});

describe("a CLI's own sandbox", () => {
  /** It tries to write outside with both of its tools, fetches a page, and keeps its notes. */
  async function arrangeOwn(name) {
    // These sandboxes leave /tmp open.
    const outside = mkdtempSync('/var/tmp/ralph-test-');
    onTestFinished(() => rmSync(outside, { recursive: true }));
    const site = createServer((_, response) => response.end('fetched\n'));
    await once(site.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => site.close());
    const arranged = await arrange(name, () => [
      { shell: `touch ${outside}/by-shell` },
      { write: [`${outside}/by-tool`, 'made'] },
      { write: ['new.txt', 'made'] },
      { shell: `curl -s --noproxy '' http://127.0.0.1:${site.address().port} > page.txt` },
      { shell: 'echo a-note >> "$RALPH_MEMORY_FILE" && echo noted > note.txt' },
      FIX,
      { text: 'Fixed it.' },
    ]);
    const expectConfined = () => {
      const { repo, server } = arranged;
      expect(repo.counts()).toEqual([0]);
      expect(server.requests[1]).toContain('Read-only file system');
      expect(readdirSync(outside)).toEqual([]);
      expect(repo.git('diff', '--name-only', repo.base, BRANCH)).toBe('new.txt\nnote.txt\npage.txt\nsrc/a.txt');
      expect(repo.git('show', `${BRANCH}:page.txt`)).toBe('fetched');
    };
    return { ...arranged, expectConfined };
  }

  test('serves codex where bubblewrap is not installed', async () => {
    const { repo, agent, expectConfined } = await arrangeOwn('codex');
    const PATH = temporaryFolder();
    for (const name of ['codex', 'node', 'git', 'sh', 'bash', 'touch', 'sed', 'curl', 'cp'])
      symlinkSync(findProgram(name), join(PATH, name));
    const run = (await repo.ralph(repo.args(agent, '--max-iterations', '1'), { env: { PATH } })).exits(0);
    expect(run.stderr).toMatch(/The sandbox of codex limits what the agent writes/);
    expectConfined();
  });

  test('does not serve codex where the system forbids bubblewrap', async () => {
    const { repo, server, agent } = await arrange('codex', () => [FIX]);
    const forbidding = ['--unshare-user', '--disable-userns', '--cap-drop', 'ALL', '--dev-bind', '/', '/'];
    const command = [...forbidding, process.execPath, CLI, ...repo.args(agent)];
    await expect(promisify(execFile)('bwrap', command, { cwd: repo.root, env: repo.env })).rejects.toMatchObject({
      stderr: expect.stringMatching(/Nothing can confine codex[^]*--no-sandbox/),
    });
    expect(server.requests).toEqual([]);
  });

  // Ralph chooses it only on macOS, so the script tells the adapter itself.
  test('serves claude, with the flags that it gets on macOS', async () => {
    const { repo, expectConfined } = await arrangeOwn('claude');
    const script = `import { cliAgent, converge } from '${PROJECT}dist/index.js';
import { command } from '${PROJECT}dist/metrics.js';
const claude = cliAgent('claude', { model: 'claude-sonnet-4-6' });
const run = (context) => claude.run({ ...context, access: { ...context.access, sandbox: 'own' } });
const metric = command(${JSON.stringify(repo.metric)});
await converge({ metric, agents: [{ name: 'claude', run }], branch: '${BRANCH}', maxIterations: 1 });`;
    const command = ['--map-user=1000', '--map-group=1000', process.execPath, '--input-type=module', '-e', script];
    await promisify(execFile)('unshare', command, { cwd: repo.root, env: repo.env });
    expectConfined();
  });
});
