import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { excerpt, some } from '../base/text.js';
import { currentBranch, headCommit, isAncestor, type Repository } from './repository.js';
import { SNAPSHOT_TRAILER } from './start.js';
import { diffTrees, pathsOf, withFiles } from './trees.js';

export type FastForward = { kind: 'applied'; branch: string } | { kind: 'current' } | { kind: 'unsafe'; why: string };

/**
 * Brings the user's branch and files to `commit`, unless anything of theirs would be lost. Uncommitted files that the
 * run took in, and that have not changed since, are no obstacle: the history holds them.
 */
export async function fastForward(repository: Repository, commit: string): Promise<FastForward> {
  const { git } = repository;
  const [head, branch] = await Promise.all([headCommit(repository), currentBranch(repository)]);
  if (await isAncestor(repository, commit, head)) return { kind: 'current' };
  if (!branch) return { kind: 'unsafe', why: 'you are not on a branch.' };
  if (!(await isAncestor(repository, head, commit)))
    return { kind: 'unsafe', why: `${branch} has moved on since the run started.` };

  const incoming = pathsOf(await diffTrees(git, head, commit));
  const present = incoming.filter(
    (path) => lstatSync(join(repository.root, path), { throwIfNoEntry: false })?.isDirectory() === false,
  );
  const onDisk = present.length > 0 ? await withFiles(repository, head, present) : head;
  const edited = pathsOf(await diffTrees(git, head, onDisk));
  const taken = await git.text(['rev-list', '-1', '--grep', `^${SNAPSHOT_TRAILER}$`, commit, `^${head}`]);
  const unseen = new Set(pathsOf(await diffTrees(git, taken || head, onDisk)));
  const staged = new Set(await git.list(['diff-index', '--cached', '--name-only', '-z', head]));
  const unstaged = new Set(await git.list(['diff', '--name-only', '-z']));
  const atRisk = edited.filter((path) => unseen.has(path) || (staged.has(path) && unstaged.has(path)));
  if (atRisk.length > 0)
    return { kind: 'unsafe', why: `it would overwrite your changes to ${some(atRisk, 5).join(', ')}.` };

  // Git replaces only files that match both the index and the tree that it comes from.
  const index = await git.text(['write-tree']);
  await git.text(['update-index', '--add', '--replace', '-z', '--stdin'], edited.map((path) => `${path}\0`).join(''));
  await git.try(['update-index', '-q', '--refresh']);
  const { ok, stderr } = await git.try(['read-tree', '-m', '-u', onDisk, commit]);
  if (!ok) {
    if (edited.length > 0) await git.try(['reset', '-q', index, '--', ...edited]);
    return { kind: 'unsafe', why: excerpt(stderr, 600) };
  }
  await git.text(['update-ref', '-m', 'ralph: apply', 'HEAD', commit, head]);
  return { kind: 'applied', branch };
}
