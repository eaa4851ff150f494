import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder, writeFiles } from './folder.js';

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(PROJECT, 'dist', 'ralph.js');
export const BRANCH = 'ralph/result';

/** Files with one line each that `Repo.metric` reports. */
export const bugs = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`src/f${i + 10}.txt`, `first\nBUG item${i}\nlast\n`]));

/** In scope for every script that `Repo.script` writes. */
const PRELUDE = `const fs = require('node:fs'), path = require('node:path'), child = require('node:child_process');
const read = (file) => fs.readFileSync(file, 'utf8');
const write = (file, text) => { fs.mkdirSync(path.dirname(file), { recursive: true }); fs.writeFileSync(file, text); };
const git = (...args) => child.execFileSync('git', args, { encoding: 'utf8', stdio: 'pipe' });
const buggy = () => fs.existsSync('src') ? fs.readdirSync('src').sort().map((name) => 'src/' + name).filter((file) => fs.statSync(file).isFile() && read(file).includes('BUG')) : [];
const batch = () => JSON.parse(read(process.env.RALPH_FINDINGS_FILE));
const fix = (file) => write(file, read(file).replace('BUG', 'ok'));
const fixOne = () => fix(buggy()[0]), fixBatch = () => batch().forEach(({ file }) => fix(file));
const fixAll = () => { while (buggy().length) fixOne(); };
const prompt = () => read(0), hang = () => setInterval(() => {}, 1000);`;

const METRIC = `for (const file of buggy()) read(file).split('\\n').forEach((line, i) => {
  if (line.includes('BUG')) { console.log(file + ':' + (i + 1) + ': ' + line.replace('BUG', 'bug')); process.exitCode = 1; }
});`;

const INHERITED = /^(PATH|PATHEXT|SystemRoot|ComSpec|TE?MP|TMPDIR|LANG|(LOCAL)?APPDATA|npm_config_(registry|cache))$/i;

/** A real repository with one commit, and the built CLI to run in it. Scripts are Node, so that they run anywhere. */
export class Repo {
  constructor(files = bugs(3)) {
    this.dir = temporaryFolder();
    this.root = join(this.dir, 'repo');
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      HOME: this.dir,
      USERPROFILE: this.dir,
      GIT_CONFIG_NOSYSTEM: '1',
      RALPH_HOME: join(this.dir, 'home'),
      // Stand-ins for the CLIs keep their records outside the clone.
      RALPH_SANDBOX: 'off',
    };
    this.write(files);
    this.git('init', '-q', '-b', 'main');
    this.git('config', 'user.name', 'Dev');
    this.git('config', 'user.email', 'dev@example.com');
    this.base = this.commit();
    this.metric = this.script('metric', METRIC);
  }

  /** Counts by git, which starts far sooner than Node, but sees only tracked files and words its findings otherwise. */
  withQuickMetric() {
    this.metric = 'git grep -n BUG';
    return this;
  }

  git(...args) {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  write(files) {
    writeFiles(this.root, files);
  }

  read(path) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  commit(files = {}) {
    this.write(files);
    this.git('add', '-A');
    this.git('commit', '-qm', 'work');
    return this.git('rev-parse', 'HEAD');
  }

  /** The shell command that runs this JavaScript. `DIR` is a folder outside the repository. */
  script(name, code) {
    writeFiles(this.dir, { [`${name}.cjs`]: `${PRELUDE}\nconst DIR = ${JSON.stringify(this.dir)};\n${code}\n` });
    return `node "${join(this.dir, `${name}.cjs`)}"`;
  }

  /** An agent that runs the nth step in iteration n, and repeats the last. */
  agent(...steps) {
    const list = steps.map((step) => `() => { ${step} }`).join(',\n');
    const pick = `[${list}][Math.min(Number(process.env.RALPH_ITERATION), ${steps.length}) - 1]();`;
    return this.script('agent', `fs.appendFileSync(path.join(DIR, 'calls'), '.');\n${pick}`);
  }

  get calls() {
    return existsSync(join(this.dir, 'calls')) ? readFileSync(join(this.dir, 'calls')).length : 0;
  }

  /** The child process, whose `done` gives its result. */
  start(args, { cwd = this.root, env } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd,
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
    child.done = new Promise((done) => child.on('close', (code, signal) => done(new Result(code ?? signal, output))));
    return child;
  }

  ralph(args, options) {
    return this.start(args, options).done;
  }

  args(agent, ...flags) {
    const metric = flags.includes('--metric') || flags.includes('--tasks') ? [] : ['--metric', this.metric];
    return ['converge', '--agent', agent, '--output', 'json', '--branch', BRANCH, ...metric, ...flags];
  }

  converge(agent, ...flags) {
    return this.ralph(this.args(agent, ...flags));
  }

  commits(branch = BRANCH) {
    if (!this.git('for-each-ref', `refs/heads/${branch}`)) return [];
    return this.git('rev-list', '--reverse', `${this.base}..${branch}`).split('\n').filter(Boolean);
  }

  /** The number of bugs at each commit of the branch, as git counts them. */
  counts(branch) {
    return this.commits(branch).map((commit) => {
      const lines = this.git('grep', '-h', '-e', '', commit, '--', 'src').split('\n');
      return lines.filter((line) => line.includes('BUG')).length;
    });
  }

  /** Whether any commit under refs/ralph/ touches the path. */
  saved(path) {
    return this.git('log', '--glob=refs/ralph/*', '--oneline', '--', path) !== '';
  }

  /** Everything of the user's that a run must leave alone. */
  state() {
    const files = readdirSync(this.root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .filter((path) => !/[\\/]\.git[\\/](?!(HEAD|index|config)$)/.test(path));
    const contents = Object.fromEntries(files.map((path) => [path, readFileSync(path, 'latin1')]));
    return { contents, head: this.git('rev-parse', 'HEAD'), stash: this.git('stash', 'list') };
  }
}

class Result {
  constructor(code, { stdout, stderr }) {
    Object.assign(this, { code, stdout, stderr });
  }

  get events() {
    return this.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  get iterations() {
    return this.events.filter(({ type }) => type === 'iteration');
  }

  /** Each iteration's outcome, or its reason if it was rejected. */
  get verdicts() {
    return this.iterations.map(({ outcome, reason }) => reason ?? outcome);
  }

  get end() {
    return this.events.find(({ type }) => type === 'end');
  }

  exits(code) {
    expect(this.code, `${this.stdout.slice(-1500)}\n${this.stderr}`).toBe(code);
    return this;
  }
}

export async function until(condition) {
  for (let tries = 0; tries < 4000 && !condition(); tries++) await sleep(25);
  expect(condition(), 'the run never got that far').toBeTruthy();
}
