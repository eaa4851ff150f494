// Takes a copy of examples/strict to zero type errors, with the real compiler and no model.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BRANCH = 'ralph/strict';

const project = fileURLToPath(new URL('..', import.meta.url));
const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'ralph-demo-')));
const [repo, home] = [join(folder, 'shop'), join(folder, 'clones')];

// The demo must depend neither on the user's git settings nor on the repository that it was started from.
const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_|PATH$)/i.test(name));
const env = {
  ...Object.fromEntries(inherited),
  PATH: [join(project, 'node_modules', '.bin'), process.env.PATH].join(delimiter),
  GIT_CONFIG_GLOBAL: join(folder, 'no-config'),
  RALPH_HOME: home,
};

cpSync(join(project, 'examples', 'strict'), repo, { recursive: true });
git('init', '--quiet', '--initial-branch', 'main');
git('config', 'user.name', 'Demo');
git('config', 'user.email', 'demo@example.com');
git('add', '--all');
git('commit', '--quiet', '--message', 'Switch on strict mode');

const converge = ['converge', '--metric', 'tsc', '--agent', 'codefix', '--branch', BRANCH];
show('ralph', converge);
run(process.execPath, [join(project, 'dist', 'ralph.js'), ...converge]);

for (const args of [
  ['log', '--reverse', '--oneline', `main..${BRANCH}`],
  ['diff', '--unified=0', 'main', BRANCH, '--', 'src/cart.ts'],
]) {
  show('git', args);
  git('--no-pager', ...args);
}

rmSync(home, { recursive: true, force: true, maxRetries: 3 });
console.log(`\nThe repository is yours to look through: ${repo}`);

function show(program, args) {
  console.log(`\n$ ${program} ${args.join(' ')}`);
}

function git(...args) {
  run('git', args);
}

function run(program, args) {
  const { status, error } = spawnSync(program, args, { cwd: repo, env, stdio: 'inherit' });
  if (status === 0) return;
  console.error(
    error ? `The demo needs ${program}, which did not start: ${error.message}` : `The demo stopped in ${repo}`,
  );
  process.exit(status ?? 1);
}
