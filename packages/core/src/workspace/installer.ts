import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, remove } from '../base/files.js';
import { MB } from '../base/limits.js';
import { excerpt, indent } from '../base/text.js';
import { type CommandResult, describeEnding, outputOf, succeeded } from '../process/command.js';
import type { Clone } from './clone.js';
import type { Revision } from './commits.js';
import { copyPaths, requireSpace } from './copy.js';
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
import type { Repository } from './repository.js';

export interface InstallerOptions {
  repository: Repository;
  setup: string | undefined;
  carry: readonly string[];
  signal: AbortSignal;
  status(this: void, text: string): void;
  warn(this: void, message: string): void;
}

type Runner = (command: string, cwd: string) => Promise<CommandResult>;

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

  private constructor(options: InstallerOptions, { manifests, modules }: Packages, carried: string[]) {
    this.#options = options;
    this.#manifests = manifests;
    this.#modules = modules;
    this.#carried = carried;
    this.#recipe = options.setup ?? modulesFingerprint(options.repository.root, modules);
  }

  static async open(options: InstallerOptions): Promise<DependencyInstaller> {
    const { repository, carry } = options;
    const [packages, carried] = await Promise.all([findPackages(repository), findCarried(repository, carry)]);
    if (carry.length > 0 && carried.length === 0)
      options.warn(`--carry matches no untracked file: ${carry.join(', ')}`);
    return new DependencyInstaller(options, packages, carried);
  }

  /** Restores the clone to a revision, with that revision's dependencies. Returns what went wrong, if anything. */
  async prepare(clone: Clone, revision: Revision, run: Runner): Promise<string | undefined> {
    await clone.restore(revision);
    const install = findInstall(clone.root, this.#options.repository.folder);
    const fingerprint = this.#fingerprint(clone, install);
    this.#first ??= { lock: install?.fingerprint, fingerprint };
    if (!this.#carriedStamps.has(clone)) {
      for (const path of clone.supplies.carried) remove(join(clone.root, path));
      await this.#carry(clone);
      clone.supplies = { ...clone.supplies, carried: this.#carried };
    }
    const { installed } = clone.supplies;
    const whole = installed.every((path) => existsSync(join(clone.root, path)));
    if (whole && clone.supplies.fingerprint === fingerprint) return undefined;

    // Forgotten first, so that an install that is cut short is never trusted.
    clone.supplies = { ...clone.supplies, fingerprint: '', installed: [] };
    if (installed.length > 0) await clone.restore(revision);
    const problem = await this.#install(clone, install, fingerprint, run);
    if (problem) return problem;
    await this.#carry(clone);
    // The run's own folder is untracked too while it holds no file yet, and what is made there is work.
    const holdsRun = (path: string): boolean => isInside(join(clone.root, path), clone.cwd);
    const found = new Set((await clone.files.untracked()).filter((path) => !holdsRun(path)));
    // Those inside a submodule are not in git's list.
    for (const path of this.#modules) if (existsSync(join(clone.root, path))) found.add(path);
    clone.supplies = {
      fingerprint,
      stamp: packagesStamp(clone.root, [...found]),
      installed: [...found],
      carried: this.#carried,
    };
    if (install || this.#options.setup) await clone.restore(revision);
    return undefined;
  }

  /** After an agent ran. What it installed or patched must be undone, or later agents would not see what the judge sees. */
  distrustIfChanged(clone: Clone): void {
    const { root, supplies } = clone;
    const install = findInstall(root, this.#options.repository.folder);
    if (
      this.#fingerprint(clone, install) !== supplies.fingerprint ||
      packagesStamp(root, supplies.installed) !== supplies.stamp
    )
      clone.supplies = { ...supplies, fingerprint: '' };
    if (stampOf(root, this.#carried) !== this.#carriedStamps.get(clone)) this.#carriedStamps.delete(clone);
  }

  #fingerprint({ root }: Clone, install: Install | undefined): string {
    const { repository, setup } = this.#options;
    const wants = (install || setup) && wantsFingerprint(root, this.#manifests);
    return JSON.stringify([repository.folder, this.#recipe, install?.fingerprint, wants]);
  }

  async #carry(clone: Clone): Promise<void> {
    await this.#copy(clone, this.#carried);
    this.#carriedStamps.set(clone, stampOf(clone.root, this.#carried));
  }

  async #install(
    clone: Clone,
    install: Install | undefined,
    fingerprint: string,
    run: Runner,
  ): Promise<string | undefined> {
    const { setup, warn } = this.#options;
    if (setup !== undefined) return this.#run(run, setup, clone.cwd);
    if (install && !(this.#firstInstallFailed && install.fingerprint === this.#first?.lock)) {
      requireSpace(clone.root, LEAST_FREE_BYTES);
      const problem = await this.#run(run, install.command, join(clone.root, install.folder));
      if (problem && fingerprint !== this.#first?.fingerprint) return problem;
      if (problem) {
        this.#firstInstallFailed = true;
        warn(`Copying your node_modules instead of installing (--setup CMD replaces both), because ${problem}`);
        for (const path of this.#modules) remove(join(clone.root, path));
      }
    }
    const missing = this.#modules.filter((path) => !existsSync(join(clone.root, path)));
    if (missing.length > 0) this.#options.status('Copying node_modules');
    await this.#copy(clone, missing);
    return undefined;
  }

  async #run(run: Runner, command: string, cwd: string): Promise<string | undefined> {
    this.#options.status(`Running ${command}`);
    const result = await run(command, cwd);
    this.#options.signal.throwIfAborted();
    if (succeeded(result)) return undefined;
    return `\`${command}\` ${describeEnding(result)}:\n${indent(excerpt(outputOf(result), 1200))}`;
  }

  #copy(clone: Clone, paths: readonly string[]): Promise<void> {
    return copyPaths(paths, { from: this.#options.repository.root, to: clone.root, signal: this.#options.signal });
  }
}

/** Only of packages: what else an install or `--setup` makes, such as `.nuxt`, tools rewrite as a matter of course. */
function packagesStamp(root: string, installed: readonly string[]): string {
  return stampOf(
    root,
    installed.filter((path) => /(^|\/)node_modules$/.test(path)),
  );
}
