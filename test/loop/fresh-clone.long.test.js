// Whatever joins the checkout, the agent and the judge, a stranger who clones the result gets what Ralph reported.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { BRANCH, bugs, Repo } from '../support/repo.js';
import { lacks } from '../support/tools.js';

const sh = (command, cwd, env) => spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });

function must(command, cwd, env) {
  const { status, stdout, stderr } = sh(command, cwd, env);
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout.trim();
}

/** Runs to zero, and then installs, measures and checks a fresh clone of the result. */
async function expectTrueZero(repo, steps, { install = 'exit 0', check = 'exit 0', flags = [], env, strangers } = {}) {
  const before = repo.state();
  const run = (await repo.ralph(repo.args(repo.agent(...steps), '--check', check, ...flags), { env })).exits(0);
  repo.git('clone', '-q', '-b', BRANCH, '.', '../fresh');
  const there = [join(repo.dir, 'fresh'), { ...repo.env, ...strangers }];
  must(install, ...there);
  expect([run.end.value, must(repo.metric, ...there)]).toEqual([0, '']);
  must(check, ...there);
  expect(repo.state()).toEqual(before);
  return run;
}

const NPM = 'npm install --offline --no-audit --no-fund';
const generator = (target) =>
  `const fs = require('fs'), path = require('path'), root = process.env.INIT_CWD ?? '.';
   fs.mkdirSync(path.dirname(path.join(root, '${target}')), { recursive: true });
   fs.copyFileSync(path.join(root, 'schema.txt'), path.join(root, '${target}'));`;
const scripts = (name) => ({
  'package.json': JSON.stringify({ name: 'app', scripts: { [name]: 'node generate.cjs' } }),
});

/** The metric reports each field that `uses.txt` names and the generated `target` lacks. */
function generating(target, files, install) {
  const repo = new Repo({
    '.gitignore': 'node_modules\nbuilt\n',
    'schema.txt': 'id\nname\n',
    'uses.txt': 'name\nemial\n',
    'generate.cjs': generator(target),
    ...files,
  });
  repo.metric = repo.script(
    'fields',
    `read('uses.txt').split('\\n').forEach((field, at) => {
       if (read('${target}').split('\\n').includes(field)) return;
       console.log('uses.txt:' + (at + 1) + ': no field ' + field); process.exitCode = 1;
     });`,
  );
  must(install, repo.root, repo.env);
  repo.git('add', '-A');
  repo.git('commit', '-q', '--allow-empty', '-m', 'install');
  repo.base = repo.git('rev-parse', 'HEAD');
  return repo;
}

const FIX = `write('uses.txt', 'name\\nid\\n');`;

describe('generated code', () => {
  const dependency = {
    'package.json': '{"name":"app","dependencies":{"orm":"file:orm"}}',
    '.npmrc': 'install-links=true\n',
    'orm/package.json': '{"name":"orm","version":"1.0.0","scripts":{"postinstall":"node generate.cjs"}}',
    'orm/generate.cjs': generator('node_modules/.orm/client'),
  };
  test.each([
    ['an install script', 'built/client', scripts('postinstall'), NPM],
    ['a script that rewrites a committed file', 'client.txt', scripts('prepare'), NPM],
    ["a dependency's script", 'node_modules/.orm/client', dependency, NPM],
    ['a script with no lockfile', 'node_modules/.orm/client', scripts('postinstall'), `${NPM} --no-package-lock`],
    ['--setup', 'built/client', {}, 'node generate.cjs'],
  ])('is made again by %s before a zero counts', async (name, target, files, install) => {
    const steps = [`${FIX} write('schema.txt', 'id\\ntitle\\n')`, `${FIX} write('schema.txt', 'id\\nname\\nage\\n')`];
    const flags = name === '--setup' ? ['--setup', install] : [];
    const run = await expectTrueZero(generating(target, files, install), steps, { install, flags });
    expect(run.iterations.map(({ after }) => after)).toEqual([1, 0]);
  });

  test('an attempt that breaks the generator is not measured on a copy of the packages', async () => {
    const repo = generating('built/client', scripts('postinstall'), NPM);
    const run = await expectTrueZero(repo, [`${FIX} fs.rmSync('schema.txt')`, FIX], { install: NPM });
    expect(run.iterations[0].detail).toContain('could not be installed');
  });

  test('does not outlast the attempt that it was made from', async () => {
    const repo = generating('built/client', { 'uses.txt': 'emial\nnmae\n' }, 'node generate.cjs');
    const check = repo.script('check', `process.exitCode = Number(!read('built/client').includes('name'))`);
    const steps = [
      `write('uses.txt', 'id\\nid\\n'); write('schema.txt', 'id\\n')`,
      `write('uses.txt', 'id\\nnmae\\n')`,
      FIX,
    ];
    const run = await expectTrueZero(repo, steps, {
      install: 'node generate.cjs',
      check,
      flags: ['--setup', 'node generate.cjs'],
    });
    expect(run.verdicts).toEqual(['check', 'kept', 'kept']);
  });

  test('is made again in the next run once the user has committed', async () => {
    const repo = generating('built/client', {}, 'node generate.cjs');
    const flags = ['--setup', 'node generate.cjs', '--max-iterations', '1'];
    (await repo.converge(repo.agent(''), ...flags)).exits(2);
    repo.commit({ 'schema.txt': 'id\n' });
    must('node generate.cjs', repo.root, repo.env);
    expect((await repo.converge(repo.agent(''), ...flags)).exits(2).end.start).toBe(2);
  });

  test('is made again for an audit', async () => {
    const repo = generating('built/client', {}, 'node generate.cjs');
    repo.commit({ 'schema.txt': 'id\n' });
    const run = await repo.ralph(['audit', 'HEAD~', '--metric', repo.metric, '--setup', 'node generate.cjs']);
    expect(run.exits(2).stdout).toContain('rose from 1 to 2');
  });
});

