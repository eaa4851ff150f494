import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claude } from '../../packages/core/src/agents/cli/claude.ts';
import { codex } from '../../packages/core/src/agents/cli/codex.ts';
import { copilot } from '../../packages/core/src/agents/cli/copilot.ts';
import { gemini } from '../../packages/core/src/agents/cli/gemini.ts';
import { keysFor } from '../../packages/core/src/agents/cli/keys.ts';
import { Login } from '../../packages/core/src/agents/cli/login.ts';
import { opencode } from '../../packages/core/src/agents/cli/opencode.ts';
import { pi } from '../../packages/core/src/agents/cli/pi.ts';
import { npmrcWithoutSpareLogins } from '../../packages/core/src/process/key-stores.ts';
import { withoutPushTokens } from '../../packages/core/src/process/keys.ts';
import { temporaryFolder } from '../support/folder.js';
import { setEnvironment } from './stand-in.js';

const ADAPTERS = { claude, codex, copilot, gemini, opencode, pi };
const KEYS = `ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY AWS_SECRET_ACCESS_KEY
  GOOGLE_APPLICATION_CREDENTIALS GH_TOKEN STRIPE_API_KEY CORP_KEY`.split(/\s+/);
const MOVING = /^(CLAUDE|CODEX|COPILOT|GEMINI|GOOGLE_GENAI|OPENCODE|PI|XDG)_|^npm_config_userconfig$/i;

/** What a CLI is given in a home with these files, where every one of `KEYS` is set. */
function given(name, { args = [], env = {}, files = {}, passEnv = [], pushes = false }) {
  const home = temporaryFolder(files);
  const inherited = Object.keys(process.env).filter((variable) => MOVING.test(variable));
  setEnvironment(Object.fromEntries(inherited.map((variable) => [variable, undefined])));
  setEnvironment({
    HOME: home,
    USERPROFILE: home,
    ...Object.fromEntries(KEYS.map((key) => [key, `made-up-1-${key}`])),
    ...env,
  });
  const keys = keysFor(ADAPTERS[name], args, home, { passEnv, pushes });
  const all = { ...process.env, ...withoutPushTokens(passEnv), ...keys.env };
  return { all, home, names: KEYS.filter((key) => all[key]).join(' '), revealed: keys.revealed };
}

test.each([
  ['claude', 'ANTHROPIC_API_KEY', {}],
  ['claude', 'ANTHROPIC_API_KEY GH_TOKEN CORP_KEY', { passEnv: ['CORP_KEY', 'GH_TOKEN'] }],
  ['claude', 'ANTHROPIC_API_KEY', { env: { CLAUDE_CODE_USE_BEDROCK: '0' } }],
  ['claude', 'ANTHROPIC_API_KEY AWS_SECRET_ACCESS_KEY', { env: { CLAUDE_CODE_USE_BEDROCK: '1' } }],
  [
    'claude',
    'ANTHROPIC_API_KEY GOOGLE_APPLICATION_CREDENTIALS',
    { files: { '.claude/settings.json': '{"env":{"CLAUDE_CODE_USE_VERTEX":"1"}}' } },
  ],
  ['codex', 'OPENAI_API_KEY', {}],
  [
    'codex',
    'OPENAI_API_KEY CORP_KEY',
    { files: { '.codex/config.toml': '[model_providers.a]\nenv_key = "CORP_KEY"' } },
  ],
  ['copilot', 'GH_TOKEN', {}],
  ['copilot', '', { pushes: true }],
  ['copilot', '', { env: { COPILOT_GITHUB_TOKEN: 'made-up-1-own' } }],
  ['gemini', 'GEMINI_API_KEY', {}],
  ['gemini', 'GEMINI_API_KEY GOOGLE_APPLICATION_CREDENTIALS', { env: { GOOGLE_GENAI_USE_VERTEXAI: 'true' } }],
  ['opencode', 'OPENROUTER_API_KEY', { args: ['--model', 'openrouter/anthropic/claude'] }],
  ['opencode', 'GEMINI_API_KEY', { files: { '.config/opencode/opencode.jsonc': '{ "model": "google/gemini" }' } }],
  ['opencode', 'ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY OPENROUTER_API_KEY', {}],
  ['pi', 'AWS_SECRET_ACCESS_KEY', { args: ['--provider=amazon-bedrock'] }],
  ['pi', 'OPENAI_API_KEY', { files: { '.pi/agent/settings.json': '{"defaultProvider":"openai"}' } }],
  ['pi', 'CORP_KEY', { args: ['--model', 'own/m'], files: { '.pi/agent/models.json': '{"apiKey":"$CORP_KEY"}' } }],
])('%s gets "%s" with %j', (name, names, situation) => {
  expect(given(name, situation).names).toBe(names);
});

