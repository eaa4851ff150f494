import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, remove } from '../base/files.js';
import { digest } from '../base/text.js';
import type { Clone } from './clone.js';
import type { Revision } from './commits.js';
import { type Copy, copyPaths } from './copy.js';
import {
  findCarried,
  findInstall,
  findPackages,
  modulesFingerprint,
  type Packages,
  stampOf,
  wantsFingerprint,
} from './dependencies.js';
import { Fetcher, type InstallerOptions, type Job } from './fetcher.js';
import { dotEntries, findDeclarations } from './generated.js';
import { noteCarried } from './keys.js';
import { keepLinksInside } from './links.js';
import { type DiskUse, separateHardLinks, shareBlocks } from './share.js';

export { InstallError, type Job } from './fetcher.js';

/** What the user's checkout has for a clone. */
interface Sources extends Packages {
  carried: string[];
  declarations: string[];
  /** The tree of the user's last commit. */
  head: string;
}

/** Puts into clones what a commit lacks: dependencies, generated files and carried files. */
export class DependencyInstaller {
  readonly #options: InstallerOptions;
  readonly #sources: Sources;
  readonly #recipe: string;
  /** The stamp of a clone's carried files, once this run has copied them. */
  readonly #carriedStamps = new WeakMap<Clone, string>();
  /** The tree that a clone was installed at, and what its scripts made of that tree. Until the clone holds another. */
  readonly #pristine = new WeakMap<Clone, { tree: string; asInstalled: string }>();
  /** The tops of the clones that this run has installed. */
  readonly #installedRoots = new Set<string>();
  readonly #fetcher: Fetcher;
  /** Where the run began. */
  #start: Revision | undefined;
  #regeneratesAlways = false;

  private constructor(options: InstallerOptions, sources: Sources) {
    const { setup, repository } = options;
    this.#options = options;
    this.#sources = sources;
    this.#fetcher = new Fetcher(options, sources);
    // The recipe is stored, and a command may hold a key.
    this.#recipe = setup === undefined ? modulesFingerprint(repository.root, sources.modules) : digest(setup, 16);
  }

  static async open(options: InstallerOptions): Promise<DependencyInstaller> {
    const { repository, carry } = options;
    const [packages, carried, declarations, head = ''] = await Promise.all([
      findPackages(repository),
      findCarried(repository, carry),
      findDeclarations(repository),
      repository.git.maybe(['rev-parse', 'HEAD^{tree}']),
    ]);
    await noteCarried(repository, carried);
    if (carry.length > 0 && carried.length === 0)
      options.warn(`--carry matches no untracked file: ${carry.join(', ')}`);
    return new DependencyInstaller(options, { ...packages, carried, declarations, head });
  }

  /** Whether a clone needs more than a checkout. */
  get hasWork(): boolean {
    const { repository, setup } = this.#options;
    return setup !== undefined || this.#sources.modules.length > 0 || !!findInstall(repository.root, repository.folder);
  }

