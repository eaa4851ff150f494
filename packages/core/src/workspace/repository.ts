import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { RalphError } from '../base/errors.js';
import { excerpt } from '../base/text.js';
import { Git } from './git.js';
import { recallKeys } from './keys.js';

/** The user's repository, and where in it the run was started. */
export interface Repository {
  root: string;
  cwd: string;
  /** The way from `root` to `cwd`: empty, or ending in a slash. */
  folder: string;
  gitDir: string;
  /** Shared by all linked worktrees. */
  commonDir: string;
  /** Where Ralph keeps journals, memory and locks. */
  store: string;
  git: Git;
}

export async function openRepository(folder: string): Promise<Repository> {
  if (!existsSync(folder) || !statSync(folder).isDirectory())
    throw new RalphError('no-repository', `There is no folder ${folder}.`);
  const cwd = realpathSync.native(folder);
  const found = await new Git({ cwd }).try([
    'rev-parse',
    ...['--show-toplevel', '--absolute-git-dir', '--git-common-dir', '--show-prefix'],
  ]);
  if (!found.ok) {
    throw new RalphError(
      'no-repository',
      /not a git repository/.test(found.stderr)
        ? `${cwd} is not in a git repository. Ralph keeps its results on a branch: run \`git init\` and commit your files.`
        : `Git cannot work in ${cwd}:\n${excerpt(found.stderr)}`,
    );
  }
  const [top = '', own = '', common = '', prefix = ''] = found.stdout.toString().split(/\r?\n/);
  const [root, gitDir, commonDir] = [resolve(top), resolve(own), resolve(cwd, common)];
  const git = new Git({ cwd: root, env: { GIT_DIR: gitDir, GIT_WORK_TREE: root, GIT_LITERAL_PATHSPECS: '1' } });
  const repository = { root, cwd, folder: prefix, gitDir, commonDir, store: join(commonDir, 'ralph'), git };
  await recallKeys(repository);
  return repository;
}

/** Whether the file system of a checkout does, as is usual on Windows and macOS. */
export function ignoresCase(root: string): boolean {
  return existsSync(join(root, '.GIT'));
}

export function resolveCommit({ git }: Repository, name: string): Promise<string | undefined> {
  return git.maybe(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
}

export async function headCommit(repository: Repository): Promise<string> {
  const head = await resolveCommit(repository, 'HEAD');
  if (head) return head;
  throw new RalphError(
    'no-commit',
    'This repository has no commit yet. Ralph starts from one: run `git add -A` and `git commit`.',
  );
}

export function treeOf({ git }: Repository, commit: string): Promise<string> {
  return git.text(['rev-parse', `${commit}^{tree}`]);
}

export async function isAncestor({ git }: Repository, older: string, newer: string): Promise<boolean> {
  return older === newer || (await git.try(['merge-base', '--is-ancestor', older, newer])).ok;
}

export async function currentBranch({ git }: Repository): Promise<string | undefined> {
  return (await git.maybe(['symbolic-ref', '--quiet', 'HEAD']))?.replace(/^refs\/heads\//, '');
}

export async function unmergedPaths({ git }: Repository): Promise<string[]> {
  const entries = await git.list(['ls-files', '--unmerged', '-z']);
  return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
}

/** Every setting in force, by lower-case section and name. */
export async function readSettings({ git }: Repository): Promise<Map<string, string>> {
  const entries = await git.list(['config', '--list', '-z']);
  return new Map(
    entries.map((entry) => {
      const end = entry.indexOf('\n');
      return end < 0 ? [entry, 'true'] : [entry.slice(0, end), entry.slice(end + 1)];
    }),
  );
}

/** Git's paths start at the root; the user's, the tools' and the guards' start at the folder. */
export function fromFolder({ folder }: Repository, path: string): string {
  return folder ? posix.relative(`/${folder}`, `/${path}`) : path;
}

/** Those of these paths from the root that git ignores. It does not count a file that is in the user's index. */
export async function ignoredAmong({ git }: Repository, paths: readonly string[]): Promise<string[]> {
  // The command refuses literal pathspecs, and the prefix keeps a leading colon from being read as magic.
  const plain = git.with({ env: { GIT_LITERAL_PATHSPECS: '0' } });
  const { stdout } = await plain.try(['check-ignore', '-z', '--stdin'], paths.map((path) => `./${path}\0`).join(''));
  return stdout
    .toString()
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length));
}
