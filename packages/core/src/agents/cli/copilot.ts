import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on, type Reader, type Signal } from './adapter.js';
import { anything, count, maybe, maybeNumber, sum, text } from './fields.js';

const HEADLESS = ['--output-format', 'json', '--no-ask-user', '--no-auto-update', '--allow-all'];

const toolEnd = z.object({
  toolCallId: text,
  error: maybe(z.object({ code: text })),
  toolTelemetry: maybe(
    z.object({ metrics: z.object({ context_current_tokens: maybeNumber, context_token_limit: maybeNumber }) }),
  ),
});

const totals = z.object({
  modelMetrics: z.record(z.string(), z.object({ usage: z.object({ inputTokens: count, outputTokens: count }) })),
  lastCallInputTokens: maybeNumber,
});

export const copilot: Adapter = {
  package: '@github/copilot',
  login: "set COPILOT_GITHUB_TOKEN, or run `copilot login` (the sandbox closes the system's keyring and gh's login)",
  billingVariables: ['COPILOT_PROVIDER_API_KEY'],
  reports: { tokens: true, cost: false },
  headless: ({ usageFile }) => [...HEADLESS, '--usage-output-file', usageFile],
  interactive: (message) => ['--interactive', message],
  providers: () => [{ keys: /^COPILOT_/, stores: () => [join(homedir(), '.config', 'github-copilot')] }],
  logsInWith: (variable) =>
    /^(GH|GITHUB)_TOKEN$/.test(variable) && !process.env.COPILOT_GITHUB_TOKEN && !process.env.COPILOT_PROVIDER_BASE_URL,
  keyFiles: ['config.json'],
  state: (home) => ({ folders: [process.env.COPILOT_HOME || join(home, '.copilot')] }),
  events: {
    'assistant.message': onData(z.object({ content: text, parentToolCallId: text }), (data) => [
      !data.parentToolCallId && { kind: 'text', text: data.content },
    ]),
    'tool.execution_start': onData(z.object({ toolCallId: text, toolName: text, arguments: anything }), (data) => [
      { kind: 'tool', id: data.toolCallId, name: data.toolName, input: data.arguments },
    ]),
    'tool.execution_complete': onData(toolEnd, ({ toolCallId, error, toolTelemetry }) => [
      error?.code === 'denied' && { kind: 'refused', id: toolCallId },
      {
        kind: 'context',
        tokens: toolTelemetry?.metrics.context_current_tokens,
        window: toolTelemetry?.metrics.context_token_limit,
      },
    ]),
    // Only this event has the provider's body, and with it the time of a reset.
    'model.call_failure': onData(z.object({ errorMessage: text, statusCode: maybeNumber }), (data) => [
      { kind: 'retry', fault: { message: data.errorMessage, detail: data.errorMessage, status: data.statusCode } },
    ]),
    'session.error': onData(z.object({ message: text, errorType: text, statusCode: maybeNumber }), (data) => [
      { kind: 'fault', fault: { message: `${data.message} (${data.errorType})`, status: data.statusCode } },
    ]),
    result: on(z.object({ exitCode: count }), ({ exitCode }) => [{ kind: 'result', ok: exitCode === 0 }]),
  },
  usageFile: on(totals, ({ modelMetrics, lastCallInputTokens }) => {
    const models = Object.values(modelMetrics).map(({ usage }) => usage);
    const inputTokens = sum(models.map((usage) => usage.inputTokens));
    const outputTokens = sum(models.map((usage) => usage.outputTokens));
    return [
      { kind: 'total', spent: { inputTokens, outputTokens } },
      { kind: 'context', tokens: lastCallInputTokens },
    ];
  }),
};

function onData<T>(data: z.ZodType<T>, read: (data: T) => (Signal | false)[]): Reader {
  return on(z.object({ data }), (event) => read(event.data));
}
