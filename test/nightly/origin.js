import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { BRANCH, Repo } from '../support/repo.js';

/** Keeps its pull requests in a file, and refuses what GitHub refuses. */
const GH = `const file = path.join(DIR, 'gh.json');
const state = fs.existsSync(file) ? JSON.parse(read(file)) : { calls: [], pulls: [] };
const [noun, second, ...rest] = process.argv.slice(2), verb = noun === 'api' ? 'edit' : second, flag = (name) => rest.includes(name) ? rest[rest.indexOf(name) + 1] : undefined;
const fail = (message) => { console.error(message); process.exit(1); };
state.calls.push({ verb, token: process.env.GH_TOKEN });
process.on('exit', () => write(file, JSON.stringify(state)));
if (process.env['GH_FAILS_' + verb]) fail(process.env['GH_FAILS_' + verb]);
const bodyFile = flag('--body-file') ?? flag('-F')?.slice('body=@'.length), body = bodyFile && read(bodyFile);
if (body?.length > 65536) fail('Body is too long');
const open = state.pulls.filter(({ head, closed = false }) => head === flag('--head') && closed === (flag('--state') === 'closed'));
if (verb === 'list') console.log(JSON.stringify(open));
else if (verb === 'edit') state.pulls[rest[1].split('/').at(-1) - 1].body = body;
else if (verb === 'create' && open.length === 0) {
  git('--git-dir', path.join(DIR, 'origin.git'), 'rev-parse', '--verify', flag('--head'));
  const number = state.pulls.length + 1, url = 'https://example.com/pull/' + number;
  state.pulls.push({ number, url, body, head: flag('--head'), base: flag('--base'), title: flag('--title'), draft: rest.includes('--draft') });
  console.log(url);
} else fail('refused');`;

/** A repository, and a bare one beside it that stands in for the server. */
export class Origin extends Repo {
  #clones = 0;

  constructor(files) {
    super(files);
    this.withQuickMetric();
    this.bare = join(this.dir, 'origin.git');
    this.url = pathToFileURL(this.bare).href;
    this.git('clone', '-q', '--bare', '.', this.bare);
    this.git('remote', 'add', 'origin', this.url);
  }

  gitIn(cwd, ...args) {
    return execFileSync('git', args, { cwd, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** As CI checks out: one commit, detached, with no identity. */
  checkout() {
    const cwd = join(this.dir, `clone-${++this.#clones}`);
    this.git('clone', '-q', '--depth=1', this.url, cwd);
    this.gitIn(cwd, 'checkout', '-q', '--detach');
    return cwd;
  }

  /** A run in a fresh checkout. */
  night(agent, flags = [], env = {}) {
    return this.ralph(this.args(agent, '--push', ...flags), { cwd: this.checkout(), env });
  }

  /** Commits to main on the server. */
  advance(files) {
    this.commit(files);
    this.git('push', '-q', 'origin', 'main');
  }

  /** Empty if the server has no such branch. */
  tip(branch = BRANCH) {
    return this.gitIn(this.bare, 'for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`);
  }

  /** Puts a program that runs this JavaScript first on PATH. */
  install(name, code) {
    const command = this.script(name, code).replace(/^node/, () => `"${process.execPath}"`);
    const bin = join(this.dir, 'bin');
    writeFiles(bin, { [name]: `#!/bin/sh\nexec ${command} "$@"\n`, [`${name}.cmd`]: `@${command} %*\r\n` });
    chmodSync(join(bin, name), 0o755);
    const path = Object.keys(this.env).find((key) => /^path$/i.test(key));
    this.env[path] = `${bin}${delimiter}${this.env[path]}`;
    return this;
  }

  withGh() {
    return this.install('gh', GH);
  }

  /** Closes the branch's pull request, as a person or a merge does. */
  close(branch) {
    const pulls = this.gh.pulls.map((pull) => (pull.head === branch ? { ...pull, closed: true } : pull));
    writeFiles(this.dir, { 'gh.json': JSON.stringify({ ...this.gh, pulls }) });
  }

  get gh() {
    const file = join(this.dir, 'gh.json');
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { calls: [], pulls: [] };
  }
}

/** Lets an agent's script run git in the remote. */
export const SERVER = `const server = (...args) => git('--git-dir', path.join(DIR, 'origin.git'), '-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args).trim();`;

/** A server on this machine, as the remote of a new repository. */
export async function servedBy(answer, credentials = '') {
  const server = createServer(answer);
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  onTestFinished(() => server.close().closeAllConnections());
  const repo = new Repo();
  const host = `127.0.0.1:${server.address().port}`;
  repo.git('remote', 'add', 'origin', `http://${credentials}${host}/project.git`);
  return { repo, host };
}
