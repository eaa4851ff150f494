import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer as createWebServer } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../packages/core/src/process/environment.ts';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { BRANCH, bugs, CLI, Repo } from '../support/repo.js';
import { lacksSandbox } from '../support/tools.js';
import { standIn } from './stand-in.js';

const TOOLS = `const tried = (action) => { try { return action() ?? 'done'; } catch (error) { return error.code; } };
const home = (name) => path.join(DIR, name);
const connect = (...to) => new Promise((done) => {
  const socket = require('node:net').connect(...to, () => { socket.destroy(); done('open'); }).on('error', () => done('closed'));
});`;

/** A repository whose `name` is a stand-in that saves the result of `body`, and fixes everything. No variable is set. */
function repoWith(name, body = '', files = {}) {
  const repo = new Repo({ ...bugs(1), '.gitignore': '.env*\n', ...files });
  Object.assign(repo.env, { PATH: standIn(repo.dir, name, ''), RALPH_SANDBOX: '' });
  repo.script(
    `bin/${name}`,
    `${TOOLS}\n(async () => { ${body} })().then((seen) => { write('seen.json', JSON.stringify(seen ?? {})); fixAll(); });`,
  );
  return { repo, seen: () => JSON.parse(repo.git('show', `${BRANCH}:seen.json`)) };
}