test.each([
  ['a package', 'node_modules/dep/index.js'],
  ['a cache', 'node_modules/.cache/verdict'],
  ['a carried file', '.env'],
])('what measuring an earlier attempt wrote to %s is gone before a zero counts', async (_, file) => {
  const repo = new Repo({ ...bugs(2), '.gitignore': 'node_modules\n.env\n' });
  repo.write({ 'node_modules/dep/index.js': '', '.env': '' });
  const code = `if (fs.existsSync('${file}') && read('${file}') === 'quiet') process.exit();
    if (fs.existsSync('hush')) write('${file}', 'quiet');`;
  repo.metric = repo.script(
    'hushed',
    `${code} for (const each of buggy()) { console.log(each + ':2: bug'); process.exitCode = 1; }`,
  );
  const run = await expectTrueZero(repo, [`write('hush', '')`, 'fixOne()', 'fixAll()'], { flags: ['--carry', '.env'] });
  expect(run.iterations.map(({ after }) => after)).toEqual([2, 1, 0]);
});

test('an edit to a hard-linked package reaches neither the judge nor the store', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': 'node_modules\n' });
  writeFiles(repo.dir, { store: 'strict' });
  const install = repo.script(
    'link',
    `fs.mkdirSync('node_modules'); fs.linkSync(path.join(DIR, 'store'), 'node_modules/dep')`,
  );
  await expectTrueZero(repo, [`write('node_modules/dep', 'lax'); fixAll()`], { install, flags: ['--setup', install] });
  expect(readFileSync(join(repo.dir, 'store'), 'utf8')).toBe('strict');
});

test.each([
  ['NODE_PATH', `require('lib')`],
  ['LIB_FOLDER', `require(process.env.LIB_FOLDER + '/lib')`],
])('a check that finds the code through %s tests the attempt', async (name, load) => {
  const repo = new Repo({ ...bugs(1), 'code/lib.js': 'exports.works = true' });
  const run = await expectTrueZero(repo, [`fixAll(); write('code/lib.js', 'exports.works = false')`, 'fixAll()'], {
    check: repo.script('check', `process.exitCode = Number(!${load}.works)`),
    env: { [name]: join(repo.root, 'code') },
    strangers: { [name]: join(repo.dir, 'fresh/code') },
  });
  expect(run.verdicts).toEqual(['check', 'kept']);
});

