import { resolve } from 'node:path';
import type { Finding } from '@ralph/core';
import { excerpt, isInside, pathFrom } from '@ralph/core/base';
import { type Repository, redactor } from '@ralph/core/internal';

/**
 * A workflow command that makes GitHub Actions mark the finding's line. It must be written as it is: `print` defuses
 * such lines.
 */
export function annotation({ root, cwd }: Repository, { file, line, column, code, message }: Finding): string {
  const path = resolve(cwd, file);
  const place = file && isInside(root, path) ? { file: pathFrom(root, path), line, col: line && column } : {};
  const properties = Object.entries({ ...place, title: `ralph ratchet ${code}`.trim() })
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::error ${properties.join(',')}::${escaped(message)}\n`;
}

function escaped(text: string): string {
  return excerpt(redactor()(text), 2000).replace(/[%\r\n]/g, encodeURIComponent);
}
