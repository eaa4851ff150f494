import type { AttemptEvent, Finding, IterationEvent, Parked, StartEvent, Status, Usage, WaitEvent } from '@ralph/core';
import {
  findRun,
  isAncestor,
  isDropped,
  liveRuns,
  type Repository,
  type RunRecord,
  readRun,
  readState,
  resolveCommit,
} from '@ralph/core/internal';
import { type Changes, type Commit, changesOfBranch, commitsBetween, commitsOfRun } from './commits.js';
import { readInvocation } from './invocation.js';
import { NO_REVIEW, type Review, readReview } from './review.js';

/** A run with no `end` event is `running` or `killed`. */
export type RunStatus = Status | 'running' | 'killed';

/** An attempt that has no verdict: it is under way, or the run was cut short. */
export interface Unjudged extends AttemptEvent {
  /** Set once its edits are saved. */
  commit?: string;
  wait?: WaitEvent;
}

/** What the journal says of a run. */
export interface History {
  start: StartEvent;
  status: RunStatus;
  detail: string;
  value: number;
  /** Where the run left the branch. */
  tip: string;
  /** In the order in which they were judged. */
  iterations: IterationEvent[];
  unjudged: Unjudged[];
  parked: Parked[];
  flaky: Finding[];
  warnings: string[];
  /** In epoch milliseconds. Once the run has ended this includes the baseline, which comes before `start`. */
  began: number;
  durationMs: number;
  usage: Usage;
}

/** The history, and what git says of the branch. The summary, `status` and the reports are all made from it. */
export interface Account extends History {
  /** All that a merge would bring, oldest first. */
  commits: Commit[];
  /** The branch today. `lost` means that git no longer has the run's commits. */
  branch: 'as-left' | 'moved' | 'deleted' | 'merged' | 'lost';
  /** Of the branch as it is today, even if it has moved. */
  review: Review;
  /** The commits that the review compares. */
  shown: Changes;
  isLast: boolean;
  canResume: boolean;
}

export async function readAccount(repository: Repository, record: RunRecord): Promise<Account> {
  const history = readHistory(repository, record);
  const { start, tip } = history;
  const branch = await branchToday(repository, start.branch, tip);
  const own = commitsOfRun({ ...record, events: history.iterations });
  const commits = branch === 'lost' ? own : await commitsBetween(repository, start.base, tip, own);
  const today = branch === 'moved' ? await changesOfBranch(repository, start.branch, start.folder) : undefined;
  const changes = today ?? { base: start.base, tip, commits, folder: start.folder };
  const review = branch === 'lost' ? NO_REVIEW : await readReview(repository, changes);
  // At zero, every finding that an attempt added has been fixed.
  const isAtZero = history.value === 0 && !today;
  const typed = readInvocation(record.folder);
  const parked = [...history.parked, ...droppedSince(repository, typed?.name ?? start.branch, history)];
  const canDrop = branch === 'as-left' || branch === 'moved';
  return {
    ...history,
    ...(today && standingToday(history, review.value)),
    commits,
    parked,
    shown: changes,
    review: {
      ...review,
      places: review.places.filter(({ kind }) => kind !== 'added' || !isAtZero),
      dropFrom: canDrop ? { branch: start.branch, tip: changes.tip } : undefined,
    },
    branch,
    isLast: findRun(repository)?.start.run === start.run,
    canResume: typed?.redacted === false && !typed.isMerge,
  };
}

/** What the run's branch holds now, if that has moved since the run. */
export async function changesToday(repository: Repository, record: RunRecord): Promise<Changes | undefined> {
  const { start, tip } = readHistory(repository, record);
  const hasMoved = (await branchToday(repository, start.branch, tip)) === 'moved';
  return hasMoved ? changesOfBranch(repository, start.branch, start.folder) : undefined;
}

