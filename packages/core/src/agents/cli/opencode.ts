import { join } from 'node:path';
import * as z from 'zod';
import { type Adapter, on } from './adapter.js';
import { anything, count, maybe, maybeNumber, text } from './fields.js';

const XDG_FOLDERS = { XDG_DATA_HOME: '.local/share', XDG_STATE_HOME: '.local/state', XDG_CONFIG_HOME: '.config' };

const tool = z.object({ callID: text, tool: text, state: z.object({ input: anything, error: text }) });

const step = z.object({
  reason: text,
  cost: maybeNumber,
  tokens: maybe(
    z.object({ input: count, output: count, reasoning: count, cache: z.object({ read: count, write: count }) }),
  ),
});

const error = z.object({
  name: text,
  data: maybe(z.object({ message: text, statusCode: maybeNumber, responseBody: text })),
});

export const opencode: Adapter = {
  package: 'opencode-ai',
  login: 'run `opencode auth login`',
  reports: { tokens: true, cost: true },
  // Without a title it pays a model to make one up; without --dir it trusts PWD over its real folder.
  headless: ({ cwd }) => ['run', '--format', 'json', '--title', 'ralph', '--dir', cwd, '--auto'],
  interactive: (message) => ['--prompt', message],
  state: (home) => ({
    folders: Object.entries(XDG_FOLDERS).map(([name, path]) => join(process.env[name] || join(home, path), 'opencode')),
  }),
  events: {
    step_start: () => [{ kind: 'busy' }],
    text: on(z.object({ part: z.object({ text }) }), ({ part }) => [{ kind: 'text', text: part.text }]),
    tool_use: on(z.object({ part: tool }), ({ part }) => [
      { kind: 'tool', id: part.callID, name: part.tool, input: part.state.input },
      /^The user (rejected permission|has specified a rule)/.test(part.state.error) && {
        kind: 'refused',
        id: part.callID,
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
    error: on(z.object({ error }), ({ error: { name, data } }) => [
      {
        kind: 'fault',
        fault: { message: data?.message || name, detail: `${name} ${data?.responseBody}`, status: data?.statusCode },
      },
      // After an overflow it compacts the conversation and goes on.
      name === 'ContextOverflowError' ? { kind: 'busy' } : { kind: 'result', ok: false },
    ]),
  },
};
