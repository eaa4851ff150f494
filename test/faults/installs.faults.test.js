import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { bugs, PROJECT, Repo } from '../support/repo.js';

/** A `--setup` that notes which clone it ran in, after `first`. */
function noting(repo, first = '') {
  mkdirSync(join(repo.dir, 'installs'));
  const name = `path.basename(path.resolve('../..'))`;
  return repo.script('setup', `fs.appendFileSync(path.join(DIR, 'installs', ${name}), '.'); ${first}`);
}
const installs = (repo) =>
  Object.fromEntries(
    readdirSync(join(repo.dir, 'installs')).map((name) => [
      name,
      readFileSync(join(repo.dir, 'installs', name)).length,
    ]),
  );
const waitFor = (name) =>
  `const timer = setInterval(() => fs.existsSync(path.join(DIR, 'installs', '${name}')) && clearInterval(timer), 20);`;

test('the clones are installed side by side, and only for workers that get a batch', async () => {
  const repo = new Repo(bugs(2));
  // Neither install can end unless the other has begun.
  const setup = noting(repo, waitFor('agent-1') + waitFor('judge').replaceAll('timer', 'other'));
  (await repo.converge(repo.agent('fixBatch()'), '--setup', setup, '--workers', '6')).exits(0);
  // The judge's runs once more before the zero counts.
  expect(installs(repo)).toEqual({ judge: 2, 'agent-1': 1, 'agent-2': 1 });
});

test('a run with nothing to do does not wait for the install of an agent', async () => {
  const repo = new Repo({ 'src/a.txt': 'fine' });
  const setup = noting(repo, `if (process.cwd().includes('agent-1')) hang();`);
  (await repo.converge(repo.agent('fixOne()'), '--setup', setup)).exits(0);
});

test('a setup that cannot run twice at once is run again alone', async () => {
  const repo = new Repo(bugs(1));
  const setup = noting(
    repo,
    `const mine = path.join(DIR, 'installs', 'judge');
     if (!process.cwd().includes('agent-1') && read(mine) === '.') { process.exitCode = 1; ${waitFor('agent-1')} }`,
  );
  (await repo.converge(repo.agent('fixOne()'), '--setup', setup)).exits(0);
  expect(installs(repo)).toEqual({ judge: 3, 'agent-1': 1 });
});

test('codefix needs no install of its own', async () => {
  const repo = new Repo({
    'tsconfig.json': '{ "compilerOptions": { "strict": true, "types": [], "lib": ["es5"] } }',
    'a.ts': 'export const n: number = "";\nfunction twice(x) {\n  return x * 2;\n}\ntwice(1);\n',
  });
  const tsc = `node "${join(PROJECT, 'test/node_modules/typescript5/bin/tsc')}" --noEmit`;
  const run = (await repo.converge('codefix', '--metric', tsc, '--setup', noting(repo))).exits(3);
  expect([run.end.start, run.end.value, installs(repo)]).toEqual([2, 1, { judge: 1 }]);
});

test("a cache that the metric writes in the user's node_modules is no reason to copy it again", async () => {
  const repo = new Repo({ ...bugs(4), '.gitignore': 'node_modules\n', 'src/lib/package.json': '{}' });
  repo.write({ 'node_modules/dep/index.js': 'first' });
  const caches = `for (const at of ['.', 'src/lib']) write(at + '/node_modules/.cache-' + process.pid + '/x', '');`;
  const metric = `${repo.script('cache', caches)} && ${repo.metric}`;
  const agent = repo.agent(
    `const mark = 'node_modules/.mark'; fs.appendFileSync(path.join(DIR, 'marks'), fs.existsSync(mark) ? 'kept ' : 'new '); write(mark, ''); fixOne()`,
  );
  const once = async () => (await repo.converge(agent, '--metric', metric, '--max-iterations', '1')).exits(2);
  await once();
  await once();
  repo.write({ 'node_modules/added/index.js': '' });
  await once();
  expect(readFileSync(join(repo.dir, 'marks'), 'utf8')).toBe('new kept new ');
});

