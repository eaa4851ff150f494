import { posix } from 'node:path';
import type { Change } from '@ralph/core';
import { remembered } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { changeAt, type Hunk, hunksIn, hunksOf, stemOf, textWithout } from '../../attempt/index.js';
import { compilerPath } from '../../typescript/disk.js';
import { editedProgram } from '../../typescript/workspace.js';
import { type CompilerError, errorsIn, type Sides } from './errors.js';

/** A hunk or, without one, all of a change. */
export interface Cause {
  change: Change;
  hunk?: Hunk;
}

/** Each trial builds a program and checks a few files. What is left to tell apart after that is blamed together. */
const MOST_TRIALS = 12;
const MOST_FILES = 5;

/**
 * The errors by their cause. One on an edited line is that edit's. For the others the hunks are undone in order, by
 * halves, to find the one with which each error goes.
 */
export function blame(
  sides: Sides,
  errors: readonly CompilerError[],
  changes: readonly Change[],
): Map<Cause, CompilerError[]> {
  const { cwd, before, after } = sides;
  const isInPlace = ({ path, oldPath }: Change): boolean =>
    path === oldPath && [before, after].every((program) => program.getSourceFile(compilerPath(cwd, path)));
  const causes = changes.flatMap((change) => hunksOf(change).map((hunk) => ({ change, hunk })));
  const suspects = causes.filter(({ change }) => isInPlace(change));
  const blamed = new Map<Cause, CompilerError[]>();
  const add = (cause: Cause, own: readonly CompilerError[]): void => {
    const all = blamed.get(cause) ?? [];
    for (const error of own) all.push(error);
    blamed.set(cause, all);
  };
  const byHunk = new Map(causes.map((cause) => [cause.hunk, cause]));

  const elsewhere: CompilerError[] = [];
  for (const error of errors) {
    const change = changeAt(changes, error.path);
    const [hunk] = change ? hunksIn(change, { first: error.line, last: error.line }) : [];
    const cause = hunk && byHunk.get(hunk);
    if (cause) add(cause, [error]);
    else elsewhere.push(error);
  }

  let trials = 0;
  /** These errors are there with the first `low` suspects undone, and go with a later one, up to `high`. */
  const search = (left: readonly CompilerError[], low: number, high: number): void => {
    if (left.length === 0) return;
    if (high - low === 1 || trials++ >= MOST_TRIALS) {
      for (const suspect of suspects.slice(low, high)) add(suspect, left);
      return;
    }
    const middle = Math.floor((low + high) / 2);
    const staying = new Set(stayingWithout(sides, left, suspects.slice(0, middle)));
    search(
      left.filter((error) => !staying.has(error)),
      low,
      middle,
    );
    search([...staying], middle, high);
  };
  // Errors in further files mostly have the same causes, and salvage comes back for those that do not.
  const paths = [...new Set(elsewhere.map(({ path }) => path))].slice(0, MOST_FILES);
  const sample = elsewhere.filter(({ path }) => paths.includes(path));
  const others = changes.filter((it) => !isInPlace(it) && /\.(?:[cm]?[jt]sx?|json)$/.test(it.oldPath));
  const rest = others.length > 0 && sample.length > 0 ? stayingWithout(sides, sample, suspects) : [];
  search(
    sample.filter((error) => !rest.includes(error)),
    0,
    suspects.length,
  );
  // What no edited line explains comes from a file that was added, deleted or moved, or from a tsconfig.
  const whole = others.map((change): Cause => ({ change }));
  for (const error of rest) {
    const isNamed = ({ change: { path, oldPath } }: Cause): boolean =>
      path === error.path || error.message.includes(`/${posix.basename(stemOf(oldPath))}`);
    const isOld = ({ change }: Cause): boolean => change.before !== undefined;
    const likeliest = [whole.filter(isNamed), whole.filter(isOld), whole].find(({ length }) => length > 0);
    for (const cause of likeliest ?? []) add(cause, [error]);
  }
  return blamed;
}

/** The errors, all on lines that were not edited, that are still there when these hunks are undone. */
function stayingWithout(
  sides: Sides,
  errors: readonly CompilerError[],
  undone: readonly Required<Cause>[],
): CompilerError[] {
  const { ts, cwd, after } = sides;
  const byPath = groupBy(undone, ({ change }) => change.path);
  const hunksAt = (path: string): Hunk[] => byPath.get(path)?.map(({ hunk }) => hunk) ?? [];
  const texts = [...new Set(undone.map(({ change }) => change))].map(
    (change) => [compilerPath(cwd, change.path), textWithout(change, hunksAt(change.path))] as const,
  );
  const program = editedProgram(ts, after, new Map(texts));
  const placesIn = remembered(
    (file: TS.SourceFile) => new Set(errorsIn(sides, program, file).map(({ line, code }) => `${line} ${code}`)),
  );
  return errors.filter(({ source, path, line, code }) => {
    const shift = hunksAt(path)
      .filter((hunk) => hunk.after.last < line)
      .reduce((sum, hunk) => sum + hunk.before.last - hunk.before.first - (hunk.after.last - hunk.after.first), 0);
    const file = program.getSourceFile(source.fileName);
    return file && placesIn(file).has(`${line + shift} ${code}`);
  });
}
