import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { RalphError } from '../../base/errors.js';
import { readText, remove, writeWhole } from '../../base/files.js';
import { digest } from '../../base/text.js';
import { formatStored, parseStored } from '../../journal/stored.js';
import { redactData } from '../../process/secrets.js';
import type { Repository } from '../../workspace/repository.js';
import { fromFolder } from '../../workspace/repository.js';
import { type Difference, diffTrees, snapshotCheckout } from '../../workspace/trees.js';

const text = z.string();
const markSchema = z.object({
  /** The user's files when the step began. */
  revision: z.object({ commit: text, tree: text }),
  head: text,
  /** Null for a detached HEAD. */
  branch: text.nullable().optional(),
  /** The metrics' names, and the files that they take even if ignored. */
  goal: z.array(text),
  inputs: z.array(text),
  /** The ids of the batch's findings. */
  batch: z.array(text),
  task: text,
  /** The objections of `done` so far. */
  history: z.array(z.object({ agent: text, reason: text, detail: text })),
  /** Whatever the caller needs to name the same goal again. */
  invocation: z.unknown(),
});

/** The start of a step that the user takes in their own checkout. */
export type StepMark = z.infer<typeof markSchema>;

/** Names the clones and the state of attended work. Each linked worktree has its own. */
export function attendedName({ gitDir, commonDir }: Repository): string {
  return `attended-${digest(gitDir.slice(commonDir.length), 8)}`;
}

export function readMark(repository: Repository): StepMark | undefined {
  const path = markPath(repository);
  return parseStored(readText(path), markSchema, path);
}

export function requireMark(repository: Repository): StepMark {
  const mark = readMark(repository);
  if (mark) return mark;
  throw new RalphError('invalid-option', 'No step is under way. Begin one with `ralph next`, or `ralph next --print`.');
}

export async function writeMark(repository: Repository, mark: StepMark): Promise<void> {
  const { history, invocation } = mark;
  await repository.git.text(['update-ref', markRef(repository), mark.revision.commit]);
  writeWhole(markPath(repository), formatStored({ ...mark, ...redactData({ history, invocation }) }));
}

export function clearMark(repository: Repository): void {
  remove(markPath(repository));
}

export interface Tracked {
  tree: string;
  differences: Difference[];
  /** Relative to the folder. */
  files: { path: string; change: 'added' | 'modified' | 'deleted' | 'renamed' }[];
}

/** What changed since the mark, whoever changed it and whether or not they committed. */
export async function track(repository: Repository, { revision, inputs }: StepMark): Promise<Tracked> {
  const tree = await snapshotCheckout(
    repository,
    inputs.filter((path) => existsSync(join(repository.root, path))),
  );
  const differences = await diffTrees(repository.git, revision.tree, tree);
  const files = differences.map(({ before, after }): Tracked['files'][number] => ({
    path: fromFolder(repository, (after ?? before)?.path ?? ''),
    change: !before ? 'added' : !after ? 'deleted' : before.path === after.path ? 'modified' : 'renamed',
  }));
  return { tree, differences, files };
}

function markPath(repository: Repository): string {
  return join(repository.store, `${attendedName(repository)}.json`);
}

/** Keeps the snapshot from being collected as garbage. */
function markRef(repository: Repository): string {
  return `refs/ralph/marks/${attendedName(repository)}`;
}
