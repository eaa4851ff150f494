import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { PROJECT, Repo } from '../support/repo.js';
import { codeBlocks, expectShown } from './page.js';

const blocks = codeBlocks('guides/extending.md');
const script = blocks.flatMap(({ lang, value }) => (lang === 'js' ? value : [])).join('\n');

function run(code) {
  const repo = new Repo({ 'a.md': 'See http://example.com/a.\n', 'docs/b.md': '# B\n\n<http://example.com/b>\n' });
  writeFiles(repo.dir, { 'links.mjs': code });
  mkdirSync(join(repo.dir, 'node_modules'));
  symlinkSync(PROJECT, join(repo.dir, 'node_modules', 'ralph-converge'), 'junction');
  const options = { cwd: repo.root, env: repo.env, encoding: 'utf8' };
  return execFileSync(process.execPath, [join(repo.dir, 'links.mjs')], options);
}

test("the guide's metric, guard and agent make a script that converges", () => {
  expectShown(blocks.find(({ lang }) => lang === 'text').value, run(script));
});

test("the guide's guard refuses an agent that deletes the links", () => {
  const deleting = script.replace("'http://', 'https://'", "'http://', ''").replace('agents:', 'maxIterations: 1, $&');
  expect(run(deleting)).toMatch(/^rejected a\.md: A link is gone\. Instead: Change only its scheme\.[^]*limit: 2 -> 2/);
});
