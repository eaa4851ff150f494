import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { closest, excerpt, indent, oneLine } from '../base/text.js';
import { type CommandResult, describeEnding, succeeded } from '../process/command.js';
import { couldNotStart } from '../process/not-found.js';
import type { Agent, AgentFailure, PrepareContext } from './agent.js';
import { CLI_NAMES } from './cli/names.js';
import { canRun } from './installed.js';

const REPORT_EVERY_MS = 200;
const REPORT_BYTES = 1024;
/** A first word that needs no shell to be understood: no variable, assignment, pattern or function definition. */
const FIRST_WORD = /^\s*(?:"([^"$`%]+)"|'([^']+)'|([\p{L}\p{N}_./:+-]+))(?=$|[;&|]|\s+(?![\s(]))/u;
const SHELL_WORDS = new Set(
  `. : [ alias break case cd command continue declare echo eval exec exit export false for function getopts hash if kill
  let local printf pushd pwd read readonly return select set shift source test time times trap true type typeset ulimit
  umask unalias unset until wait while call chdir cls copy del dir erase md mkdir mklink move path rd rem ren rename
  rmdir setlocal start title ver`.split(/\s+/),
);

/**
 * An agent that is a shell command. It runs in its clone with the prompt on standard input, and with
 * `RALPH_ITERATION`, `RALPH_PROMPT_FILE`, `RALPH_MEMORY_FILE`, `RALPH_FINDINGS_FILE` and `RALPH_AUDIT`.
 */
export function shellAgent(command: string): Agent {
  if (typeof command !== 'string' || !command.trim()) {
    throw new RalphError('invalid-option', `An agent needs a command, or one of these names: ${CLI_NAMES.join(', ')}.`);
  }
  let hasStarted = false;
  return {
    name: command,
    reports: { tokens: false, cost: false },
    prepare: async (context) => requireProgram(command, context),
    async run(context) {
      const onChunk = latestLine((line) => context.report(line));
      const result = await context.run(command, { inputFile: context.promptFile, onChunk });
      hasStarted ||= !couldNotStart(result);
      return { message: result.stdout, ...(!succeeded(result) && { failure: failureOf(command, result, hasStarted) }) };
    },
  };
}

function requireProgram(command: string, context: PrepareContext): void {
  const program = FIRST_WORD.exec(command)?.slice(1).find(Boolean);
  if (!program || SHELL_WORDS.has(program.toLowerCase()) || canRun(program, context)) return;
  // cmd.exe looks in the working folder too.
  if (process.platform === 'win32' && canRun(`./${program}`, context)) return;
  // In `a || b` the user expects that `a` may be missing.
  if (command.includes('||')) return;
  throw new RalphError(
    'agent-unavailable',
    `The agent \`${oneLine(command)}\` cannot run: ${whyNot(program, context)}`,
  );
}

function whyNot(program: string, { cwd }: PrepareContext): string {
  if (program.includes('/')) {
    if (existsSync(resolve(cwd, program))) return `${program} is not an executable file. Try \`chmod +x ${program}\`.`;
    if (isAbsolute(program)) return `${program} does not exist.`;
  }
  const [name = program] = program.split(':');
  if (name.includes('/')) {
    return `${program} is not in the agent's clone, which holds only committed files. Commit it, or give its absolute path.`;
  }
  const names = [...CLI_NAMES, 'codefix'];
  if (name === 'codefix') return `There is no agent ${program}. Use codefix or codefix:assert.`;
  const meant = closest(name, names) ?? names.find((known) => name.toLowerCase().startsWith(`${known}-`));
  const advice = meant && meant !== name ? `Did you mean ${meant}?` : `Install it, or use one of ${names.join(', ')}.`;
  return `${program} was not found on the PATH. ${advice}`;
}

/** Looks only at the end of a chunk now and then, so a flood of output costs nothing. */
function latestLine(report: (line: string) => void): (chunk: Buffer) => void {
  let reportedAt = -Infinity;
  return (chunk) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    const text = chunk.subarray(-REPORT_BYTES).toString().trimEnd();
    const line = oneLine(text.slice(Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1), REPORT_BYTES);
    if (!line) return;
    reportedAt = performance.now();
    report(line);
  };
}

function failureOf(command: string, result: CommandResult, hasStarted: boolean): AgentFailure {
  const said = excerpt(result.stderr, 600);
  const message = `The agent \`${oneLine(command)}\` ${describeEnding(result)}.${said && `\n${indent(said)}`}`;
  if (hasStarted) return { kind: 'failed', message };
  return {
    kind: 'fatal',
    unlessEdited: true,
    message: `${message}\nCheck that every program it calls is installed and executable.`,
  };
}
