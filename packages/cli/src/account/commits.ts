import { posix } from 'node:path';
import type { Evidence, IterationEvent } from '@ralph/core';
import {
  type Judged,
  kindOf,
  type LogEntry,
  listRuns,
  type Repository,
  type RunRecord,
  readLog,
  readMessage,
  readRun,
  resolveCommit,
} from '@ralph/core/internal';

/** A commit that the result branch holds and the user's own commit does not. */
export interface Commit extends Judged {
  hash: string;
  /** `snapshot` is uncommitted work that a run took in; no judge saw a `drop`, or an `other` commit. */
  origin: 'this-run' | 'earlier-run' | 'snapshot' | 'groundwork' | 'drop' | 'other';
  /** Only a commit of this run has one. */
  iteration: number | undefined;
  /** The files that are not proven to run the same, from the root. Undefined where that may be any of them. */
  runtimeFiles: string[] | undefined;
  /** The folder of its run, at which all its other paths start. A commit message does not name it. */
  folder: string | undefined;
}

/** The way from a base to a tip, both as full hashes. */
export interface Changes {
  base: string;
  tip: string;
  commits: readonly Commit[];
  /** Where in the repository the run started. */
  folder: string;
}

/** An event lists no more files, or places, than this. */
const MOST_LISTED = 1000;
const ORIGINS = {
  judged: 'earlier-run',
  snapshot: 'snapshot',
  groundwork: 'groundwork',
  drop: 'drop',
  merge: 'other',
  other: 'other',
} as const;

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
  const entries = await readLog(repository.git, ['--reverse', '--topo-order', '--no-merges', tip, `^${base}`]);
  const commits = new Map(entries.map(commitOfMessage).map((commit) => [commit.hash, commit]));
  const learn = (commit: Commit): void => {
    // An event holds only the first places of a very large commit, and its message has them all.
    const told = commit.evidence.length < MOST_LISTED ? undefined : commits.get(commit.hash)?.evidence;
    const listed = new Set(commit.evidence.map(placeKey));
    const rest = told?.filter((each) => !listed.has(placeKey(each))) ?? [];
    commits.set(commit.hash, { ...commit, evidence: [...commit.evidence, ...rest] });
  };
  for (const commit of known) learn(commit);
  const wanted = new Set([...commits.values()].flatMap(({ origin, hash }) => (origin === 'earlier-run' ? hash : [])));
  for (const run of listRuns(repository)) {
    const record = wanted.size > 0 ? readRun(repository, run) : undefined;
    for (const commit of record ? commitsOfRun(record) : []) {
      if (wanted.delete(commit.hash)) learn({ ...commit, origin: 'earlier-run', iteration: undefined });
    }
  }
  return [...commits.values()];
}

function placeKey({ kind, file, line }: Evidence): string {
  return `${kind} ${file}:${line}`;
}

function commitOfEvent(event: IterationEvent, hash: string, folder: string): Commit {
  const { iteration, before, summary, runtime, runtimeFiles, evidence, assertions, escapes, dependencies } = event;
  const isListed = runtimeFiles.length > 0 && runtimeFiles.length < MOST_LISTED;
  return {
    ...{ hash, summary, origin: 'this-run', iteration, before, runtime, evidence, assertions, dependencies },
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

export function commitOfMessage({ commit: hash, message }: Pick<LogEntry, 'commit' | 'message'>): Commit {
  const origin = ORIGINS[kindOf(message)];
  return { ...readMessage(message), hash, origin, iteration: undefined, runtimeFiles: undefined, folder: undefined };
}
