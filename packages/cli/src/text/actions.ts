// How a step speaks to GitHub Actions.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { excerpt, isInside, pathFrom } from '@ralph/core/base';
import { type Repository, redactor } from '@ralph/core/internal';

/** GitHub drops a summary of over 1 MiB, and a character may take three bytes. */
export const SUMMARY_CHARACTERS = 300_000;

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  /** From the working folder. */
  file: string;
  line?: number | undefined;
  column?: number | undefined;
  title: string;
  message: string;
}

/** A workflow command that marks a line. It must be written as it is: `print` defuses such lines. */
export function annotation(
  { root, cwd }: Repository,
  { level, file, line, column, title, message }: Annotation,
): string {
  const path = resolve(cwd, file);
  const place = file && isInside(root, path) ? { file: pathFrom(root, path), line, col: line && column } : {};
  const properties = Object.entries({ ...place, title })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level} ${properties.join(',')}::${escaped(message)}\n`;
}

export function setOutputs(outputs: Record<string, string | number | null | undefined>): void {
  const lines = Object.entries(outputs).map(([name, value]) => {
    // A value with a line break must not be able to set another output.
    const [text, end] = [String(value ?? ''), randomUUID()];
    return /[\r\n]/.test(text) ? `${name}<<${end}\n${text}\n${end}\n` : `${name}=${text}\n`;
  });
  if (process.env.GITHUB_OUTPUT) appendFileSync(process.env.GITHUB_OUTPUT, lines.join(''));
}

function escaped(text: string): string {
  return excerpt(redactor()(text), 2000).replace(/[%\r\n]/g, encodeURIComponent);
}

/** GitHub shows no more of each level for a step, and drops the rest without a word. */
const MOST_PER_LEVEL = 10;

/** `list` is where the rest can be read. */
export function withinLimit(all: Annotation[], list: string): Annotation[] {
  const last = all[MOST_PER_LEVEL];
  if (!last) return all;
  const shown = all.slice(0, MOST_PER_LEVEL - 1);
  const message = `${list} lists ${all.length - shown.length} more.`;
  return [...shown, { level: last.level, file: '', title: 'ralph', message }];
}
