import { homedir } from 'node:os';
import { join } from 'node:path';
import { RalphError } from '../../base/errors.js';
import { readText } from '../../base/files.js';
import { findProgram } from '../../process/environment.js';
import type { Mount } from '../../process/mounts.js';
import type { Agent, PrepareContext } from '../agent.js';
import { canRun } from '../installed.js';
import type { Adapter } from './adapter.js';
import { callCli, withoutMentions } from './call.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { type Cli, notInstalled } from './failure.js';
import { gemini } from './gemini.js';
import { CLI_NAMES, type CliName } from './names.js';
import { opencode } from './opencode.js';
import { pi } from './pi.js';
import { createState } from './state.js';

const ADAPTERS: Record<CliName, Adapter> = { claude, codex, copilot, opencode, gemini, pi };
/** Windows allows 32,767 characters for a whole command line. */
const LONGEST_ARGUMENT = 24_000;

export interface CliAgentOptions {
  /** By default, the model that the CLI is set to use. */
  model?: string;
  /** Added to the command line of each unattended call. */
  args?: readonly string[];
}

/** An agent CLI that is installed and logged in. Each call has a fresh context, and every tool is allowed. */
export function cliAgent(name: CliName, { model, args = [] }: CliAgentOptions = {}): Agent {
  if (!CLI_NAMES.includes(name)) {
    throw new RalphError('invalid-option', `There is no adapter for "${name}". Use one of ${CLI_NAMES.join(', ')}.`);
  }
  if (model !== undefined && !/^[^\s-]/.test(model)) {
    throw new RalphError('invalid-option', `"${name}:${model}" names no model. Write ${name} or ${name}:MODEL.`);
  }
  const adapter = ADAPTERS[name];
  const fullName = model ? `${name}:${model}` : name;
  const cli: Cli = { program: name, name: fullName, adapter, hasStarted: false, hasEdited: false };
  const modelArgs = model ? ['--model', model] : [];
  return {
    name: fullName,
    reports: adapter.reports,
    cli: { name, hasOwnSandbox: async () => (await adapter.hasOwnSandbox?.()) ?? false },
    run: (context) => callCli(cli, [...modelArgs, ...args], context),
    interactive: (promptFile) => [name, ...modelArgs, ...adapter.interactive(firstMessage(cli, promptFile))],
    async prepare(context) {
      if (!canRun(name, context)) throw new RalphError('agent-unavailable', notInstalled(cli));
      if (adapter.isVersioned) cli.major = await majorOf(cli, context);
      const variable = adapter.billingVariables?.find((variable) => process.env[variable]);
      if (!variable) return;
      context.inform(`${variable} is set, so ${name} bills that key. Unset it to use a subscription instead.`);
    },
  };
}

/** Where the CLIs keep their logins. The sandbox hides each from all but its owner. */
export function cliLogins(): string[] {
  return Object.values(ADAPTERS).flatMap((adapter) => {
    const { folders, files = [], login } = adapter.state(homedir());
    const names = [...(login?.files ?? []), ...(adapter.keyFiles ?? [])];
    return [...files, ...folders.flatMap((folder) => names.map((name) => join(folder, name)))];
  });
}

async function majorOf({ program, adapter }: Cli, context: PrepareContext): Promise<number | undefined> {
  // OpenCode makes its folders even for this, and the sandbox would not let it.
  const mounts = createState(adapter.state(homedir()).folders).map((path): Mount => ({ kind: 'empty', path }));
  const { stdout } = await context.run([program, '--version'], { mounts });
  const major = /(\d+)\.\d+\.\d+/.exec(stdout)?.[1];
  return major === undefined ? undefined : Number(major);
}

/** The prompt itself where a command line can carry it, and otherwise the way to it. */
function firstMessage({ program, adapter }: Cli, promptFile: string): string {
  const prompt = withoutMentions(adapter, readText(promptFile) ?? '');
  // cmd.exe, which runs npm's shims, ends an argument at the first line break.
  const isShim = /\.(cmd|bat)$/i.test(findProgram(program) ?? '');
  // A first character like these would be read as an option, a slash command, a shell escape or a file.
  const fits = prompt.length <= LONGEST_ARGUMENT && /^[^-/!@]/.test(prompt) && !prompt.includes('\0');
  return fits && !isShim ? prompt : `Read the file ${promptFile} and do what it says.`;
}
