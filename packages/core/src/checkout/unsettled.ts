import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../base/files.js';
import { some } from '../base/text.js';
import { currentBranch, type Repository, resolveCommit, unmergedPaths } from '../workspace/repository.js';

/** How git marks each operation that waits for the user: by a path in its folder, or by a ref, which may be no file. */
const OPERATIONS = [
  { name: 'git am', path: 'rebase-apply/applying' },
  { name: 'rebase', path: 'rebase-apply' },
  { name: 'rebase', path: 'rebase-merge' },
  { name: 'merge', path: 'MERGE_HEAD' },
  { name: 'cherry-pick', ref: 'CHERRY_PICK_HEAD' },
  { name: 'revert', ref: 'REVERT_HEAD' },
  { name: 'cherry-pick or revert', path: 'sequencer' },
];

/** Why the checkout is in no state to be edited or committed, with the remedy. */
export async function unsettled(repository: Repository): Promise<string | undefined> {
  for (const { name, path, ref } of OPERATIONS) {
    if (ref === undefined ? existsSync(join(repository.gitDir, path)) : await resolveCommit(repository, ref))
      return `a ${name} is under way. Finish or abort it first.`;
  }
  if (await isSquashing(repository)) return 'a squash merge is under way. Commit it or give it up first.';
  const conflicts = await unmergedPaths(repository);
  if (conflicts.length === 0) return undefined;
  return `there are unresolved conflicts in ${some(conflicts, 5).join(', ')}. Resolve them and \`git add\` them first.`;
}

/** Git leaves its message behind when a squash is given up with `git restore`, so some of the squash must be staged too. */
async function isSquashing({ git, gitDir }: Repository): Promise<boolean> {
  const [, commit] = /^commit (\w+)/m.exec(readText(join(gitDir, 'SQUASH_MSG')) ?? '') ?? [];
  if (!commit) return false;
  const names = ['diff', '--name-only', '--no-renames', '-z'];
  const brought = new Set((await git.maybe([...names, `HEAD...${commit}`, '--']))?.split('\0'));
  return (await git.list([...names, '--cached', 'HEAD', '--'])).some((path) => brought.has(path));
}

/** Why work that began on `branch`, or on none, does not belong where the checkout is now. */
export async function elsewhere(repository: Repository, branch: string | undefined): Promise<string | undefined> {
  const now = await currentBranch(repository);
  const [from, to] = [branch, now].map((name) => name ?? 'a detached HEAD');
  return now === branch ? undefined : `the work began on ${from}, and you are now on ${to}.`;
}
