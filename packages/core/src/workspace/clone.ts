import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { isFullDisk, RalphError } from '../base/errors.js';
import { copyIndex, listFolder, readText, remove, requireRoom, writeWhole } from '../base/files.js';
import { LIMITS, MB } from '../base/limits.js';
import { parseJson } from '../base/text.js';
import type { Revision } from './commits.js';
import { type GitTemplate, writeGitFolder } from './git-folder.js';
import type { Repository } from './repository.js';
import { WorkTree } from './work-tree.js';

const suppliesSchema = z.object({
  fingerprint: z.string(),
  /** The state of the installed packages, to tell whether an agent edited them. */
  stamp: z.string(),
  installed: z.array(z.string()),
  carried: z.array(z.string()),
  /** What lay in dot folders of `node_modules` after the install. Whatever else is there, a tool has cached since. */
  dotted: z.array(z.string()),
  /** The lockfile that could not be installed, so that the packages are a copy of the user's. */
  failedLock: z.string().optional(),
  /** Set if scripts ran, which may have generated files: the tree that they read, and the user's at that time. */
  generatedFrom: z.object({ tree: z.string(), head: z.string().optional() }).optional(),
  disk: z.object({ bytes: z.number(), shared: z.number() }).optional(),
});

/** What was put into a clone besides its commit, and from what. */
export type Supplies = z.infer<typeof suppliesSchema>;

const NO_SUPPLIES: Supplies = { fingerprint: '', stamp: '', installed: [], carried: [], dotted: [] };

export interface Snapshot {
  tree: string;
  /** Set if the edits were beyond the limits. The tree then lacks the files that made them so. */
  excess?: string;
}

/** Flushing objects in a batch has a fixed cost, which pays only past about this many. */
const FLUSHED_SINGLY = 10;

interface CloneFolders {
  root: string;
  cwd: string;
}

/** Where the clone at `home` has the repository's top and the starting folder. */
export function placeOf(repository: Repository, home: string, take = lastTake(home)): CloneFolders {
  // Some tools name things after the project's folder.
  const root = join(home, take === 1 ? 'work' : `work-${take}`, basename(repository.root) || 'repo');
  return { root, cwd: join(root, repository.folder, '.').replace(/[\\/]$/, '') };
}

/** A clone that had to leave its folder behind went on in `work-2`, and so on. */
function lastTake(home: string): number {
  return Math.max(1, ...listFolder(home).map((name) => Number(/^work-(\d+)$/.exec(name)?.[1] ?? 1)));
}

export function scratchOf(home: string): string {
  return join(home, 'scratch');
}

/** A private copy of the repository, for one agent or for the judge. It is reused from run to run. */
export class Clone {
  /** Holds the work tree and, beside it, Ralph's files about it. */
  readonly home: string;
  /** For the files that pass between Ralph and an agent. */
  readonly scratch: string;
  /** For what tools would otherwise write to a folder that all projects share. It is emptied with each install. */
  readonly outputs: string;
  readonly #repository: Repository;
  readonly #template: GitTemplate;
  #place: CloneFolders & { files: WorkTree };
  #supplies: Supplies;
  #generatedFiles: readonly string[] = [];
  /** The tree of the last snapshot, until something may have written here again. */
  #stored: string | undefined;
  /** An agent, of this run or an earlier one, may have made something read-only. */
  #mayBeLocked: boolean;

  constructor(repository: Repository, template: GitTemplate, home: string) {
    this.home = home;
    this.scratch = scratchOf(home);
    this.outputs = join(home, 'outputs');
    this.#repository = repository;
    this.#template = template;
    const place = placeOf(repository, home);
    this.#mayBeLocked = existsSync(place.root);
    this.#place = this.#enter(place);
    const stored = suppliesSchema.safeParse(parseJson(readText(join(home, 'supplies.json')) ?? ''));
    this.#supplies = stored.data ?? NO_SUPPLIES;
    this.#writeExcludes();
  }

  /** A restore may change this, `cwd` and `files`. */
  get root(): string {
    return this.#place.root;
  }

  get cwd(): string {
    return this.#place.cwd;
  }

