import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RalphError } from '../base/errors.js';
import { isInside, remove } from '../base/files.js';
import { MB } from '../base/limits.js';
import { digest, excerpt, indent } from '../base/text.js';
import { type CommandResult, describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Clone } from './clone.js';
import type { Revision } from './commits.js';
import { type Copy, copyPaths, requireSpace } from './copy.js';
import {
  findCarried,
  findInstall,
  findPackages,
  type Install,
  modulesFingerprint,
  type Packages,
  stampOf,
  wantsFingerprint,
} from './dependencies.js';
import { keepLinksInside } from './links.js';
import type { Repository } from './repository.js';
import { type DiskUse, separateHardLinks, shareBlocks } from './share.js';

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
  run(this: void, command: string, cwd: string): Promise<CommandResult>;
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

/** Puts into clones what a commit lacks: dependencies and carried files. */
export class DependencyInstaller {
  readonly #options: InstallerOptions;
  readonly #manifests: string[];
  readonly #modules: string[];
  readonly #carried: string[];
  readonly #recipe: string;
  /** The stamp of a clone's carried files, once this run has copied them. */
  readonly #carriedStamps = new WeakMap<Clone, string>();
  /** What the run started with. The user's `node_modules` can stand in for that lockfile alone. */
  #first: { lock: string | undefined; fingerprint: string } | undefined;
  #firstInstallFailed = false;
  /** The tops of the clones that this run has installed. */
  readonly #installedRoots = new Set<string>();
  /** The install commands that are running, in any clone. */
  readonly #running = new Set<Promise<unknown>>();
  #started = 0;

  private constructor(options: InstallerOptions, { manifests, modules }: Packages, carried: string[]) {
    this.#options = options;
    this.#manifests = manifests;
    this.#modules = modules;
    this.#carried = carried;
    // The recipe is stored, and a command may hold a key.
    this.#recipe =
      options.setup === undefined ? modulesFingerprint(options.repository.root, modules) : digest(options.setup, 16);
  }

  static async open(options: InstallerOptions): Promise<DependencyInstaller> {
    const { repository, carry } = options;
    const [packages, carried] = await Promise.all([findPackages(repository), findCarried(repository, carry)]);
    if (carry.length > 0 && carried.length === 0)
      options.warn(`--carry matches no untracked file: ${carry.join(', ')}`);
    return new DependencyInstaller(options, packages, carried);
  }

  /** Whether a clone needs more than a checkout. */
  get hasWork(): boolean {
    const { repository, setup } = this.#options;
    return setup !== undefined || this.#modules.length > 0 || !!findInstall(repository.root, repository.folder);
  }

  /** Restores the clone to a revision, with that revision's dependencies. Throws an `InstallError` if they fail. */
  async prepare(job: Job): Promise<void> {
    const { clone, revision } = job;
    await clone.restore(revision);
    const install = findInstall(clone.root, this.#options.repository.folder);
    const fingerprint = this.#fingerprint(clone, install);
    this.#first ??= { lock: install?.fingerprint, fingerprint };
    if (!this.#carriedStamps.has(clone)) {
      for (const path of clone.supplies.carried) remove(join(clone.root, path));
      await this.#carry(job);
      clone.supplies = { ...clone.supplies, carried: this.#carried };
    }
    const { installed } = clone.supplies;
    const whole = installed.every((path) => existsSync(join(clone.root, path)));
    if (whole && clone.supplies.fingerprint === fingerprint) return;

    // Forgotten first, so that an install that is cut short is never trusted.
    clone.supplies = { ...clone.supplies, fingerprint: '', installed: [] };
    if (installed.length > 0) await clone.restore(revision);
    remove(clone.outputs);
    await this.#install(job, install, fingerprint);
    await this.#carry(job);
    // The run's own folder is untracked too while it holds no file yet, and what is made there is work.
    const holdsRun = (path: string): boolean => isInside(join(clone.root, path), clone.cwd);
    const found = new Set((await clone.files.untracked()).filter((path) => !holdsRun(path)));
    // Those inside a submodule are not in git's list.
    for (const path of this.#modules) if (existsSync(join(clone.root, path))) found.add(path);
    await keepLinksInside(packageFolders([...found]), this.#copying(job));
    const disk = await this.#share(job, [...found]);
    clone.supplies = {
      disk,
      fingerprint,
      stamp: stampOf(clone.root, packageFolders([...found])),
      installed: [...found],
      carried: this.#carried,
    };
    if (install || this.#options.setup) await clone.restore(revision);
  }

  /** After an agent ran. What it installed or patched must be undone, or later agents would not see what the judge sees. */
  distrustIfChanged(clone: Clone): void {
    const { root, supplies } = clone;
    const install = findInstall(root, this.#options.repository.folder);
    if (
      this.#fingerprint(clone, install) !== supplies.fingerprint ||
      stampOf(root, packageFolders(supplies.installed)) !== supplies.stamp
    )
      clone.supplies = { ...supplies, fingerprint: '' };
    if (stampOf(root, this.#carried) !== this.#carriedStamps.get(clone)) this.#carriedStamps.delete(clone);
  }

  #fingerprint({ root }: Clone, install: Install | undefined): string {
    const { repository, setup } = this.#options;
    const wants = (install || setup) && wantsFingerprint(root, this.#manifests);
    return JSON.stringify([repository.folder, this.#recipe, install?.fingerprint, wants]);
  }

  async #carry(job: Job): Promise<void> {
    await copyPaths(this.#carried, this.#copying(job));
    this.#carriedStamps.set(job.clone, stampOf(job.clone.root, this.#carried));
  }

  async #install(job: Job, install: Install | undefined, fingerprint: string): Promise<void> {
    const { clone } = job;
    const { setup, warn } = this.#options;
    if (setup !== undefined) return this.#setUp(job, setup, install);
    if (install && !(this.#firstInstallFailed && install.fingerprint === this.#first?.lock)) {
      requireSpace(clone.root, LEAST_FREE_BYTES);
      const { problem } = await this.#run(job, install.command, join(clone.root, install.folder), install.mustRunAlone);
      if (problem && fingerprint !== this.#first?.fingerprint) throw new InstallError(problem);
      if (problem) {
        if (!this.#firstInstallFailed)
          warn(`Copying your node_modules instead of installing (--setup CMD replaces both), because ${problem}`);
        this.#firstInstallFailed = true;
        for (const path of this.#modules) remove(join(clone.root, path));
      }
    }
    const missing = this.#modules.filter((path) => !existsSync(join(clone.root, path)));
    if (missing.length > 0) job.status('Copying node_modules');
    await copyPaths(missing, this.#copying(job));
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
    const running: Promise<CommandResult> = job.run(command, cwd).finally(() => this.#running.delete(running));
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

  async #share({ clone: { root, home }, signal }: Job, paths: readonly string[]): Promise<DiskUse> {
    const others = [this.#options.repository.root, ...this.#installedRoots].filter((other) => other !== root);
    this.#installedRoots.add(root);
    const sharing = { root, others, spare: join(home, 'sharing'), signal };
    await separateHardLinks(paths, sharing);
    return shareBlocks(paths, sharing);
  }

  #copying({ clone, signal }: Job): Copy {
    return { from: this.#options.repository.root, to: clone.root, signal };
  }
}

/** What else an install or `--setup` makes, such as `.nuxt`, tools rewrite as a matter of course. */
function packageFolders(installed: readonly string[]): string[] {
  return installed.filter((path) => /(^|\/)node_modules$/.test(path));
}
