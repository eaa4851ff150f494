import { parseJson } from '@ralph/core/base';

export interface DiffLine {
  kind: 'added' | 'removed' | 'context';
  /** Counted in the new file. For a removed line, that of the line which now follows it. */
  line: number;
  text: string;
}

export interface Hunk {
  /** The first old and new line. On a side that has no lines, the line that follows. */
  oldStart: number;
  newStart: number;
  lines: DiffLine[];
}

/** Paths start at the repository's root. A binary file has no hunks. */
export interface FileDiff {
  oldPath: string;
  path: string;
  isDeleted: boolean;
  hunks: Hunk[];
}

const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'context' };

export function parseDiff(patch: string): FileDiff[] {
  const files: FileDiff[] = [];
  let line = 0;
  for (const text of patch.split('\n')) {
    const file = files.at(-1);
    const hunk = file?.hunks.at(-1);
    const kind = KINDS[text.charAt(0)];
    if (hunk && kind) {
      hunk.lines.push({ kind, line: kind === 'removed' ? line : line++, text: text.slice(1).replace(/\r$/, '') });
    } else if (text.startsWith('diff --git ')) {
      const path = pathInHeader(text);
      files.push({ oldPath: path, path, isDeleted: false, hunks: [] });
    } else if (file && text.startsWith('@@')) {
      const [, oldStart, oldCount, newStart, newCount] = /^@@ -(\d+)(,\d+)? \+(\d+)(,\d+)?/.exec(text) ?? [];
      line = Number(newStart) + Number(newCount === ',0');
      file.hunks.push({ oldStart: Number(oldStart) + Number(oldCount === ',0'), newStart: line, lines: [] });
    } else if (file) {
      const [, side, name = ''] = /^rename (from|to) (.*)/s.exec(text) ?? [];
      if (side) file[side === 'from' ? 'oldPath' : 'path'] = unquoted(name);
      file.isDeleted ||= text.startsWith('deleted file ');
    }
  }
  return files;
}

export function textsOf({ lines }: Hunk, kind: DiffLine['kind']): string[] {
  return lines.flatMap((line) => (line.kind === kind ? line.text : []));
}

/** A name may hold spaces, but unless the file was renamed the header has the same one twice. */
function pathInHeader(header: string): string {
  const names = header.slice('diff --git '.length);
  return unquoted(names.slice(0, (names.length - 1) / 2)).slice('a/'.length);
}

/** Git quotes a name that holds a quote, a backslash or a tab, in the way that JSON does. */
function unquoted(name: string): string {
  const parsed = name.startsWith('"') ? parseJson(name) : name;
  return typeof parsed === 'string' ? parsed : name;
}
