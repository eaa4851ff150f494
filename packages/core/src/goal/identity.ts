import { digest } from '../base/text.js';
import type { Finding } from './metric.js';

/** A finding, with what it takes to know it again. */
export interface TrackedFinding extends Finding {
  /** Unique in a measurement. The same after lines move, line endings change or the checkout lies elsewhere. */
  id: string;
  /** Like `id`, but blind to the file's name and shared by identical findings. */
  content: string;
  /** Which of the goal's metrics found it. */
  part: number;
  /** Stands for all that a metric counts but does not list. */
  unlisted?: true;
}

/** Gives the text of a line, or nothing if there is no such line. */
export type LineReader = (file: string, line: number) => string;

export function identify(findings: readonly Finding[], part: number, readLine: LineReader): TrackedFinding[] {
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const content = contentOf(finding, readLine);
    const name = `${part}:${finding.file}:${content}`;
    const occurrence = (seen.get(name) ?? 0) + 1;
    seen.set(name, occurrence);
    return { ...finding, part, content, id: `${name}:${occurrence}` };
  });
}

export function contentOf(finding: Finding, readLine: LineReader): string {
  const source = finding.key === undefined ? readLine(finding.file, finding.line).replace(/\s+/g, '') : '';
  return digest(`${gist(finding)}\0${source}`, 12);
}

/** Messages may point at other lines, and those move too. */
export function gist({ key, code, message, stableMessage = message }: Finding): string {
  return key ?? `${code}\0${stableMessage.trim().replace(/\blines? \d+|:\d+(:\d+)?\b|\(\d+,\d+\)/g, '')}`;
}

/** What a change removed and what it added. A finding whose line was merely edited is neither. */
export function compareItems(
  before: readonly TrackedFinding[],
  after: readonly TrackedFinding[],
): Difference<TrackedFinding, TrackedFinding> {
  const listed = (items: readonly TrackedFinding[]): TrackedFinding[] => items.filter((item) => !item.unlisted);
  const exact = unmatched({ removed: listed(before), added: listed(after) }, ({ id }) => id);
  const edited = unmatched(exact, (item) => `${item.part}:${item.file}:${gist(item)}`);
  return unmatched(edited, ({ part, content }) => `${part}:${content}`);
}

export interface Difference<Old, New> {
  removed: Old[];
  added: New[];
}

/** Pairs off old and new ones that share a key, and returns the rest. */
export function unmatched<Old, New>(
  { removed, added }: Difference<Old, New>,
  keyOf: (item: Old | New) => string,
): Difference<Old, New> {
  const waiting = new Map<string, number[]>();
  for (const [at, item] of removed.entries()) {
    const key = keyOf(item);
    const others = waiting.get(key);
    if (others) others.push(at);
    else waiting.set(key, [at]);
  }
  const paired = new Set<number>();
  const fresh = added.filter((item) => {
    const at = waiting.get(keyOf(item))?.pop();
    if (at !== undefined) paired.add(at);
    return at === undefined;
  });
  return { removed: removed.filter((_, at) => !paired.has(at)), added: fresh };
}

export function describeFinding({ file, line, code, message }: Finding): string {
  const place = line > 0 ? `${file}:${line}` : file;
  return [place && `${place}:`, code, message.split('\n', 1)[0]].filter(Boolean).join(' ');
}

/** Without Ralph's own fields, as agents and events get it. */
export function bareFinding({ file, line, code, message }: Finding): Finding {
  return { file, line, code, message };
}
