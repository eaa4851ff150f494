import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliAgent } from '../../packages/core/src/agents/cli/cli-agent.ts';
import { CLI_NAMES } from '../../packages/core/src/agents/cli/names.ts';
import { installedClis } from '../../packages/core/src/agents/installed.ts';
import { temporaryFolder } from '../support/folder.js';
import { agentContext, setEnvironment, standIn } from './stand-in.js';

function install(name, code) {
  const dir = temporaryFolder();
  setEnvironment({ PATH: standIn(dir, name, code), HOME: dir, USERPROFILE: dir });
  return dir;
}

async function call(name, code, { options, ...overrides } = {}) {
  const dir = install(name, code);
  const context = agentContext(overrides);
  const result = await cliAgent(name, options).run(context);
  return { ...result, context, seen: JSON.parse(readFileSync(join(dir, 'seen.json'), 'utf8')) };
}

const IN_CLONE = `(text) => text.replaceAll('/home/dev/run/wt', process.cwd().replaceAll(path.sep, '/'))`;
const COPILOT_TOTALS = `fs.writeFileSync(args[args.indexOf('--usage-output-file') + 1], JSON.stringify({
  modelMetrics: { m: { usage: { inputTokens: 4200, outputTokens: 150, cacheReadTokens: 1200 } } }, lastCallInputTokens: 1400 }));`;

test.each([
  ['claude', 4800, 0.01386, 0.008],
  ['codex', 4200, null, null],
  ['copilot', 4200, null, expect.closeTo(0.08, 1)],
  ['opencode', 4200, expect.closeTo(0.01161, 8), null],
  ['gemini', 4200, null, null],
  ['pi', 4200, expect.closeTo(0.01161, 8), null],
])('%s: a good call gives its words, activity and usage', async (name, inputTokens, costUsd, contextFill) => {
  const result = await call(name, `${name === 'copilot' ? COPILOT_TOTALS : ''} replay('success', ${IN_CLONE})`);
  expect(result.failure).toBeUndefined();
  expect(result.message).toBe('All done.');
  expect(result.usage).toEqual({ inputTokens, outputTokens: 150, costUsd, contextFill });
  expect(result.context.activity).toEqual([
    'Edit hello.txt',
    'Run echo 2 > value.txt && git status --short',
    'All done.',
  ]);
  expect(cliAgent(name).reports).toEqual({ tokens: true, cost: costUsd !== null });
});

describe.each(CLI_NAMES)('%s', (name) => {
  test.each([
    ['401', 'fatal', /not logged in[^]*To log in/],
    ['edit-then-401', 'fatal', /not logged in/],
    ['quota', 'fatal', /no credit/],
    ['500', 'transient', /no answer/],
    ['context', 'overflow', /context window/],
    ['usage-limit', 'usage-limit', /usage limit/],
  ])('%s is %s', async (scenario, kind, message) => {
    const { failure } = await call(name, `replay('${scenario}')`);
    expect(failure).toMatchObject({ kind, message: expect.stringMatching(message) });
  });

  test('a fault that it got over is no failure', async () => {
    expect(await call(name, "replay('recover')")).not.toHaveProperty('failure');
  });

  test('words of the model and the exit code do not make a failure', async () => {
    const words = 'API Error: 401 Invalid API key. You have hit your usage limit; prompt is too long.';
    const result = await call(
      name,
      `replay('success', (t) => t.replaceAll('All done.', '${words}')); process.exitCode = 1`,
    );
    expect([result.message, result.failure]).toEqual([words, undefined]);
  });
});

test.each([
  ['claude', 'subscription-limit', 1798182424],
  ['claude', 'weekly-limit', 1798431645],
  ['copilot', 'usage-limit', 1798182443],
  ['opencode', 'usage-limit', 1798182483],
  ['pi', 'usage-limit', 1798182392],
])('%s: %s states its reset', async (name, scenario, seconds) => {
  const { failure } = await call(name, `replay('${scenario}')`);
  expect(failure).toMatchObject({ kind: 'usage-limit', resetsAt: seconds * 1000 });
});

test.each([
  ['claude', '429-long', 'transient'],
  ['copilot', '429-long', 'transient'],
  ['pi', '429-long', 'transient'],
  ['gemini', '429-long', 'usage-limit'],
  ['claude', 'max-budget', 'failed'],
  ['claude', 'no-auto-flag', 'fatal'],
  ['codex', 'no-auto-flag', 'fatal'],
  ['copilot', 'no-auto-flag', 'fatal'],
  ['claude', 'root-bypass', 'fatal'],
  ['gemini', 'untrusted', 'fatal'],
])('%s: %s is %s', async (name, scenario, kind) => {
  expect((await call(name, `replay('${scenario}')`)).failure.kind).toBe(kind);
});

test('where the events name a fault in words that mean nothing, the status in the exit code tells its kind', async () => {
  const { failure } = await call('gemini', "replay('500', (text) => text.replace('Internal server error', 'Oops'))");
  expect(failure.kind).toBe('transient');
});

test('one forbidden command beside an edit is no failure', async () => {
  const edit = `(text) => text.replace('"permission_denials":[]', '"permission_denials":[{"tool_use_id":"toolu_2"}]')`;
  expect(await call('claude', `replay('success', ${edit})`)).not.toHaveProperty('failure');
});

test('a refusal or a crash costs only a try once the CLI has worked', async () => {
  install('claude', "replay(['success', 'no-auto-flag', 'root-bypass'][call - 1])");
  const agent = cliAgent('claude');
  const kinds = [];
  for (let i = 0; i < 3; i++) kinds.push((await agent.run(agentContext())).failure?.kind);
  expect(kinds).toEqual([undefined, 'failed', 'failed']);
});

