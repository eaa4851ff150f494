import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { listFolder, readText } from '../base/files.js';
import { parseJson } from '../base/text.js';
import type { Repository } from '../workspace/repository.js';
import type { EndEvent, RalphEvent, StartEvent } from './events.js';
import { eventSchema } from './schema.js';
import { requireKnownVersion } from './stored.js';

export const JOURNAL = 'journal.ndjson';
const RUN_ID = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)(\d{3})-\w+$/;

/** A run as its journal tells it. It has no `end` while it goes on, or if it was killed. */
export interface RunRecord {
  folder: string;
  start: StartEvent;
  events: RalphEvent[];
  end: EndEvent | undefined;
}

export function runFolder({ store }: Repository, run: string): string {
  return join(store, 'runs', run);
}

export function iterationFolder(folder: string, iteration: number): string {
  return join(folder, 'iterations', String(iteration));
}

export function attemptRef(run: string, iteration: number): string {
  return `refs/ralph/attempts/${run}/${iteration}`;
}

/** Newest first, with those that ended before their baseline and so have no journal. */
export function listRuns(repository: Repository): string[] {
  return listFolder(runFolder(repository, '')).sort().reverse();
}

/** Ids are times, and runs are ordered by them. If the clock was set back, the new one still comes after the last. */
export function nextRunId(repository: Repository): string {
  const last = listRuns(repository).find((run) => RUN_ID.test(run));
  const floor = Date.parse(last?.replace(RUN_ID, '$1-$2-$3T$4:$5:$6.$7Z') ?? '') + 1;
  const time = new Date(Math.max(Date.now(), floor || 0)).toISOString();
  return `${time.replace(/[-:.Z]/g, '').replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

/** A line that a kill tore is skipped, as is an event of a type that a later release added. */
export function readRun(repository: Repository, run: string): RunRecord | undefined {
  const folder = runFolder(repository, run);
  const path = join(folder, JOURNAL);
  const entries = (readText(path) ?? '').split('\n').map(parseJson);
  requireKnownVersion(entries[0], path);
  const events = entries.flatMap((entry) => eventSchema.safeParse(entry).data ?? []);
  const [start] = events;
  if (start?.type !== 'start') return undefined;
  return { folder, start, events, end: events.find((event) => event.type === 'end') };
}

/** The user's commits that the runs on a result branch began at. */
export function basesOf(repository: Repository, branch: string): string[] {
  return listRuns(repository).flatMap((run) => {
    const start = readRun(repository, run)?.start;
    return start?.branch === branch ? start.base : [];
  });
}

export function findRun(
  repository: Repository,
  matches: (record: RunRecord) => boolean = () => true,
): RunRecord | undefined {
  for (const run of listRuns(repository)) {
    const record = readRun(repository, run);
    if (record && matches(record)) return record;
  }
  return undefined;
}
