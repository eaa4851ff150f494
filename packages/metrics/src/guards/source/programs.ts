import type { GuardContext } from '@ralph/core';
import type TS from 'typescript';
import { type Compiler, compilerFor } from '../../typescript/compiler.js';
import { compilerPath } from '../../typescript/disk.js';
import { ownerOf, type Project, projectsOf } from '../../typescript/projects.js';
import { programOf } from '../../typescript/workspace.js';
import { perAttempt, textChanges } from '../attempt.js';
import { editsOf } from './edits.js';
import type { Source } from './parse.js';

export type Side = 'before' | 'after';

/** A source as part of its program. */
export interface Checked extends Source {
  program: TS.Program;
  checker: TS.TypeChecker;
}

/** The projects that the run checks, and their programs on either side of the attempt. Each is built when asked for. */
export interface Programs {
  ts: Compiler;
  projects: readonly Project[];
  /** The project of a path relative to `cwd`. */
  ownerOf(path: string): Project | undefined;
  programOf(project: Project, side: Side): TS.Program;
  /** Undefined if no project holds the file. */
  check(source: Source, side: Side): Checked | undefined;
}

export const programsOf = perAttempt(findPrograms);

/** The texts of the changed files on one side, by absolute path. */
export function textsOf(context: GuardContext, side: Side): Map<string, string | undefined> {
  const changes = textChanges(context);
  const pathOf = (path: string): string => compilerPath(context.cwd, path);
  return new Map([
    ...changes.map(({ path, oldPath }) => [pathOf(side === 'before' ? path : oldPath), undefined] as const),
    ...changes.map((it) => [pathOf(side === 'before' ? it.oldPath : it.path), it[side]] as const),
  ]);
}

async function findPrograms(context: GuardContext): Promise<Programs> {
  const [ts, edits] = await Promise.all([compilerFor(context), editsOf(context)]);
  const commands = [...context.readings.map(({ metric }) => metric), ...context.checks];
  const projects = projectsOf(ts, context, commands);
  const built = new Map<string, TS.Program>();
  const owner = (path: string): Project | undefined => ownerOf(projects, compilerPath(context.cwd, path));
  const build = (project: Project, side: Side): TS.Program => {
    const key = `${side} ${project.config}`;
    const program = built.get(key) ?? programOf(ts, project, overridesOf(side));
    built.set(key, program);
    return program;
  };
  // The compiler cannot read a component, so its code stands beside it as `Name.vue.ts`, where imports find it too.
  const overridesOf = (side: Side): Map<string, string | undefined> => {
    const components = edits.flatMap((edit) => (edit[side]?.component ? edit[side].file : []));
    const scripts = components.map(
      ({ fileName, text }) => [compilerPath(context.cwd, fileName), `${text}\nexport {};`] as const,
    );
    return new Map([...textsOf(context, side), ...scripts]);
  };
  return {
    ts,
    projects,
    ownerOf: owner,
    programOf: build,
    check(source, side) {
      const project = owner(source.path);
      const program = project && build(project, side);
      const file = program?.getSourceFile(compilerPath(context.cwd, source.file.fileName));
      return program && file && { ...source, file, program, checker: program.getTypeChecker() };
    },
  };
}
