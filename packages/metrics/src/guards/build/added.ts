import type { Change } from '@ralph/core';
import type TS from 'typescript';
import { anchorOf, changeAt, type Side, unpaired } from '../../attempt/index.js';
import { compilerPath } from '../../typescript/disk.js';
import { withSortedUnions } from '../../typescript/unions.js';
import { type CompilerError, errorsIn, nodeOf, type Sides } from './errors.js';

interface Sided extends CompilerError {
  /** Its file and line in the attempt's text, the same for all the lines of a hunk. */
  spot: string;
  file: string;
}

/** The errors of these files that the branch did not have. The branch is checked only where the attempt has errors. */
export function addedErrors(
  sides: Sides,
  files: readonly TS.SourceFile[],
  changes: readonly Change[],
): CompilerError[] {
  const { cwd, before, after } = sides;
  const byOldPath = new Map(changes.map((change) => [change.oldPath, change]));
  const place = (errors: readonly CompilerError[], side: Side): Sided[] =>
    errors.map((error) => {
      const change = side === 'after' ? changeAt(changes, error.path) : byOldPath.get(error.path);
      const file = change?.path ?? error.path;
      return { ...error, file, spot: `${file}:${change ? anchorOf(change, side, error.line) : error.line}` };
    });
  const now = place(
    files.flatMap((file) => withoutOld(sides, errorsIn(sides, after, file))),
    'after',
  );
  if (now.length === 0) return [];
  // Code may move to another file, and take its errors along.
  const paths = [...now.map(({ source }) => source.fileName), ...changes.map((it) => compilerPath(cwd, it.oldPath))];
  const old = [...new Set(paths)].flatMap((path) => before.getSourceFile(path) ?? []);
  return unpaired(
    now,
    place(
      old.flatMap((file) => errorsIn(sides, before, file)),
      'before',
    ),
    (error) => `${error.spot} ${wordingOf(error)}`,
    // A message names types, which the attempt may have renamed or added to.
    (error) => `${error.spot} ${error.code}`,
    (error) => `${lineText(error)} ${wordingOf(error)}`,
  );
}

/** None if the file is unchanged and had each error already, which a look at those statements alone can show. */
function withoutOld(sides: Sides, errors: readonly CompilerError[]): readonly CompilerError[] {
  const { ts, before } = sides;
  const source = errors[0]?.source;
  if (!source || before.getSourceFile(source.fileName) !== source) return errors;
  const isWhole = (node: TS.Node): boolean =>
    ts.isClassElement(node) || (node.parent && (ts.isBlock(node.parent) || ts.isSourceFile(node.parent)));
  const near = errors.flatMap((error) => ts.findAncestor(nodeOf(error), isWhole) ?? []);
  const old = errorsIn(sides, before, source, [...new Set(near)]);
  return unpaired(errors, old, ({ start, code }) => `${start} ${code}`).length === 0 ? [] : errors;
}

function wordingOf({ code, message }: CompilerError): string {
  return `${code} ${withSortedUnions(message) ?? message}`;
}

function lineText({ source, line }: CompilerError): string {
  const starts = source.getLineStarts();
  return source.text.slice(starts[line - 1], starts[line]).replace(/^\s*export |\s+/g, '');
}
