import { parsePatch, type StructuredPatchHunk } from 'diff';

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

/** Takes a whole patch of git's. Lines are redacted only after parsing, since a key may end in a line break. */
export function parseDiff(patch: string, redact: (text: string) => string): FileDiff[] {
  const hunkOf = ({ oldStart, newStart, lines }: StructuredPatchHunk): Hunk => {
    let line = newStart;
    const numbered = lines.flatMap((raw): DiffLine | [] => {
      const kind = KINDS[raw.charAt(0)];
      const text = redact(`${raw.slice(1)}\n`).replace(/\r?\n$/, '');
      return kind ? { kind, line: kind === 'removed' ? line : line++, text } : [];
    });
    return { oldStart, newStart, lines: numbered };
  };
  return parsePatch(patch).map(({ oldFileName = '', newFileName = '', isCreate, isDelete = false, hunks }) => ({
    oldPath: (isCreate ? newFileName : oldFileName).slice('a/'.length),
    path: (isDelete ? oldFileName : newFileName).slice('b/'.length),
    isDeleted: isDelete,
    hunks: hunks.map(hunkOf),
  }));
}

export function textsOf({ lines }: Hunk, kind: DiffLine['kind']): string[] {
  return lines.flatMap((line) => (line.kind === kind ? line.text : []));
}