test("a cloud's store of keys is revealed only to a CLI that uses that cloud", () => {
  expect(given('claude', {}).revealed).toEqual([]);
  const { revealed, home } = given('claude', { env: { CLAUDE_CODE_USE_BEDROCK: 'true' } });
  expect(revealed).toContain(join(home, '.aws'));
});

test('a password in a URL is a key, unless it is that of the proxy', () => {
  const url = 'http://me:made-up-1-word@host.test:8080';
  const { all } = given('claude', { env: { DATABASE_URL: url, HTTPS_PROXY: url, NODE_ENV: 'development' } });
  expect(all).toMatchObject({ DATABASE_URL: undefined, HTTPS_PROXY: url, NODE_ENV: 'development' });
});

test('a key that Yarn would miss is set, but empty', () => {
  expect(given('claude', { files: { '.yarnrc.yml': `npmAuthToken: "\${CORP_KEY}"` } }).all.CORP_KEY).toBe('');
});

test('a header that git would push with is emptied', () => {
  const env = { GIT_CONFIG_VALUE_0: 'AUTHORIZATION: basic bWFkZQ==', GIT_CONFIG_VALUE_1: 'main' };
  expect(withoutPushTokens([], env)).toEqual({ GIT_CONFIG_VALUE_0: '' });
});

test('.npmrc keeps only the logins of the private registries in use', () => {
  const logins = ['registry.npmjs.org', 'mirror.test:8080', 'scope.test', 'spare.test'].map(
    (host) => `//${host}/:_authToken=t`,
  );
  const home = temporaryFolder({
    user: ['registry=https://mirror.test:8080/npm/', ...logins].join('\n'),
    '.npmrc': '@a:registry=https://scope.test',
  });
  const kept = npmrcWithoutSpareLogins(home, { npm_config_userconfig: join(home, 'user') });
  expect(kept.match(/^\/\/.*/gm)).toEqual(logins.slice(1, 3));
});

describe.skipIf(process.platform === 'win32')("the sandbox's copy of a login", () => {
  const OLD = '{"a":{"key":"!pass show a"},"b":{"refresh":"1"}}';
  function lend() {
    const folder = temporaryFolder({ real: OLD, hidden: '{"key":"private"}' });
    const [real, copy] = ['real', 'copy'].map((name) => join(folder, name));
    const login = new Login(real, copy, pi.state(folder).login.orders);
    const after = (path, text) => {
      writeFileSync(path, text);
      login.sync();
      return [real, copy].map((each) => readFileSync(each, 'utf8'));
    };
    return { folder, real, copy, after };
  }

  test('follows a renewal on either side, but not half of one', () => {
    const { real, copy, after } = lend();
    const [second, third] = ['2', '3'].map((token) => OLD.replace('1', token));
    expect(after(copy, '{"a":')[0]).toBe(OLD);
    expect(after(copy, second)).toEqual([second, second]);
    expect(after(real, third)).toEqual([third, third]);
  });

  test.each(['!touch x', '\\u0021touch x'])('is not taken back with the command %s', (command) => {
    const { copy, after } = lend();
    expect(after(copy, OLD.replace('"1"', `"${command}"`))[0]).toBe(OLD);
  });

  test('is not read through a link', () => {
    const { folder, real } = lend();
    const copy = join(folder, 'other');
    const login = new Login(real, copy, undefined);
    rmSync(copy);
    symlinkSync(join(folder, 'hidden'), copy);
    login.sync();
    expect(readFileSync(real, 'utf8')).toBe(OLD);
  });
});
