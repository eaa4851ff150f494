import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BRANCH, bugs, Repo, until } from '../support/repo.js';

const changed = (repo) => repo.git('diff', '--name-only', 'main', BRANCH).split('\n');

test('a key is dropped from an attempt and shown nowhere, while a value that is committed or plain lands', async () => {
  const repo = new Repo({
    ...bugs(1),
    '.gitignore': 'local\n',
    'env.example': 'madeup-shared-default',
  }).withQuickMetric();
  repo.write({
    'local/.env': '# Mine\nexport PAY_KEY="madeup-carried-1"\nDEV_KEY=madeup-shared-default\nNODE_ENV=development\n',
  });
  const agent = repo.agent(`fixAll();
    write('carried.txt', 'madeup-carried-1');
    write('password.txt', 'madeup-in-url');
    write('shaped.txt', 'ghp_' + 'a1'.repeat(18));
    write('dump.bin', Buffer.concat([Buffer.alloc(99, Buffer.of(0, 255)), Buffer.from('madeup-carried-1')]));
    write('plain.txt', 'development madeup-shared-default');
    console.log('Summary: used madeup-carried-1');`);
  const env = { DATABASE_URL: 'postgres://app:madeup-in-url@db/x' };
  const run = await repo.ralph(repo.args(agent, '--carry', 'local'), { env });
  expect(run.exits(0).verdicts).toEqual(['salvaged']);
  expect(changed(repo)).toEqual(['plain.txt', 'src/f10.txt']);
  expect(run.stdout + repo.git('log', BRANCH)).not.toContain('madeup-carried');
});

test("a carried key is kept from the agent's prompt, and from a later command that shows a rejected attempt", async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': '.env\n' });
  repo.write({ '.env': 'PAY_KEY=madeup-carried-1\n' });
  const metric = repo.script('leaky', `console.log('src/f10.txt:2: refused ' + read('.env')); process.exitCode = 1;`);
  const agent = repo.agent(
    `write(path.join(DIR, 'seen'), prompt() + JSON.stringify(batch())); write('copy.txt', read('.env'));`,
  );
  await repo.converge(agent, '--metric', metric, '--carry', '.env', '--max-iterations', '1');
  const report = (await repo.ralph(['report', '--out', join(repo.dir, 'report.html')])).exits(0);
  for (const text of ['seen', 'report.html'].map((name) => readFileSync(join(repo.dir, name), 'utf8'))) {
    expect(text).toContain('[redacted]');
    expect(text + report.stdout).not.toContain('madeup-carried');
  }
});

test('workflows and hooks are protected unless --allow-edit names them, and --signoff signs off', async () => {
  const repo = new Repo({ ...bugs(1), 'package.json': '{}' }).withQuickMetric();
  repo.git('config', 'core.hooksPath', 'tools/hooks');
  const agent = repo.agent(`fixAll();
    for (const file of ['.github/workflows/a.yml', '.github/workflows/b.yml', 'tools/hooks/pre-push']) write(file, file);
    write('package.json', '{ "simple-git-hooks": { "pre-commit": "true" } }');`);
  (await repo.converge(agent, '--allow-edit', '.github/workflows/b.yml', '--signoff')).exits(0);
  expect(changed(repo)).toEqual(['.github/workflows/b.yml', 'src/f10.txt']);
  expect(repo.git('log', '-1', '--format=%(trailers)', BRANCH)).toMatch(
    /^Ralph-Metric: [^]*\nSigned-off-by: Dev <dev@example.com>$/,
  );
});

test('damaged state stops a run and is left as it is', async () => {
  const repo = new Repo(bugs(2)).withQuickMetric();
  const agent = repo.agent('fixOne()');
  (await repo.converge(agent, '--max-iterations', '1')).exits(2);
  const folder = join(repo.root, '.git/ralph/branches');
  const file = join(folder, readdirSync(folder)[0]);
  truncateSync(file, 0);
  expect((await repo.converge(agent)).exits(1).stderr).toMatch(/is damaged[^]*delete it/);
  expect([repo.calls, readFileSync(file, 'utf8')]).toEqual([1, '']);
});

test("clean saves a killed run's edits before it removes the clones", async () => {
  const repo = new Repo(bugs(1)).withQuickMetric();
  const agent = repo.script('agent', `write('unsaved.txt', 'work'); write(path.join(DIR, 'calls'), '.'); hang();`);
  const child = repo.start(repo.args(agent));
  await until(() => repo.calls === 1);
  child.kill('SIGKILL');
  await child.done;
  expect((await repo.ralph(['clean'])).exits(0).stdout).toMatch(/Removed 1 set[^]*saved as refs\/ralph\/attempts/);
  expect(repo.saved('unsaved.txt')).toBe(true);
});
