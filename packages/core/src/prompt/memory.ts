import { plainText } from '../base/text.js';

export const MEMORY_LINES = 50;
const LINE_LENGTH = 400;

/**
 * The memory after an agent turned `given` into `returned`, while other workers may have made it `current`. Over the
 * cap, the oldest lines go.
 */
export function mergeMemory(given: string, returned: string, current: string): string {
  const own = linesOf(returned);
  const [known, now] = [new Set(linesOf(given)), linesOf(current)];
  const standing = new Set(now);
  const merged = [
    ...now.filter((line) => !known.has(line)),
    ...own.filter((line) => standing.has(line) || !known.has(line)),
  ];
  return [...new Set(merged)]
    .slice(-MEMORY_LINES)
    .map((line) => `${line}\n`)
    .join('');
}

function linesOf(text: string): string[] {
  return plainText(text)
    .split('\n')
    .map((line) => line.slice(0, LINE_LENGTH).trimEnd())
    .filter(Boolean);
}
