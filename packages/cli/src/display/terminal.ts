import { plainText } from '@ralph/core/internal';

/** Whatever tools and agents put into a text, the terminal only shows it. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

/** JSON escapes the other control characters itself. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${json}\n`);
}

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** The runner of GitHub Actions obeys a line that starts with `::`. */
function harmless(text: string): string {
  return process.env.GITHUB_ACTIONS ? plainText(text).replace(/^([^\S\n]*)::/gm, '$1: :') : plainText(text);
}
