import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect } from 'vitest';
import { CLI, PROJECT } from '../support/repo.js';

/** The code blocks of a page under docs/, each with its `lang` and `value`. */
export function codeBlocks(page) {
  const { children } = fromMarkdown(readFileSync(join(PROJECT, 'docs', page), 'utf8'));
  return children.filter(({ type }) => type === 'code');
}

/**
 * Types the page's `sh` blocks into a shell, in order, and expects the `text` blocks after each in what it prints.
 * A command must succeed, or end as a stalled run does. `prelude` goes before each block. Gives the last folder.
 */
export async function follow(page, { cwd, env, prelude = '' }) {
  let output = '';
  for (const { lang, value } of codeBlocks(page)) {
    if (lang === 'text') expectShown(value, output);
    if (lang !== 'sh') continue;
    const script = ['exec 2>&1', 'set -e', 'ralph() { node "$CLI" "$@" || [ $? = 3 ]; }', prelude, value, 'pwd >&3'];
    const stdio = ['ignore', 'pipe', 'ignore', 'pipe'];
    const shell = spawn('sh', ['-c', script.join('\n')], { cwd, env: { ...env, CLI }, stdio, timeout: 170_000 });
    const [printed, folder, [status]] = await Promise.all([
      textOf(shell.stdout),
      textOf(shell.stdio[3]),
      once(shell, 'exit'),
    ]);
    expect(status, `${value}\n${printed}`).toBe(0);
    [output, cwd] = [printed, folder.trim()];
  }
  return cwd;
}

/** Each line must be one of the output's, in order. `…` stands for any text, and times and spacing may differ. */
export function expectShown(shown, output) {
  const linesOf = (text) =>
    text
      .replace(/\b(\d+m )?[\d.]+m?s\b/g, 'TIME')
      .split('\n')
      .map((line) => line.trim().replace(/ +/g, ' '));
  let rest = linesOf(output);
  for (const line of linesOf(shown).filter((each) => each && each !== '…')) {
    const pattern = new RegExp(`^${line.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll('…', '.*')}$`);
    const at = rest.findIndex((each) => pattern.test(each));
    expect(at, `The page shows\n${line}\nbut the output is\n${output}`).not.toBe(-1);
    rest = rest.slice(at + 1);
  }
}
