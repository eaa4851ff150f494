import { excerpt } from '../base/text.js';
import type { Environment } from '../process/environment.js';
import { redactor } from '../process/secrets.js';
import type { Git } from './git.js';

/** A commit and its tree. */
export interface Revision {
  commit: string;
  tree: string;
  /** It holds only the user's own work. Installing it runs no agent's code, so that may use the user's caches. */
  isOwn?: boolean;
}

const SIGNING_TIMEOUT_MS = 30_000;

/** Builds commits by plumbing: no hook can change what was measured, and no HEAD or index is involved. */
export class Committer {
  readonly #git: Git;
  readonly #warn: (message: string) => void;
  /** Who signs off each commit, if anyone does. */
  readonly #signer: string | undefined;
  #signs: boolean;

  private constructor(git: Git, signs: boolean, warn: (message: string) => void, signer: string | undefined) {
    this.#git = git;
    this.#signer = signer;
    this.#signs = signs;
    this.#warn = warn;
  }

  static async open(git: Git, warn: (message: string) => void, { signoff = false } = {}): Promise<Committer> {
    const [author, committer, signs] = await Promise.all([
      fallbackFor(git, 'AUTHOR'),
      fallbackFor(git, 'COMMITTER'),
      git.maybe(['config', '--type=bool', 'commit.gpgSign']),
    ]);
    const own = git.with({ env: { ...author, ...committer } });
    const signer = signoff ? (await own.text(['var', 'GIT_COMMITTER_IDENT'])).replace(/>[^>]*$/, '>') : undefined;
    return new Committer(own, signs === 'true', warn, signer);
  }

  /** Makes a commit that only Ralph will read. */
  async unsigned(tree: string, parents: readonly string[], message: string): Promise<Revision> {
    return { tree, commit: await this.#git.text(commitTree(tree, parents), message) };
  }

  /** Signs the commit if the user signs theirs. A signer that waits for a passphrase is given up on, so the run goes on. */
  async commit(tree: string, parents: readonly string[], text: string): Promise<Revision> {
    const message = await this.#signedOff(redactor()(text));
    if (this.#signs) {
      const git = this.#git.with({ timeoutMs: SIGNING_TIMEOUT_MS });
      const { ok, stdout, stderr } = await git.try([...commitTree(tree, parents), '-S'], message);
      if (ok) return { tree, commit: stdout.toString().trim() };
      this.#signs = false;
      this.#warn(
        `Signing failed, so this run's commits are unsigned; \`git rebase --force-rebase\` signs them later.\n${excerpt(stderr, 400)}`,
      );
    }
    return this.unsigned(tree, parents, message);
  }

  async #signedOff(message: string): Promise<string> {
    if (!this.#signer) return message;
    const adding = [
      'interpret-trailers',
      '--no-divider',
      '--where=end',
      '--if-exists=addIfDifferent',
      '--if-missing=add',
    ];
    return `${await this.#git.text([...adding, `--trailer=Signed-off-by: ${this.#signer}`], message)}\n`;
  }
}

/** Gives an identity where git has none. It uses variables because a CI job's own, even empty ones, beat any setting. */
async function fallbackFor(git: Git, role: 'AUTHOR' | 'COMMITTER'): Promise<Environment> {
  if (await git.maybe(['var', `GIT_${role}_IDENT`])) return {};
  return { [`GIT_${role}_NAME`]: 'Ralph', [`GIT_${role}_EMAIL`]: 'ralph@localhost' };
}

function commitTree(tree: string, parents: readonly string[]): string[] {
  return ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
}
