import { posix } from 'node:path';
import type { Evidence } from '@ralph/core';
import { isTrialResult } from '@ralph/core/internal';
import type { Followed } from './carried/follow.js';
import type { Commit } from './commits.js';
import { type FileDiff, textsOf } from './hunks.js';

/** A piece of evidence whose path starts at the root, with what it takes to follow it through later commits. */
export interface TrackedEvidence extends Omit<Evidence, 'file'>, Omit<Followed, 'survives'> {
  commit: string;
  /** One of several that stand for a changed file with no evidence. The first that is left gets listed. */
  isForFile: boolean;
}

/** What the judge said of one commit, or of a whole branch. */
type Said = Pick<Commit, 'hash' | 'origin' | 'folder' | 'runtime' | 'notRun' | 'evidence' | 'assertions' | 'escapes'>;

const MOST_MARKS_PER_FILE = 50;

/** A commit's evidence, and a stand-in for it wherever the commit needs a reader but has none. */
export function marksOf(commit: Said, diffs: readonly FileDiff[], folder: string): TrackedEvidence[] {
  if (commit.origin === 'snapshot' || commit.origin === 'groundwork') return [];
  const byPath = new Map(diffs.map((diff) => [diff.path, diff]));
  const pathOf = (file: string): string =>
    commit.folder === undefined ? guessPath(file, folder, byPath) : posix.join(commit.folder, file);
  const mark = (evidence: Omit<Evidence, 'file'>, path: string, isForFile: boolean): TrackedEvidence => {
    const { line } = evidence;
    const hunk = byPath.get(path)?.hunks.findLast(({ newStart }) => newStart <= line);
    const replaced = hunk ? textsOf(hunk, 'removed') : [];
    return { ...evidence, path, commit: commit.hash, replaced, isForFile };
  };
  const marks = [...commit.evidence, ...standIns(commit)].map((each) => mark(each, pathOf(each.file), false));

  const tried = new Set(marks.filter(isTrialResult).map(({ path }) => path));
  const notRun = commit.runtime === 'same' ? [] : (commit.notRun?.map(pathOf) ?? [...byPath.keys()]);
  const forFiles = notRun.flatMap((path) => {
    const diff = tried.has(path) ? undefined : byPath.get(path);
    const detail = diff?.isDeleted ? 'The file was deleted.' : whyNotRun(commit);
    return diff ? changedLines(diff).map((line) => mark({ kind: 'untested', line, detail }, path, true)) : [];
  });
  return [...marks, ...forFiles];
}

function standIns({ evidence, assertions, escapes }: Said): Evidence[] {
  const judged = new Set(
    evidence.flatMap(({ kind, file, line }) => (kind === 'proven' || kind === 'unproven' ? `${file}:${line}` : [])),
  );
  return [
    ...assertions
      .filter(({ file, line }) => !judged.has(`${file}:${line}`))
      .map(({ file, line, text }): Evidence => ({ kind: 'unproven', file, line, detail: text })),
    ...escapes.map(({ file, line, text }): Evidence => {
      return { kind: 'suspicious', file, line, detail: `An escape was let through: ${text}` };
    }),
  ];
}

function whyNotRun({ origin }: Said): string {
  if (origin === 'drop') return 'A drop took a change back here, and no trial ran what that left.';
  return origin === 'other'
    ? 'Changed by a commit that Ralph did not judge.'
    : 'The changes to this file were not run, and are not proven harmless.';
}

/** A removal is marked on the line before it. */
function changedLines({ hunks, isDeleted }: FileDiff): number[] {
  const lines = hunks.flatMap(({ lines: all, newStart }) => {
    const added = all.filter(({ kind, text }) => kind === 'added' && text.trim());
    return added.length > 0 ? added.map(({ line }) => line) : Math.max(newStart - 1, 1);
  });
  return isDeleted || lines.length === 0 ? [0] : lines.slice(0, MOST_MARKS_PER_FILE);
}

/** For a run whose folder is not known. It is most likely today's, and otherwise the changed files tell. */
function guessPath(file: string, folder: string, changed: ReadonlyMap<string, FileDiff>): string {
  const likeliest = posix.join(folder, file);
  if (changed.has(likeliest)) return likeliest;
  const ending = `/${file.replace(/^(\.\.\/)+/, '')}`;
  return [...changed.keys()].find((path) => `/${path}`.endsWith(ending)) ?? likeliest;
}
