import { oneLine, plural, some } from '../base/text.js';
import { type Group, groupBy, groupItems } from '../goal/batch.js';
import type { TrackedFinding } from '../goal/identity.js';

/** With lines of at most `LINE` characters, these keep an overview under about 30 kB. */
const MOST = { causes: 25, codes: 15, files: 100 };
const LINE = 200;

/** A large batch as causes and counts. The findings themselves would only repeat what the agent's first command prints. */
export function showOverview(items: readonly TrackedFinding[], causes: readonly Group[]): string {
  const byCause = groupItems(items, causes).flatMap(({ cause, items: members }) =>
    cause && members.length > 1 ? `${members.length} from ${cause.title}, ${cause.file}:${cause.line}` : [],
  );
  const byCode = largestFirst(groupBy(items, ({ code }) => code)).map(
    ([code, members]) => `${members.length} ${code && `${code}, `}such as: ${members[0]?.message.split('\n', 1)[0]}`,
  );
  const files = groupBy(items, ({ file }) => file);
  const byFile = largestFirst(files).map(([file, members]) => `${file || '(no file)'}: ${members.length}`);
  return [
    list('Causes: one declaration explains several findings, so start here', byCause, MOST.causes),
    list('Kinds', byCode, MOST.codes),
    list(plural(files.size, 'file'), byFile, MOST.files),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function largestFirst(groups: ReadonlyMap<string, TrackedFinding[]>): [string, TrackedFinding[]][] {
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

function list(title: string, lines: readonly string[], most: number): string {
  const shown = some(lines, most).map((line) => `- ${oneLine(line, LINE)}`);
  return lines.length > 0 ? `### ${title}\n\n${shown.join('\n')}` : '';
}
