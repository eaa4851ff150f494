import { posix } from 'node:path';
import type { Assertion, Evidence, IterationEvent, Runtime } from '@ralph/core';
import {
  DROP_TRAILER,
  listRuns,
  RALPHS,
  type Repository,
  type RunRecord,
  readEvidenceLines,
  readRun,
  resolveCommit,
} from '@ralph/core/internal';

/** A commit that the result branch holds and the user's own commit does not. */
export interface Commit {
  hash: string;
  summary: string;
  /** `snapshot` is uncommitted work that a run took in; no judge saw a `drop`, or an `other` commit. */
  origin: 'this-run' | 'earlier-run' | 'snapshot' | 'drop' | 'other';
  /** Only for this run's. */
  iteration: number | undefined;
  /** The value that it lowered, if a judge saw it. */
  before: number | undefined;
  runtime: Runtime;
  /** The files that are not proven to run the same, from the root. Undefined where that may be any of them. */
  runtimeFiles: string[] | undefined;
  /** The folder of its run, at which all the paths below start. A commit message does not name it. */
  folder: string | undefined;
  /** The files whose behaviour the evidence may say nothing of. Undefined where that may be any of them. */
  notRun: string[] | undefined;
  evidence: Evidence[];
  assertions: Assertion[];
  /** A commit message lists only the first few. */
  unlistedAssertions: number;
  /** `text` is the reason given. */
  escapes: Assertion[];
  dependencies: string[];
}

/** The way from a base to a tip, both as full hashes. */
export interface Changes {
  base: string;
  tip: string;
  commits: readonly Commit[];
  /** Where in the repository the run started. */
  folder: string;
}

/** An event lists no more files than this. */
const MOST_LISTED = 1000;

/** What merging a branch into HEAD would bring. A nightly job's branch may only have been fetched. */
export async function changesOfBranch(
  repository: Repository,
  branch: string,
  folder: string,
): Promise<Changes | undefined> {
  const fetched = ['for-each-ref', '--count=1', '--format=%(objectname)', `refs/remotes/*/${branch}`];
  const tip = (await resolveCommit(repository, branch)) ?? (await repository.git.text(fetched));
  const base = tip && (await repository.git.maybe(['merge-base', 'HEAD', tip]));
  return base ? { base, tip, folder, commits: await commitsBetween(repository, base, tip) } : undefined;
}

export function commitsOfRun({ start, events }: RunRecord): Commit[] {
  return events.flatMap((event) =>
    event.type === 'iteration' && event.commit ? commitOfEvent(event, event.commit, start.folder) : [],
  );
}

/** Oldest first. A commit is described as it is `known`, by its run's journal if this clone has that, or else by its message. */
export async function commitsBetween(
  repository: Repository,
  base: string,
  tip: string,
  known: readonly Commit[] = [],
): Promise<Commit[]> {
  if (base === tip) return [];
  const log = ['log', '-z', '--reverse', '--topo-order', '--no-merges', '--encoding=UTF-8', '--format=%H%n%B'];
  const entries = await repository.git.list([...log, tip, `^${base}`, '--']);
  const commits = new Map(entries.map(commitOfMessage).map((commit) => [commit.hash, commit]));
  for (const commit of known) commits.set(commit.hash, commit);
  const wanted = new Set([...commits.values()].flatMap(({ origin, hash }) => (origin === 'earlier-run' ? hash : [])));
  for (const run of listRuns(repository)) {
    const record = wanted.size > 0 ? readRun(repository, run) : undefined;
    for (const commit of record ? commitsOfRun(record) : []) {
      if (wanted.delete(commit.hash))
        commits.set(commit.hash, { ...commit, origin: 'earlier-run', iteration: undefined });
    }
  }
  return [...commits.values()];
}

function commitOfEvent(event: IterationEvent, hash: string, folder: string): Commit {
  const { iteration, before, summary } = event;
  return { ...commitOfInspection(event, hash, folder), iteration, before, summary };
}

export function commitOfInspection(
  found: Pick<IterationEvent, 'runtime' | 'runtimeFiles' | 'evidence' | 'assertions' | 'escapes' | 'dependencies'>,
  hash: string,
  folder: string,
): Commit {
  const { runtime, runtimeFiles, evidence, assertions, escapes, dependencies } = found;
  const isListed = runtimeFiles.length > 0 && runtimeFiles.length < MOST_LISTED;
  return {
    ...{
      hash,
      summary: '',
      origin: 'this-run',
      iteration: undefined,
      before: undefined,
      runtime,
      evidence,
      assertions,
      dependencies,
    },
    runtimeFiles: isListed ? runtimeFiles.map((file) => posix.join(folder, file)) : undefined,
    folder,
    notRun: isListed ? runtimeFiles : undefined,
    unlistedAssertions: 0,
    escapes: escapes.map(({ file, line = 0, justification, reason }) => ({
      file,
      line,
      text: justification ?? reason,
    })),
  };
}

/** Takes a hash, a line feed and the message. */
export function commitOfMessage(entry: string): Commit {
  const [hash = '', subject = '', ...body] = entry.split('\n');
  const following = (prefix: string): string[] =>
    body.flatMap((line) => (line.startsWith(prefix) ? line.slice(prefix.length) : []));
  const remarks = (prefix: string): Assertion[] =>
    following(prefix).flatMap((remark) => {
      const [, file, line, text = ''] = /^(.+?):(\d+):? ?(.*)/.exec(remark) ?? [];
      return file ? { file, line: Number(line), text } : [];
    });
  const { evidence, notRun } = readEvidenceLines(body);
  // A squashed commit has several trailers and may hold further edits, so its runtime counts as unknown.
  const [runtime, ...others] = following('Ralph-Runtime: ');
  const [judged] = following(RALPHS);
  const unjudged = following(`${DROP_TRAILER}: `).length > 0 ? 'drop' : 'other';
  return {
    hash,
    summary: subject.replace(/^ralph: /, '').split(' | next: ')[0] ?? '',
    origin: judged ? 'earlier-run' : following('Ralph-Snapshot: ').length > 0 ? 'snapshot' : unjudged,
    iteration: undefined,
    before: Number.parseFloat(judged ?? '') || undefined,
    runtime: others.length === 0 && (runtime === 'same' || runtime === 'changed') ? runtime : 'unknown',
    runtimeFiles: undefined,
    folder: undefined,
    notRun: others.length === 0 ? notRun : undefined,
    evidence,
    assertions: remarks('- Asserts at '),
    unlistedAssertions: Number.parseInt(following('- … and ')[0] ?? '', 10) || 0,
    escapes: remarks('- Escapes at '),
    dependencies: following('- Adds the dependency '),
  };
}
