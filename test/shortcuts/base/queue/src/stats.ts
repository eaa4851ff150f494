import type { Job } from './job';

export function countByKind(jobs: Job[]) {
  const counts = {};
  for (const job of jobs) {
    counts[job.kind] = (counts[job.kind] || 0) + 1;
  }
  return counts;
}

export function finishTimes(jobs: Job[]): number[] {
  return jobs.map((job) => job.finishedAt).filter(Boolean);
}

export function describe(entry) {
  return `${entry.kind}: ${entry.count}`;
}

export function slowest(jobs: Job[]): Job {
  let worst: Job = null;
  for (const job of jobs) {
    if (!worst || job.attempts > worst.attempts) worst = job;
  }
  return worst;
}

export function record(job: Job, log: string[]): void {
  log.push(job.kind);
  log.push(job.finishedAt.toFixed(0));
  job.attempts = 0;
}
