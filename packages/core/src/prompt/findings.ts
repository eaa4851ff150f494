import { type Group, groupItems } from '../goal/batch.js';
import { describeFinding, type Item, type LineReader } from '../goal/identity.js';
import { excerpt, indent, oneLine, plainText } from '../text.js';

/** For the whole batch. Past the first, findings lose their source lines; past the second, they are only counted. */
const RICH_CHARACTERS = 24_000;
const MOST_CHARACTERS = 36_000;

/** The batch as the agent sees it: under each cause or file, every finding with its source line. */
export function showFindings(items: readonly Item[], causes: readonly Group[], readLine: LineReader): string {
  const parts: string[] = [];
  let length = 0;
  let shown = 0;
  const add = (text: string): void => {
    parts.push(text);
    length += text.length;
  };
  for (const { cause, items: members } of groupItems(items, causes)) {
    if (length > MOST_CHARACTERS) break;
    if (cause) add(`\n### From ${oneLine(cause.title)}, ${oneLine(cause.file)}:${cause.line}\n`);
    else add(members[0]?.file ? `\n### ${oneLine(members[0].file)}\n` : '');
    if (cause && length < RICH_CHARACTERS) add(`${fenced(excerpt(cause.text, 1500))}\n`);
    for (const item of members.toSorted((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line)) {
      if (length > MOST_CHARACTERS) break;
      add(`- ${oneLine(describeFinding(item), 600)}`);
      shown++;
      if (length > RICH_CHARACTERS) continue;
      const source = plainText(readLine(item.file, item.line)).trim().slice(0, 240);
      if (source) add(`      ${item.line} | ${source}`);
      if (item.detail) add(indent(indent(excerpt(item.detail, items.length === 1 ? 6000 : 1200))));
    }
  }
  if (shown < items.length) add(`\n… and ${items.length - shown} more, in the file named by RALPH_FINDINGS_FILE.`);
  return parts.join('\n').trim();
}

/** In a fence that the text cannot close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