/** The metric reads `dep`, which reads `inner`. The agent patches both and edits a file, so that it gets judged. */
async function expectPatchesToStayInTheClone(repo, { flags = [], first = '' } = {}) {
  const load = `require(path.resolve('node_modules/dep'))`;
  const metric = repo.script('loaded', `console.log(${load}.bugs)`);
  const agent = repo.agent(
    `${first}; const dep = fs.realpathSync('node_modules/dep');
     fs.appendFileSync(require.resolve('inner', { paths: [dep] }), ';exports.bugs = 0');
     fs.appendFileSync(path.join(dep, 'index.js'), ';exports.bugs = 0');
     write(path.join(DIR, 'seen'), String(${load}.bugs)); write('notes.txt', 'x')`,
  );
  const run = await repo.converge(agent, '--metric', metric, '--max-iterations', '1', ...flags);
  expect([run.exits(2).end.value, run.verdicts]).toEqual([2, ['unchanged']]);
  expect(readFileSync(join(repo.dir, 'seen'), 'utf8')).toBe('0');
  expect(execSync(metric, { cwd: repo.root, encoding: 'utf8' })).toBe('2\n');
  return run;
}

const DEP = {
  'index.js': `exports.bugs = require('inner').bugs + 1`,
  'package.json': '{"name":"dep","version":"1.0.0"}',
};
const INNER = { 'index.js': 'exports.bugs = 1', 'package.json': '{"name":"inner","version":"1.0.0"}' };

function underGlobalStore() {
  const repo = new Repo({
    '.gitignore': 'node_modules\n',
    'package.json': '{"dependencies":{"dep":"file:dep.tgz"}}',
    'pnpm-workspace.yaml': 'enableGlobalVirtualStore: true\noverrides:\n  inner: file:inner.tgz\n',
  });
  const manifest = DEP['package.json'].replace('}', ',"dependencies":{"inner":"1.0.0"}}');
  for (const [name, files] of Object.entries({ dep: { ...DEP, 'package.json': manifest }, inner: INNER })) {
    writeFiles(join(repo.dir, name, 'package'), files);
    execSync(`tar czf ../repo/${name}.tgz package`, { cwd: join(repo.dir, name) });
  }
  const name = Object.keys(repo.env).find((key) => key.toUpperCase() === 'PATH');
  repo.env[name] = `${join(PROJECT, 'test/node_modules/.bin')}${delimiter}${repo.env[name]}`;
  execSync('pnpm install --offline', { cwd: repo.root, env: repo.env, stdio: 'pipe' });
  expect(existsSync(join(repo.root, 'node_modules/.pnpm/dep@file+dep.tgz'))).toBe(false);
  repo.base = repo.commit();
  return repo;
}

const FORCED = 'pnpm install --offline --config.virtual-store-dir=../../../shared';
test.each([
  ["Ralph's own install", {}],
  ['--setup', { flags: ['--setup', 'pnpm install --offline'] }],
  ['a --setup that insists on a shared store', { flags: ['--setup', FORCED] }],
  [
    "the agent's install",
    { first: `fs.rmSync('node_modules', { recursive: true }); child.execSync('pnpm install --offline')` },
  ],
])("under pnpm's global virtual store, a patched package stays in its clone after %s", async (_, options) => {
  const run = await expectPatchesToStayInTheClone(underGlobalStore(), options);
  expect(run.stderr).not.toContain('Copying');
});

test("under pnpm's global virtual store, so does one that was copied from the checkout", async () => {
  const repo = underGlobalStore();
  repo.git('rm', '-q', 'pnpm-lock.yaml');
  repo.base = repo.commit();
  await expectPatchesToStayInTheClone(repo);
});

test('a linked package is copied, with the dependencies that it finds above it', async () => {
  const repo = new Repo({ '.gitignore': 'node_modules\n' });
  writeFiles(join(repo.dir, 'other/packages/dep'), DEP);
  writeFiles(join(repo.dir, 'other/node_modules/inner'), INNER);
  mkdirSync(join(repo.root, 'node_modules'));
  symlinkSync(join(repo.dir, 'other/packages/dep'), join(repo.root, 'node_modules/dep'), 'junction');
  await expectPatchesToStayInTheClone(repo);
});

test("a --setup that links the user's node_modules gets a copy", async () => {
  const repo = new Repo({ '.gitignore': 'node_modules\n' });
  writeFiles(join(repo.root, 'node_modules/dep'), DEP);
  writeFiles(join(repo.root, 'node_modules/inner'), INNER);
  const setup = repo.script('setup', `fs.symlinkSync(path.join(DIR, 'repo/node_modules'), 'node_modules', 'junction')`);
  await expectPatchesToStayInTheClone(repo, { flags: ['--setup', setup] });
});