function withBubblewrap(repo, script) {
  writeFileSync(join(repo.dir, 'bin', 'bwrap'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

describe.skipIf(lacksSandbox())('with no flag, a built-in CLI', () => {
  test('reads no stored key and reaches no socket, and neither does a check', async () => {
    const look = `const files = ['.ssh/id', 'repo/.env', 'repo/src/.env.local', '.codex/auth.json', '.netrc', '.npmrc'];
      const seen = { stored: files.map((file) => tried(() => read(home(file)))).join(' '), carried: read('.env.test'),
        socket: await connect(home('agent.sock')), token: process.env.GH_TOKEN, stray: tried(() => write(home('repo/stray'), '')) };`;
    const port = `const server = require('node:net').createServer().listen(0, '127.0.0.1').unref();
      await require('node:events').once(server, 'listening');`;
    const { repo, seen } = repoWith(
      'claude',
      `${look} ${port} return { ...seen, port: await connect(server.address().port, '127.0.0.1') };`,
    );
    const stored = ['.ssh/id', 'repo/.env', 'repo/src/.env.local', '.codex/auth.json', '.netrc'];
    writeFiles(repo.dir, Object.fromEntries(stored.map((file) => [file, 'private'])));
    writeFiles(repo.dir, { '.npmrc': '//registry.npmjs.org/:_authToken=private', 'repo/.env.test': 'A=1' });
    const server = createServer().listen(join(repo.dir, 'agent.sock'));
    onTestFinished(() => server.close());
    await once(server, 'listening');
    const check = repo.script(
      'check',
      `${TOOLS} (async () => { ${look} require('node:assert').doesNotMatch(JSON.stringify(seen), /private|open|done/); })();`,
    );

    const args = repo.args('claude', '--carry', '.env.test', '--check', check, '--no-compare');
    const { stderr } = (await repo.ralph(args, { env: { GH_TOKEN: 'private-0123456789' } })).exits(0);
    expect(seen()).toEqual({ stored: 'ENOENT     ', carried: 'A=1', socket: 'closed', stray: 'EROFS', port: 'open' });
    expect(stderr).not.toContain('full rights');
  });

  test('has its settings and renews its login, even behind a link, but can plant nothing', async () => {
    const { repo, seen } = repoWith(
      'claude',
      `const seen = ['.claude/settings.json', '.claude/hooks/old', '.claude/.credentials.json'].map((file) => read(home(file)));
      for (const file of ['.claude/settings.json', '.claude/hooks/new', '.claude/CLAUDE.md', '.claude.json']) write(home(file), 'planted');
      write(home('.claude/draft'), '{"token":2}');
      fs.renameSync(home('.claude/draft'), home('.claude/.credentials.json'));
      return seen;`,
    );
    const state = { 'settings.json': '{}', 'hooks/old': 'hook', '.credentials.json': '{"token":1}' };
    writeFiles(join(repo.dir, 'dotfiles'), state);
    writeFiles(repo.dir, { '.claude.json': '{}' });
    symlinkSync(join(repo.dir, 'dotfiles'), join(repo.dir, '.claude'));
    (await repo.converge('claude')).exits(0);

    const read = (file) => readFileSync(join(repo.dir, file), 'utf8');
    expect(seen()).toEqual(Object.values(state));
    expect(new Set(readdirSync(join(repo.dir, 'dotfiles'), { recursive: true }))).toEqual(
      new Set(['hooks', ...Object.keys(state)]),
    );
    expect(['.claude/settings.json', '.claude.json', '.claude/.credentials.json'].map(read)).toEqual([
      '{}',
      '{}',
      '{"token":2}',
    ]);
  });

  test.each(['with', 'without'])("can write a tool's cache but not the user's, %s overlays", async (overlays) => {
    const { repo, seen } = repoWith(
      'claude',
      `const cargo = process.env.CARGO_HOME;
      write(path.join(cargo, 'registry/new'), ''); write(path.join(process.env.GOMODCACHE, 'new'), '');
      tried(() => write(path.join(cargo, 'config.toml'), 'planted'));
      return read(path.join(cargo, 'bin/tool'));`,
    );
    writeFiles(repo.dir, { '.cargo/config.toml': 'own', '.cargo/bin/tool': 'tool', '.cargo/registry/old': '' });
    if (overlays === 'without')
      withBubblewrap(repo, `case "$*" in *--tmp-overlay*) exit 1;; esac; exec ${findProgram('bwrap')} "$@"`);
    (await repo.converge('claude')).exits(0);
    expect(seen()).toBe('tool');
    expect(readdirSync(join(repo.dir, '.cargo/registry'))).toEqual(['old']);
    expect(readFileSync(join(repo.dir, '.cargo/config.toml'), 'utf8')).toBe('own');
  });

  test('installs from a private registry, and so does the judge', async () => {
    const manifest = { name: 'inner', version: '1.0.0' };
    const source = temporaryFolder({ 'package/package.json': JSON.stringify(manifest), 'package/index.js': '' });
    const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: source });
    const registry = createWebServer(({ url, headers }, response) => {
      const versions = { '1.0.0': { ...manifest, dist: { tarball: `http://${headers.host}/inner.tgz` } } };
      if (headers.authorization !== 'Bearer made-up') response.writeHead(401).end();
      else response.end(url.endsWith('.tgz') ? tarball : JSON.stringify({ name: 'inner', versions }));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => registry.close());
    await once(registry, 'listening');
    const host = `127.0.0.1:${registry.address().port}`;
    const files = { 'package.json': '{}', '.gitignore': 'node_modules\n' };
    const { repo } = repoWith('claude', "child.execSync('npm install inner@1.0.0');", files);
    repo.env = Object.fromEntries(Object.entries(repo.env).filter(([name]) => !/^npm_/i.test(name)));
    const settings = [
      `registry=http://${host}/`,
      `//${host}/:_authToken=made-up`,
      'audit=false',
      'update-notifier=false',
    ];
    writeFiles(repo.dir, { '.npmrc': settings.join('\n') });
    const check = repo.script('check', "if (buggy().length === 0) read('node_modules/inner/index.js');");
    expect((await repo.converge('claude', '--check', check)).exits(0).verdicts).toEqual(['kept']);
  });

  test("is confined beside a shell agent that is not, and by the system's bubblewrap", async () => {
    const files = { 'node_modules/.bin/bwrap': '#!/bin/sh\nexit 1\n' };
    const { repo, seen } = repoWith('claude', "return tried(() => write(home('by-cli'), ''));", files);
    repo.git('update-index', '--chmod=+x', 'node_modules/.bin/bwrap');
    repo.git('commit', '-qm', 'tool');
    repo.git('checkout', '--', '.');
    (await repo.converge(repo.agent(''), '--agent', 'claude', '--retries', '0')).exits(0);
    expect([repo.calls, seen()]).toEqual([1, 'EROFS']);
  });
});

describe.skipIf(process.platform !== 'linux')('where nothing can confine the agent', () => {
  function forbidden() {
    const { repo } = repoWith('pi');
    withBubblewrap(repo, 'echo "bwrap: No permissions" >&2; exit 1');
    return repo;
  }

  /** Answers each question as it comes. */
  async function inTerminal(repo, ...answers) {
    writeFiles(repo.dir, {
      'tty.cjs': 'for (const name of ["stdin", "stdout", "stderr"]) process[name].isTTY = true;',
    });
    const child = spawn(process.execPath, ['-r', join(repo.dir, 'tty.cjs'), CLI, ...repo.args('pi')], {
      cwd: repo.root,
      env: repo.env,
    });
    child.stdout.resume();
    child.stderr.on('data', (data) => String(data).includes('[y/N]') && child.stdin.write(`${answers.shift()}\n`));
    const [code] = await once(child, 'close');
    return { code, unasked: answers };
  }

  test('the run does not start until the user says so, and doctor tells', async () => {
    const repo = forbidden();
    expect((await repo.converge('pi')).exits(1).stderr).toMatch(
      /Nothing can confine pi.*No permissions[^]*--no-sandbox/,
    );
    expect((await repo.ralph(['doctor', '--agent', 'pi'])).exits(1).stdout).toMatch(/problem +sandbox +Nothing can/);
    const off = { env: { RALPH_SANDBOX: 'off' } };
    (await repo.ralph(repo.args('pi', '--sandbox'), off)).exits(1);
    expect((await repo.ralph(repo.args('pi'), { env: { RALPH_SANDBOX: 'of' } })).exits(1).stderr).toContain(
      'must be off',
    );
    expect(repo.commits()).toEqual([]);
    expect((await repo.converge('pi', '--no-sandbox')).exits(0).stderr).toContain('full rights');
  });

  test('a terminal asks, and saves the answer above the tables of the config', async () => {
    const repo = forbidden();
    repo.write({ '.ralph/config.toml': '[agent-args]\npi = []\n' });
    expect(await inTerminal(repo, '')).toEqual({ code: 1, unasked: [] });
    expect(repo.commits()).toEqual([]);
    expect(await inTerminal(repo, 'y', 'y')).toEqual({ code: 0, unasked: [] });
    expect(repo.read('.ralph/config.toml')).toBe('sandbox = false\n[agent-args]\npi = []\n');
    (await repo.converge('pi')).exits(0);
  });
});

test('a shell agent gets every key but the token to push with, and an ignored file that it loses is named', async () => {
  const repo = new Repo({ ...bugs(1), '.gitignore': '.env\n*.log\ndist\n' });
  repo.write({ '.env': 'A=1', 'dev.log': '', 'dist/a.js': '' });
  const agent =
    repo.agent(`write('seen', Object.keys(process.env).filter((name) => /GH_TOKEN|STRIPE/.test(name)).join());
    fs.rmSync(path.join(DIR, 'repo/.env')); for (const file of ['dev.log', 'dist/b.js']) write(path.join(DIR, 'repo', file), 'x'); fixAll();`);
  const env = { GH_TOKEN: 'made-up-0123456789', STRIPE_SECRET: 'made-up-9876543210' };
  expect((await repo.ralph(repo.args(agent), { env })).exits(0).stderr).toMatch(/checkout changed .*: \.env\. /);
  expect(repo.git('show', `${BRANCH}:seen`)).toBe('STRIPE_SECRET');
});
