import { Emitter } from './emitter';
import { createJob, type Job } from './job';
import type { Settings } from './settings';

type Handler = (payload: unknown) => Promise<void>;

export class Queue extends Emitter {
  private jobs: Job[] = [];
  private handlers = new Map<string, Handler>();
  private current: Job;
  private startedAt = 0;

  constructor(private settings: Settings) {
    super();
  }

  register(kind: string, handler: Handler): void {
    this.handlers.set(kind, handler);
  }

  add(kind: string, payload: unknown): Job {
    const job = createJob(kind, payload);
    this.jobs.push(job);
    return job;
  }

  find(id: number): Job {
    return this.jobs.find((job) => job.id === id);
  }

  running(): Job | undefined {
    return this.current;
  }

  async drain(): Promise<void> {
    while (this.jobs.length > 0) {
      const job = this.jobs.shift();
      await this.run(job);
    }
  }

  private async run(job: Job): Promise<void> {
    this.current = job;
    job.state = 'running';
    try {
      await this.handlers.get(job.kind)(job.payload);
      job.state = 'done';
    } catch (error) {
      job.error = error.message;
      job.state = ++job.attempts < this.settings.retries ? 'waiting' : 'failed';
      if (job.state === 'waiting') this.jobs.push(job);
    }
    this.emit(job.state, job);
  }

  private legacyFlush(): void {
    this.jobs = this.jobs.filter((job) => job.state !== 'done');
  }
}
