import { oneLine, plural, some } from '../base/text.js';
import { type Group, groupBy } from '../goal/batch.js';
import type { TrackedFinding } from '../goal/identity.js';

/** With lines of at most `LINE` characters, these keep an overview under about 30 kB. */
const MOST = { causes: 25, codes: 15, files: 100 };
const LINE = 200;

type IsOwn = (group: Group) => boolean;

/** A large batch as causes and counts. The findings themselves would only repeat what the agent's first command prints. */
export function showOverview(items: readonly TrackedFinding[], causes: readonly Group[], isOwn?: IsOwn): string {
  const byCode = largestFirst(groupBy(items, ({ code }) => code)).map(
    ([code, members]) => `${members.length} ${code && `${code}, `}such as: ${members[0]?.message.split('\n', 1)[0]}`,
  );
  const files = groupBy(items, ({ file }) => file);
  const byFile = largestFirst(files).map(([file, members]) => `${file || '(no file)'}: ${members.length}`);
  return [
    showCauses(items, causes, isOwn),
    list('Kinds', byCode, MOST.codes),
    list(plural(files.size, 'file'), byFile, MOST.files),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** `isOwn` tells which declarations the batch may edit, where other agents work beside it. */
export function showCauses(items: readonly TrackedFinding[], causes: readonly Group[], isOwn?: IsOwn): string {
  const ids = new Set(items.map(({ id }) => id));
  const lines = causes.flatMap((group) => {
    const { cause } = group;
    const count = group.items.filter(({ id }) => ids.has(id)).length;
    const foreign = isOwn?.(group) === false ? ' (not yours to edit: fix the uses)' : '';
    return cause && count > 1 ? `${count} from ${cause.title}, ${cause.file}:${cause.line}${foreign}` : [];
  });
  return list('Causes: one declaration explains several findings, so start here', lines, MOST.causes);
}

function largestFirst(groups: ReadonlyMap<string, TrackedFinding[]>): [string, TrackedFinding[]][] {
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

function list(title: string, lines: readonly string[], most: number): string {
  const shown = some(lines, most).map((line) => `- ${oneLine(line, LINE)}`);
  return lines.length > 0 ? `### ${title}\n\n${shown.join('\n')}` : '';
}
