import { programsOf, removedFindings, type Side, subjectOf } from '../../attempt/index.js';
import { isTypeScript } from '../../languages/index.js';
import { compilerPath } from '../../typescript/disk.js';
import type { Rule } from '../rule.js';
import { KEEP_IN_SIGHT } from './moved-code.js';

/** Files that the compiler reached only through an import, which the attempt removed. */
export const droppedFile: Rule = {
  name: 'scope/dropped-file',
  effect: 'refuse',
  instead: KEEP_IN_SIGHT,
  async check(attempt) {
    const isLeft = (file: string): boolean =>
      attempt.readings.some(
        (it) => subjectOf(it) === 'types' && it.after.findings?.some((finding) => finding.file === file),
      );
    const isGone = (file: string): boolean =>
      attempt.changes.some(({ oldPath, path, after }) => oldPath === file && (path !== file || after === undefined));
    const files = [...new Set(removedFindings(attempt, 'types').map(({ file }) => file))].filter(
      (it) => isTypeScript(it) && !isLeft(it) && !isGone(it),
    );
    if (files.length === 0 || !attempt.changes.some(({ path }) => isTypeScript(path))) return [];
    const programs = await programsOf(attempt);
    const isIn = (file: string, side: Side): boolean => {
      const path = compilerPath(attempt.cwd, file);
      const isListed = programs.projects.some(({ parsed }) => parsed.fileNames.includes(path));
      return isListed || programs.projects.some((project) => programs.programOf(project, side).getSourceFile(path));
    };
    return files
      .filter((file) => !isIn(file, 'after') && isIn(file, 'before'))
      .map((file) => ({ file: '', reason: `Nothing imports ${file} any more, so it is not checked.` }));
  },
};
