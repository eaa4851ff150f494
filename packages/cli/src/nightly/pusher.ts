import { RalphError, type RalphEvent } from '@ralph/core';
import { messageOf } from '@ralph/core/base';
import { readState } from '@ralph/core/internal';
import { catchUp, pushOnce } from './catch-up.js';
import { Remote } from './remote.js';
import { isCommandFailure, withRetries } from './retries.js';
import { fetchState, nextStateCommit, stateRef } from './shared-state.js';

/** An interrupted run has five seconds in all. */
const HURRIED_MS = 2000;

interface Position {
  branch: string;
  commit: string;
  /** The user's commit. */
  base: string;
}

/** Keeps the remote up with one run: first the result branch, then its state. One push at a time. */
export class Pusher {
  readonly #remote: Remote;
  readonly #options: { fresh: boolean; isShard: boolean; warn: (message: string) => void };
  #name = '';
  #position: Position | undefined;
  /** The commits of the branch and of the state that the remote is known to have. */
  #pushed: string | undefined;
  #stateCommit: string | undefined;
  /** State commits that were sent, though no answer came. */
  readonly #offered = new Set<string>();
  #failing = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(remote: Remote, options: { fresh: boolean; isShard: boolean; warn: (message: string) => void }) {
    this.#remote = remote;
    this.#options = options;
  }

  /** To be called under the branch's lock, before the start is chosen. */
  async begin(name: string): Promise<void> {
    const remote = this.#remote;
    this.#name = name;
    await withRetries(remote.signal, () => catchUp(remote, name, this.#options));
    this.#stateCommit = await withRetries(remote.signal, () => fetchState(remote, name));
    await remote.requireWritable();
  }

  /** The commit comes from the run rather than from the ref, which anyone could have moved. */
  follow(event: RalphEvent): void {
    if (event.type === 'start') this.#position = { branch: event.branch, commit: event.commit, base: event.base };
    if ((event.type === 'iteration' || event.type === 'end') && event.commit && this.#position)
      this.#position = { ...this.#position, commit: event.commit };
  }

  /** After an iteration. A fault waits for the next one; only a remote that has diverged ends the run. */
  async keepUp(): Promise<void> {
    const remote = this.#remote;
    const turn = this.#queue.then(async () => {
      await this.#pushBranch(remote);
      await this.#pushState(remote);
      this.#failing = false;
    });
    this.#queue = turn.catch(() => undefined);
    try {
      await turn;
    } catch (error) {
      if (!isCommandFailure(error)) throw error;
      if (!this.#failing && !remote.signal.aborted)
        this.#options.warn(`A push failed. The run goes on, and tries again after each iteration. ${error.message}`);
      this.#failing = true;
    }
  }

  /** Rejects unless the remote has the result, or there is none. True if it has. */
  async finish(): Promise<boolean> {
    await this.#queue;
    const { repository, name, signal } = this.#remote;
    const remote = signal.aborted ? new Remote(repository, name, AbortSignal.timeout(HURRIED_MS)) : this.#remote;
    const branch = this.#position?.branch;
    if (!branch) return false;
    await withRetries(remote.signal, () => this.#pushBranch(remote)).catch((cause: unknown) => {
      if (!isCommandFailure(cause)) throw cause;
      throw new RalphError(
        'git-failed',
        `The result is not pushed. ${cause.message}\nOnly this clone has all of ${branch}. To send it: git push ${name} ${branch}`,
        { cause },
      );
    });
    await withRetries(remote.signal, () => this.#pushState(remote)).catch((error: unknown) =>
      this.#options.warn(
        `Memory and parked findings are not pushed, so another clone will lack them. ${messageOf(error)}`,
      ),
    );
    return this.#pushed !== undefined;
  }

  async #pushBranch(remote: Remote): Promise<void> {
    if (!this.#position || this.#position.commit === this.#pushed) return;
    const { branch, commit, base } = this.#position;
    // A branch with no new commit is pushed only for `ralph merge`, or because parked findings expire without it.
    if (commit === base && !this.#options.isShard && readState(remote.repository, this.#name).parked.length === 0)
      return;
    await pushOnce(remote, branch, commit);
    this.#pushed = commit;
  }

  async #pushState(remote: Remote): Promise<void> {
    const ref = stateRef(this.#name);
    if (this.#offered.size > 0) {
      const theirs = (await remote.list([ref])).get(ref);
      if (theirs && this.#offered.has(theirs)) await this.#reached(theirs);
    }
    const stateCommit = await nextStateCommit(remote, this.#name, this.#stateCommit);
    if (!stateCommit) return;
    this.#offered.add(stateCommit);
    await remote.push(stateCommit, ref);
    await this.#reached(stateCommit);
  }

  async #reached(stateCommit: string): Promise<void> {
    this.#stateCommit = stateCommit;
    this.#offered.clear();
    await this.#remote.repository.git.text(['update-ref', stateRef(this.#name), stateCommit]);
  }
}
