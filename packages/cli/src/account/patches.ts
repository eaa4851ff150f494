import type { IterationEvent } from '@ralph/core';
import { type Repository, redactor } from '@ralph/core/internal';
import type { Unjudged } from './account.js';
import { type FileDiff, parseDiff } from './hunks.js';

/** Plumbing, so that none of the user's settings for `git diff` changes the form or runs a program. */
export const DIFF = ['diff-tree', '-r', '-M', '--no-ext-diff', '--no-textconv', '--no-color'];

export const REMOVED = 'Git no longer has this change. `ralph clean` removes attempts.';

interface Patch {
  text: string;
  /** How many lines are left out at its end. */
  cutLines: number;
}

/** By commit. */
export type Patches = ReadonlyMap<string, Patch>;

const COMMITS_PER_CALL = 100;

/** What landed, or else what the agent left. */
export function shownCommit(event: IterationEvent | Unjudged): string | undefined {
  return event.commit ?? (event.type === 'iteration' ? event.attempt : null) ?? undefined;
}

/** Each is cut to whole lines, and redacted since reports get shared. A commit that git no longer has is left out. */
export async function readPatches(
  repository: Repository,
  commits: readonly string[],
  mostCharacters: number,
): Promise<Patches> {
  const listed = await repository.git.text(['cat-file', '--batch-check'], asInput([...new Set(commits)]));
  const present = listed.split('\n').flatMap((line) => /^(\w+) commit /.exec(line)?.[1] ?? []);
  const patches = (await patchesOf(repository, present, ['-p'])).map(redactor());
  return new Map(present.map((commit, at) => [commit, cut(patches[at] ?? '', mostCharacters)]));
}

/** The redacted diffs of each entry: a commit's full hash, and optionally that of the commit to compare it with. */
export async function readDiffs(
  repository: Repository,
  entries: readonly string[],
  flags: readonly string[],
): Promise<FileDiff[][]> {
  const redact = redactor();
  const context = Number(flags.find((flag) => flag.startsWith('-U'))?.slice(2) ?? 3);
  return (await patchesOf(repository, entries, flags)).map((patch) => parseDiff(patch, redact, context));
}

async function patchesOf(
  repository: Repository,
  entries: readonly string[],
  flags: readonly string[],
): Promise<string[]> {
  const git = repository.git.with({ config: ['core.bigFileThreshold=4m', 'diff.suppressBlankEmpty=false'] });
  const patches: string[] = [];
  for (let at = 0; at < entries.length; at += COMMITS_PER_CALL) {
    const input = asInput(entries.slice(at, at + COMMITS_PER_CALL));
    const output = await git.bytes([...DIFF, ...flags, '--stdin', '--always', '--root'], input);
    // Each patch follows a line with its commit alone, which no line of a patch can be.
    const parts = `\n${output.toString()}`.split(/\n[0-9a-f]{40,64}(?=\n)/);
    patches.push(...parts.slice(1).map((part) => part.slice(1).replace(/\n$/, '')));
  }
  return patches;
}

function asInput(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

function cut(text: string, length: number): Patch {
  if (text.length <= length) return { text, cutLines: 0 };
  const end = Math.max(text.lastIndexOf('\n', length), 0);
  return { text: text.slice(0, end), cutLines: text.slice(end + 1).split('\n').length };
}
