import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Agent, type Command, type Finding, RalphError } from '@ralph/core';
import { remove } from '@ralph/core/base';
import { bareFinding, findProgram } from '@ralph/core/internal';
import { execa } from 'execa';
import { isCodefix } from '../base/codefix.js';
import { lendTerminal } from '../base/interrupt.js';
import { agentOf, defaultModel } from '../config/goal.js';
import type { Config } from '../config/schema.js';

/** The ladder's models, or else the first installed CLI. */
export function modelsOf(config: Config): [Agent, ...Agent[]] {
  const named = config.agent?.filter((spec) => !isCodefix(spec)).map((spec) => agentOf(spec, config)) ?? [];
  const [first, ...rest] = named.length > 0 ? named : defaultModel(config);
  if (first) return [first, ...rest];
  throw new RalphError(
    'agent-unavailable',
    'No agent CLI is installed. Install claude, codex, copilot, opencode, gemini or pi, or name a command with --agent.',
  );
}

/** Opens an agent in the terminal. A shell command keeps its standard input, and finds the prompt by RALPH_PROMPT_FILE. */
export async function openAgent(
  agent: Agent,
  cwd: string,
  prompt: string,
  findings: readonly Finding[] = [],
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'ralph-'));
  const env = {
    RALPH_ITERATION: '1',
    RALPH_PROMPT_FILE: join(folder, 'prompt.md'),
    RALPH_FINDINGS_FILE: join(folder, 'findings.json'),
    RALPH_MEMORY_FILE: join(folder, 'memory.md'),
  };
  try {
    writeFileSync(env.RALPH_PROMPT_FILE, prompt);
    writeFileSync(env.RALPH_FINDINGS_FILE, JSON.stringify(findings.map(bareFinding)));
    await runInTerminal(agent.interactive?.(env.RALPH_PROMPT_FILE) ?? agent.name, cwd, env);
  } finally {
    remove(folder);
  }
}

export async function runInTerminal(command: Command, cwd: string, env: Record<string, string> = {}): Promise<void> {
  const shell = typeof command === 'string';
  const [program = '', ...args] = shell ? [command] : command;
  const missing = new RalphError('agent-unavailable', `\`${program}\` was not found. Install it, or name another.`);
  if (!shell && !findProgram(program)) throw missing;
  const { exitCode } = await lendTerminal(() =>
    execa(program, args, { cwd, shell, env: { ...env, PWD: cwd }, stdio: 'inherit', reject: false }),
  );
  if (shell && exitCode === 127) throw missing;
}
