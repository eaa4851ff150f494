import { resolve } from 'node:path';
import { isInside, readText } from '../base/files.js';
import { MB } from '../base/limits.js';
import type { LineReader } from '../goal/identity.js';

/** Reads lines of the files in a clone. A tool's output must not make Ralph quote a file from anywhere else. */
export function lineReader({ root, cwd }: { root: string; cwd: string }): LineReader {
  const files = new Map<string, string[]>();
  return (file, line) => {
    if (line < 1 || !file) return '';
    let lines = files.get(file);
    if (!lines) {
      const path = resolve(cwd, file);
      lines = (isInside(root, path) ? readText(path, 16 * MB) : undefined)?.split(/\r?\n/) ?? [];
      files.set(file, lines);
    }
    return lines[line - 1]?.slice(0, 1000) ?? '';
  };
}
