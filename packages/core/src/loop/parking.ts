import { posix } from 'node:path';
import { digest, excerpt } from '../base/text.js';
import type { Batch } from '../goal/backlog.js';
import { bareFinding, type TrackedFinding } from '../goal/identity.js';
import { isOrdered } from '../goal/measurement.js';
import type { Parked } from '../journal/events.js';
import type { BranchState } from '../journal/state.js';
import type { MeasuredCommit } from '../judge/meter.js';
import type { Repository } from '../workspace/repository.js';

type Entry = BranchState['parked'][number];

/** The findings that defeated the ladder. Each gets a new chance when its file changes. */
export class Parking {
  readonly #repository: Repository;
  #entries: Entry[];

  constructor(repository: Repository, entries: readonly Entry[]) {
    this.#repository = repository;
    this.#entries = [...entries];
  }

  get all(): Parked[] {
    return this.#entries.map(({ finding, tried }) => ({ finding, tried }));
  }

  /** For the next run. An agent that only ever failed to run says nothing about a finding. */
  get lasting(): Entry[] {
    return this.#entries.filter(({ tried }) => tried.some(({ reason }) => reason !== 'agent-failed'));
  }

  /** Also without those that wait for others: a task whose sub-task is parked could only fail. */
  without(items: readonly TrackedFinding[]): readonly TrackedFinding[] {
    const ids = new Set(this.#entries.map(({ id }) => id));
    return items.filter(({ id, waits }) => !waits && !ids.has(id));
  }

  async park({ items, history }: Pick<Batch, 'items' | 'history'>, tip: MeasuredCommit): Promise<Parked[]> {
    const tried = history.map((each) => ({ ...each, detail: excerpt(each.detail, 1000) }));
    const stamps = await this.#stamps(items, tip);
    this.#entries.push(
      ...items.map((item, at) => ({ id: item.id, stamp: stamps[at] ?? '', finding: bareFinding(item), tried })),
    );
    return items.map((item) => ({ finding: bareFinding(item), tried }));
  }

  /** Forgets those that are gone, and those whose file changed. */
  async review(tip: MeasuredCommit): Promise<void> {
    const entries = this.#entries;
    if (entries.length === 0) return;
    const ids = new Set(tip.measurement.items.map(({ id }) => id));
    const stamps = await this.#stamps(
      entries.map(({ id, finding }) => ({ id, file: finding.file })),
      tip,
    );
    const released = new Set(entries.filter(({ id, stamp }, at) => !ids.has(id) || stamp !== stamps[at]));
    this.#entries = this.#entries.filter((entry) => !released.has(entry));
  }

  async #stamps(
    parked: readonly Pick<TrackedFinding, 'id' | 'file'>[],
    { tree, measurement }: MeasuredCommit,
  ): Promise<string[]> {
    // Every tick changes a task file, so for a task only its own lines count.
    if (isOrdered(measurement))
      return parked.map(({ id }) => digest(measurement.items.find((item) => item.id === id)?.detail ?? ''));
    const { git, folder } = this.#repository;
    const names = parked.map(({ file }) =>
      file && !file.includes('\n') ? `${tree}:${posix.join(folder, file).replace(/^\.\./, '')}` : tree,
    );
    const lines = await git.text(['cat-file', '--batch-check=%(objectname)'], `${names.join('\n')}\n`);
    return lines.split('\n').map((line) => (line.includes(' ') ? '' : line));
  }
}