/** How a branch stands that has changed since its run. `now` is its value, if that has been measured. */
function standingToday({ start, status, value }: History, now: number | undefined): Partial<History> {
  if (now === value || status === 'running') return {};
  if (now === undefined)
    return { detail: `The run ended at ${value}. Its branch has changed, and was not measured since.` };
  return {
    value: now,
    status: status === 'converged' && now > Math.max(start.target, value) ? 'stalled' : status,
    detail: `The run ended at ${value}. Since then, changes to its branch have brought the value to ${now}.`,
  };
}

/** `ralph drop` parks findings between runs, where no journal records it. */
function droppedSince(repository: Repository, name: string, { start, parked }: History): Parked[] {
  const state = readState(repository, name);
  const known = new Set(parked.map(({ finding }) => JSON.stringify(finding)));
  return (state.run === start.run ? state.parked : [])
    .filter((entry) => isDropped(entry) && !known.has(JSON.stringify(entry.finding)))
    .map(({ finding, tried }) => ({ finding, tried }));
}

export function readHistory(repository: Repository, record: RunRecord): History {
  if (record.end || liveRuns(repository).includes(record.start.run)) return historyOf(record, 'running');
  // It may have ended since its journal was read.
  return historyOf(readRun(repository, record.start.run) ?? record, 'killed');
}

/** The branch's value once an iteration is over. */
export function valueAfter({ commit, before, after }: IterationEvent): number {
  return commit ? (after ?? before) : before;
}

function historyOf({ start, events, end }: RunRecord, otherwise: 'running' | 'killed'): History {
  const status = end?.status ?? otherwise;
  const iterations = events.filter((event) => event.type === 'iteration');
  const landed = iterations.findLast(({ commit }) => commit !== null);
  const until = status === 'running' ? Date.now() : Date.parse(events.at(-1)?.time ?? start.time);
  const warnings = events.flatMap((event) =>
    event.type === 'notice' && event.level === 'warning' ? event.message : [],
  );
  return {
    start,
    status,
    detail:
      end?.detail ?? (status === 'killed' ? 'Its process is gone and left no last word. What it kept is safe.' : ''),
    value: end?.value ?? landed?.after ?? start.value,
    tip: end?.commit ?? landed?.commit ?? start.commit,
    iterations,
    unjudged: unjudgedOf(events).filter(({ commit }) => !end || commit !== undefined),
    parked: end?.parked ?? events.filter((event) => event.type === 'parked'),
    flaky: end?.flaky ?? [],
    warnings: [...new Set(warnings)],
    began: end ? Date.parse(end.time) - end.durationMs : Date.parse(start.time),
    durationMs: end?.durationMs ?? until - Date.parse(start.time),
    usage: end?.usage ?? events.findLast((event) => 'spent' in event)?.spent ?? start.spent,
  };
}

/** An agent that finds nothing to do gets no verdict; its worker's next attempt takes its place. */
function unjudgedOf(events: RunRecord['events']): Unjudged[] {
  let open: Unjudged[] = [];
  for (const event of events) {
    if (!('iteration' in event)) continue;
    const same = open.find(({ iteration }) => iteration === event.iteration);
    if (event.type === 'saved' && same) same.commit = event.commit;
    if (event.type === 'wait' && same) same.wait = event;
    if (event.type === 'iteration') open = open.filter((each) => each !== same);
    if (event.type === 'attempt')
      open = [...open.filter((each) => each !== same && (each.commit || each.worker !== event.worker)), { ...event }];
  }
  return open;
}

async function branchToday(repository: Repository, name: string, tip: string): Promise<Account['branch']> {
  const [exists, now, merged] = await Promise.all([
    resolveCommit(repository, tip),
    resolveCommit(repository, `refs/heads/${name}`),
    isAncestor(repository, tip, 'HEAD'),
  ]);
  if (!exists) return 'lost';
  if (now && now !== tip && !(await isAncestor(repository, now, 'HEAD'))) return 'moved';
  return merged ? 'merged' : now ? 'as-left' : 'deleted';
}
