import type { Agent } from './agent.js';
import { cliAgent } from './cli/cli-agent.js';
import { CLI_NAMES, type CliName } from './cli/names.js';
import { shellAgent } from './shell.js';

/** A CLI's name with an optional `:model`, which may hold colons itself. Anything else is a shell command. */
export function parseAgent(spec: string, args: Partial<Record<CliName, readonly string[]>> = {}): Agent {
  const [, word, model] = /^([a-z]+)(?::(.*))?$/.exec(spec.trim()) ?? [];
  const name = CLI_NAMES.find((name) => name === word);
  return name ? cliAgent(name, { model, args: args[name] }) : shellAgent(spec);
}
