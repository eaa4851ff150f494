import { excerpt, indent, oneLine, plainText } from '../base/text.js';
import { type Group, groupItems } from '../goal/batch.js';
import { describeFinding, type LineReader, type TrackedFinding } from '../goal/identity.js';

/** For the whole batch. Past the first, findings lose their source lines; past the second, they are only counted. */
const RICH_CHARACTERS = 24_000;
const MOST_CHARACTERS = 36_000;
/** A minified file has all its findings on one line. */
const LINE_CHARACTERS = 8000;

/** The batch as the agent sees it: under each cause or file, every finding with its source line. */
export function showFindings(items: readonly TrackedFinding[], causes: readonly Group[], readLine: LineReader): string {
  const parts: string[] = [];
  let length = 0;
  let shown = 0;
  const told = new Set<string>();
  // The same long explanation, over and over, would crowd out the rest.
  const explain = ({ detail }: TrackedFinding): string[] => {
    if (!detail || length > RICH_CHARACTERS) return [];
    if (told.has(detail)) return ['    (details as for an earlier finding)'];
    if (detail.length > 200) told.add(detail);
    return [indent(indent(excerpt(detail, items.length === 1 ? 6000 : 1200)))];
  };
  const add = (text: string): void => {
    parts.push(text);
    length += text.length;
  };
  for (const { cause, items: members } of groupItems(items, causes)) {
    if (length > MOST_CHARACTERS) break;
    if (cause) add(`\n### From ${oneLine(cause.title)}, ${oneLine(cause.file)}:${cause.line}\n`);
    else add(members[0]?.file ? `\n### ${oneLine(members[0].file)}\n` : '');
    if (cause && length < RICH_CHARACTERS) add(`${fenced(excerpt(cause.text, 1500))}\n`);
    for (const neighbours of byLine(members)) {
      if (length > MOST_CHARACTERS) break;
      shown += neighbours.length;
      add(showLine(neighbours, length > RICH_CHARACTERS ? () => '' : readLine, explain));
    }
  }
  if (shown < items.length) add(`\n… and ${items.length - shown} more, in the file named by RALPH_FINDINGS_FILE.`);
  return parts.join('\n').trim();
}

function byLine(items: readonly TrackedFinding[]): TrackedFinding[][] {
  const lines: TrackedFinding[][] = [];
  for (const item of items.toSorted((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line)) {
    const last = lines.at(-1);
    if (item.line > 0 && last?.[0]?.file === item.file && last[0].line === item.line) last.push(item);
    else lines.push([item]);
  }
  return lines;
}

/** The findings of one line: repeats are counted, and the source stands once. */
function showLine(
  items: readonly TrackedFinding[],
  readLine: LineReader,
  explain: (item: TrackedFinding) => string[],
): string {
  const distinct = new Map<string, { item: TrackedFinding; times: number }>();
  for (const item of items) {
    const headline = oneLine(describeFinding(item), 600);
    distinct.set(headline, { item, times: (distinct.get(headline)?.times ?? 0) + 1 });
  }
  const parts = [...distinct].flatMap(([headline, { item, times }]) => [
    `- ${headline}${times > 1 ? ` (${times} times)` : ''}`,
    ...explain(item),
  ]);
  const { file = '', line = 0 } = items[0] ?? {};
  const source = plainText(readLine(file, line)).trim().slice(0, 240);
  return [excerpt(parts.join('\n'), LINE_CHARACTERS), ...(source ? [`      ${line} | ${source}`] : [])].join('\n');
}

/** In a fence that the text cannot close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
