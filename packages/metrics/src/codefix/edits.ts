import { countWhile, remembered } from '@ralph/core/base';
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
  const placed = placesOf(edits);
  const last = placed[countWhile(placed, ({ at }) => at < position) - 1];
  if (!last) return position;
  const beyond = position - last.at - last.edit.text.length;
  return beyond < 0 ? last.edit.start : last.edit.end + beyond;
}

/** Where each edit begins in the edited text. */
const placesOf = remembered((edits: readonly TextEdit[]) => {
  let shift = 0;
  return edits.map((edit) => {
    const at = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    return { edit, at };
  });
});

function inTextOrder(a: TextEdit, b: TextEdit): number {
  return a.start - b.start || a.end - b.end || (a.order ?? 0) - (b.order ?? 0);
}
