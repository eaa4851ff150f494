import type { CommandResult } from '@ralph/core';
import { oneLine, plainText } from '@ralph/core/base';
import { describeEnding, outputOf, programNotFound } from '@ralph/core/internal';
import type { Parsed } from '../../contracts/format.js';
import { TOOLS } from '../../tools/index.js';

const REMEDIES: Readonly<Record<Exclude<CommandResult['ending'], 'exit'>, string>> = {
  timeout: 'Mend what makes it hang, or raise --metric-timeout.',
  overflow: 'Make it print less, or measure a part of the project at a time.',
  killed: 'Check that it has enough memory.',
  aborted: 'Nothing was measured.',
  missing: 'Check that the shell and the working folder exist.',
};
/** How sh, bash, zsh, cmd.exe, package managers and Python say in English that something is not installed. */
const MISSING = [
  /^[^\s:]+: (?:line )?(?:\d+: )?(?:exec: )?(\S+): (?:command )?not found$/,
  /^zsh:(?:\d+:)? command not found: (\S+)$/,
  /^'(.+)' is not recognized as an internal or external command/,
  /^(?:\s?ERR_PNPM_\w+\s+|error )Command "(.+)" not found/,
  /^(?:npm (?:error|ERR!)|\s?ERR_PNPM_NO_SCRIPT\s?) Missing script: "?([^"]+)/,
  /^\S+python[\w.]*: No module named (\S+)$/,
  /^ *This is not the (tsc) command you are looking for/,
];
/** The last words of Node, ESLint, Python, Go, Rust and the shell. */
const CRASH =
  /^(?:Node\.js v\d+\.\d+\.\d+$|FATAL ERROR: |Oops! Something went wrong|Traceback \(most recent call last\):|panic: |thread '.{0,100} panicked at |(?:Segmentation fault|Aborted|Killed)(?: \(core dumped\))?$)/;

/** Why the way a command ended makes its output worthless, whatever that holds. */
export function endingFault(title: string, result: CommandResult, parsed?: Parsed): string | undefined {
  const { ending, exitCode } = result;
  if (ending !== 'exit') return `${title} ${describeEnding(result)}. ${REMEDIES[ending]}`;
  // Some test runners, such as mocha, exit with their number of failures.
  if (parsed?.kind === 'count' && parsed.tests && parsed.total === exitCode) return undefined;
  // From 124 up stand `timeout`, programs that could not start, and 128 plus a signal. Windows' crashes are above 255.
  if (exitCode === null || (exitCode >= 0 && exitCode < 124) || (exitCode > 159 && exitCode < 256)) return undefined;
  const cause =
    exitCode === 126 || exitCode === 127
      ? 'a program could not be started. Check that it is installed and may be executed.'
      : 'it crashed or was killed. Check that it has enough time and memory.';
  return missingTool(title, outputOf(result)) ?? `${title} exited with ${exitCode}: ${cause}`;
}

/** What a command that failed without a finding may have lacked. */
export function lackIn(title: string, output: string): string | undefined {
  const lack = TOOLS.map((tool) => tool.lacks?.(output)).find(Boolean);
  return lack ? `${title} ${lack}` : missingTool(title, output);
}

function missingTool(title: string, output: string): string | undefined {
  return missingIn(title, plainText(output).split('\n'));
}

function missingIn(title: string, lines: readonly string[]): string | undefined {
  const suspects = lines.filter(
    (line) => line.length < 500 && /not (?:found|recognized|the tsc)|Missing script|No module/.test(line),
  );
  const name =
    suspects.flatMap((line) => MISSING.map((pattern) => pattern.exec(line)?.[1])).find(Boolean) ??
    programNotFound(lines);
  if (name && suspects.some((line) => line.includes('Missing script') && line.includes(name)))
    return `${title} needs "${oneLine(name)}", which is not a script in package.json. Add it, or correct the command.`;
  return name && `${title} needs "${oneLine(name)}", which was not found. Install it, or correct the command.`;
}

/** A tool can crash after it has printed some findings, or behind a pipe that swallows its exit code. */
export function crashIn(title: string, lines: readonly string[]): string | undefined {
  const crash = lines.find((line) => CRASH.test(line));
  if (crash) return `${title} crashed, so its output is not whole. Mend the error that it shows first.`;
  return missingIn(title, lines);
}
