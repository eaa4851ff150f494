import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on } from './adapter.js';
import { anything, count, list, maybe, maybeNumber, text } from './fields.js';
import { namedIn, providerNamed, readSettings, valueOf } from './providers.js';

const message = z.object({
  role: z.literal('assistant'),
  content: list(z.object({ text })),
  stopReason: text,
  errorMessage: text,
  usage: z.object({
    input: count,
    output: count,
    cacheRead: count,
    cacheWrite: count,
    cost: maybe(z.object({ total: maybeNumber })),
  }),
});

export const pi: Adapter = {
  package: '@earendil-works/pi-coding-agent',
  login: "run `pi` and type /login, or set your provider's API key",
  reports: { tokens: true, cost: true },
  headless: () => ['-p', '--mode', 'json', '--no-session'],
  interactive: (message) => [message],
  providers(args) {
    const read = (name: string): string => readSettings(join(folderIn(homedir()), name));
    const model = valueOf(args, '--model');
    // It looks for a bare model among all providers.
    const implied = model
      ? /^[^/]+(?=\/)/.exec(model)?.[0]
      : /"defaultProvider"\s*:\s*"([^"]+)"/.exec(read('settings.json'))?.[1];
    return [
      providerNamed(valueOf(args, '--provider') ?? implied),
      namedIn(read('models.json') + read('auth.json'), /"(?:apiKey|key)"\s*:\s*"\$?\{?(\w+)\}?"/g),
    ];
  },
  // A key that begins with `!` is a shell command, and `env` reaches the programs that it starts.
  state: (home) => ({
    folders: [folderIn(home)],
    login: { files: ['auth.json'], orders: /"!(\\.|[^"\\])*"|"env":[^}]*/g },
  }),
  events: {
    turn_start: () => [{ kind: 'busy' }],
    compaction_start: () => [{ kind: 'busy' }],
    tool_execution_start: on(z.object({ toolCallId: text, toolName: text, args: anything }), (event) => [
      { kind: 'tool', id: event.toolCallId, name: event.toolName, input: event.args },
    ]),
    // Later events repeat each message and its usage. After an error Pi still exits with 0.
    message_end: on(z.object({ message }), ({ message: { content, stopReason, errorMessage, usage } }) => [
      {
        kind: 'call',
        spent: {
          inputTokens: usage.input + usage.cacheRead + usage.cacheWrite,
          outputTokens: usage.output,
          costUsd: usage.cost?.total,
        },
      },
      stopReason === 'error' || stopReason === 'aborted'
        ? { kind: 'fault', fault: { message: errorMessage || stopReason } }
        : { kind: 'text', text: content.map((part) => part.text).join('') },
      stopReason === 'stop' && { kind: 'result', ok: true },
    ]),
    auto_retry_start: on(z.object({ errorMessage: text }), ({ errorMessage }) => [
      { kind: 'retry', fault: { message: errorMessage } },
    ]),
    agent_settled: () => [{ kind: 'result' }],
  },
};

function folderIn(home: string): string {
  return process.env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent');
}
