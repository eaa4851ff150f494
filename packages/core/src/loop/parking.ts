import { posix } from 'node:path';
import { digest, excerpt } from '../base/text.js';
import { bareFinding, describeFinding, gist, type TrackedFinding } from '../goal/identity.js';
import type { MeasuredCommit } from '../goal/measurement.js';
import { isOrdered } from '../goal/measurement.js';
import { type Defeat, DROPPED, LEFT } from '../goal/tries.js';
import type { Parked } from '../journal/events.js';
import type { BranchState } from '../journal/state.js';
import type { Repository } from '../workspace/repository.js';
import { follow } from './follow.js';

type Entry = BranchState['parked'][number];

export function isDropped({ tried }: Parked): boolean {
  return tried.at(-1)?.reason === DROPPED;
}

/** The findings that defeated the ladder. Each gets a new chance when its file changes, but see `advance`. */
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

  withoutDropped(items: readonly TrackedFinding[]): readonly TrackedFinding[] {
    const ids = new Set(this.#entries.filter(isDropped).map(({ id }) => id));
    return items.filter(({ id }) => !ids.has(id));
  }

  async park(defeats: readonly Defeat[], tip: MeasuredCommit): Promise<Parked[]> {
    const stamps = await this.#stamps(
      defeats.map(({ item }) => item),
      tip,
    );
    const entries = defeats.map(({ item, history }, at) => ({
      id: item.id,
      stamp: stamps[at] ?? '',
      finding: bareFinding(item),
      tried: history.map((each) => ({ ...each, detail: excerpt(each.detail, 1000) })),
    }));
    this.#entries = this.#entries.concat(entries);
    return entries.map(({ finding, tried }) => ({ finding, tried }));
  }

  /** After a commit of Ralph's own, which does not change why a finding was left or its fix dropped. */
  async advance(from: MeasuredCommit, to: MeasuredCommit): Promise<void> {
    const left = new Map(
      this.#entries.flatMap(({ id, tried }) =>
        [LEFT, DROPPED].includes(tried.at(-1)?.reason ?? '') ? [[id, tried] as const] : [],
      ),
    );
    const items = from.measurement.items.filter(({ id }) => left.has(id));
    const followed = await follow(this.#repository, items, from, to);
    this.#entries = this.#entries.filter(({ id }) => !left.has(id));
    await this.review(to);
    await this.park(
      [...followed].map(([id, item]) => ({ item, history: left.get(id) ?? [] })),
      to,
    );
  }

  /** Forgets those that are gone, and those whose file changed unless they were dropped. */
  async review(tip: MeasuredCommit): Promise<void> {
    const entries = this.#entries;
    if (entries.length === 0) return;
    const ids = new Set(tip.measurement.items.map(({ id }) => id));
    // A stored id may have been made from the message as it was printed.
    const reworded = tip.measurement.items.filter(({ stableMessage, formerId }) => stableMessage ?? formerId);
    const renewed = new Map(reworded.map((item) => [describeFinding(item), item.id]));
    for (const entry of entries)
      if (!ids.has(entry.id)) entry.id = renewed.get(describeFinding(entry.finding)) ?? entry.id;
    const stamps = await this.#stamps(
      entries.map(({ id, finding }) => ({ id, file: finding.file })),
      tip,
    );
    const parked = new Set(entries.map(({ id }) => id));
    const free = tip.measurement.items.filter(({ id }) => !parked.has(id));
    this.#entries = entries.flatMap((entry, at) => {
      if (ids.has(entry.id)) return isDropped(entry) || entry.stamp === stamps[at] ? entry : [];
      // A person's no outlasts an edit to the line, which gives the finding another id, and a rename of the file.
      const { file, line } = entry.finding;
      const [same] = (isDropped(entry) ? free : [])
        .filter((item) =>
          item.file === file ? gist(bareFinding(item)) === gist(entry.finding) : entry.id.includes(`:${item.content}:`),
        )
        .sort(
          (a, b) =>
            Number(b.file === file) - Number(a.file === file) || Math.abs(a.line - line) - Math.abs(b.line - line),
        );
      if (same) free.splice(free.indexOf(same), 1);
      return same ? { ...entry, id: same.id, finding: bareFinding(same) } : [];
    });
  }

  async #stamps(
    parked: readonly Pick<TrackedFinding, 'id' | 'file'>[],
    { tree, measurement }: MeasuredCommit,
  ): Promise<string[]> {
    // Every tick changes a task file, so for a task only its own lines count.
    if (isOrdered(measurement))
      return parked.map(({ id }) => digest(measurement.items.find((item) => item.id === id)?.detail ?? ''));
    if (parked.length === 0) return [];
    const { git, folder } = this.#repository;
    const names = parked.map(({ file }) =>
      file && !file.includes('\n') ? `${tree}:${posix.join(folder, file).replace(/^\.\./, '')}` : tree,
    );
    const lines = await git.text(['cat-file', '--batch-check=%(objectname)'], `${names.join('\n')}\n`);
    return lines.split('\n').map((line) => (line.includes(' ') ? '' : line));
  }
}
