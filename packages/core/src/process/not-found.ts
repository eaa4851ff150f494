import { spawnSync } from 'node:child_process';
import { parse } from 'node:path';
import { decodeText } from '../base/text.js';
import type { CommandResult } from './command.js';

type Reader = (line: string) => string | undefined;

/** No system has a program of this name. */
export const NO_PROGRAM = 'ralph-no-such-program';
/** What a shell exits with for a program that it cannot start. */
const NOT_STARTED = new Set([126, 127, 9009]);
/** The script, perhaps words that give the line, and the program. */
const PLACED = /^[^\s:]+: ?(?:(?=[^:]*\p{L})[^:]{1,20}: ?)?([^\s:]+)$/u;
const LONGEST_LINE = 500;

let ownShell: Reader | undefined;

export function couldNotStart({ ending, exitCode, stderr }: CommandResult): boolean {
  if (ending !== 'exit') return ending === 'missing';
  // Outside a batch file cmd.exe exits with a plain 1.
  const isUnclear = process.platform === 'win32' && exitCode === 1;
  return isUnclear ? programNotFound(stderr.split('\n')) !== undefined : NOT_STARTED.has(exitCode ?? 0);
}

/** The program that this machine's shell says it did not find. cmd.exe and bash say so in the user's language. */
export function programNotFound(lines: readonly string[]): string | undefined {
  if (lines.length === 0) return undefined;
  ownShell ??= readerFor(askShell());
  return lines.map(ownShell).find(Boolean);
}

/** Learns a shell's wording from what it said of `NO_PROGRAM`. */
export function readerFor(sample: string): Reader {
  const said = sample.split('\n').find((line) => line.includes(NO_PROGRAM)) ?? '';
  const [before = '', after = ''] = said.trim().split(NO_PROGRAM);
  // bash begins with the script and the line, which vary.
  const isPlaced = /[:：] ?$/.test(before);
  return (whole) => {
    const line = whole.trim();
    if (!after || line.length > LONGEST_LINE || !line.endsWith(after)) return undefined;
    const start = line.slice(0, -after.length);
    if (isPlaced) return PLACED.exec(start.replaceAll('：', ':'))?.[1];
    return start.startsWith(before) ? start.slice(before.length) : undefined;
  };
}

function askShell(): string {
  const shell = process.platform === 'win32' || 'bash';
  const { stderr } = spawnSync(NO_PROGRAM, {
    shell,
    cwd: parse(process.execPath).root,
    windowsHide: true,
    // Node's pipes are sockets. With one as its input, bash takes itself for a remote shell and runs ~/.bashrc.
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return stderr ? decodeText(stderr) : '';
}
