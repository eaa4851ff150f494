import { styleText } from 'node:util';
import { plainText } from '@ralph/core/base';

export type Style = 'bold' | 'dim' | 'green' | 'yellow' | 'red' | 'cyan';

/** Styles are kept apart from text, so that escape codes within a text can always be removed. */
export type Line = readonly (string | readonly [Style, string])[];

/** Something that is drawn below the lasting output, and must step aside for each write. */
export interface Overlay {
  erase(): void;
  draw(): void;
}

/**
 * Some CI systems take commands from a job's log. GitHub Actions obeys a line that starts with `::`, and `##[` anywhere
 * in one; Azure Pipelines and TeamCity obey the same mark with their name in it.
 */
const COMMAND_MARK = /##(?=(?:vso|teamcity)?\[)/gi;

let overlay: Overlay | undefined;

export function setOverlay(next: Overlay | undefined): void {
  overlay = next;
}

/** Removes control characters, so that text from a tool or an agent cannot steer the terminal. */
export function print(text: string): void {
  write(process.stdout, plainText(text));
}

export function printError(text: string): void {
  write(process.stderr, plainText(text));
}

export function printLines(lines: readonly Line[], stream: NodeJS.WriteStream = process.stdout): void {
  if (lines.length > 0) write(stream, lines.map((line) => paint(line, stream)).join('\n'));
}

export function paint(line: Line, stream: NodeJS.WriteStream): string {
  if (!hasColour(stream)) return plainText(line.map((span) => (typeof span === 'string' ? span : span[1])).join(''));
  return line
    .map((span) =>
      typeof span === 'string' ? plainText(span) : styleText(span[0], plainText(span[1]), { validateStream: false }),
    )
    .join('');
}

export function hasColour({ isTTY }: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : isTTY && TERM !== 'dumb';
}

/** JSON escapes the other control characters itself. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${isLogObeyed() ? json.replace(COMMAND_MARK, '#\\u0023') : json}\n`);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  overlay?.erase();
  stream.write(`${withoutCommands(text)}\n`);
  overlay?.draw();
}

function withoutCommands(text: string): string {
  return isLogObeyed() ? text.replace(/^([^\S\n]*)::/gm, '$1: :').replace(COMMAND_MARK, '## ') : text;
}

export function isLogObeyed(): boolean {
  const { GITHUB_ACTIONS, TF_BUILD, TEAMCITY_VERSION } = process.env;
  return Boolean(GITHUB_ACTIONS || TF_BUILD || TEAMCITY_VERSION);
}
