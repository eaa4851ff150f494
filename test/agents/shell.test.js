import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAgent } from '../../packages/core/src/agents/parse.ts';
import { shellAgent } from '../../packages/core/src/agents/shell.ts';
import { agentContext } from './stand-in.js';

const isWindows = process.platform === 'win32';

async function runScript(code, options) {
  const context = agentContext({ files: { 'agent.cjs': code }, ...options });
  return { ...(await shellAgent('node agent.cjs').run(context)), activity: context.activity };
}

test('the prompt arrives on standard input, and standard output is the message', async () => {
  const result = await runScript("console.log(require('fs').readFileSync(0, 'utf8').toUpperCase())");
  expect(result).toEqual({ message: 'FIX IT.\n', activity: ['FIX IT.'] });
});

test('a failing exit uses up a try, and shows what the command said', async () => {
  const { failure } = await runScript("console.error('no luck'); process.exit(3)");
  expect(failure).toEqual({ kind: 'failed', message: 'The agent `node agent.cjs` exited with 3.\n  no luck' });
});

test('a command that hangs fails by its time limit', async () => {
  const { failure } = await runScript('setInterval(() => {}, 1000)', { timeoutMs: 200 });
  expect(failure).toEqual({ kind: 'failed', message: 'The agent `node agent.cjs` ran out of time.' });
});

test('a flood of short lines leaves a bounded message and few reports', async () => {
  const { message, activity } = await runScript(
    "const block = 'y\\n'.repeat(2 ** 19); for (let i = 0; i < 60; i++) process.stdout.write(block); console.log('end')",
  );
  expect(message.length).toBeLessThanOrEqual(65_536);
  expect(message).toMatch(/end\n$/);
  expect(activity.length).toBeLessThan(1000);
});

test('a missing program is fatal, unless the command has worked before', async () => {
  const agent = shellAgent('node agent.cjs || no-such-program');
  const [broken, working] = ['process.exit(1)', ''].map((code) => agentContext({ files: { 'agent.cjs': code } }));
  expect((await agent.run(broken)).failure).toMatchObject({ kind: 'fatal', message: /no-such-program/ });
  expect((await agent.run(working)).failure).toBeUndefined();
  expect((await agent.run(broken)).failure.kind).toBe('failed');
});

test.each([
  ['cluade', /Did you mean claude\?/],
  ['gemnii:flash', /Did you mean gemini\?/],
  ['claude-code', /Did you mean claude\?/],
  ['no-such-program --yes', /no-such-program was not found on the PATH/],
  ['./fix.sh', /only committed files/],
  ['"/no such/fix.sh" now', /does not exist/],
])('%s is refused before the first call', async (command, reason) => {
  const refusal = shellAgent(command).prepare(agentContext());
  await expect(refusal).rejects.toThrow(reason);
  await expect(refusal).rejects.toHaveProperty('code', 'agent-unavailable');
});

test.skipIf(isWindows)('a script must be executable, and may be one of the project’s tools', async () => {
  const context = agentContext({ files: { 'fix.sh': '', 'node_modules/.bin/fixer': '' } });
  chmodSync(join(context.cwd, 'node_modules/.bin/fixer'), 0o755);
  await expect(shellAgent('./fix.sh').prepare(context)).rejects.toThrow('chmod +x ./fix.sh');
  await expect(shellAgent('fixer --all').prepare(context)).resolves.toBeUndefined();
});

test.each([
  'node -v',
  'cd src && x',
  'A=1 x',
  '$TOOL',
  '~/x',
  'for f in *; do x; done',
  'f () { x; }; f',
  '(x)',
  'x || y',
])('%s is left to the shell', async (command) => {
  await expect(shellAgent(command).prepare(agentContext())).resolves.toBeUndefined();
});

test('only a bare name, with or without a model, selects an adapter', () => {
  const reportsTokens = (spec) => parseAgent(spec, {}).reports.tokens;
  expect(['claude', 'pi:ollama/qwen:7b', 'gemini:Flash (High)'].map(reportsTokens)).toEqual([true, true, true]);
  expect(['claude -p', './claude', 'claudette'].map(reportsTokens)).toEqual([false, false, false]);
  expect(parseAgent('pi:ollama/qwen:7b', {}).name).toBe('pi:ollama/qwen:7b');
  expect(() => parseAgent('claude:', {})).toThrow('names no model');
  expect(() => parseAgent(' ', {})).toThrow('needs a command');
});
