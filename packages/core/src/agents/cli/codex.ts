import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { listFolder } from '../../base/files.js';
import { succeeded } from '../../process/command.js';
import { spawnCommand } from '../../process/spawn.js';
import { type Adapter, on, type Signal } from './adapter.js';
import { list, maybe, maybeNumber, text } from './fields.js';
import { BEDROCK, namedIn, readSettings } from './providers.js';

// Its memories, if the user has turned them on, would carry over between iterations.
const HEADLESS = ['exec', '--json', '--ephemeral', '--disable=memories'];
/** Without the network no test could open a port, and nothing could be installed. */
const CONFINED = ['--sandbox', 'workspace-write', '--config', 'sandbox_workspace_write.network_access=true'];

const item = z.object({
  item: z.object({ id: text, type: text, text, status: text, command: text, changes: list(z.object({ path: text })) }),
});

export const codex: Adapter = {
  package: '@openai/codex',
  login: 'run `codex login`',
  billingVariables: ['CODEX_API_KEY'],
  reports: { tokens: true, cost: false },
  headless: ({ ownSandbox, folders }) => [
    ...HEADLESS,
    ...(ownSandbox
      ? [...CONFINED, ...folders.flatMap((folder) => ['--add-dir', folder])]
      : ['--dangerously-bypass-approvals-and-sandbox']),
  ],
  // On Linux it brings a bubblewrap of its own, which the system may forbid as well.
  hasOwnSandbox: async () =>
    process.platform === 'darwin' ||
    succeeded(
      await spawnCommand(['codex', 'sandbox', '--', process.execPath, '--version'], {
        cwd: tmpdir(),
        env: process.env,
        timeoutMs: 60_000,
        keep: 'tail',
      }),
    ),
  providers(args) {
    const folder = folderIn(homedir());
    const files = listFolder(folder).filter((name) => name.endsWith('config.toml'));
    const settings = [readSettings(...files.map((name) => join(folder, name))), ...args].join('\n');
    return [
      { keys: /^(CODEX|OPENAI)_/ },
      namedIn(settings, /\benv_key\s*=\s*["']?(\w+)/g),
      ...(/^[^#\n]*model_provider\s*=.*bedrock/m.test(settings) ? [BEDROCK] : []),
    ];
  },
  interactive: (message) => [message],
  state: (home) => ({ folders: [folderIn(home)], login: { files: ['auth.json', '.credentials.json'] } }),
  keyFiles: ['.env'],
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

function folderIn(home: string): string {
  return process.env.CODEX_HOME || join(home, '.codex');
}

function toolOf({ id, type, command, changes }: z.infer<typeof item>['item']): Signal | false {
  if (type === 'file_change') return { kind: 'tool', id, name: 'edit', input: changes[0] };
  const bare = /^\S+ -l?c (['"]?)(.*)\1$/s.exec(command)?.[2] ?? command;
  return type === 'command_execution' && { kind: 'tool', id, name: 'shell', input: { command: bare } };
}
