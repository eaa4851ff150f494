import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, nextChange } from '../../packages/cli/src/watch/changes.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { bugs, Repo, until } from '../support/repo.js';

const doTask = (file) =>
  `const [{ message }] = batch(); write(message + '.txt', 'done'); write('${file}', read('${file}').replace('[ ]', '[x]'));`;

/** `idle(n)` waits until it has come to rest for the nth time, and gives the number of runs so far. */
function watching(repo, ...flags) {
  const child = repo.start(['watch', '--output', 'json', ...flags]);
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (seen[name] += data));
  const idle = async (times) => {
    await until(() => child.exitCode !== null || seen.stderr.split('Watching ').length > times);
    expect(child.exitCode, seen.stderr).toBe(null);
    return seen.stdout.split('"type":"start"').length - 1;
  };
  return { child, seen, idle };
}

test('the current plan runs again when it is edited, but not when --apply ticks it', async () => {
  const plan = '.ralph/plans/one.md';
  const repo = new Repo({ [plan]: '- [ ] first\n', '.ralph/current': plan });
  const { child, idle } = watching(repo, '--agent', repo.agent(doTask(plan)), '--apply');
  expect(await idle(1)).toBe(1);
  expect(repo.read(plan)).toBe('- [x] first\n');
  repo.write({ [plan]: '- [x] first\n- [ ] second\n' });
  expect(await idle(2)).toBe(2);
  expect(repo.read('second.txt')).toBe('done');
  child.kill('SIGINT');
  if (process.platform !== 'win32') (await child.done).exits(130);
});

test('a change to the spec during a run is not lost, and gives what was parked a new chance', async () => {
  const repo = new Repo({ 'SPEC.md': 'Vague.\n', 'IMPLEMENTATION_PLAN.md': '- [ ] first\n' });
  const agent = repo.agent(`if (prompt().includes('Precise.')) { ${doTask('IMPLEMENTATION_PLAN.md')} return; }
    write(path.join(DIR, 'repo/SPEC.md'), 'Precise.'); console.log('[[RALPH:BLOCKED:unclear]]')`);
  const { idle, seen } = watching(repo, '--agent', agent);
  expect(await idle(1)).toBe(2);
  expect(seen.stdout).toMatch(/"status":"stalled"[^]*"status":"converged"/);
});

test('a bad config is reported, and watching goes on', async () => {
  const repo = new Repo({ ...bugs(1), '.ralph/config.toml': 'metric = ' });
  const { idle, seen } = watching(repo, '--agent', repo.agent('fixAll()'));
  expect(await idle(1)).toBe(0);
  expect(seen.stderr).toContain('config.toml:1');
  repo.write({ '.ralph/config.toml': `metric = ${JSON.stringify(repo.metric)}` });
  expect(await idle(2)).toBe(1);
});

test('what only other flags can mend ends it at once', async () => {
  const repo = new Repo();
  expect((await repo.ralph(['watch'])).exits(1).stderr).toContain('Say what must reach zero');
  expect((await repo.ralph(['watch', '--max-time', '5'])).exits(1).stderr).toContain('--max-time');
});

test.each([
  [
    'a burst of writes',
    { 'plan.md': 'old', 'spec.md': 'old' },
    (write) => ['1', '2'].forEach((text) => write({ 'plan.md': text, 'spec.md': text })),
    ['plan.md', 'spec.md'],
  ],
  [
    'a save by rename',
    { 'plan.md': 'old', 'plan.md~': 'new' },
    (_, root) => renameSync(join(root, 'plan.md~'), join(root, 'plan.md')),
    ['plan.md'],
  ],
  ['a file in a new folder', {}, (write) => write({ 'a/b/plan.md': 'new' }), ['a/b/plan.md']],
  [
    'a folder that is replaced',
    { 'a/plan.md': 'old' },
    (write) => [{ a: null }, { 'a/plan.md': 'new' }].forEach(write),
    ['a/plan.md'],
  ],
])('%s is one change', async (_, files, edit, names) => {
  const root = temporaryFolder(files);
  const paths = names.map((name) => join(root, name));
  const onIdle = () => edit((written) => writeFiles(root, written), root);
  expect(await nextChange(contentsOf(paths), root, AbortSignal.timeout(60_000), onIdle)).toEqual(paths);
});