  /** Restores the clone to a revision, with that revision's dependencies. Throws an `InstallError` if they fail. */
  async prepare(job: Job): Promise<void> {
    const { clone, revision } = job;
    const start = (this.#start ??= revision);
    // What was generated from an attempt must not outlast its refusal.
    if (this.#isOutdated(job) && !this.#regeneratesAlways && revision.tree !== start.tree)
      await this.prepare({ ...job, revision: start });
    if (this.#pristine.get(clone)?.tree !== revision.tree) this.#pristine.delete(clone);
    await clone.restore(revision);
    if (!this.#carriedStamps.has(clone)) await this.#carry(job);
    if (this.#hasPackages(clone) && !this.#isOutdated(job)) return;
    await this.#install(job, this.#sources.head);
    if (this.hasWork) await clone.restore(revision);
  }

  /**
   * As `prepare`, but the clone is left as a fresh one would be after its install. Scripts and `--setup` have run on this
   * very revision, their edits to committed files stay, and nothing is left of what measuring cached or changed.
   */
  async renew(job: Job): Promise<void> {
    const { clone, revision } = job;
    await clone.restore(revision);
    this.distrustIfChanged(clone);
    const { generatedFrom, installed, dotted } = clone.supplies;
    const isPristine = this.#pristine.get(clone)?.tree === revision.tree;
    if (!this.#hasPackages(clone) || (generatedFrom && !isPristine)) {
      await this.#install(job, undefined);
    } else {
      const cached = dotEntries(clone.root, packageFolders(installed)).filter((path) => !dotted.includes(path));
      for (const path of cached) remove(join(clone.root, path));
      if (!this.#carriedStamps.has(clone)) await this.#carry(job);
      if (!isPristine) {
        remove(clone.outputs);
        this.#pristine.set(clone, { tree: revision.tree, asInstalled: revision.tree });
      }
    }
    await clone.restore({ ...revision, tree: this.#pristine.get(clone)?.asInstalled ?? revision.tree });
  }

  /** For when generated files have changed a reading. From then on they are made anew for every revision, in every clone. */
  regenerateAlways(): void {
    this.#regeneratesAlways = true;
  }

  /** After an agent ran. What it installed or patched must be undone, or later agents would not see what the judge sees. */
  distrustIfChanged(clone: Clone): void {
    const { root, supplies } = clone;
    if (
      this.#fingerprint(clone) !== supplies.fingerprint ||
      stampOf(root, packageFolders(supplies.installed)) !== supplies.stamp
    )
      clone.supplies = { ...supplies, fingerprint: '' };
    if (stampOf(root, supplies.carried) !== this.#carriedStamps.get(clone)) this.#carriedStamps.delete(clone);
  }

  #hasPackages(clone: Clone): boolean {
    const { installed, fingerprint, failedLock } = clone.supplies;
    if (fingerprint !== this.#fingerprint(clone)) return false;
    this.#fetcher.failedLock ??= failedLock;
    return installed.every((path) => existsSync(join(clone.root, path)));
  }

  /** Generated files serve for other revisions too, from run to run, until the user commits something. */
  #isOutdated({ clone: { supplies }, revision }: Job): boolean {
    const { tree, head } = supplies.generatedFrom ?? { tree: revision.tree };
    if (tree === revision.tree) return false;
    return this.#regeneratesAlways || (tree !== this.#start?.tree && head !== this.#sources.head);
  }

  #fingerprint(clone: Clone): string {
    const { repository, setup } = this.#options;
    const install = findInstall(clone.root, repository.folder);
    const wants = (install || setup) && wantsFingerprint(clone.root, this.#sources.manifests);
    return JSON.stringify([repository.folder, this.#recipe, install?.fingerprint, wants]);
  }

  /** Declarations come from the checkout only where the install made none. */
  async #carry(job: Job, declarations = this.#sources.declarations): Promise<void> {
    const { clone } = job;
    for (const path of clone.supplies.carried) remove(join(clone.root, path));
    const missing = declarations.filter((path) => !existsSync(join(clone.root, path)));
    const carried = [
      ...this.#sources.carried,
      ...missing.filter((path) => !this.#sources.carried.some((other) => isInside(other, path))),
    ];
    await copyPaths(carried, this.#copying(job));
    clone.supplies = { ...clone.supplies, carried };
    this.#carriedStamps.set(clone, stampOf(clone.root, carried));
  }

  /** Without a `head`, what scripts generate serves for this revision alone. */
  async #install(job: Job, head: string | undefined): Promise<void> {
    const { clone, revision } = job;
    const { root, supplies } = clone;
    const fingerprint = this.#fingerprint(clone);
    // Forgotten first, so that an install that is cut short is never trusted.
    clone.supplies = { ...supplies, fingerprint: '', installed: [], generatedFrom: undefined };
    if (supplies.installed.length > 0) await clone.restore(revision);
    remove(clone.outputs);
    await this.#carry(job, []);
    const generates = await this.#fetcher.fetch(job, revision.tree === this.#start?.tree);
    // The run's own folder is untracked too while it holds no file yet, and what is made there is work.
    const made = (await clone.files.untracked()).filter((path) => !isInside(join(root, path), clone.cwd));
    // Those inside a submodule are not in git's list.
    const installed = [...new Set([...made, ...this.#sources.modules.filter((path) => existsSync(join(root, path)))])];
    await this.#carry(job);
    const packages = packageFolders(installed);
    await keepLinksInside(packages, this.#copying(job));
    clone.supplies = {
      disk: await this.#share(job, installed),
      fingerprint,
      stamp: stampOf(root, packages),
      installed,
      carried: clone.supplies.carried,
      dotted: dotEntries(root, packages),
      failedLock: this.#fetcher.failedLock,
      generatedFrom: generates ? { tree: revision.tree, head } : undefined,
    };
    const asInstalled = generates ? (await clone.snapshot()).tree : revision.tree;
    this.#pristine.set(clone, { tree: revision.tree, asInstalled });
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
