import { viewOf } from '../typescript/analysis/nodes.js';
import type { Compiler } from '../typescript/compiler.js';
import type { Project } from '../typescript/projects.js';
import { programWithComponents } from '../typescript/sources.js';
import { bisect, blamer } from './blame.js';
import type { Group } from './selection.js';
import { check, draftOf } from './trial.js';

/** A search sees one project. This drops the groups that cause errors in others which use the same files. */
export async function withoutHarmToOthers(
  ts: Compiler,
  found: readonly Group[],
  others: readonly Project[],
): Promise<readonly Group[]> {
  let groups = found;
  for (const project of others) {
    if (groups.length === 0) break;
    const program = await programWithComponents(ts, project);
    const sharedFixes = (): Group['fixes'] =>
      groups
        .flatMap(({ fixes }) => fixes)
        .filter(({ subject }) => program.getSourceFile(subject.getSourceFile().fileName));
    if (sharedFixes().length === 0) continue;
    const view = viewOf(ts, program);
    const base = check(draftOf(view, []));
    for (let fixes = sharedFixes(); fixes.length > 0; fixes = sharedFixes()) {
      const trial = check(draftOf(view, fixes), { last: base.checked });
      const edited = new Set(fixes.map(({ subject }) => subject.getSourceFile().fileName));
      // Errors in the edited files are those that the search has already weighed.
      const exposed = [...trial.problems.values()].filter(
        ({ id, file }) => !base.problems.has(id) && !edited.has(file),
      );
      if (!exposed[0]) break;
      const blamed = exposed.flatMap(blamer(trial, fixes));
      const harmful = new Set(blamed.length > 0 ? blamed : bisect(view, fixes, [exposed[0]]).values());
      groups = groups.filter((group) => !group.fixes.some((fix) => harmful.has(fix)));
    }
  }
  return groups;
}
