import type { GuardContext } from '@ralph/core';
import { isInside, pathFrom, some } from '@ralph/core/base';
import type TS from 'typescript';
import { findingsIn, goalOf, isSample, subjectOf, textChanges, textsOf } from '../../attempt/index.js';
import { type Compiler, compilerFor } from '../../typescript/compiler.js';
import { defaultsOf } from '../../typescript/defaults.js';
import { compilerPath } from '../../typescript/disk.js';
import { missingBase, type Project } from '../../typescript/projects.js';
import { programOf } from '../../typescript/workspace.js';
import { type Attempt, type Fault, placesOf, type Rule } from '../rule.js';
import { addedErrors } from './added.js';
import { blame } from './blame.js';
import { changedNames } from './declarations.js';
import { type CompilerError, describeError, type Sides } from './errors.js';
import { allProjects, countedConfigs, projectsReached, textsBefore } from './projects.js';
import { filesReached } from './reach.js';
import { doubtfulAmong } from './unresolved.js';

export const typeError: Rule = {
  name: 'build/type-error',
  effect: 'refuse',
  bindsFreeFiles: true,
  instead: 'Make the types agree: bring the code that depends on this edit along, or keep the types that it relies on.',
  async check(attempt, earlier) {
    // The types of a file that does not parse are a guess, and salvage asks again without it.
    if (earlier.length > 0 || !textChanges(attempt).some(({ path }) => mayChangeTypes(path))) return [];
    const ts = await compilerFor(attempt);
    const [all, counted] = [await allProjects(ts, attempt), countedConfigs(ts, attempt)];
    if (all.every(({ config }) => counted.has(config))) return [];
    const owners = new Map(all.toReversed().flatMap((it) => it.parsed.fileNames.map((file) => [file, it] as const)));
    const faults: Fault[] = [];
    const edited = textChanges(attempt).flatMap(({ path, oldPath }) =>
      mayChangeTypes(path) || mayChangeTypes(oldPath) ? compilerPath(attempt.cwd, path) : [],
    );
    const holdsEdit = (project: Project): boolean => edited.some((path) => owners.get(path) === project);
    const reached = projectsReached(ts, attempt, all).filter(({ config }) => !counted.has(config));
    const sealed = new Set<string>();
    for (const project of [...reached.filter(holdsEdit), ...reached.filter((it) => !holdsEdit(it))]) {
      // Other projects see only declarations, and need no program where those are as they were.
      if (edited.every((path) => sealed.has(path))) break;
      const sides = sidesOf(ts, project, attempt);
      if (!sides) continue;
      const isOwn = ({ fileName }: TS.SourceFile): boolean => {
        const owner = owners.get(fileName) ?? project;
        return owner === project && isInside(attempt.root, fileName) && !isSample(pathFrom(attempt.root, fileName));
      };
      faults.push(...(await faultsIn(sides, isOwn, attempt)));
      for (const path of reached.every(holdsEdit) ? [] : edited)
        if (owners.get(path) === project && declaresTheSame(sides, path)) sealed.add(path);
    }
    return faults;
  },
};

function mayChangeTypes(path: string): boolean {
  return /\.(?:[cm]?[jt]sx?|json)$/.test(path);
}

function declaresTheSame(sides: Sides, path: string): boolean {
  const file = sides.after.getSourceFile(path);
  const names = file ? changedNames(sides, file) : 'all';
  return names !== 'all' && names.size === 0;
}

function sidesOf(ts: Compiler, project: Project, attempt: Attempt): Sides | undefined {
  const { cwd } = attempt;
  const why = missingBase(ts, project);
  if (why) {
    const remedy = attempt.unwritten ? 'Install or generate it.' : '--setup can provide it.';
    attempt.warn(`The types under ${pathFrom(cwd, project.config)} were not checked: ${why} ${remedy}`);
    return undefined;
  }
  const name = { config: project.config, flags: defaultsOf(ts, project, attempt) };
  const before = programOf(ts, name, textsBefore(attempt, ts, project));
  return { ts, cwd, before, after: programOf(ts, name, textsOf(attempt, 'after')) };
}

async function faultsIn(sides: Sides, isOwn: (file: TS.SourceFile) => boolean, attempt: Attempt): Promise<Fault[]> {
  const changes = textChanges(attempt);
  const added = addedErrors(sides, filesReached(sides).filter(isOwn), changes).filter((it) => !isCounted(it, attempt));
  if (added.length === 0) return [];
  // A directive is often there for a module that has no types, and is not mended by being deleted.
  const isUncovering = attempt.readings.some(({ before: reading }) => goalOf(reading) === 'suppressions');
  const doubtful = await doubtfulAmong(isUncovering ? [] : added, sides, attempt);
  if (doubtful.size > 0)
    attempt.warn(
      `A package or a generated file is missing or out of date, so this was let through: ${listed([...doubtful])}`,
    );
  const certain = added.filter((error) => !doubtful.has(error));
  const reasonFor = (errors: readonly CompilerError[]): string =>
    `This adds ${errors.length > 1 ? 'type errors' : 'a type error'}: ${listed(errors)}`;
  const faults = [...blame(sides, certain, changes)].map(([{ change, hunk }, errors]) => ({
    file: change.path,
    places: hunk && placesOf(hunk),
    reason: reasonFor(errors),
  }));
  return faults.length > 0 || certain.length === 0 ? faults : [{ file: '', reason: reasonFor(certain) }];
}

/** Whether a metric lists the error, and so weighs it against those that the attempt removed. */
function isCounted({ path, line, code }: CompilerError, { readings }: GuardContext): boolean {
  return readings.some((reading) =>
    findingsIn(reading.after.findings ?? [], path).some(
      (it) => it.line === line && (subjectOf(reading) === 'types' || `${it.code} ${it.message}`.includes(`TS${code}`)),
    ),
  );
}

function listed(errors: readonly CompilerError[]): string {
  return some(errors.map(describeError), 3).join(' ');
}