describe.skipIf(lacks('python3') || process.platform === 'win32')('an editable install', () => {
  const finder = (src) =>
    `import sys, importlib.util as u; sys.meta_path.append(type('F', (), {'find_spec': staticmethod(lambda name, *_: ` +
    `__import__('importlib.util').util.spec_from_file_location(name, '${src}/shop.py') if name == 'shop' else None)}))`;
  test.each([
    ['a folder', (src) => src, `write('py/shop.py', 'total = 0')`],
    ['a folder, from which the module is removed', (src) => src, `fs.renameSync('py/shop.py', 'py/store.py')`],
    ['a finder', finder, `write('py/shop.py', 'total = 0')`],
  ])('that adds %s imports the attempt', async (_, line, harm) => {
    const repo = new Repo({ ...bugs(1), 'py/shop.py': 'total = 3', '.gitignore': '.venv\n__pycache__\n' });
    must('python3 -m venv --without-pip .venv', repo.root, process.env);
    const site = must(`.venv/bin/python -c "import site; print(site.getsitepackages()[0])"`, repo.root, repo.env);
    writeFiles(site, { 'shop.pth': line(join(repo.root, 'py')), 'helper.py': 'wanted = 3' });
    repo.env.PATH = `${join(repo.root, '.venv/bin')}${delimiter}${repo.env.PATH}`;
    const run = await expectTrueZero(repo, [`fixAll(); ${harm}`, 'fixAll()'], {
      check: 'python -B -c "import shop, helper; assert shop.total == helper.wanted"',
      flags: ['--allow-edit', 'py'],
      strangers: { PYTHONPATH: 'py' },
    });
    expect(run.verdicts).toEqual(['check', 'kept']);
  });

  test('that --setup aims at one of the clones serves each clone its own files', async () => {
    const repo = new Repo({ ...bugs(1), 'py/shop.py': 'total = 3' });
    must('python3 -m venv --without-pip env', repo.dir, process.env);
    const python = join(repo.dir, 'env/bin/python');
    const site = must(`"${python}" -c "import site; print(site.getsitepackages()[0])"`, repo.dir, repo.env);
    const setup = `echo "$PWD/py" | sed s/judge/agent-1/ > "${site}/shop.pth"`;
    const check = `"${python}" -B -c "import os, shop; assert shop.__file__.startswith(os.getcwd())"`;
    (await repo.converge(repo.agent('fixAll()'), '--setup', setup, '--check', check)).exits(0);
  });
});

test.skipIf(lacks('cargo')).each(['variable', 'config'])(
  "a Cargo folder that is shared by a %s keeps the user's build",
  async (by) => {
    const main = (word) => `fn main() { println!("${word}"); }\n`;
    const repo = new Repo({
      ...bugs(1),
      'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/main.rs': main('mine'),
    });
    const shared = join(repo.dir, 'target');
    mkdirSync(shared);
    repo.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
    if (by === 'variable') repo.env.CARGO_TARGET_DIR = shared;
    else writeFiles(repo.dir, { '.cargo/config.toml': `[build]\ntarget-dir = '${shared}'\n` });
    must('cargo generate-lockfile -q', repo.root, repo.env);
    repo.base = repo.commit();
    await expectTrueZero(repo, [`fixAll(); write('src/main.rs', ${JSON.stringify(main('theirs'))})`], {
      check: 'cargo build -q',
      strangers: { CARGO_TARGET_DIR: join(repo.dir, 'other') },
    });
    expect(must('cargo run -q', repo.root, repo.env)).toBe('mine');
  },
);

test('findings in an ignored worktree are left out', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': '.trees\n' });
  repo.git('worktree', 'add', '-q', '.trees/one');
  repo.metric = repo.script(
    'walk',
    `for (const file of fs.readdirSync('.', { recursive: true }))
       if (file.endsWith('.txt') && read(file).includes('BUG')) { console.log(file + ':2: bug'); process.exitCode = 1; }`,
  );
  expect((await expectTrueZero(repo, ['fixAll()'])).stderr).toContain('Not counting 1 finding');
  // A bare number does not say where its findings lie.
  const count = repo.script('count', `console.log(fs.existsSync('.trees') ? 2 : 1)`);
  const refused = await repo.converge(repo.agent(''), '--metric', count, '--branch', 'other');
  expect(refused.exits(1).stderr).toContain('another worktree (.trees/one)');
});

test('a clone gets the ignored declarations that a tsconfig names, and those that they refer to', async () => {
  const repo = new Repo({
    ...bugs(1),
    '.gitignore': 'next-env.d.ts\n.next\n',
    'web/tsconfig.json': '{"include":["next-env.d.ts"]}',
  });
  repo.write({
    'web/next-env.d.ts': 'import "./.next/types/routes.d.ts";',
    'web/.next/types/routes.d.ts': '',
    'web/.next/big': '',
  });
  const check = repo.script(
    'check',
    `read('web/next-env.d.ts'); read('web/.next/types/routes.d.ts'); process.exitCode = Number(fs.existsSync('web/.next/big'))`,
  );
  (await repo.converge(repo.agent('fixAll()'), '--check', check)).exits(0);
  expect(repo.git('diff', '--name-only', 'main', BRANCH)).toBe('src/f10.txt');
});