  get files(): WorkTree {
    return this.#place.files;
  }

  get supplies(): Supplies {
    return this.#supplies;
  }

  set supplies(supplies: Supplies) {
    this.#supplies = supplies;
    writeWhole(join(this.home, 'supplies.json'), JSON.stringify(supplies));
    this.#writeExcludes();
  }

  /** Keeps these untracked paths out of snapshots, though git does not ignore them. */
  overlook(paths: readonly string[]): void {
    this.#generatedFiles = paths;
    this.#writeExcludes();
  }

  expectWrites(): void {
    this.#stored = undefined;
  }

  /** Afterwards the clone holds the revision, its supplies, and nothing else. One that resists is made anew, without supplies. */
  async restore(revision: Revision): Promise<void> {
    try {
      await this.#restore(revision);
    } catch (error) {
      const isInput = error instanceof RalphError && error.code === 'setup-failed';
      if (isInput || isFullDisk(error)) throw error;
      this.#discard();
      await this.#restore(revision);
    }
  }

  /** Its files are moved aside first, since some may not be removable, such as those that a container wrote as root. */
  #discard(): void {
    const aside = join(this.home, `broken-${randomUUID()}`);
    this.supplies = NO_SUPPLIES;
    this.expectWrites();
    for (const path of [this.files.index, `${this.files.index}.lock`]) remove(path);
    try {
      renameSync(dirname(this.root), aside);
      remove(aside);
    } catch {
      // What is left lies out of the way. But Windows moves no folder in which a process has a file open.
      if (existsSync(this.root))
        this.#place = this.#enter(placeOf(this.#repository, this.home, lastTake(this.home) + 1));
    }
  }

  #enter(place: CloneFolders): CloneFolders & { files: WorkTree } {
    mkdirSync(place.root, { recursive: true });
    const config = [`core.excludesFile=${join(this.home, 'excludes')}`];
    return { ...place, files: new WorkTree(this.#repository, place.root, join(this.home, 'index'), config) };
  }

  async #restore({ commit, tree }: Revision): Promise<void> {
    const spared = [...this.#supplies.installed, ...this.#supplies.carried];
    const { root, index } = this.files;
    const holdsTree = this.files.secure() && tree === this.#stored;
    this.expectWrites();
    if (this.#mayBeLocked) await this.files.unlock();
    this.#mayBeLocked = false;
    const restoring = holdsTree ? this.files.clean(spared) : this.files.restore(tree, spared);
    try {
      // Git does not read this folder meanwhile, so the two go side by side.
      writeGitFolder(this.#repository, this.#template, { root, commit, excludes: this.#excludes() });
    } finally {
      await restoring;
    }
    if (existsSync(index)) copyIndex(index, join(root, '.git', 'index'));
    this.#makeCwd();
  }

  /** Stores the files, as they are, in the user's repository. */
  async snapshot(): Promise<Snapshot> {
    const { git } = this.files;
    this.files.secure();
    this.#mayBeLocked = true;
    let { edits, untouched } = await this.files.changes();
    // Git would store a nested repository as a mere pointer, or refuse it. Without its `.git` it is just files.
    const isNested = (path: string): boolean => path.endsWith('/') && existsSync(join(this.root, path, '.git'));
    for (let nested; (nested = edits.filter(isNested)).length > 0; ) {
      for (const path of nested) remove(join(this.root, path, '.git'));
      ({ edits, untouched } = await this.files.changes());
    }
    const sizes = edits.map((path) => ({ path, size: this.#sizeOf(path) })).sort((a, b) => a.size - b.size);
    let bytes = 0;
    const fitting = sizes.filter(({ size }, at) => (bytes += size) <= LIMITS.attemptBytes && at < LIMITS.attemptFiles);
    if (fitting.length === edits.length) {
      const adder = edits.length > FLUSHED_SINGLY ? git.with({ config: ['core.fsyncMethod=batch'] }) : git;
      const only = untouched.length > 0 ? ['--pathspec-from-file=-', '--pathspec-file-nul'] : [];
      const add = ['add', '--all', '--ignore-errors', ...only];
      const added = edits.length === 0 ? undefined : await adder.try(add, only.length > 0 ? edits.join('\0') : '');
      const tree = await git.text(['write-tree']);
      if (added?.ok === false && isFullDisk(added.stderr)) throw new Error(added.stderr);
      if (added?.ok === false) return { tree, excess: `Git could not store every file:\n${added.stderr}` };
      this.#stored = tree;
      return { tree };
    }
    await git.try(
      ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'],
      fitting.map(({ path }) => `${path}\0`).join(''),
    );
    return {
      tree: await git.text(['write-tree']),
      excess:
        `The attempt changes ${edits.length} files of ${Math.ceil(bytes / MB)} MB; the limits are ${LIMITS.attemptFiles} files ` +
        `and ${LIMITS.attemptBytes / MB} MB. The largest is ${sizes.at(-1)?.path}. Build output belongs in .gitignore.`,
    };
  }

  /** The three-way merge of two revisions, or undefined if they conflict. Leaves the clone in need of a restore. */
  async merge(base: string, ours: Revision, theirs: string, onConflict?: 'theirs'): Promise<string | undefined> {
    await this.restore(ours);
    const strategy = onConflict ? [`--${onConflict}`] : [];
    const merge = ['merge-recursive', ...strategy, base, '--', ours.commit, theirs];
    let result = await this.files.git.try(merge);
    if (!result.ok && result.stderr.includes('Your local changes')) {
      // Git takes a file that it would store differently today for an edit, but does not mind a missing one.
      for (const path of (await this.files.changes()).untouched) remove(join(this.root, path));
      result = await this.files.git.try(merge);
    }
    if (result.ok) return this.files.git.text(['write-tree']);
    this.#requireRoom();
    return undefined;
  }

  /** The subject of the last commit that was made in the clone since it was restored. */
  ownSubject(): string | undefined {
    this.files.secure();
    return readText(join(this.root, '.git', 'COMMIT_EDITMSG'), MB)?.split('\n', 1)[0];
  }

  /** Copies the stash and branches that were made in the clone to `prefix`, since the next restore forgets them. */
  async saveOwnRefs(prefix: string): Promise<void> {
    if (!['refs/stash', 'refs/heads'].some((path) => existsSync(join(this.root, '.git', path)))) return;
    const folder = join(this.root, '.git');
    // Only the refs made here are loose.
    remove(join(folder, 'packed-refs'));
    const refspecs = [`+refs/stash*:${prefix}/stash*`, `+refs/heads/*:${prefix}/heads/*`];
    const git = this.#repository.git.with({ config: ['protocol.file.allow=always'], timeoutMs: 3000 });
    await git.try([
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-write-fetch-head',
      '--no-recurse-submodules',
      folder,
      ...refspecs,
    ]);
    // A stash keeps untracked files in a third parent, which `git log -- file` passes over.
    await git.try(['update-ref', `${prefix}/stash-untracked`, `${prefix}/stash^3`]);
  }

  /** An attempt may have deleted the starting folder, or put a file in its way. */
  #makeCwd(): void {
    let folder = this.root;
    for (const name of this.#repository.folder.split('/').filter(Boolean)) {
      folder = join(folder, name);
      if (existsSync(folder) && statSync(folder).isDirectory()) continue;
      remove(folder);
      mkdirSync(folder);
    }
  }

  /** So that a full disk is not taken for a conflict. */
  #requireRoom(): void {
    for (const folder of [this.home, this.#repository.store]) requireRoom(folder);
  }

  #sizeOf(path: string): number {
    try {
      return lstatSync(join(this.root, path)).size;
    } catch {
      return 0;
    }
  }

  #excludes(): string {
    const paths = [...this.#supplies.installed, ...this.#supplies.carried, ...this.#generatedFiles];
    return paths.map((path) => `/${path.replace(/[\\*?[ \n]/g, '\\$&')}\n`).join('');
  }

  #writeExcludes(): void {
    writeWhole(join(this.home, 'excludes'), `${this.#template.excludes}\n${this.#excludes()}`);
  }
}
