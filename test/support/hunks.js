import { spawnSync } from 'node:child_process';
import { temporaryFolder } from './folder.js';

/** A change of a text file, with git's hunks, as the judge gives it to guards. */
export function changeOf({ path, oldPath = path, before, after }) {
  const cwd = temporaryFolder({ before: before ?? '', after: after ?? '' });
  const diff = ['diff', '--no-index', '--no-ext-diff', '-U0', '--ignore-cr-at-eol', '--text', 'before', 'after'];
  const { stdout } = spawnSync('git', diff, { cwd, encoding: 'utf8', maxBuffer: Infinity });
  const side = (text = '', first = '', count = '1') => {
    const start = Number(first) + Number(count === '0');
    return { start, lines: text.split(/(?<=\n)/).slice(start - 1, start - 1 + Number(count)) };
  };
  const hunks = [...stdout.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(([, a, b, c, d]) => ({
    before: side(before, a, b),
    after: side(after, c, d),
  }));
  return { path, oldPath, before, after, kind: 'text', hunks };
}
