import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { readText } from '../../base/files.js';
import { parseJson } from '../../base/text.js';
import { type Adapter, on } from './adapter.js';
import { anything, maybe, maybeNumber, text } from './fields.js';
import { isOn, readSettings, VERTEX } from './providers.js';

const HEADLESS = ['--output-format', 'stream-json', '--approval-mode', 'yolo', '--skip-trust'];

const problem = maybe(z.object({ type: text, message: text }));

const result = z.object({
  status: text,
  error: problem,
  stats: maybe(z.object({ input_tokens: maybeNumber, output_tokens: maybeNumber })),
});

const projects = z.object({ projects: z.record(z.string(), text) });

export const gemini: Adapter = {
  package: '@google/gemini-cli',
  login: 'set GEMINI_API_KEY, or run `gemini` and type /auth',
  reports: { tokens: true, cost: false },
  headless: ({ folders, ownSandbox }) => [
    ...HEADLESS,
    ...(ownSandbox ? ['--sandbox'] : []),
    // Its file tools stay inside the folders that it is given, and it splits their names at commas.
    ...folders.filter((folder) => !folder.includes(',')).map((folder) => `--include-directories=${folder}`),
  ],
  interactive: (message) => ['--prompt-interactive', message],
  mention: /(?<!\\)@(?=\S)/g,
  // Elsewhere its sandbox is a container, which lacks the project's tools.
  hasOwnSandbox: () => process.platform === 'darwin',
  // It takes SANDBOX to mean that it is confined already.
  ownSandboxEnv: { GEMINI_SANDBOX: 'sandbox-exec', SANDBOX: undefined },
  providers() {
    const settings = readSettings(...['settings.json', '.env'].map((name) => join(folderIn(homedir()), name)));
    const isVertex = isOn('GOOGLE_GENAI_USE_VERTEXAI', settings) || settings.includes('"vertex-ai"');
    return [{ keys: /^(GEMINI_.*|GOOGLE_API_KEY)$/ }, ...(isVertex ? [VERTEX] : [])];
  },
  state: (home) => ({
    folders: [folderIn(home)],
    login: { files: ['oauth_creds.json', 'gemini-credentials.json'], orders: /"credential_source".*/g },
  }),
  keyFiles: ['.env'],
  memory(home, cwd) {
    const known = projects.safeParse(parseJson(readText(join(folderIn(home), 'projects.json')) ?? '')).data?.projects;
    const id = known?.[process.platform === 'win32' ? cwd.toLowerCase() : cwd];
    return id && /^[\w-]+$/.test(id) ? join(folderIn(home), 'tmp', id, 'memory') : undefined;
  },
  events: {
    message: on(z.object({ role: z.literal('assistant'), content: text }), ({ content }) => [
      { kind: 'text', text: content, more: true },
    ]),
    tool_use: on(z.object({ tool_id: text, tool_name: text, parameters: anything }), (event) => [
      { kind: 'tool', id: event.tool_id, name: event.tool_name, input: event.parameters },
    ]),
    tool_result: on(z.object({ tool_id: text, error: problem }), ({ tool_id, error }) => [
      /^(policy_violation|tool_not_registered)$/.test(error?.type ?? '') && { kind: 'refused', id: tool_id },
    ]),
    error: on(z.object({ severity: z.literal('error'), message: text }), ({ message }) => [
      { kind: 'fault', fault: { message } },
    ]),
    result: on(result, ({ status, error, stats }) => [
      { kind: 'total', spent: { inputTokens: stats?.input_tokens, outputTokens: stats?.output_tokens } },
      error !== undefined && { kind: 'fault', fault: { message: error.message } },
      { kind: 'result', ok: status === 'success' },
    ]),
  },
  // It exits with the status, of which the system keeps the lowest byte; or with 41, for want of a login.
  statusOf: (exitCode) =>
    exitCode === 41 ? 401 : [exitCode, exitCode + 256].find((status) => status >= 400 && status <= 504),
  errorLine(line) {
    const [, status, message] = /^Attempt \d+ failed with status (\d{3})\. Retrying[^.]*\.+ (.*)/.exec(line) ?? [];
    return status ? [{ kind: 'retry', fault: { message, status: Number(status) } }] : [];
  },
};

function folderIn(home: string): string {
  return join(process.env.GEMINI_CLI_HOME || home, '.gemini');
}
