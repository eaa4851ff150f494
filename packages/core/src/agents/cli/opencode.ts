import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on } from './adapter.js';
import { anything, count, maybe, maybeNumber, text } from './fields.js';
import { namedIn, providerNamed, readSettings, valueOf } from './providers.js';

const XDG_FOLDERS = { XDG_DATA_HOME: '.local/share', XDG_STATE_HOME: '.local/state', XDG_CONFIG_HOME: '.config' };
/** Without a title it pays a model to make one up. */
const HEADLESS = ['run', '--format', 'json', '--title', 'ralph', '--auto'];

const tool = z.object({ callID: text, id: text, tool: text, state: z.object({ input: anything, error: text }) });

const step = z.object({
  reason: text,
  cost: maybeNumber,
  tokens: maybe(
    z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
  ),
});

const errorOf1 = z
  .object({ name: z.string(), data: maybe(z.object({ message: text, statusCode: maybeNumber, responseBody: text })) })
  .transform(({ name, data }) => ({
    name,
    message: data?.message,
    status: data?.statusCode,
    body: data?.responseBody,
  }));

const errorOf2 = z
  .object({ type: text, message: text, status: maybeNumber, response: maybe(z.object({ body: text })) })
  .transform(({ type, message, status, response }) => ({ name: type, message, status, body: response?.body }));

export const opencode: Adapter = {
  package: 'opencode-ai',
  login: 'run `opencode auth login`',
  reports: { tokens: true, cost: true },
  isVersioned: true,
  // Version 1 would trust PWD over its real folder. Version 2 would hand the work to a shared server, outside the
  // sandbox and the time limit.
  headless: ({ cwd, major = 1 }) => [...HEADLESS, ...(major < 2 ? ['--dir', cwd] : ['--standalone'])],
  interactive: (message) => ['--prompt', message],
  providers(args) {
    const { OPENCODE_CONFIG, OPENCODE_CONFIG_CONTENT = '' } = process.env;
    const files = foldersIn(homedir()).flatMap((folder) =>
      ['opencode.json', 'opencode.jsonc'].map((name) => join(folder, name)),
    );
    const settings = OPENCODE_CONFIG_CONTENT + readSettings(OPENCODE_CONFIG, ...files);
    const model = valueOf(args, '--model', '-m') ?? /"model"\s*:\s*"([^"]+)"/.exec(settings)?.[1];
    return [
      { keys: /^OPENCODE_/ },
      providerNamed(model?.split('/')[0]),
      namedIn(settings, /"apiKey"\s*:\s*"\{env:(\w+)\}/g),
    ];
  },
  state: (home, major = 1) => ({
    folders: foldersIn(home),
    // From the address of a "wellknown" login it fetches settings.
    login: { files: ['auth.json', 'mcp-auth.json'], orders: /"[^"]*":\{[^{}]*"wellknown"/g },
    ...(major >= 2 && { shared: foldersIn(home)[0] }),
  }),
  keyFiles: ['opencode.db', 'opencode.db-wal'],
  events: {
    step_start: () => [{ kind: 'busy' }],
    text: on(z.object({ part: z.object({ text }) }), ({ part }) => [{ kind: 'text', text: part.text }]),
    tool_use: on(z.object({ part: tool }), ({ part }) => [
      { kind: 'tool', id: part.callID || part.id, name: part.tool, input: part.state.input },
      /^The user (rejected permission|has specified a rule)/.test(part.state.error) && {
        kind: 'refused',
        id: part.callID || part.id,
      },
    ]),
    // There is no closing event: the last step is the one that asks for no tool.
    step_finish: on(z.object({ part: step }), ({ part: { reason, cost, tokens } }) => [
      {
        kind: 'call',
        spent: {
          inputTokens: tokens && tokens.input + tokens.cache.read + tokens.cache.write,
          outputTokens: tokens && tokens.output + tokens.reasoning,
          costUsd: cost,
        },
      },
      reason === 'stop' && { kind: 'result', ok: true },
    ]),
    error: on(z.object({ error: z.union([errorOf1, errorOf2]) }), ({ error: { name, message, status, body } }) => [
      {
        kind: 'fault',
        fault: { message: message || name, detail: `${name} ${body}`, status },
      },
      // After an overflow it compacts the conversation and goes on.
      name === 'ContextOverflowError' ? { kind: 'busy' } : { kind: 'result', ok: false },
    ]),
  },
};

/** Its data comes first. */
function foldersIn(home: string): string[] {
  return Object.entries(XDG_FOLDERS).map(([name, path]) => join(process.env[name] || join(home, path), 'opencode'));
}
