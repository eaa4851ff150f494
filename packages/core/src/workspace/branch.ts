import { join } from 'node:path';
import { RalphError } from '../base/errors.js';
import { listFolder, readText } from '../base/files.js';
import { digest, excerpt, oneLine, slug } from '../base/text.js';
import { redactor } from '../process/secrets.js';
import { currentBranch, type Repository, resolveCommit } from './repository.js';

/** The same for the same command in the same place, so that running it again goes on. */
export async function defaultBranch(
  repository: Repository,
  metric: string,
  variant = '',
  standsFor = '',
): Promise<string> {
  const [current = standsFor, blocked] = await Promise.all([
    currentBranch(repository),
    resolveCommit(repository, 'refs/heads/ralph'),
  ]);
  const words = redactor()(metric)
    .replace(/\S*[\\/]|\d{8}-\d{6}/g, '')
    .replace(/\b(npx|p?npm|yarn|bunx?|dlx|exec|run)\s/g, '');
  const parts = [slug(words, 30), slug(repository.folder, 20), slug(current, 20), slug(variant, 20)];
  // The slugs are lossy; the digest keeps different goals apart.
  const name = [...parts.filter(Boolean), digest(JSON.stringify([metric, repository.folder, current]), 4)].join('-');
  return `ralph${blocked ? '-' : '/'}${name}`;
}

export async function requireUsableName({ git }: Repository, branch: string): Promise<void> {
  const [valid, existing] = await Promise.all([
    git.try(['check-ref-format', `refs/heads/${branch}`]),
    git.text(['for-each-ref', '--format=%(refname:strip=2)', 'refs/heads']),
  ]);
  if (!valid.ok || /^(-|refs\/|HEAD$|@$)|[^/]{200}/.test(branch)) {
    throw new RalphError(
      'invalid-option',
      `"${oneLine(branch, 80)}" is not a valid branch name. Try --branch ralph/strict.`,
    );
  }
  const clash = existing.split('\n').find((other) => other.startsWith(`${branch}/`) || branch.startsWith(`${other}/`));
  if (clash) {
    throw new RalphError(
      'invalid-option',
      `Git cannot have a branch ${branch} beside the branch ${clash}. Choose another name with --branch.`,
    );
  }
}

export function successorName(branch: string, take: number): string {
  return take === 1 ? branch : `${branch}-take-${take}`;
}

/** 1 for the branch itself, more for its successors, and undefined for any other branch. */
export function takeOf(branch: string, name: string): number | undefined {
  if (name === branch) return 1;
  const take = name.startsWith(`${branch}-take-`) ? name.slice(`${branch}-take-`.length) : '';
  return /^\d+$/.test(take) ? Number(take) : undefined;
}

export function partPrefix(name: string): string {
  return `${name}-part-`;
}

/** Whether `other` is the result branch, a successor of it or a part. */
export function isBranchOf(name: string, other: string): boolean {
  return takeOf(name, other) !== undefined || other.startsWith(partPrefix(name));
}

/** The newest of a branch and its successors. */
export async function latestTake(
  { git }: Repository,
  branch: string,
  under = 'refs/heads/',
): Promise<{ take: number; tip: string } | undefined> {
  const listing = await git.text(['for-each-ref', '--format=%(objectname) %(refname)', `${under}${branch}*`]);
  return listing
    .split('\n')
    .flatMap((line) => {
      const [tip = '', name = ''] = line.split(' ');
      const take = takeOf(under + branch, name);
      return take ? [{ take, tip }] : [];
    })
    .sort((a, b) => b.take - a.take)[0];
}

/** Moving a branch that is checked out would make that checkout look as if it had undone the work. */
export async function requireNotCheckedOut({ git, commonDir }: Repository, branch: string): Promise<void> {
  const gitDirs = [
    commonDir,
    ...listFolder(join(commonDir, 'worktrees')).map((name) => join(commonDir, 'worktrees', name)),
  ];
  if (gitDirs.some((folder) => isRebasing(folder, branch))) {
    throw new RalphError(
      'branch-busy',
      `The result branch ${branch} is being rebased, so Ralph will not move it. Finish or abort the rebase first.`,
    );
  }
  if (gitDirs.every((folder) => isElsewhere(folder, branch))) return;
  const worktrees = (await git.text(['worktree', 'list', '--porcelain'])).split(/\r?\n\r?\n/);
  const holder = worktrees.find((entry) => entry.split(/\r?\n/).includes(`branch refs/heads/${branch}`));
  if (!holder) return;
  throw new RalphError(
    'branch-busy',
    `The result branch ${branch} is checked out in ${/^worktree (.*)/.exec(holder)?.[1]}, so Ralph will not move it.\n` +
      'Switch that checkout to another branch (`git switch --detach` keeps its files), or name another with --branch.',
  );
}

/** Spares a git call per iteration in the usual case. Under reftable every HEAD file names the branch `.invalid`. */
function isElsewhere(gitDir: string, branch: string): boolean {
  const head = readText(join(gitDir, 'HEAD'))?.trim() ?? '';
  return /^(ref: |[\da-f]+$)/.test(head) && ![branch, '.invalid'].some((name) => head === `ref: refs/heads/${name}`);
}

/** HEAD is detached meanwhile, and the rebase could not finish on a branch that has moved. */
function isRebasing(gitDir: string, branch: string): boolean {
  return ['rebase-merge', 'rebase-apply'].some(
    (folder) => readText(join(gitDir, folder, 'head-name'))?.trim() === `refs/heads/${branch}`,
  );
}

/** The one step that publishes work. It fails unless the branch is still where Ralph left it. */
export async function moveBranch(
  repository: Repository,
  branch: string,
  from: string | undefined,
  to: string,
): Promise<void> {
  await requireNotCheckedOut(repository, branch);
  const ref = `refs/heads/${branch}`;
  const { ok, stderr } = await repository.git.try(['update-ref', '-m', 'ralph', ref, to, from ?? '']);
  if (ok) return;
  if ((await resolveCommit(repository, ref)) === from) {
    throw new RalphError('git-failed', `Could not update ${branch}:\n${excerpt(stderr)}`);
  }
  throw new RalphError(
    'branch-moved',
    `Someone else moved or deleted ${branch} during the run, and Ralph will not overwrite that.\n` +
      'The last attempt is saved under refs/ralph/. Run the same command again to go on from the branch as it is now.',
  );
}
