import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RalphError } from '../base/errors.js';
import { remove } from '../base/files.js';
import { MB } from '../base/limits.js';
import { excerpt, indent } from '../base/text.js';
import { type CommandResult, describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Clone } from './clone.js';
import type { Revision } from './commits.js';
import { copyPaths, requireSpace } from './copy.js';
import { findInstall, type Install, type Packages } from './dependencies.js';
import { havePackageScripts, installScripts } from './generated.js';
import type { Repository } from './repository.js';

export interface InstallerOptions {
  repository: Repository;
  setup: string | undefined;
  carry: readonly string[];
  warn(this: void, message: string): void;
}

/** One clone's preparation. */
export interface Job {
  clone: Clone;
  revision: Revision;
  signal: AbortSignal;
  /** `revision` is the one whose code the command may run. */
  run(this: void, command: string, cwd: string, revision: Revision): Promise<CommandResult>;
  status(this: void, text: string): void;
}

/** The dependencies of a revision could not be installed. */
export class InstallError extends RalphError {
  /** The command, how it ended, and its output. */
  readonly problem: string;

  constructor(problem: string) {
    super('setup-failed', `Could not set up the clone: ${problem}\nMend the command, or give another with --setup.`);
    this.problem = problem;
  }
}

/** An install's size is not known beforehand; below this it is hopeless. */
const LEAST_FREE_BYTES = 100 * MB;

/** Gets packages into a clone: by `--setup`, by the lockfile, or as a copy of the user's. */
export class Fetcher {
  /** The lockfile that the run began with, if it cannot be installed. Its failure alone is borne with. */
  failedLock: string | undefined;
  readonly #options: InstallerOptions;
  readonly #packages: Packages;
  /** The install commands that are running, in any clone. */
  readonly #running = new Set<Promise<unknown>>();
  #started = 0;

  constructor(options: InstallerOptions, packages: Packages) {
    this.#options = options;
    this.#packages = packages;
  }

  /** `isStart` says that the run began at this revision. Returns whether the result depends on the project's source. */
  async fetch(job: Job, isStart: boolean): Promise<boolean> {
    const { clone, signal } = job;
    const { root } = clone;
    const { repository, setup } = this.#options;
    const { modules } = this.#packages;
    const install = findInstall(root, repository.folder);
    if (setup !== undefined) {
      await this.#setUp(job, setup, install);
      return true;
    }
    const isInstalled = install !== undefined && (await this.#installLocked(job, install, isStart));
    const missing = modules.filter((path) => !existsSync(join(root, path)));
    if (missing.length > 0) job.status('Copying node_modules');
    await copyPaths(missing, { from: repository.root, to: root, signal });
    if (!install) return missing.length > 0 && this.#runOwnScripts(job, isStart);
    if (!isInstalled) return false;
    const folders = [...new Set([posix.join(install.folder, 'node_modules'), ...modules])];
    return this.#hasOwnScripts(root) || havePackageScripts(root, folders);
  }

  #hasOwnScripts(root: string): boolean {
    return this.#packages.manifests.some((path) => installScripts(join(root, path)).length > 0);
  }

  /** Returns false if the install fails at the run's start too, so that no attempt is to blame. */
  async #installLocked(
    job: Job,
    { command, folder, fingerprint, mustRunAlone }: Install,
    isStart: boolean,
  ): Promise<boolean> {
    const { root } = job.clone;
    const { repository, warn } = this.#options;
    const hasFailed = fingerprint === this.failedLock;
    // After an upgrade the user's copy holds the old packages, and a `prepare` that compiles fails until the work is done.
    const keepsWhatIsLeft =
      (hasFailed || isStart || job.revision.isOwn) &&
      this.#hasOwnScripts(root) &&
      fingerprint !== findInstall(repository.root, repository.folder)?.fingerprint;
    if (hasFailed && !keepsWhatIsLeft) return false;
    requireSpace(root, LEAST_FREE_BYTES);
    const { problem } = await this.#run(job, command, join(root, folder), mustRunAlone);
    if (!problem) return true;
    if (keepsWhatIsLeft && existsSync(join(root, folder, 'node_modules'))) {
      if (!this.failedLock)
        warn(
          `Going on with the packages of an install that did not finish, as when \`prepare\` compiles what an upgrade broke. ${problem}`,
        );
      this.failedLock = fingerprint;
      return true;
    }
    if (!isStart) throw new InstallError(problem);
    if (!this.failedLock)
      warn(`Copying your node_modules instead of installing (--setup CMD replaces both), because ${problem}`);
    this.failedLock = fingerprint;
    for (const path of this.#packages.modules) remove(join(root, path));
    return false;
  }

  /** A copy holds what the scripts made of the user's source, which is right for the start alone. Returns whether there are any. */
  async #runOwnScripts(job: Job, isStart: boolean): Promise<boolean> {
    const scripts = [...new Set([job.clone.root, job.clone.cwd])].flatMap((cwd) =>
      installScripts(join(cwd, 'package.json')).map((name) => ({ cwd, name })),
    );
    for (const { cwd, name } of isStart ? [] : scripts) {
      const { problem } = await this.#run(job, `npm run ${name} --ignore-scripts`, cwd, false);
      // They did not run at the start, so nothing shows that the attempt is to blame.
      if (problem)
        this.#options.warn(`Generated files may be out of date (--setup CMD makes them), because ${problem}`);
    }
    return scripts.length > 0;
  }

  /** The user's command may take a lock or a port, so a failure beside another clone's is tried once more, alone. */
  async #setUp(job: Job, command: string, install: Install | undefined): Promise<void> {
    let outcome = await this.#run(job, command, job.clone.cwd, install?.mustRunAlone ?? false);
    if (outcome.problem && outcome.overlapped) {
      await job.clone.restore(job.revision);
      outcome = await this.#run(job, command, job.clone.cwd, true);
    }
    if (outcome.problem) throw new InstallError(outcome.problem);
  }

  async #run(
    job: Job,
    command: string,
    cwd: string,
    alone: boolean,
  ): Promise<{ problem?: string; overlapped: boolean }> {
    job.status(`Running ${command}`);
    while (alone && this.#running.size > 0) await Promise.allSettled(this.#running);
    job.signal.throwIfAborted();
    const hadCompany = this.#running.size > 0;
    const number = ++this.#started;
    const running: Promise<CommandResult> = job
      .run(command, cwd, job.revision)
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
    const result = await running;
    job.signal.throwIfAborted();
    const overlapped = hadCompany || this.#started > number;
    if (succeeded(result)) return { overlapped };
    return {
      problem: `\`${command}\` ${describeEnding(result)}:\n${indent(excerpt(outputOf(result), 1200))}`,
      overlapped,
    };
  }
}
