import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { RalphError } from '../base/errors.js';
import { makeWritable, remove } from '../base/files.js';
import { digest } from '../base/text.js';
import { OWNER } from '../process/watchdog.js';
import type { Git } from './git.js';
import { entryAt, foldersOf } from './on-disk.js';
import { openRepository, type Repository, resolveCommit } from './repository.js';
import { GITLINK } from './trees.js';

const SETTINGS = [
  'core.sparseCheckout=false',
  'index.sparse=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'core.ignoreStat=false',
  // An LFS file that cannot be fetched stays a pointer, as it then is in the checkout.
  'lfs.skipDownloadErrors=true',
];
const DENIED = 'Permission denied';

/**
 * A folder that Ralph fills from a repository and reads back, through an index of its own. The folder's `.git`
 * plays no part, so nothing that an agent does to it counts.
 */
export class WorkTree {
  readonly root: string;
  readonly index: string;
  readonly git: Git;
  readonly #repository: Repository;
  readonly #submodules = new Map<string, WorkTree>();

  constructor(repository: Repository, root: string, index: string, config: readonly string[] = []) {
    this.root = root;
    this.index = index;
    this.#repository = repository;
    this.git = repository.git.with({
      cwd: root,
      // Marked as ours, so that after a kill it cannot go on writing while the next run takes the folder over.
      env: { GIT_WORK_TREE: root, GIT_INDEX_FILE: index, [OWNER]: 'git' },
      config: [...SETTINGS, ...config],
    });
    // Only a dead run can have left it: a live one holds the branch's lock.
    remove(`${index}.lock`);
  }

  /** Puts an empty folder in place of a link, a file or nothing. Returns whether it was a real folder already. */
  secure(): boolean {
    const stats = lstatSync(this.root, { throwIfNoEntry: false });
    if (stats?.isDirectory() && (stats.mode & 0o600) !== 0o600) makeWritable(this.root);
    if (stats?.isDirectory()) return true;
    remove(this.root);
    mkdirSync(this.root, { recursive: true });
    return false;
  }

  /** Makes the folder hold `tree` and, of all else, only the paths in `spared`. */
  async restore(tree: string, spared: readonly string[]): Promise<void> {
    this.secure();
    const checkOut = ['read-tree', '--reset', '-u', tree];
    const { ok, stderr } = await this.git.try(checkOut);
    // A torn index or a read-only folder would otherwise fail this run and every later one.
    if (!ok || stderr.includes(DENIED)) {
      makeWritable(this.root);
      remove(this.index);
      await this.git.text(checkOut);
    }
    await this.clean(spared);
  }

  /** Leaves the files as they are, and has `edits` tell how they differ from `tree`. */
  async compareWith(tree: string): Promise<void> {
    this.secure();
    remove(this.index);
    await this.git.text(['read-tree', tree]);
  }

  /** The second half of `restore`, for a folder whose tracked files are right already. */
  async clean(spared: readonly string[]): Promise<void> {
    const listing = await this.git.bytes(['ls-files', '--others', '--directory', '-z']);
    // Latin-1 carries file names that are not valid UTF-8 unharmed.
    for (const name of listing.toString('latin1').split('\0').slice(0, -1)) {
      this.#clear(Buffer.from(name.replace(/\/$/, ''), 'latin1'), spared);
    }
    if (existsSync(join(this.root, '.gitmodules'))) await this.#restoreSubmodules(spared);
  }

  /** Ignored ones too. A folder with nothing tracked in it is one entry. */
  async untracked(): Promise<string[]> {
    const paths = await this.git.list(['ls-files', '--others', '--directory', '-z']);
    return paths.map((path) => path.replace(/\/$/, ''));
  }

  /** What differs from the index and is not ignored. A nested repository ends in a slash. */
  async edits(): Promise<string[]> {
    return (await this.changes()).edits;
  }

  /**
   * `untouched` are files that git calls modified although they are just as it writes them, such as those committed with
   * CRLF before a rule asked for LF. Storing them again would change them.
   */
  async changes(): Promise<{ edits: string[]; untouched: string[] }> {
    const entries = await this.#listChanges();
    const untouched = await this.#asCheckedOut(entries.flatMap((entry) => (entry[0] === '?' ? [] : entry.slice(2))));
    return {
      edits: entries.map((entry) => entry.slice(2)).filter((path) => !untouched.has(path)),
      untouched: [...untouched],
    };
  }

