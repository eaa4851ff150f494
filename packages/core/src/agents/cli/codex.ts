import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on, type Signal } from './adapter.js';
import { list, maybe, maybeNumber, text } from './fields.js';

const item = z.object({
  item: z.object({ id: text, type: text, text, status: text, command: text, changes: list(z.object({ path: text })) }),
});

export const codex: Adapter = {
  package: '@openai/codex',
  login: 'run `codex login`',
  billingVariables: ['CODEX_API_KEY'],
  reports: { tokens: true, cost: false },
  // Its memories, if the user has turned them on, would carry over between iterations.
  headless: () => ['exec', '--json', '--ephemeral', '--disable=memories', '--dangerously-bypass-approvals-and-sandbox'],
  interactive: (message) => [message],
  state: (home) => ({ folders: [process.env.CODEX_HOME || join(home, '.codex')] }),
  events: {
    'item.started': on(item, ({ item }) => [toolOf(item)]),
    // An item of type "error" is only a warning.
    'item.completed': on(item, ({ item }) => [
      item.type === 'agent_message' ? { kind: 'text', text: item.text } : toolOf(item),
      (item.status === 'declined' || (item.type === 'file_change' && item.status === 'failed')) && {
        kind: 'refused',
        id: item.id,
      },
    ]),
    error: on(z.object({ message: text }), ({ message }) => [
      message.startsWith('Reconnecting')
        ? { kind: 'retry', fault: { message: message.replace(/^[^(]*\((.*)\)$/s, '$1') } }
        : { kind: 'fault', fault: { message } },
    ]),
    'turn.failed': on(z.object({ error: maybe(z.object({ message: text })) }), ({ error }) => [
      { kind: 'fault', fault: { message: error?.message } },
      { kind: 'result', ok: false },
    ]),
    'turn.completed': on(
      z.object({ usage: maybe(z.object({ input_tokens: maybeNumber, output_tokens: maybeNumber })) }),
      ({ usage }) => [
        { kind: 'total', spent: { inputTokens: usage?.input_tokens, outputTokens: usage?.output_tokens } },
        { kind: 'result', ok: true },
      ],
    ),
  },
};

function toolOf({ id, type, command, changes }: z.infer<typeof item>['item']): Signal | false {
  if (type === 'file_change') return { kind: 'tool', id, name: 'edit', input: changes[0] };
  const bare = /^\S+ -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
  return type === 'command_execution' && { kind: 'tool', id, name: 'shell', input: { command: bare } };
}
