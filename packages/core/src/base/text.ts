import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { distance } from 'fastest-levenshtein';

/** Text as editors and PowerShell save it: UTF-8 or UTF-16, told apart by the byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
}

/** Drops whatever a terminal would obey rather than show. Line feeds and tabs stay. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r+\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');
}

export function oneLine(text: string, length = 200): string {
  const line = plainText(text.slice(0, length * 8))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1)}…` : line;
}

/** Keeps both ends of a long text: tools put the cause first or the summary last. */
export function excerpt(text: string, length = 4000): string {
  const half = Math.floor(length / 2);
  const cut = `\n[… ${text.length - length} characters left out …]\n`;
  return plainText(text.length > length ? text.slice(0, half) + cut + text.slice(-half) : text).trim();
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few items, then how many are left out. */
export function some(items: readonly string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `… and ${items.length - most} more`] : [...items];
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

export function slug(text: string, length: number): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, length)
    .replace(/-$/, '');
}

export function digest(content: string | Uint8Array, length = 16): string {
  return createHash('sha1').update(content).digest('hex').slice(0, length);
}

/** Undefined for text that is not JSON; callers validate the rest. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The candidate that `word` is most likely a slip for. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[-_ ]/g, '');
  const [best] = candidates
    .map((candidate) => ({ candidate, distance: distance(bare(word).slice(0, 80), bare(candidate)) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.max(2, word.length / 4) ? best.candidate : undefined;
}

/** Without the noise that sums of binary fractions gather: 0.3, not 0.30000000000000004. */
export function rounded(value: number): number {
  return Number(value.toPrecision(12));
}

/** One word to this platform's shell, in a command that Ralph runs or that the user may paste. */
export function shellWord(word: string): string {
  if (process.platform === 'win32')
    return /^(?!@)[\p{L}\p{N}_./\\+=:@-]+$/u.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\p{L}\p{N}_./+=:@-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
