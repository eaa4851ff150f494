import type { ValidReading } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { contentOf, gist, type LineReader, type TrackedFinding, unmatched } from '@ralph/core/internal';
import type { Entry, Section } from './baseline.js';

/** One metric's part of a measurement. */
export interface MetricReading {
  reading: ValidReading;
  items: readonly TrackedFinding[];
  readLine: LineReader;
}

export interface Drift {
  before: number;
  after: number;
  added: TrackedFinding[];
  fixed: Entry[];
  verdict: 'worse' | 'same' | 'better';
}

/** How a reading differs from its baseline. `isGone` tells whether a file no longer exists. */
export function compare(
  section: Section,
  { reading, items, readLine }: MetricReading,
  isGone: (file: string) => boolean,
): Drift {
  const [before, after] = [storedValue(section), reading.value];
  const { added, removed } =
    section.value === undefined
      ? match(restated(section.entries, items, readLine), items, isGone)
      : { added: [], removed: [] };
  // If the tool lists only some findings, one that is missing need not be fixed.
  const fixed = listsAll(reading) ? removed : [];
  const change = section.value === undefined && listsAll(reading) ? -fixed.length : after - before;
  const verdict = added.length > 0 || change > 0 ? 'worse' : change < 0 ? 'better' : 'same';
  return { before, after, added, fixed, verdict };
}

export function storedValue({ value, entries }: Section): number {
  return value ?? entries.length;
}

/** What the baseline keeps of a reading. */
export function snapshot(
  { reading, items }: MetricReading,
  redact: (text: string) => string,
): Pick<Section, 'format' | 'value' | 'entries'> {
  const { format, value } = reading;
  if (!listsAll(reading)) return { format, value, entries: [] };
  const labelOf = (item: TrackedFinding): string =>
    oneLine(redact(gist(item)).replaceAll('\0', ' ').trim().split('\n', 1)[0] ?? '', 160);
  return { format, entries: items.map((item) => ({ file: item.file, label: labelOf(item), content: item.content })) };
}

function listsAll({ value, findings }: ValidReading): boolean {
  return findings !== undefined && value <= findings.length;
}

/**
 * An entry may have been made from a message as it was printed, before its format gave it a stable form. It is known by
 * today's message, or by its label where the tool now prints the same words in another order.
 */
function restated(entries: Entry[], items: readonly TrackedFinding[], readLine: LineReader): Entry[] {
  const printed = items.flatMap((item) =>
    item.stableMessage ? { ...item, key: item.key && item.message, stableMessage: undefined } : [],
  );
  if (printed.length === 0) return entries;
  const current = new Set(items.map(({ content }) => content));
  const byContent = new Map(printed.map((item) => [contentOf(item, readLine), item]));
  const words = (file: string, text: string): string => `${file}\0${text.match(/\w+/g)?.sort().join(' ')}`;
  const byWords = new Map<string, TrackedFinding[]>();
  for (const item of printed) {
    const key = words(item.file, gist(item));
    byWords.set(key, [...(byWords.get(key) ?? []), item]);
  }
  return entries.map((entry) => {
    if (current.has(entry.content)) return entry;
    const isLabelled = (item: TrackedFinding): boolean =>
      contentOf({ ...item, message: entry.label.slice(item.code.length) }, readLine) === entry.content;
    const item = byContent.get(entry.content) ?? byWords.get(words(entry.file, entry.label))?.find(isLabelled);
    return item ? { ...entry, content: item.content } : entry;
  });
}

/** A finding may change files only by a rename: its old file is gone, and the baseline has nothing on its new one. */
function match(
  entries: Entry[],
  items: readonly TrackedFinding[],
  isGone: (file: string) => boolean,
): { added: TrackedFinding[]; removed: Entry[] } {
  const inPlace = unmatched({ removed: entries, added: [...items] }, ({ file, content }) => `${content} ${file}`);
  const known = new Set(entries.map(({ file }) => file));
  const gone = new Set([...new Set(inPlace.removed.map(({ file }) => file))].filter(isGone));
  return unmatched(inPlace, ({ file, content }) =>
    gone.has(file) || !known.has(file) ? content : `${content} ${file}`,
  );
}
