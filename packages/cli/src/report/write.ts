import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '@ralph/core/base';
import { badInput } from '../base/errors.js';

export function isMarkdown(file: string): boolean {
  return /\.(md|markdown)$/i.test(file);
}

/** Gives the absolute path. */
export function writeReport(file: string, text: string): string {
  const path = resolve(file);
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Not by a rename, which would replace a link or a device instead of writing to it.
    writeFileSync(path, text);
    return path;
  } catch (cause) {
    const message = `Could not write the report to ${path}: ${messageOf(cause)}\nGive --out a file, such as report.html.`;
    throw badInput(message, { cause });
  }
}
