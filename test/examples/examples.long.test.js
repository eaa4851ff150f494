import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS_PATH } from '../support/readings.js';
import { PROJECT, Repo } from '../support/repo.js';

const EDIT = 'const edit = (file, from, to) => write(file, read(file).replace(from, to));';

function copyOf(name) {
  const repo = new Repo({ 'README.md': '' });
  cpSync(join(PROJECT, 'examples', name), repo.root, { recursive: true });
  repo.base = repo.commit();
  const path = Object.keys(repo.env).find((key) => /^path$/i.test(key));
  Object.assign(repo.env, { [path]: TOOLS_PATH, npm_config_update_notifier: 'false' });
  return repo;
}

/** The command that the example's README gives, with a scripted agent. */
function runAsTold(repo, steps, ...flags) {
  const [, line] = /^ralph (converge .*)$/m.exec(repo.read('README.md'));
  const args = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  const agent = repo.agent(...steps.map((step) => `${EDIT} ${step}`));
  return repo.ralph([...args, ...flags, '--agent', agent, '--output', 'json']);
}

test('failing tests: a skipped test is rejected, and the fixes are kept', async () => {
  const run = await runAsTold(copyOf('failing-tests'), [
    `edit('test/price.test.js', "test('a week", "test.skip('a week")`,
    `edit('src/price.js', '> 7', '>= 7'); edit('src/stay.js', ' + 1', ''); edit('src/stay.js', /<=/g, '<')`,
  ]);
  expect(run.exits(0).end).toMatchObject({ start: 3, value: 0 });
  expect(run.verdicts).toEqual(['guard', 'kept']);
});

test("lint: ESLint's fixes go first, a suppression is rejected, and the agent does the rest", async () => {
  const repo = copyOf('lint');
  // ESLint is this project's own, from PATH, so that nothing is installed.
  repo.commit({ 'README.md': repo.read('README.md').replace('npx eslint', 'eslint') });
  const steps = [
    `if (read(path.join(DIR, 'calls')).length === 1) edit('src/stock.js', /^/, '/* eslint-disable */\\n');
     else { edit('src/stock.js', '== 0', '=== 0'); edit('src/reorder.js', /const SAFETY.*\\n/, ''); }`,
  ];
  const run = await runAsTold(repo, steps, '--agent', 'codefix');
  expect(run.exits(0).end).toMatchObject({ start: 5, value: 0 });
  expect(run.iterations.map(({ before, outcome, reason }) => `${before} ${reason ?? outcome}`)).toEqual([
    '5 kept',
    '2 guard',
    '2 kept',
  ]);
});

test('a plan: a tick without the work is rejected, and each task is a commit', async () => {
  const repo = copyOf('plan');
  const tick = `edit('plan.md', '[ ]', '[x]');`;
  const tested = (file, name, call, expected) =>
    `write('test/${file}.test.js', ${JSON.stringify(
      `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { ${name} } from '../src/slug.js';\n\ntest('${file}', () => assert.equal(${name}(${call}), '${expected}'));\n`,
    )});`;
  const unique = `export function uniqueSlug(title, taken) {
    let name = slug(title);
    for (let count = 2; taken.includes(name); count++) name = slug(title) + '-' + count;
    return name;
  }\n`;
  const run = await runAsTold(repo, [
    tick,
    `edit('src/slug.js', '.toLowerCase()', ".normalize('NFD').replace(/[\\\\u0300-\\\\u036f]/g, '').toLowerCase()");
     ${tested('accents', 'slug', "'Café'", 'cafe')} ${tick}`,
    `fs.appendFileSync('src/slug.js', ${JSON.stringify(unique)});
     ${tested('unique', 'uniqueSlug', "'News', ['news']", 'news-2')} ${tick}`,
  ]);
  expect(run.exits(0).iterations.map(({ outcome }) => outcome)).toEqual(['rejected', 'kept', 'kept']);
  expect(repo.commits(run.end.branch)).toHaveLength(2);
});

test('a custom metric and guard: copied English and lost placeholders are rejected', () => {
  const repo = copyOf('custom');
  const german = (items) => `write('locales/de.json', JSON.stringify({
    'cart.title': 'Ihr Warenkorb', 'cart.empty': 'Ihr Warenkorb ist leer', 'cart.items': '${items}', 'order.thanks': 'Danke, {name}!' }))`;
  const agent = repo.agent(
    `write('locales/de.json', read('locales/en.json'))`,
    german('Artikel'),
    german('{count} Artikel'),
  );
  const [, script] = /^node "\$RALPH\/(.*)"$/m.exec(readFileSync(join(repo.root, 'README.md'), 'utf8'));
  const run = spawnSync(process.execPath, [join(PROJECT, script), agent], {
    cwd: repo.root,
    env: repo.env,
    encoding: 'utf8',
  });
  expect(run.stderr).toBe('');
  expect(run.stdout).toMatch(/^rejected.*still in English.*^rejected.*placeholders.*^kept.*^converged: 3 -> 0/ms);
  expect(repo.git('show', 'ralph/german:locales/de.json')).toContain('{count} Artikel');
});
