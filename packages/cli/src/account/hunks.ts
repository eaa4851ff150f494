import { portsOf } from '@ralph/core/internal';
import { parsePatch, type StructuredPatch, type StructuredPatchHunk, structuredPatch } from 'diff';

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
export function parseDiff(patch: string, redact: (text: string) => string, context = 3): FileDiff[] {
  const hunkOf = ({ oldStart, newStart, lines }: StructuredPatchHunk): Hunk => {
    let line = newStart;
    const numbered = lines.flatMap((raw): DiffLine | [] => {
      const kind = KINDS[raw.charAt(0)];
      const text = redact(`${raw.slice(1)}\n`).replace(/\r?\n$/, '');
      return kind ? { kind, line: kind === 'removed' ? line : line++, text } : [];
    });
    return { oldStart, newStart, lines: numbered };
  };
  return withPorts(parsePatch(patch), context).map(
    ({ oldFileName = '', newFileName = '', isCreate, isDelete = false, hunks }) => ({
      oldPath: (isCreate ? newFileName : oldFileName).slice('a/'.length),
      path: (isDelete ? oldFileName : newFileName).slice('b/'.length),
      isDeleted: isDelete,
      hunks: hunks.map(hunkOf),
    }),
  );
}

/** Git shows a file whose lines all gained types as one deleted and one new. The judge saw a rename, and so does review. */
function withPorts(files: readonly StructuredPatch[], context: number): StructuredPatch[] {
  const textOf = ({ hunks }: StructuredPatch): string =>
    hunks.flatMap(({ lines }) => lines.flatMap((line) => (line.startsWith('\\') ? [] : `${line.slice(1)}\n`))).join('');
  const all = new Set(files);
  const created = new Map(files.flatMap((file) => (file.isCreate ? [[file.newFileName, file] as const] : [])));
  for (const old of files.filter(({ isDelete }) => isDelete)) {
    const { oldFileName = '' } = old;
    const [port] = portsOf(oldFileName.replace(/^a/, 'b')).flatMap((name) => created.get(name) ?? []);
    if (!port || !all.delete(port)) continue;
    all.delete(old);
    all.add(structuredPatch(oldFileName, port.newFileName ?? '', textOf(old), textOf(port), '', '', { context }));
  }
  return [...all];
}

export function textsOf({ lines }: Hunk, kind: DiffLine['kind']): string[] {
  return lines.flatMap((line) => (line.kind === kind ? line.text : []));
}
