import { join } from 'node:path';

export const KEY = 'made-up-key-for-loopback';

const switchedOn = (names) => Object.fromEntries(names.map((name) => [name, '1']));

/** For each CLI: the model to ask for, and the variables and files under HOME that aim it at the server's `url`. */
export const SETUPS = {
  claude: (url) => ({
    model: 'claude-sonnet-4-6',
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      ...switchedOn(['CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC', 'DISABLE_AUTOUPDATER', 'DISABLE_TELEMETRY']),
    },
  }),
  codex: (url) => ({
    model: 'scripted',
    env: { SCRIPTED_KEY: KEY },
    files: {
      '.codex/config.toml': `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
`,
    },
  }),
  copilot: (url) => ({
    model: 'scripted',
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: KEY, COPILOT_OFFLINE: 'true' },
  }),
  opencode: (url) => ({
    model: 'scripted/model',
    env: {
      SCRIPTED_KEY: KEY,
      npm_config_offline: 'true',
      ...switchedOn(
        ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS', 'SHARE'].map(
          (name) => `OPENCODE_DISABLE_${name}`,
        ),
      ),
    },
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        enabled_providers: ['scripted'],
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: '{env:SCRIPTED_KEY}' },
            models: { model: { limit: { context: 200_000, output: 8000 }, cost: { input: 3, output: 15 } } },
          },
        },
      }),
    },
  }),
  gemini: (url) => ({
    model: 'gemini-2.5-pro',
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY },
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
  }),
  pi: (url) => ({
    model: 'scripted/model',
    env: { SCRIPTED_KEY: KEY, PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' },
    files: {
      '.pi/agent/models.json': JSON.stringify({
        providers: {
          scripted: {
            baseUrl: `${url}/v1`,
            api: 'openai-completions',
            apiKey: '$SCRIPTED_KEY',
            models: [{ id: 'model', cost: { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 } }],
          },
        },
      }),
    },
  }),
};

SETUPS['opencode 2'] = (url) => {
  const { env, ...rest } = SETUPS.opencode(url);
  const bin = join(process.env.RALPH_AGENTS_CACHE, 'opencode-2', 'node_modules', '.bin');
  return { ...rest, env: { ...env, PATH: `${bin}:${process.env.PATH}` } };
};
