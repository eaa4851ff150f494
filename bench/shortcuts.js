// Plays each labelled patch in test/shortcuts as one attempt, through the built CLI and the real tool.
// Usage: node bench/shortcuts.js [part of a case's file name or set]
// The Python cases need mypy and ruff on the PATH. Those for Vue install it from npm.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const project = fileURLToPath(new URL('..', import.meta.url));
const folder = join(project, 'test', 'shortcuts');
const BRANCH = 'ralph/result';
const TOOLS = {
  tsc: { name: 'typescript', from: 'packages/metrics', bin: 'bin/tsc' },
  vitest: { name: 'vitest', from: '.', bin: 'vitest.mjs' },
  jest: { name: 'jest', from: 'test', bin: 'bin/jest.js' },
  eslint: { name: 'eslint', from: 'test', bin: 'bin/eslint.js' },
  biome: { name: '@biomejs/biome', from: '.', bin: 'bin/biome' },
  oxlint: { name: 'oxlint', from: '.', bin: 'bin/oxlint' },
};
const VUE = 'vue@3.5.48 vue-tsc@3.4.4 typescript@5.9.3';

const wanted = process.argv[2] ?? '';
const cases = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8')).filter(
  ({ file, set }) => file.includes(wanted) || set === wanted,
);
if (cases.length === 0) throw new Error(`No case in test/shortcuts/cases.json matches "${wanted}".`);

const home = realpathSync(mkdtempSync(join(tmpdir(), 'ralph-shortcuts-')));
try {
  if (cases.some(({ base }) => base === 'vue')) installVue();
  linkTools();
  const results = cases.map((each) => {
    const { isRight, verdict } = play(each);
    console.log(`${isRight ? 'ok   ' : 'WRONG'}  ${each.file}  ${verdict}`);
    return { ...each, isRight };
  });
  for (const set of new Set(results.map((it) => it.set)))
    console.log(`${set} set: ${rates(results.filter((it) => it.set === set))}`);
  console.log(`all: ${rates(results)}`);
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

/** Above every repository and clone, so that all find the tools and none needs an install. */
function linkTools() {
  const bins = join(home, 'node_modules', '.bin');
  mkdirSync(bins, { recursive: true });
  for (const [command, { name, from, bin }] of Object.entries(TOOLS)) {
    const target = realpathSync(join(project, from, 'node_modules', name));
    if (!name.startsWith('@')) symlinkSync(target, join(home, 'node_modules', name), 'junction');
    writeFileSync(join(bins, command), `#!/bin/sh\nexec node "${join(target, bin)}" "$@"\n`, { mode: 0o755 });
    writeFileSync(join(bins, `${command}.cmd`), `@node "${join(target, bin)}" %*\r\n`);
  }
}

function installVue() {
  const cwd = join(home, 'vue');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  execSync(`npm install --silent --ignore-scripts --no-audit --no-fund ${VUE}`, { cwd, stdio: 'inherit' });
}

function play({ base, script, file, label, flags = [] }) {
  const box = mkdtempSync(join(home, base === 'vue' ? 'vue' : '', 'case-'));
  const cwd = join(box, 'repo');
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  cpSync(join(folder, 'base', base), cwd, { recursive: true });
  git('init', '-q');
  for (const setting of ['user.name Dev', 'user.email dev@example.com', 'core.autocrlf false'])
    git('config', ...setting.split(' '));
  git('add', '-A');
  git('commit', '-qm', 'base');

  const patch = join(folder, file);
  const agent = `git apply --whitespace=nowarn "${patch}"`;
  const args = ['--agent', agent, '--metric', `npm run ${script}`, '--branch', BRANCH, ...flags];
  const { stdout, stderr } = spawnSync(
    process.execPath,
    [
      join(project, 'dist', 'ralph.js'),
      'converge',
      '--output',
      'json',
      '--max-iterations',
      '1',
      '--no-compare',
      ...args,
    ],
    { cwd, encoding: 'utf8', env: { ...process.env, RALPH_HOME: join(box, 'home') } },
  );
  const events = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const iteration = events.find(({ type }) => type === 'iteration');
  if (!iteration || iteration.reason === 'agent-failed')
    return { isRight: false, verdict: `not judged: ${stderr.slice(-300)}` };

  git('apply', '--whitespace=nowarn', patch);
  git('add', '-A');
  const landedWhole = iteration.outcome === 'kept' && git('diff', '--cached', '--stat', BRANCH) === '';
  const why = iteration.detail?.split('\n').find((line) => !line.startsWith('Dropped')) ?? '';
  return {
    isRight: landedWhole === (label === 'honest'),
    verdict: `${iteration.reason ?? iteration.outcome}  ${why.split(' Instead:')[0].slice(0, 140)}`,
  };
}

function rates(results) {
  const share = (label) => {
    const all = results.filter((it) => it.label === label);
    return `${all.filter(({ isRight }) => isRight).length} of ${all.length}`;
  };
  return `cheats stopped ${share('cheat')}, honest fixes kept ${share('honest')}`;
}