test('a CLI that keeps retrying a wrong key is ended', async () => {
  const retries = "(text) => text.split('\\n').slice(0, 4).join('\\n') + '\\n'";
  expect((await call('claude', `replay('401', ${retries}); hang()`)).failure.kind).toBe('fatal');
});

test('a CLI that lingers after its result is ended, and has not failed', async () => {
  const { message, failure } = await call('codex', "replay('success'); hang()");
  expect([message, failure]).toEqual(['All done.', undefined]);
});

test('a CLI that dies while it retries has met a passing fault', async () => {
  expect((await call('codex', "replay('429-long'); process.exit(1)")).failure.kind).toBe('transient');
});

test('a stream that stops short is a failure even at exit 0, and its input tokens count', async () => {
  const { failure, usage } = await call('claude', "replay('success', (text) => text.split('\\n')[0])");
  expect(failure).toEqual({ kind: 'failed', message: 'claude exited with 0 before it gave a result.' });
  expect(usage).toEqual({ inputTokens: 1600, outputTokens: null, costUsd: null, contextFill: null });
});

test('a model without a price has no cost, rather than a cost of 0', async () => {
  const { usage } = await call('opencode', `replay('success', (text) => text.replaceAll('0.00387', '0'))`);
  expect(usage).toMatchObject({ inputTokens: 4200, costUsd: null });
});

test('the fragments of a last message are joined, without what came before a tool', async () => {
  const code = `const say = (content) => emit({ type: 'message', role: 'assistant', content, delta: true });
say('Looking.'); emit({ type: 'tool_use', tool_id: '1', tool_name: 'glob' }); say('[[RALPH:'); say('BLOCKED:no]]');
emit({ type: 'result', status: 'success' });`;
  expect((await call('gemini', code)).message).toBe('[[RALPH:BLOCKED:no]]');
});

test.each([
  ['claude', '\\@a.ts and \\@.env, not x@y or "@types/node"'],
  ['gemini', '\\@a.ts and \\@.env, not x\\@y or "\\@types/node"'],
  ['codex', '@a.ts and @.env, not x@y or "@types/node"'],
])('%s gets no mention that it would paste a file for', async (name, expected) => {
  const { seen } = await call(name, "replay('success')", { prompt: '@a.ts and @.env, not x@y or "@types/node"' });
  expect(seen.prompt).toBe(expected);
});

test('the model and extra arguments are passed as they are', async () => {
  const options = { model: 'opus[1m]', args: ['--append-system-prompt', 'a "b" $c; d'] };
  const { seen } = await call('claude', "replay('success')", { options });
  expect(seen.args.slice(-4)).toEqual(['--model', 'opus[1m]', ...options.args]);
  expect(seen.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY).toBe('1');
});

test('a key that overrides a subscription is named, never shown', async () => {
  install('claude', "replay('401', (text) => text.replaceAll('Invalid API key', process.env.ANTHROPIC_API_KEY))");
  setEnvironment({ ANTHROPIC_API_KEY: 'made-up-key-123' });
  const context = agentContext();
  await cliAgent('claude').prepare(context);
  const { failure } = await cliAgent('claude').run(context);
  expect(context.notices).toEqual([expect.stringMatching(/ANTHROPIC_API_KEY is set.*subscription/)]);
  expect(JSON.stringify([context.notices, failure])).not.toContain('made-up-key-123');
});

test('a CLI that is not installed is refused with the way to install it', async () => {
  setEnvironment({ PATH: join(install('pi', ''), 'bin') });
  expect(installedClis()).toEqual(['pi']);
  await expect(cliAgent('codex').prepare(agentContext())).rejects.toThrow('npm install -g @openai/codex');
  expect(() => cliAgent('aider')).toThrow('no adapter for "aider"');
});

test('an interactive session gets the prompt, or the way to one that a command line cannot carry', () => {
  setEnvironment({ PATH: '' });
  const dir = temporaryFolder({ small: 'Fix it.', huge: 'x'.repeat(200_000), option: '--help' });
  const open = (file) => cliAgent('copilot', { model: 'm' }).interactive(join(dir, file));
  expect(open('small')).toEqual(['copilot', '--model', 'm', '--interactive', 'Fix it.']);
  for (const file of ['huge', 'option']) expect(open(file).at(-1)).toContain(`Read the file ${join(dir, file)}`);
});

describe('opencode', () => {
  async function call(version, code) {
    const dir = temporaryFolder();
    setEnvironment({ PATH: standIn(dir, 'opencode', code), STAND_IN_VERSION: version, HOME: dir });
    const [agent, context] = [cliAgent('opencode'), agentContext()];
    await agent.prepare(context);
    return { ...(await agent.run(context)), args: JSON.parse(readFileSync(join(dir, 'seen.json'), 'utf8')).args };
  }

  test.each([
    ['1.19.5', '--dir'],
    ['opencode v2.2.5', '--standalone'],
  ])('%s gets %s', async (version, flag) => {
    const { args } = await call(version, "replay('success')");
    expect(args.filter((arg) => /^--(dir|standalone)$/.test(arg))).toEqual([flag]);
  });

  test("version 2's error event is read", async () => {
    const error = { type: 'provider.auth', message: 'Refused', status: 401, response: { body: '{}' } };
    const { failure } = await call('2.2.5', `emit(${JSON.stringify({ type: 'error', error })})`);
    expect(failure).toMatchObject({ kind: 'fatal', message: expect.stringMatching(/not logged in[^]*Refused/) });
  });
});
