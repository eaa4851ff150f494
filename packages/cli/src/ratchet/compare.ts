import type { ValidReading } from '@ralph/core';
import { oneLine } from '@ralph/core/base';
import { gist, type LineReader, literalContent, type TrackedFinding, unmatched } from '@ralph/core/internal';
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
 * An earlier version made an entry from more of the message than identifies a finding today. Such an entry is known by
 * today's message as it is printed or, if the tool now prints another size or type, by the message in its label.
 */
function restated(entries: Entry[], items: readonly TrackedFinding[], readLine: LineReader): Entry[] {
  const reworded = items.filter(({ stableMessage, formerId }) => stableMessage ?? formerId);
  const current = new Set(items.map(({ content }) => content));
  if (entries.every(({ content }) => current.has(content))) return entries;
  const keyOf = (file: string, said: string): string => `${file} ${said.replace(/[\s\0]/g, '')}`;
  const byContent = new Map<string, TrackedFinding>();
  const byGist = new Map<string, TrackedFinding[]>();
  for (const item of reworded) {
    const printed = { ...item, key: item.key && item.message, stableMessage: undefined };
    for (const form of [item, printed]) byContent.set(literalContent(form, readLine), item);
    const key = keyOf(item.file, gist(item));
    byGist.set(key, [...(byGist.get(key) ?? []), item]);
  }
  return entries.map((entry) => {
    if (current.has(entry.content)) return entry;
    const isLabelled = (item: TrackedFinding): boolean =>
      literalContent({ ...item, message: entry.label.slice(item.code.length), stableMessage: undefined }, readLine) ===
      entry.content;
    const alike = byGist.get(keyOf(entry.file, gist({ file: '', line: 0, code: '', message: entry.label })));
    const item = byContent.get(entry.content) ?? alike?.find(isLabelled);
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
