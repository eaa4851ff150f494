import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../base/errors.js';
import { excerpt, some } from '../base/text.js';
import { differing, filesAmong, skippedPaths } from '../workspace/on-disk.js';
import { headCommit, type Repository } from '../workspace/repository.js';
import { changesByPath, GITLINK, withIndex } from '../workspace/trees.js';
import { planSwap } from './swap.js';
import { carryOut, type Desk, draftIndex, exclusively, type Refusal, refOf } from './transaction.js';
import { elsewhere, unsettled } from './unsettled.js';

export interface CheckoutEdit {
  /** Where the work began. Undefined for a detached HEAD. */
  branch: string | undefined;
  /** The branch moves from `head` to `commit`. */
  head: string;
  commit: string;
  /** Two trees. Each file in which they differ must be on disk as one of them has it, and ends as `to` has it. */
  files: { from: string; to: string };
  /** The index gets what `commit` has at these paths, and wherever that differs from `head`. */
  staged?: readonly string[];
  /** One of the files, to be written as given. Git would convert its line endings. */
  verbatim?: { path: string; bytes: Uint8Array } | undefined;
  /** A further reason to refuse. It is asked for once git is locked out. */
  obstacle?: () => Promise<string | undefined>;
  /** For the reflog. */
  reason: string;
}

export type EditOutcome = { kind: 'edited' } | Refusal;

/**
 * The one way in which Ralph changes the user's branch, index and files: all three, or none. It replaces only files
 * whose content git holds.
 */
export async function editCheckout(repository: Repository, edit: CheckoutEdit): Promise<EditOutcome> {
  const outcome = await exclusively(repository, async (desk): Promise<EditOutcome> => {
    const failed = (error: unknown): string => {
      // Where the record is left, something has changed after all, and the next command sees to it.
      if (existsSync(desk.record)) throw error;
      return excerpt(messageOf(error), 600);
    };
    const why = (await obstacleTo(repository, edit)) ?? (await tryEdit(repository, desk, edit).catch(failed));
    return why === undefined ? { kind: 'edited' } : { kind: 'refused', why };
  });
  // Until git has looked at the new files, its plumbing takes them for changed.
  if (outcome.kind === 'edited') await repository.git.try(['update-index', '-q', '--refresh']);
  return outcome;
}

async function obstacleTo(
  repository: Repository,
  { branch, head, obstacle }: CheckoutEdit,
): Promise<string | undefined> {
  const problem = (await unsettled(repository)) ?? (await elsewhere(repository, branch));
  return problem ?? ((await headCommit(repository)) === head ? obstacle?.() : 'your branch has just moved.');
}

/** Returns why nothing was changed, if nothing was. */
async function tryEdit(repository: Repository, desk: Desk, edit: CheckoutEdit): Promise<string | undefined> {
  const { git, root } = repository;
  const { branch, head, commit, files, staged = [], verbatim, reason } = edit;
  const changes = await changesByPath(git, files.from, files.to);
  const due = await differing(repository, files.to, [...changes.keys()]);
  const edited = await differing(repository, files.from, due);
  if (edited.length > 0) return `it would overwrite your changes to ${some(edited, 5).join(', ')}.`;

  const paths = [...new Set([...(await changesByPath(git, head, commit)).keys(), ...staged])];
  const skipped = await skippedPaths(await draftIndex(repository, desk, commit, paths));
  const leaving = filesAmong(root, due);
  const present = new Set(filesAmong(root, [...changes.keys()]));
  const replaced = new Set(leaving);
  const entries = [...changes.values()]
    .flatMap(({ after }) => after ?? [])
    .filter(({ path }) => (present.has(path) ? replaced.has(path) : !skipped.has(path)));
  const arriving = entries.flatMap(({ path, mode }) => (mode === GITLINK ? [] : path));
  const folders = entries.flatMap(({ path, mode }) => (mode === GITLINK ? path : []));
  await writeFiles(repository, files.to, arriving, desk.incoming);
  if (verbatim && replaced.has(verbatim.path)) writeFileSync(join(desk.incoming, verbatim.path), verbatim.bytes);

  const plan = planSwap(desk, { leaving, arriving, folders });
  if (plan.kind === 'clash')
    return `it would remove ${some(plan.paths, 5).join(', ')}, which git does not hold. Move that away first.`;
  await carryOut(repository, desk, { ref: refOf(branch), from: head, to: commit, paths, swap: plan.swap }, reason);
  return undefined;
}

/** Through the user's filters, so that one which fails or takes long does so before anything has changed. */
async function writeFiles(
  repository: Repository,
  tree: string,
  paths: readonly string[],
  folder: string,
): Promise<void> {
  if (paths.length === 0) return;
  await withIndex(repository, async (git) => {
    await git.text(['read-tree', tree]);
    await git.text(
      ['checkout-index', `--prefix=${folder}/`, '-z', '--stdin'],
      paths.map((path) => `${path}\0`).join(''),
    );
  });
}
