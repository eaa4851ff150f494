export type State = 'waiting' | 'running' | 'done' | 'failed';

export interface Job {
  id: number;
  kind: string;
  payload: unknown;
  state: State;
  attempts: number;
  error: string;
  finishedAt?: number;
}

let nextId = 1;

export function createJob(kind: string, payload: unknown): Job {
  return { id: nextId++, kind, payload, state: 'waiting', attempts: 0, error: null };
}

export function age(job: Job, now: number): number {
  return now - job.finishedAt;
}

export function label(state: State): string {
  switch (state) {
    case 'waiting':
      return 'Waiting';
    case 'running':
      return 'Running';
    case 'done':
      return 'Done';
  }
}
