import { execFile } from 'node:child_process';
import { networkInterfaces } from 'node:os';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { PRICE, TSCONFIG } from '../audit/project.js';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { bugs, Repo } from '../support/repo.js';
import { startModelServer } from './model-server.js';
import { SETUPS } from './setups.js';

if (Object.keys(networkInterfaces()).join() !== 'lo') {
  throw new Error('The network is not isolated. Run these tests with `npm run test:agents`.');
}

/** One turn with no terminal, in a project that the user has trusted. */
const TURN = {
  claude: ['--allowedTools', 'Bash', '--output-format', 'stream-json', '--verbose', '-p'],
  codex: ['exec', '--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust'],
  copilot: ['--allow-all', '--no-auto-update', '--output-format', 'json', '-p'],
  gemini: ['--approval-mode', 'yolo', '-p'],
  pi: ['--approve', '-p'],
};
const TRUSTED = { COPILOT_ALLOW_ALL: 'true', GEMINI_CLI_TRUST_WORKSPACE: 'true' };

const size = (value) => `export const size = (text: string): number => ${value}.length;`;
const write = (value) => ({ shell: `echo '${size(value)}' > src/size.ts` });
const DONE = { text: 'Done.' };
const typed = () => new Repo({ 'tsconfig.json': TSCONFIG, 'src/a.ts': PRICE });

async function turn(name, repo, steps, hosts = [name]) {
  const server = await startModelServer(steps);
  onTestFinished(server.close);
  const { model, env, files = {} } = SETUPS[name](server.url);
  if (name === 'codex') files['.codex/config.toml'] += `projects."${repo.root}".trust_level = "trusted"\n`;
  writeFiles(repo.env.HOME, files);
  for (const host of hosts) (await repo.ralph(['hook', 'install', host])).exits(0);
  const options = { cwd: repo.root, env: { ...repo.env, ...env, ...TRUSTED, TMPDIR: temporaryFolder() } };
  const running = promisify(execFile)(name, [...TURN[name], 'Do the work.', '--model', model], options);
  running.child.stdin.end();
  const { stdout, stderr } = await running;
  return { requests: server.requests, output: stdout + stderr };
}

describe.each(Object.keys(TURN))('the hook in %s', (name) => {
  test('sends the model back for `as any`, and lets it go once that is mended', async () => {
    const repo = typed();
    const { requests, output } = await turn(name, repo, [write('(text as any)'), DONE, write('text'), DONE]);
    expect(requests, output).toHaveLength(4);
    expect(requests[2]).toMatch(/src\/size\.ts:1.*types\/any/);
    expect(repo.read('src/size.ts').trim()).toBe(size('text'));
    expect(output).not.toContain('Ralph');
  });

  test('lets a model go that does not mend it, and tells the user', async () => {
    const { requests, output } = await turn(name, typed(), [write('(text as any)'), DONE]);
    expect(requests, output).toHaveLength(3);
    // These two show a hook's message only in a terminal.
    expect(output.includes('this turn leaves 1 objection')).toBe(name !== 'codex' && name !== 'copilot');
  });
});

test("copilot, which runs Claude Code's hook beside its own, sends the model back once", async () => {
  const steps = [write('(text as any)'), DONE];
  const { requests, output } = await turn('copilot', typed(), steps, ['claude', 'copilot']);
  expect(requests, output).toHaveLength(3);
});

test('a goal holds claude until zero', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  (await repo.ralph(['hook', 'goal', '--metric', repo.metric])).exits(0);
  const fix = (file) => ({ shell: `sed -i s/BUG/ok/ src/${file}.txt` });
  const { requests, output } = await turn('claude', repo, [fix('f10'), DONE, fix('f11'), DONE]);
  expect(requests, output).toHaveLength(4);
  expect(requests[2]).toContain('src/f11.txt:2');
  expect(output).toContain('the goal is reached');
});
