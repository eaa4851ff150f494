import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on, type Signal, type Spent } from './adapter.js';
import { anything, count, list, maybe, maybeNumber, sum, text } from './fields.js';
import { AZURE, BEDROCK, isOn, readSettings, VERTEX, valueOf } from './providers.js';

const HEADLESS = ['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'];
/** Claude Code refuses its bypass flag to root, so there the tools are allowed by name. */
const AS_ROOT = ['--allowedTools', 'Bash,Edit,Write,NotebookEdit,Read,WebFetch', '--permission-mode', 'acceptEdits'];
/** Its sandbox holds shell commands. Its file tools are held by their permissions, so those must not be bypassed. */
const SANDBOX = {
  enabled: true,
  failIfUnavailable: true,
  autoAllowBashIfSandboxed: true,
  allowUnsandboxedCommands: false,
  network: { allowedDomains: ['*'], allowLocalBinding: true },
};
const CLOUDS = { CLAUDE_CODE_USE_BEDROCK: BEDROCK, CLAUDE_CODE_USE_VERTEX: VERTEX, CLAUDE_CODE_USE_FOUNDRY: AZURE };

const usage = z.object({
  input_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
  output_tokens: count,
});

const assistant = z.object({
  error: text,
  parent_tool_use_id: text,
  message: z.object({
    id: text,
    content: list(z.object({ type: text, text, id: text, name: text, input: anything })),
    usage: maybe(usage),
  }),
});

const modelUsage = z.object({
  inputTokens: count,
  cacheReadInputTokens: count,
  cacheCreationInputTokens: count,
  outputTokens: count,
  contextWindow: count,
});

const result = z.object({
  // `subtype` says "success" even after an API error.
  is_error: z.boolean().catch(false),
  subtype: text,
  terminal_reason: text,
  result: text,
  errors: list(text),
  api_error_status: maybeNumber,
  total_cost_usd: maybeNumber,
  usage: maybe(usage),
  modelUsage: z.record(z.string(), modelUsage).catch({}),
  permission_denials: list(z.object({ tool_use_id: text })),
});

export const claude: Adapter = {
  package: '@anthropic-ai/claude-code',
  login: 'run `claude` and type /login, or set ANTHROPIC_API_KEY',
  billingVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  reports: { tokens: true, cost: true },
  headless: ({ ownSandbox, folders }) => [...HEADLESS, ...(ownSandbox ? confined(folders) : unconfined())],
  // On Linux its sandbox is bubblewrap too.
  hasOwnSandbox: () => process.platform === 'darwin',
  providers(args) {
    const given = valueOf(args, '--settings');
    const settings = `${given}\n${readSettings(given, join(folderIn(homedir()), 'settings.json'))}`;
    const clouds = Object.entries(CLOUDS).flatMap(([variable, cloud]) => (isOn(variable, settings) ? cloud : []));
    return [{ keys: /^(ANTHROPIC|CLAUDE)_/ }, ...clouds];
  },
  interactive: (message) => [message],
  // Its memory would carry over between iterations, and into the user's own use of it.
  env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1', CLAUDECODE: undefined, CLAUDE_CODE_ENTRYPOINT: undefined },
  stopSignal: 'SIGINT',
  mention: /(?<=^|[\s。、？！])@(?=\S)/g,
  state: (home) => ({
    folders: [folderIn(home)],
    files: [join(home, '.claude.json')],
    login: { files: ['.credentials.json'] },
  }),
  events: {
    assistant: on(assistant, readAssistant),
    result: on(result, readResult),
    system: on(z.object({ subtype: z.literal('api_retry'), error: text, error_status: maybeNumber }), (event) => [
      { kind: 'retry', fault: { message: event.error, status: event.error_status } },
    ]),
    rate_limit_event: on(
      z.object({ rate_limit_info: z.object({ status: z.literal('rejected'), resetsAt: z.number() }) }),
      (event) => [{ kind: 'fault', fault: { resetsAt: event.rate_limit_info.resetsAt * 1000 } }],
    ),
  },
};

function folderIn(home: string): string {
  return process.env.CLAUDE_CONFIG_DIR || join(home, '.claude');
}

function unconfined(): string[] {
  return process.getuid?.() === 0 ? AS_ROOT : ['--dangerously-skip-permissions'];
}

function confined(folders: readonly string[]): string[] {
  const permissions = { allow: ['Bash', 'Read', 'WebFetch'], additionalDirectories: folders };
  return ['--permission-mode', 'acceptEdits', '--settings', JSON.stringify({ sandbox: SANDBOX, permissions })];
}

function readAssistant({ error, parent_tool_use_id, message }: z.infer<typeof assistant>): (Signal | false)[] {
  const isMain = !parent_tool_use_id;
  if (error) return [isMain && { kind: 'fault', fault: { message: message.content[0]?.text, detail: error } }];
  // The output count here is from the start of the stream; only the result has the true one.
  const inputTokens = message.usage && inputOf(message.usage);
  return [
    { kind: 'call', id: message.id, spent: { inputTokens } },
    isMain && { kind: 'context', tokens: inputTokens },
    ...message.content.map(({ type, text, id, name, input }): Signal | false =>
      type === 'tool_use' ? { kind: 'tool', id, name, input } : type === 'text' && isMain && { kind: 'text', text },
    ),
  ];
}

function readResult(event: z.infer<typeof result>): Signal[] {
  const ok = !event.is_error && !event.subtype.startsWith('error');
  const models = Object.values(event.modelUsage);
  const message = event.result || event.errors.join('\n') || event.subtype;
  const figures: Signal[] = [
    { kind: 'total', spent: { ...tokensOf(event), costUsd: event.total_cost_usd } },
    ...models.map(({ contextWindow }): Signal => ({ kind: 'context', window: contextWindow })),
  ];
  // It was ended from outside, and cannot know why.
  if (event.terminal_reason.startsWith('aborted')) return figures;
  return [
    ...figures,
    ...event.permission_denials.map(({ tool_use_id }): Signal => ({ kind: 'refused', id: tool_use_id })),
    ok ? { kind: 'text', text: event.result } : { kind: 'fault', fault: { message, status: event.api_error_status } },
    { kind: 'result', ok },
  ];
}

/** Only the figures by model include subagents. */
function tokensOf(event: z.infer<typeof result>): Spent {
  const models = Object.values(event.modelUsage);
  if (models.length === 0) {
    return { inputTokens: event.usage && inputOf(event.usage), outputTokens: event.usage?.output_tokens };
  }
  return {
    inputTokens: sum(models.map((one) => one.inputTokens + one.cacheReadInputTokens + one.cacheCreationInputTokens)),
    outputTokens: sum(models.map((one) => one.outputTokens)),
  };
}

function inputOf(tokens: z.infer<typeof usage>): number {
  return tokens.input_tokens + tokens.cache_read_input_tokens + tokens.cache_creation_input_tokens;
}
