import type { Fix, TextEdit } from './fix.js';

/** By file, in order. An edit that two fixes share, such as a parenthesis, counts once. */
export function editsByFile(fixes: Iterable<Pick<Fix, 'edits'>>): Map<string, TextEdit[]> {
  const unique = new Map([...fixes].flatMap(({ edits }) => edits).map((edit) => [identityOf(edit), edit]));
  const byFile = new Map<string, TextEdit[]>();
  for (const edit of [...unique.values()].sort(inTextOrder)) {
    if (!byFile.get(edit.file)?.push(edit)) byFile.set(edit.file, [edit]);
  }
  return byFile;
}

export function identityOf({ file, start, end, text, order = 0 }: TextEdit): string {
  return `${file}:${start}:${end}:${order}:${text}`;
}

export function overlap(a: TextEdit, b: TextEdit): boolean {
  return a.file === b.file && a.start < b.end && b.start < a.end && identityOf(a) !== identityOf(b);
}

/** `edits` are in order and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Where a position of the edited text was before. One inside new text goes to where that text was put. */
export function positionBefore(edits: readonly TextEdit[], position: number): number {
  let shift = 0;
  for (const { start, end, text } of edits) {
    if (position <= start + shift) break;
    if (position < start + shift + text.length) return start;
    shift += text.length - (end - start);
  }
  return position - shift;
}

function inTextOrder(a: TextEdit, b: TextEdit): number {
  return a.start - b.start || a.end - b.end || (a.order ?? 0) - (b.order ?? 0);
}
