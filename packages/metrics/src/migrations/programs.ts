import { dirname } from 'node:path';
import type { Context } from '@ralph/core';
import { isInside, pathFrom } from '@ralph/core/base';
import { groupBy } from '@ralph/core/internal';
import type TS from 'typescript';
import { usesPlugAndPlay } from '../goals/commands.js';
import type { CompilerError } from '../guards/build/errors.js';
import { isComponent, parseSource } from '../languages/index.js';
import type { Compiler } from '../typescript/compiler.js';
import { compilerPath } from '../typescript/disk.js';
import { missingBase, ownerOf, type Project, projectsOf } from '../typescript/projects.js';
import { hostFor } from '../typescript/workspace.js';
import type { OwnFile } from './migration.js';

/** A file as part of a program. `path` is relative to `cwd`. */
export interface Member {
  path: string;
  file: TS.SourceFile;
  program: TS.Program;
}

/**
 * Each script under the options of its tsconfig, whether or not that includes it, or under lenient ones if it has none.
 * Its text is the given one. One program is alive at a time. The code of a component stands beside it, as `Name.vue.ts`.
 */
export async function* membersOf(
  ts: Compiler,
  files: readonly OwnFile[],
  context: Context,
  forced: TS.CompilerOptions = {},
): AsyncGenerator<Member> {
  const pathOf = ({ path }: OwnFile): string => compilerPath(context.cwd, path);
  const projects = projectsOf(ts, context);
  const lenient = {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.Preserve,
    types: ['*'],
  };
  const standIns = new Map(files.map((file) => [pathOf(file), file.text]));
  const names = new Map(files.map((file) => [file, pathOf(file)]));
  for (const own of files.filter(({ path }) => isComponent(path))) {
    const { file } = await parseSource(ts, pathOf(own), own.text);
    standIns.set(file.fileName, `${file.text}\nexport {};`);
    names.set(own, file.fileName);
  }
  for (const [project, members] of groupBy(files, (file) => ownerOf(projects, pathOf(file)))) {
    const { options: own = lenient, fileNames = [], projectReferences } = project?.parsed ?? {};
    const options = { ...own, ...forced, noCheck: false };
    const program = ts.createProgram({
      rootNames: [...new Set([...fileNames, ...members.flatMap((file) => names.get(file) ?? [])])],
      options,
      projectReferences,
      host: hostFor(ts, options, compilerPath(project?.config ?? context.cwd, project ? '..' : '.'), standIns),
    });
    for (const member of members) {
      const file = program.getSourceFile(names.get(member) ?? '');
      if (file) yield { path: member.path, file, program };
    }
  }
}

/** Why the compiler would misjudge these files, and what to do about it. */
export function whyTypesAreUnknown(ts: Compiler, files: readonly OwnFile[], context: Context): string | undefined {
  const { cwd } = context;
  if (usesPlugAndPlay(cwd))
    return "This goal needs the types of your packages, which Ralph cannot read under Yarn's Plug'n'Play. Commit `nodeLinker: node-modules` in .yarnrc.yml until the migration is done.";
  return projectsOf(ts, context)
    .filter(({ config }) => files.some(({ path }) => isInside(dirname(config), compilerPath(cwd, path))))
    .map((project) => whyOptionsAreUnknown(ts, project, cwd))
    .find(Boolean);
}

export function whyOptionsAreUnknown(ts: Compiler, project: Project, cwd: string): string | undefined {
  const why = missingBase(ts, project);
  return (
    why &&
    `This goal needs the compiler's options, but ${pathFrom(cwd, project.config)} extends a file that is missing: ${why} Install its package and commit that, or generate the file first.`
  );
}

export function errorsOf({ path, file, program }: Member, ts: Compiler): CompilerError[] {
  return program
    .getSemanticDiagnostics(file)
    .filter(({ category }) => category === ts.DiagnosticCategory.Error)
    .map(({ start = 0, code, messageText }) => ({
      source: file,
      start,
      path,
      line: file.getLineAndCharacterOfPosition(start).line + 1,
      code,
      message: typeof messageText === 'string' ? messageText : messageText.messageText,
    }));
}