  /** Gives the owner back the right to write in every tracked file and folder. Git knows nothing of those rights. */
  async unlock(): Promise<void> {
    const files = (await this.git.try(['ls-files', '-z'])).stdout.toString().split('\0').slice(0, -1);
    // Those that are reached through no link.
    const folders = new Set(['.']);
    for (const path of ['.', ...new Set(files.flatMap(foldersOf)), ...files]) {
      const stats = folders.has(posix.dirname(path)) && lstatSync(join(this.root, path), { throwIfNoEntry: false });
      if (!stats || stats.isSymbolicLink()) continue;
      if (stats.isDirectory()) folders.add(path);
      const needed = stats.isDirectory() && process.platform !== 'win32' ? 0o700 : 0o600;
      if ((stats.mode & needed) !== needed) chmodSync(join(this.root, path), stats.mode | needed);
    }
  }

  async #listChanges(): Promise<string[]> {
    const list = ['ls-files', '-t', '--modified', '--others', '--exclude-standard', '-z'];
    const { ok, stdout, stderr } = await this.git.try(list);
    if (ok && !stderr.includes(DENIED)) return stdout.toString().split('\0').slice(0, -1);
    // Git passes over a folder that it may not read.
    this.secure();
    makeWritable(this.root);
    return this.git.list(list);
  }

  async #asCheckedOut(paths: readonly string[]): Promise<Set<string>> {
    const files = paths.filter((path) => entryAt(this.root, path)?.isFile());
    if (files.length === 0) return new Set();
    const originals = `${this.index}-originals`;
    const isSame = (path: string): boolean => {
      const [now, then] = [entryAt(this.root, path), entryAt(originals, path)];
      if (!now || !then?.isFile() || now.size !== then.size || (now.mode ^ then.mode) & 0o100) return false;
      return readFileSync(join(this.root, path)).equals(readFileSync(join(originals, path)));
    };
    try {
      await this.git.try(['checkout-index', '--force', `--prefix=${originals}/`, '-z', '--stdin'], files.join('\0'));
      return new Set(files.filter(isSame));
    } finally {
      remove(originals);
    }
  }

  /** Not `git clean`: some versions for Windows delete through junctions. */
  #clear(name: Buffer, spared: readonly string[]): void {
    const path = name.toString();
    if (spared.includes(path)) return;
    const absolute = Buffer.concat([Buffer.from(this.root + sep), name]);
    const holdsSpared = spared.some((other) => other.startsWith(`${path}/`));
    if (holdsSpared && lstatSync(absolute).isDirectory()) {
      for (const child of readdirSync(absolute)) this.#clear(Buffer.from(`${path}/${child}`), spared);
    } else {
      remove(absolute);
    }
  }

  /** From the user's own copies, so with no network. One that they never checked out stays empty. */
  async #restoreSubmodules(spared: readonly string[]): Promise<void> {
    for (const entry of await this.git.list(['ls-files', '--stage', '-z'])) {
      if (!entry.startsWith(GITLINK)) continue;
      const path = entry.slice(entry.indexOf('\t') + 1);
      const source = join(this.#repository.root, path);
      if (!existsSync(join(source, '.git'))) continue;
      const submodule =
        this.#submodules.get(path) ??
        new WorkTree(await openRepository(source), join(this.root, path), `${this.index}-${digest(path, 8)}`);
      this.#submodules.set(path, submodule);
      const inner = spared.filter((other) => other.startsWith(`${path}/`)).map((other) => other.slice(path.length + 1));
      const commit = entry.split(' ')[1] ?? '';
      await submodule.restore(commit, inner).catch(async (cause: unknown) => {
        if (await resolveCommit(submodule.#repository, commit)) throw cause;
        const message = `Your copy of the submodule ${path} lacks the commit ${commit.slice(0, 8)}. Run \`git submodule update\`, or fetch it there.`;
        throw new RalphError('setup-failed', message, { cause });
      });
    }
  }
}
