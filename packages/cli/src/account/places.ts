import { posix } from 'node:path';
import type { Evidence } from '@ralph/core';
import { type Repository, rankEvidence, redactor } from '@ralph/core/internal';
import type { Changes } from './commits.js';
import { excerptAt } from './excerpt.js';
import type { DiffLine } from './hunks.js';
import type { TrackedEvidence } from './marks.js';
import { readDiffs } from './patches.js';

/** Evidence as it stands at the tip. `file` starts at the run's folder, and line 0 stands for the whole file. */
export interface ReviewItem extends Evidence {
  /** The commit in which it was seen. */
  commit: string;
  /** The lines around it in the diff from the base to the tip. Empty if that diff does not hold it. */
  excerpt: DiffLine[];
  /** What a drop must take back to be rid of it. It is `none` in a file that the branch did not change. */
  extent: 'line' | 'file' | 'none';
}

/** Sets each mark beside its lines of the diff, and counts the files that differ. */
export async function readPlaces(
  repository: Repository,
  { base, tip, folder }: Omit<Changes, 'commits'>,
  marks: readonly TrackedEvidence[],
): Promise<{ places: ReviewItem[]; files: number }> {
  const [whole = []] = await readDiffs(repository, [`${tip} ${base}`], ['-U3']);
  const diffs = new Map(whole.map((diff) => [diff.path, diff]));
  const redact = redactor();
  const places = new Map<string, ReviewItem>();
  for (const mark of marks.toSorted((a, b) => a.line - b.line)) {
    const { kind, path, line, detail, witness, cause, breaks, commit, isForFile } = mark;
    const key = JSON.stringify(isForFile ? [path] : [kind, path, line, detail, witness]);
    if (places.has(key) || (isForFile && !diffs.has(path))) continue;
    const excerpt = excerptAt(diffs.get(path), line);
    const code = excerpt.find((each) => each.line === line && each.kind !== 'removed')?.text.trim();
    const isOnChange = line > 0 && !isForFile && isChanged(excerpt, line);
    places.set(key, {
      ...{ kind, file: posix.relative(`/${folder}`, `/${path}`), line, detail: redact(detail || (code ?? '')) },
      ...(witness && {
        witness: { input: redact(witness.input), before: redact(witness.before), after: redact(witness.after) },
      }),
      ...(cause !== undefined && { cause: redact(cause) }),
      ...(breaks !== undefined && { breaks }),
      ...{ commit, excerpt, extent: isOnChange ? 'line' : diffs.has(path) ? 'file' : 'none' },
    });
  }
  return { places: rankEvidence([...places.values()]), files: whole.length };
}

/** Whether the line is new, or lines next to it were removed and nothing took their place. */
function isChanged(excerpt: readonly DiffLine[], line: number): boolean {
  return excerpt.some((each, at) => {
    if (each.kind !== 'removed') return each.kind === 'added' && each.line === line;
    return (excerpt[at + 1]?.kind ?? 'context') === 'context' && (each.line === line || each.line === line + 1);
  });
}
