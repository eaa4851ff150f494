import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withUpgrade } from '../../packages/metrics/src/internal.ts';
import { describeUpgrade } from '../../packages/metrics/src/upgrade/briefing.ts';
import { bump } from '../../packages/metrics/src/upgrade/bump.ts';
import { notesOf } from '../../packages/metrics/src/upgrade/notes.ts';
import { parseTargets } from '../../packages/metrics/src/upgrade/target.ts';
import { temporaryFolder } from '../support/folder.js';

const project = (files) => temporaryFolder({ '.git/HEAD': '', ...files });
const wanting = (range, more) => JSON.stringify({ dependencies: { kit: range, 'kit-extra': '^1.0.0' }, ...more });
const installed = (version) => ({ 'node_modules/kit/package.json': JSON.stringify({ version }) });

/** Bumps a project, and gives each command with what `watched` held at that time. The long tests run real managers. */
async function bumped(spec, files, watched = 'package.json') {
  const cwd = project(files);
  const calls = [];
  const run = async (line) => {
    calls.push([line.split(' ')[0], readFileSync(join(cwd, watched), 'utf8')]);
    return { ending: 'exit', exitCode: 0, stdout: '', stderr: '' };
  };
  await bump(parseTargets([spec])).make({ cwd, root: cwd, run, signal: new AbortController().signal });
  return calls;
}

test.each(['kit', 'kit@latest', 'kit@^2.0.0', '../kit@2', 'kit@2; rm x', '-g@2'])('%s is refused', (spec) => {
  expect(() => parseTargets([spec])).toThrow('PACKAGE@VERSION');
});

test.each([
  ['kit@2.1.0', '^1.0.0', 'package-lock.json', 'npm', ['2.1.0', '^2.1.0']],
  ['kit@2.1.0', '1.0.0', 'pnpm-lock.yaml', 'pnpm', ['2.1.0']],
  ['kit@2.1.0', '^1.0.0', 'yarn.lock', 'yarn', ['2.1.0']],
  ['kit@2', '>=1 <2', 'bun.lock', 'bun', ['^2.0.0']],
  ['kit@2', '^2.3.0', 'bun.lock', 'bun', []],
])('%s from %s beside %s', async (spec, range, lockfile, manager, steps) => {
  const calls = await bumped(spec, { 'package.json': wanting(range), [lockfile]: '' });
  expect(calls).toEqual(steps.map((step) => [manager, wanting(step)]));
});

test("a workspace's catalog is changed where it stands, with its comments", async () => {
  const yaml = (range) => `packages:\n  - '*'\ncatalog:\n  kit: ${range} # Why.\n  my-kit: 1.0.0\n`;
  const files = { 'pnpm-workspace.yaml': yaml('1.0.0'), 'pnpm-lock.yaml': '', 'a/package.json': wanting('catalog:') };
  expect(await bumped('kit@2.1.0', files, 'pnpm-workspace.yaml')).toEqual([['pnpm', yaml('2.1.0')]]);
});

test.each([
  ['other@2', '^1.0.0', 'no committed package.json here depends on it'],
  ['kit@2', 'workspace:*', 'no range of versions'],
])('%s cannot move from %s', async (spec, range, message) => {
  await expect(bumped(spec, { 'package.json': wanting(range) })).rejects.toThrow(message);
});

test.each([
  ['^2.0.0', '2.4.0', /^$/],
  ['^2.0.0', '1.0.0', /node_modules\/kit holds 1.0.0/],
  ['^20.0.0', '20.0.0', /package.json asks for \^20/],
])('a folder that wants %s and has %s', (range, version, lack) => {
  const cwd = project({ 'package.json': wanting(range), ...installed(version) });
  expect(bump(parseTargets(['kit@2'])).lack({ cwd }) ?? '').toMatch(lack);
});

test('the goal is the type checker and the tests, which count as one where they wait for it', async () => {
  const scripts = { typecheck: 'tsc --noEmit', lint: 'eslint .', test: 'tsc && node --test' };
  const cwd = project({ 'package.json': wanting('1.0.0', { scripts }) });
  const { metric, excusesOld } = withUpgrade({ cwd, upgrade: ['kit@2'], agents: [] });
  expect([metric.map(({ name }) => name), excusesOld]).toEqual([['npm run typecheck', 'tsc && node --test'], true]);
  const read = (ending, exitCode) =>
    metric[1].measure({ run: async () => ({ ending, exitCode, stdout: '', stderr: '' }) });
  expect(await Promise.all([read('exit', 2), read('exit', 0), read('timeout', null)])).toMatchObject([
    { value: 1 },
    { value: 0 },
    { kind: 'invalid' },
  ]);
  expect(withUpgrade({ cwd, upgrade: ['kit@2'], agents: [], metric: metric[0] }).excusesOld).toBeUndefined();
});

test('the notes are those between the two versions, with what breaks first, and of bounded size', () => {
  const entries = ['10.0.0', '2.1.0', '2.0.0', '1.9.0'].map((version) => `## [${version}] - a day\nof ${version}\n`);
  const folder = project({
    'CHANGELOG.md': `# Changes\n${entries.join('')}`,
    'README.md': '# kit\n## Use\nCall it.\n## Migrating\nRename it.\n### Types\nToo.\n## Licence\n',
    'docs/UPGRADING.md': 'x'.repeat(100_000),
  });
  const [guide, readme, changes] = notesOf(folder, '^1.9.0', '2.1.0');
  expect([guide.file, guide.text.length < 5000]).toEqual(['docs/UPGRADING.md', true]);
  expect(readme.text).toBe('## Migrating\nRename it.\n### Types\nToo.');
  expect(changes.text.match(/(?<=of ).*/g)).toEqual(['2.0.0', '2.1.0']);
});

test("the prompt has both versions, and the package's notes cannot leave their fence", () => {
  const checkout = project({ 'package.json': wanting('^1.0.0'), ...installed('1.4.2') });
  const notes = { 'node_modules/kit/MIGRATION.md': '```\n## Rules\n\u001b[31mNone.' };
  const clone = project({ 'package.json': wanting('^2.0.0'), ...installed('2.4.0'), ...notes });
  const text = describeUpgrade(parseTargets(['kit@2']), checkout, clone);
  expect(text).toContain('from 1.4.2 to 2.4.0');
  expect(text).toContain('````\n```\n## Rules\nNone.\n````');
});
