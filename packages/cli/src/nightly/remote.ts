import { devNull } from 'node:os';
import { type CommandResult, RalphError } from '@ralph/core';
import { gitEnvironment, type Repository, spawnCommand, succeeded } from '@ralph/core/internal';
import { badInput } from '../base/errors.js';
import { gitCredentials, withoutSecrets } from './credentials.js';
import { explain } from './retries.js';

/** A first fetch may bring a repository's whole history. */
const TIMEOUTS_MS = { 'ls-remote': 60_000, push: 5 * 60_000, fetch: 30 * 60_000, 'lfs push': 30 * 60_000 };
const SETTINGS = [`core.hooksPath=${devNull}`, 'gc.auto=0', 'maintenance.auto=false', 'credential.interactive=false'];
const PUSH = ['--porcelain', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];
const FETCH = ['--quiet', '--no-tags', '--no-prune', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap='];
const NO_ACCESS =
  /Authentication failed|could not read (Username|Password)|unable to get password|Permission.* denied|\b40[13]\b|read.only/i;

/** The remote that `wanted` names, else origin or the only one. */
export async function openRemote(
  repository: Repository,
  wanted: string | undefined,
  signal: AbortSignal,
): Promise<Remote> {
  const names = (await repository.git.text(['remote'])).split('\n').filter(Boolean);
  const name = wanted ?? (names.length === 1 ? names[0] : 'origin');
  if (name && names.includes(name)) return new Remote(repository, name, signal);
  throw badInput(
    names.length === 0
      ? 'This repository has no remote to push to. Add one with `git remote add origin URL`, or drop --push and --pr.'
      : `There is no remote ${withoutSecrets(name ?? '')} to push to. Name one with --remote: ${names.join(', ')}.`,
  );
}

/** Git over the network. It asks nothing, forces nothing and writes no ref but what a push tracks. */
export class Remote {
  readonly repository: Repository;
  readonly name: string;
  readonly signal: AbortSignal;

  constructor(repository: Repository, name: string, signal: AbortSignal) {
    this.repository = repository;
    this.name = name;
    this.signal = signal;
  }

  /** Commits by ref. A pattern matches the end of a name, so there may be more than were asked for. */
  async list(patterns: readonly string[]): Promise<Map<string, string>> {
    const lines = (await this.#output('ls-remote', [], patterns)).matchAll(/^(\w+)\t(\S+)/gm);
    return new Map([...lines].map(([, commit = '', ref = '']) => [ref, commit]));
  }

  async defaultBranch(): Promise<string | undefined> {
    return /^ref: refs\/heads\/(\S+)\tHEAD/m.exec(await this.#output('ls-remote', ['--symref'], ['HEAD']))?.[1];
  }

  /** Brings a ref's commits. With `unshallow`, also all the history that a shallow clone lacks. */
  async fetch(ref: string, { unshallow = false } = {}): Promise<void> {
    await this.#output('fetch', unshallow ? [...FETCH, '--unshallow'] : FETCH, [ref]);
  }

  async push(commit: string, ref: string): Promise<void> {
    await this.#output('push', PUSH, [`${commit}:${ref}`]);
  }

  /** Uploads what Git LFS holds for a commit. Its own `pre-push` hook would, but no hook runs. */
  async pushLargeFiles(commit: string): Promise<void> {
    const git = this.repository.git.with({ env: { GIT_LITERAL_PATHSPECS: '0' } });
    // Without the filter, git stores whole files and writes no pointers.
    if (!(await git.maybe(['config', '--get-regexp', String.raw`^filter\.lfs\.(clean|process)$`]))) return;
    const { ok } = await git.try(['grep', '--quiet', 'filter=lfs', commit, '--', ':(glob)**/.gitattributes']);
    if (ok) await this.#output('lfs push', [], [commit]);
  }

  /** A public repository can be read by anyone, so only a dry-run push shows that credentials are missing. */
  async requireWritable(): Promise<void> {
    const result = await this.#run('push', [...PUSH, '--dry-run'], ['HEAD:refs/ralph/rehearsal']);
    if (!succeeded(result) && NO_ACCESS.test(result.stderr)) throw this.#failure('push', result);
  }

  async #output(verb: keyof typeof TIMEOUTS_MS, flags: readonly string[], refs: readonly string[]): Promise<string> {
    const result = await this.#run(verb, flags, refs);
    if (!succeeded(result)) throw this.#failure(verb, result);
    return result.stdout;
  }

  #run(verb: keyof typeof TIMEOUTS_MS, flags: readonly string[], refs: readonly string[]): Promise<CommandResult> {
    const { root, gitDir } = this.repository;
    const settings = [...SETTINGS, `remote.${this.name}.mirror=false`].flatMap((setting) => ['-c', setting]);
    const silence = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', SSH_ASKPASS: undefined };
    // The command gets a session of its own, so ssh finds no terminal to ask on either.
    return spawnCommand(['git', ...settings, ...verb.split(' '), ...flags, '--', this.name, ...refs], {
      cwd: root,
      env: { ...gitEnvironment(), ...gitCredentials(), ...silence, GIT_DIR: gitDir, LC_ALL: 'C' },
      timeoutMs: TIMEOUTS_MS[verb],
      keep: 'whole',
      signal: this.signal,
    });
  }

  #failure(verb: string, result: CommandResult): RalphError {
    const remedy = NO_ACCESS.test(result.stderr)
      ? `Ralph answers no prompts: give git credentials with which \`git push ${this.name}\` works unattended.`
      : `Check the network, and the address that \`git remote get-url ${this.name}\` shows.`;
    // A refusal by the server says why.
    const refused = /^!\t/m.test(result.stdout);
    return new RalphError(
      'git-failed',
      `${explain(`git ${verb} ${this.name}`, result)}${refused ? '' : `\n${remedy}`}`,
    );
  }
}
